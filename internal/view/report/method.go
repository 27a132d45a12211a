package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/boards/source"
	"github.com/sweeplab/sweeplab/internal/run/tune"
)

// method says how the figures were computed, what limits them, and where the games came from.
func method(summary *harness.Summary) []string {
	notes := slices.Concat(statistics(summary), caveats(summary), fileNotes(summary.Boards))
	for _, from := range summary.Sources {
		notes = append(notes, provenance(from)...)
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

// notUniform names the boards on which luck cannot be reckoned.
func notUniform(boards []board.Board) (names []string) {
	for _, b := range boards {
		if !source.Uniform(b) && !slices.Contains(names, b.Name()) {
			names = append(names, b.Name())
		}
	}
	return names
}

func statistics(summary *harness.Summary) []string {
	notes := []string{"Intervals: Wilson's for rates, Student's t for means and differences."}
	var tests []*harness.Difference
	for _, c := range summary.Comparisons {
		tests = append(tests, c.Score, c.AdjustedScore)
		for _, b := range c.Boards {
			tests = append(tests, b.WinRate, b.AdjustedWinRate)
		}
	}
	tests = slices.DeleteFunc(tests, func(d *harness.Difference) bool { return d == nil })
	if len(tests) > 0 {
		family := "all pairs"
		if summary.Baseline != "" {
			family = "all pairs with the baseline"
		}
		notes = append(notes, fmt.Sprintf("Tests: two-sided paired t on shared games, Holm-corrected over %s, at %g.", family, level))
	}
	if summary.Baseline != "" && slices.ContainsFunc(summary.Standings, func(s harness.Standing) bool {
		return s.Label != summary.Baseline && len(s.Overall.Leads) > 1
	}) {
		notes = append(notes, "Ties between the other solvers: the same test, Holm-corrected over all pairs.")
	}
	if slices.ContainsFunc(tests, func(d *harness.Difference) bool { return verdict(d) == harness.Undecided && d.Needed > 0 }) {
		notes = append(notes, "Games needed: per board, for a fresh run of the two alone to show that difference 4 times in 5.")
	}
	return notes
}

func caveats(summary *harness.Summary) []string {
	var notes, unaudited []string
	var clocked, estimated int64
	audited := false
	for _, s := range summary.Standings {
		for _, r := range s.Boards {
			clocked, estimated = clocked+r.Clocked, estimated+r.Estimated
			audited = audited || r.Audit != nil
		}
		if slices.ContainsFunc(s.Boards, func(r harness.BoardResult) bool { return r.Games > 0 && r.Audit == nil }) {
			unaudited = append(unaudited, s.Label)
		}
	}
	for _, c := range summary.Comparisons {
		if !slices.ContainsFunc(c.Boards, func(b harness.BoardComparison) bool { return b.WinRate != nil }) {
			notes = append(notes, fmt.Sprintf("Not compared, for they share no games: %s and %s.", c.Label, c.Against))
		}
	}
	if audited && unaudited != nil {
		notes = append(notes, fmt.Sprintf("Luck-adjusted figures need an audit of every game, which is missing for: %s.", strings.Join(unaudited, ", ")))
	}
	if names := notUniform(summary.Boards); audited && names != nil {
		notes = append(notes, fmt.Sprintf("Luck-adjusted figures assume uniformly drawn layouts, so there are none for the score, or for: %s.", strings.Join(names, ", ")))
	}
	if clocked > 0 {
		notes = append(notes, fmt.Sprintf("The clock touched %s, which may go differently in another run.", english.Count(clocked, "game")))
	}
	if estimated > 0 {
		notes = append(notes, fmt.Sprintf("In %s a position was too tangled to count, and the solver chose by estimates.", english.Count(estimated, "game")))
	}
	return notes
}

func provenance(from harness.Provenance) []string {
	var notes []string
	if from.Run == nil {
		notes = []string{fmt.Sprintf("File %s: %s played elsewhere; any times are from another machine.", from.Path, english.Count(from.Rows, "game"))}
	} else {
		notes = runProvenance(from)
	}
	if from.Repeated > 0 {
		notes = append(notes, fmt.Sprintf("Left out of %s: %s counted already.", from.Path, english.Count(from.Repeated, "game")))
	}
	return notes
}

func runProvenance(from harness.Provenance) []string {
	run := from.Run
	var notes []string
	if from.Path != "" {
		notes = append(notes, "Run: "+from.Path)
	}
	notes = append(notes, plan(run))
	if run.StoppedByTest {
		notes = append(notes, "A sequential test stopped this run at its verdict. The tables do not allow for that: quote the test's interval.")
	}
	if run.Shard.Count > 1 {
		notes = append(notes, fmt.Sprintf("This is shard %v, with only its share of those games.", run.Shard))
	}
	if run.Command != "" {
		notes = append(notes, "Command: "+run.Command)
	}
	if run.Digest == "" {
		notes = append(notes, fmt.Sprintf("Unfinished: %s in all so far.", english.Count(from.Rows, "game")))
	} else {
		notes = append(notes, "Digest: "+run.Digest)
	}
	return append(notes, "Version: sweeplab "+run.Version, "Timed on: "+run.Machine)
}

func plan(run *harness.RunInfo) string {
	clock := "no clock"
	if run.Clock > 0 {
		clock = "clock " + strconv.FormatFloat(run.Clock.Seconds(), 'f', -1, 64) + " s a game"
	}
	seeds := "No later seed is unused."
	if run.NextSeed > 0 {
		seeds = fmt.Sprintf("Next unused seed: %d.", run.NextSeed)
	}
	return fmt.Sprintf("%s per solver and board, seed %d, %s. %s", english.Count(run.Games, "game"), run.Seed, clock, seeds)
}

// HowToRepeat returns lines for a shell: each run's command, and as comments all that its games depend on.
func HowToRepeat(summary *harness.Summary) (lines []string) {
	for _, from := range summary.Sources {
		if run := from.Run; run != nil {
			lines = append(lines, cmp.Or(run.Command, "# The run recorded no command."), "# "+plan(run),
				fmt.Sprintf("# sweeplab %s, digest %s", run.Version, cmp.Or(run.Digest, "to come")))
		}
	}
	for _, s := range summary.Standings {
		if s.Strategy != "" && lines != nil {
			solver := strings.TrimSuffix(s.Strategy+":"+tune.Values(s.Settings).String(), ":")
			lines = append(lines, fmt.Sprintf("# %s is %s, revision %d", s.Label, solver, s.Revision))
		}
	}
	return lines
}
