package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/base/process"
	"github.com/sweeplab/sweeplab/internal/boards/source"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
)

// method says how the figures were computed, and where the games came from.
func (v *View) method() []string {
	notes := append(v.statistics(), fileNotes(v.Boards)...)
	for _, from := range v.Sources {
		if from.Run == nil {
			notes = append(notes, fmt.Sprintf("File %s: %s played elsewhere; any times are from another machine.", from.Path, english.Count(from.Rows, "game")))
		} else {
			notes = append(notes, provenance(from.Path, from.Run)...)
		}
		if from.Repeated > 0 {
			notes = append(notes, fmt.Sprintf("Left out of %s: %s counted already.", from.Path, english.Count(from.Repeated, "game")))
		}
	}
	return notes
}

// fileNotes identifies each list of layouts once, whatever its start rules.
func fileNotes(boards []board.Board) (notes []string) {
	for _, b := range boards {
		if list := source.ListOf(b); list != nil {
			notes = append(notes, fmt.Sprintf("Board %s has layouts for %s, the same under any seed, with the SHA-256 %.12s….", b.Name(), english.Count(list.Len(), "game"), list.Hash()))
		}
	}
	return slices.Compact(notes)
}

func (v *View) statistics() []string {
	notes := []string{"Intervals: Wilson's for rates, Student's t for means and differences."}
	has := func(matches func(f harness.Figure) bool) bool { return slices.ContainsFunc(v.Figures, matches) }
	switch {
	case !has(func(f harness.Figure) bool { return f.Against != "" }):
	case v.Test != nil:
		notes = append(notes, fmt.Sprintf("Tests: sequential, on shared games, by Robbins's confidence sequence at %g.", v.Test.Alpha))
	case v.Baseline != "":
		notes = append(notes, "Tests: two-sided paired t on shared games at 0.05, Holm-corrected over all pairs, but the baseline's over those alone.")
	default:
		notes = append(notes, "Tests: two-sided paired t on shared games at 0.05, Holm-corrected over all pairs.")
	}
	if has(func(f harness.Figure) bool { return f.Measure == harness.Guesses }) {
		notes = append(notes, "Luck-adjusted: the result minus the luck of each guess, reckoned from its exact risk. It needs an audit of every game and "+
			"uniformly drawn layouts. It is shown where it has the smaller error, and ranks if that holds for every solver on every board.")
	}
	return notes
}

// DescribePlan begins a sentence with a plan's games, seed and clock.
func DescribePlan(plan harness.Plan) string {
	clock := "no clock"
	if plan.Clock > 0 {
		clock = fmt.Sprintf("clock %g s a game", plan.Clock.Seconds())
	}
	return fmt.Sprintf("%s per solver and board, seed %d, %s", english.Count(plan.Games, "game"), plan.Seed, clock)
}

func provenance(path string, run *harness.RunInfo) (notes []string) {
	seeds := "No later seed is unused."
	if run.NextSeed() > 0 {
		seeds = fmt.Sprintf("Next unused seed: %d.", run.NextSeed())
	}
	plan := DescribePlan(run.Plan) + ". " + seeds
	for _, fact := range [][2]string{{"Run: ", path}, {"", plan}, {"Command: ", run.Command}, {"Digest: ", run.Digest}, {"Version: sweeplab ", run.Version}, {"Timed on: ", run.Machine}} {
		if fact[1] != "" {
			notes = append(notes, fact[0]+fact[1])
		}
	}
	return notes
}

// HowToRepeat returns a shell script that plays the games again and prints their digests. It writes
// each plan out as an experiment file, since a reader has neither the author's file nor their folder.
func (v *View) HowToRepeat() (lines []string) {
	var inputs []string
	for n, from := range v.Sources {
		if from.Run == nil {
			lines, inputs = append(lines, "# You need the file "+from.Path+"."), append(inputs, from.Path)
			continue
		}
		name := fmt.Sprintf("repeat-%d-%.8s", n+1, strings.TrimPrefix(cmp.Or(from.Run.Digest, "whole"), "sha256:"))
		lines, inputs = append(lines, repeatRun(from.Run, name)...), append(inputs, name)
	}
	if len(inputs) > 1 {
		lines = append(lines, process.JoinCommand(append([]string{"sweeplab", "report"}, inputs...)...))
	}
	return lines
}

func repeatRun(run *harness.RunInfo, name string) []string {
	lines := []string{fmt.Sprintf("# With sweeplab %s, this prints the digest %s", run.Version, cmp.Or(run.Digest, "of the finished run"))}
	for _, e := range run.Entrants {
		switch {
		case e.Strategy.Name == runfolder.PythonPolicy:
			return append(lines, "# You need the author's policy, "+cmp.Or(run.Command, e.Label))
		case !(runfolder.Solver{Name: e.Strategy.Name}).IsBuiltin():
			lines = append(lines, "# You need the author's files or build for "+e.Label+".")
		}
	}
	lines = append(lines, lists.Map(fileNotes(run.Boards), func(note string) string { return "# " + note })...)
	command := fmt.Sprintf("sweeplab run %s.toml -o %[1]s", name)
	if run.Shard.Count > 0 {
		command += " --shard " + run.Shard.String()
	}
	return slices.Concat(lines, []string{"cat > " + name + ".toml <<'END'"}, strings.Split(experiment.WrittenOf(run.Plan).String()+"END", "\n"), []string{command + " | grep Digest:"})
}
