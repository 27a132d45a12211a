package printout

import (
	"fmt"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
	"github.com/sweeplab/sweeplab/internal/study/tune"
	"github.com/sweeplab/sweeplab/internal/view/report"
)

// Generation says how far a tuning has got.
func Generation(t tune.Tuning, p tune.Progress) string {
	mean := &harness.Figure{Key: harness.Key{Measure: t.Plan.Leading()}, Estimate: harness.Estimate{Value: p.Mean}}
	if t.Plan.Adjusted() {
		mean.Measure = mean.Measure.Adjusted()
	}
	source := ""
	if p.Stored {
		source = " (stored)"
	}
	return fmt.Sprintf("generation %d of %d%s: mean %s %.4f; so far %v", p.Generation, t.Generations, source, report.Words(mean.Measure), report.Scaled(mean).Value, p.Answer)
}

// Tuning words the verdict of a validation's view as a gain, and returns the tuned solver, to be copied.
func Tuning(v *report.View, validation harness.Plan) (string, error) {
	gain := v.Difference(v.Measure, v.Pairs()[0], harness.AllBoards)
	v.Details = []string{"Gain in " + v.Describe(gain), "Measured on " + v.SampleSize() + " that the search never saw."}
	v.Verdict = "Verdict: " + map[harness.Verdict]string{
		harness.Better:    "the gain is real.",
		harness.Worse:     "the tuned settings are worse: keep the starting ones.",
		harness.Undecided: "no gain is shown: the difference may be luck.",
	}[gain.Verdict]
	return spellTuned(validation.Entrants[0])
}

// portable describes an entrant for a command that is published.
func portable(e harness.Entrant) runfolder.Solver {
	s := runfolder.Solver{Name: e.Strategy.Name, Settings: e.Settings}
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
	file := experiment.Written{Solvers: []experiment.WrittenTable{{Name: s.Name, Params: s.Settings}}}
	return "Tuned solver, for an experiment file:\n\n" + file.String(), nil
}
