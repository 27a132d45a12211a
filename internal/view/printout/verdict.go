package printout

import (
	"fmt"
	"math"
	"strconv"

	"github.com/pelletier/go-toml/v2"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/limit"
	"github.com/sweeplab/sweeplab/internal/run/manifest"
	"github.com/sweeplab/sweeplab/internal/run/tune"
	"github.com/sweeplab/sweeplab/internal/view/report"
)

// Comparison puts the finding of a sequential test into words.
func Comparison(plan harness.Plan, test harness.Test, finding *harness.Finding) *report.Verdict {
	measure, scale, unit := measureOf(plan, test.Wins)
	d := finding.Difference
	v := &report.Verdict{Labels: []string{plan.Entrants[0].Name(), plan.Entrants[1].Name()}, Details: []string{
		fmt.Sprintf("Difference in %s: %+.4f %s, %.10g%% interval %+.4f to %+.4f.",
			measure, d.Value*scale, unit, 100*(1-test.Alpha), d.Low*scale, d.High*scale),
		"Unlike those in the tables, this interval allows for stopping at a verdict.",
		fmt.Sprintf("Margin: ±%.6g %s. Used %s per solver and board.", test.Margin*scale, unit, english.Count(finding.Games, "game")),
	}}
	switch finding.Verdict {
	case harness.Better, harness.Worse:
		v.Headline = "%s is " + string(finding.Verdict) + " than %s"
	case harness.Equal:
		v.Headline = "%s and %s are equal within the margin"
	default:
		v.Headline = "undecided between %s and %s"
		v.Details = append(v.Details, advice(finding, test.Margin))
	}
	return v
}

// advice says how many games would narrow the interval until it left out zero
// or lay within the margin, if its width fell as their square root.
func advice(finding *harness.Finding, margin float64) string {
	d := finding.Difference
	reach := max(d.High-d.Value, d.Value-d.Low)
	wanted := max(math.Abs(d.Value), margin-math.Abs(d.Value))
	needed := float64(finding.Games) * (reach / wanted) * (reach / wanted)
	if !(needed <= limit.Games) {
		return "If the difference stays as it is, no number of games brings a verdict: widen --margin."
	}
	digit := math.Pow10(max(0, len(strconv.FormatInt(int64(needed), 10))-2))
	rounded := int64((math.Floor(needed/digit) + 1) * digit) // up, to two digits
	return fmt.Sprintf("If the difference stays as it is, a verdict needs roughly %s: raise -n, or widen --margin.", english.Count(rounded, "game"))
}

// measureOf returns the name of what --objective picks, and the scale and unit in which it is shown.
func measureOf(plan harness.Plan, wins bool) (measure string, scale float64, unit string) {
	measure, scale, unit = "score", 1, "points"
	if wins {
		measure, scale, unit = "win rate", 100, "percentage points"
	}
	if plan.Adjusted() {
		measure = "luck-adjusted " + measure
	}
	return measure, scale, unit
}

// Generation says how far a tuning has got.
func Generation(t tune.Tuning, p tune.Progress) string {
	measure, scale, _ := measureOf(t.Plan, t.Wins)
	source := ""
	if p.Stored {
		source = " (stored)"
	}
	return fmt.Sprintf("generation %d of %d%s: mean %s %.4f; so far %v", p.Generation, t.Generations, source, measure, p.Mean*scale, p.Answer)
}

// Tuning puts the gain on the validation's games into words.
func Tuning(t tune.Tuning, validation harness.Plan, gain harness.Estimate) (*report.Verdict, error) {
	measure, scale, unit := measureOf(t.Plan, t.Wins)
	solver, err := spellTuned(validation.Entrants[0])
	v := &report.Verdict{Headline: "no gain is shown: the difference may be luck", ToCopy: solver, Details: []string{
		fmt.Sprintf("Gain in %s: %+.4f %s, 95%% interval %+.4f to %+.4f.", measure, gain.Value*scale, unit, gain.Low*scale, gain.High*scale),
		fmt.Sprintf("Measured on %s per board that the search never saw.", english.Count(validation.Games, "game")),
	}}
	switch {
	case gain.Low > 0:
		v.Headline = "the gain is real"
	case gain.High < 0:
		v.Headline = "the tuned settings are worse: keep the starting ones"
	}
	return v, err
}

// portable describes an entrant for a command that is published.
func portable(e harness.Entrant) manifest.Solver {
	s := manifest.Solver{Name: e.Strategy.Name, Settings: e.Settings}
	if program := e.Strategy.Program; program != nil {
		s.Dir = program.Dir
	}
	return s.Portable()
}

// spellTuned writes a solver as --solver takes it or, for a bot, as an experiment file.
func spellTuned(tuned harness.Entrant) (string, error) {
	s := portable(tuned)
	if tuned.Strategy.Program == nil {
		return fmt.Sprintf("Tuned solver: %s:%v\n", s.Name, tune.Values(s.Settings)), nil
	}
	type table struct {
		Name   string            `toml:"name"`
		Params map[string]string `toml:"params,inline"`
	}
	file, err := toml.Marshal(map[string][]table{"solver": {{s.Name, s.Settings}}})
	return "Tuned solver, for an experiment file:\n\n" + string(file), err
}
