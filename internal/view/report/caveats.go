package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/lists"
)

// Caveats returns all that qualifies the selected figures. It stands beside them in every
// format. Each has its point before its names, so that a screen can cut it short.
func (v *View) Caveats() []string {
	return slices.Concat(v.runCaveats(), v.solverCaveats(), v.pairCaveats(), v.misfits())
}

func (v *View) runCaveats() (notes []string) {
	for _, from := range v.Sources {
		if run := from.Run; run != nil && run.Digest == "" {
			notes = append(notes, fmt.Sprintf("Unfinished: these are only the %s played so far.", english.Count(from.Rows, "game")))
		}
		if run := from.Run; run != nil && run.Shard.Count > 1 {
			notes = append(notes, fmt.Sprintf("Shard %v holds only its share of a run's games.", run.Shard))
		}
	}
	if most := 2 * mostNamed; len(notes) > most {
		notes = append(notes[:most], english.Count(len(notes)-most, "further run")+" are unfinished or shards.")
	}
	if v.Test != nil {
		notes = append(notes, "A sequential test chose the number of games: only the intervals of differences allow for that.")
	}
	return notes
}

func (v *View) solverCaveats() (notes []string) {
	// note names the solvers for which detail returns true, each with its text.
	note := func(point string, detail func(*harness.Standing) (string, bool)) {
		var named []string
		for _, s := range v.Solvers {
			if text, applies := detail(s); applies {
				named = append(named, s.Label+text)
			}
		}
		const most = 12
		if named != nil {
			notes = append(notes, point+": "+list(named, most, ", ")+".")
		}
	}
	games := func(m harness.Measure) func(*harness.Standing) (string, bool) {
		return func(s *harness.Standing) (string, bool) {
			n := v.count(m, s.Label)
			return " (" + english.Number(n) + ")", n > 0
		}
	}
	note("Not ranked, without games on every board", func(s *harness.Standing) (string, bool) { return "", s.Rank == 0 })
	note("Only guessed, while the referee did the deducing", func(s *harness.Standing) (string, bool) { return "", assisted(s) })
	note("Games forfeited, not lost to a mine", games(harness.Forfeits))
	note("Games that the clock touched", games(harness.Clocked))
	note("Games with estimated probabilities", games(harness.Estimated))
	if fewest, most := v.gamesRange(); fewest < most {
		notes = append(notes, "The figures rest on different numbers of games.")
	}
	return notes
}

func assisted(s *harness.Standing) bool { return s.Assisted != nil && *s.Assisted }

// count sums a number of games over all the boards, since those make the total too.
func (v *View) count(m harness.Measure, solver string) (games int64) {
	for b := range v.Boards {
		if f := v.Figure(m, solver, b); f != nil {
			games += int64(f.Value)
		}
	}
	return games
}

// pairCaveats names the solvers that share no games.
func (v *View) pairCaveats() (notes []string) {
	var apart []string
	cause := "they share no games"
	for _, p := range v.Pairs() {
		paired := slices.ContainsFunc(lists.Indices(v.Boards), func(b int) bool { return v.Difference(harness.WinRate, p, b) != nil })
		if paired {
			continue
		}
		ours, theirs := v.startsPlayed(p.Solver), v.startsPlayed(p.Against)
		if ours != theirs && ours != "" && theirs != "" {
			cause = "they share no games, and their start rules differ"
			p = Pair{p.Solver + " (" + ours + ")", p.Against + " (" + theirs + ")"}
		}
		apart = append(apart, p.Solver+" and "+p.Against)
	}
	if apart != nil {
		notes = append(notes, "Not compared, for "+cause+": "+list(apart, mostNamed, "; ")+".")
	}
	return notes
}

func (v *View) startsPlayed(solver string) string {
	played := slices.DeleteFunc(lists.Indices(v.Boards), func(b int) bool { return v.Figure(harness.WinRate, solver, b) == nil })
	return strings.Join(v.starts(played), ", ")
}
