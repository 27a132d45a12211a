package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/limit"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/view/table"
)

func ranked(s *harness.Summary) []harness.Standing {
	return slices.DeleteFunc(slices.Clone(s.Standings), func(of harness.Standing) bool { return of.Rank == 0 })
}

// conclude says what the games show about the first place.
func (v *View) conclude() (verdict string, details []string) {
	standings := ranked(v.Summary)
	labels := lists.Map(standings, func(s harness.Standing) string { return s.Label })
	switch {
	case len(labels) == 0:
		return "No solver has games on every board, so there is no ranking.", nil
	case len(labels) == 1:
		cells := withInterval(v.Figure(v.Measure, labels[0], harness.AllBoards))
		if v.Measure.Plain() == harness.Score {
			cells[0] += fmt.Sprintf(" out of %g", v.MaxScore)
		}
		return fmt.Sprintf("%s has a %s of %s (95%% interval %s) on %s.", labels[0], Words(v.Measure), cells[0], cells[1], v.Where(harness.AllBoards)), nil
	case v.Test != nil && len(v.Standings) == 2 && v.Lead(labels[0], labels[1]) != nil:
		if standings[0].Entrant > standings[1].Entrant {
			slices.Reverse(labels)
		}
		return v.concludeTest(v.Lead(labels[0], labels[1]))
	case standings[1].Rank == 1:
		tied := labels[:len(slices.DeleteFunc(standings, func(s harness.Standing) bool { return s.Rank > 1 }))]
		subject := list(tied, mostNamed, ", ")
		if last := len(tied) - 1; last < mostNamed {
			subject = strings.Join(tied[:last], ", ") + " and " + tied[last]
		}
		return subject + " tie for first: these games cannot tell them apart.", nil
	}
	rivals := slices.DeleteFunc(slices.Clone(labels[1:]), func(other string) bool { return standings[0].Verdicts[other] == harness.Better })
	if len(rivals) > 0 {
		return fmt.Sprintf("%s has the highest %s, but is not shown to be better than %s.", labels[0], Words(v.Measure), list(rivals, mostNamed, ", ")), nil
	}
	cells := withInterval(v.Lead(labels[0], labels[1]))
	return fmt.Sprintf("%s is best: it leads %s by %s %s (%s interval %s).",
		labels[0], labels[1], strings.TrimPrefix(cells[0], "+"), gapUnit(v.Measure), v.Level(), cells[1]), nil
}

func (v *View) concludeTest(lead *harness.Figure) (verdict string, details []string) {
	details = []string{
		"Difference in " + v.Describe(lead),
		fmt.Sprintf("Margin: ±%.6g %s. Used %s.", v.Test.Margin*unitOf(lead).scale, gapUnit(lead.Measure), v.SampleSize()),
	}
	switch lead.Verdict {
	case harness.Equal:
		return fmt.Sprintf("Verdict: %s and %s are equal within the margin.", lead.Solver, lead.Against), details
	case harness.Undecided:
		return fmt.Sprintf("Verdict: undecided between %s and %s.", lead.Solver, lead.Against), append(details, advice(lead, v.Test.Margin))
	}
	return fmt.Sprintf("Verdict: %s is %s than %s.", lead.Solver, lead.Verdict, lead.Against), details
}

// Describe ends a sentence with a difference's measure, value and interval.
func (v *View) Describe(difference *harness.Figure) string {
	cells := withInterval(difference)
	return fmt.Sprintf("%s: %s %s, %s interval %s.", Words(difference.Measure), cells[0], gapUnit(difference.Measure), v.Level(), cells[1])
}

// advice says how many games would narrow the interval until it left out zero
// or lay within the margin, if its width fell as their square root.
func advice(lead *harness.Figure, margin float64) string {
	narrower := halfWidth(lead) / max(math.Abs(lead.Value), margin-math.Abs(lead.Value))
	needed := float64(lead.Games) * narrower * narrower
	if !(needed <= limit.Games) {
		return "If the difference stays as it is, no number of games brings a verdict: widen --margin."
	}
	return fmt.Sprintf("If the difference stays as it is, a verdict needs roughly %s games: raise -n, or widen --margin.", roughly(int64(needed)+1))
}

// doubts holds where solvers of different ranks are not shown to be in that order.
type doubts struct {
	marked []bool // by entrant
	notes  []string
}

// doubtsOf looks at every pair, of which there may be half a million, so it keeps only those that it names.
func doubtsOf(s *harness.Summary) doubts {
	d, standings := doubts{marked: make([]bool, len(s.Standings))}, ranked(s)
	for _, kind := range []struct {
		verdicts []harness.Verdict // of the lower against the higher
		reason   string
	}{
		{[]harness.Verdict{""}, "not tested against each other"},
		{[]harness.Verdict{harness.Undecided, harness.Equal}, "not told apart"},
		{[]harness.Verdict{harness.Better}, "reversed on the games they share"},
	} {
		var named []string
		pairs := 0
		for _, below := range standings {
			for i := range below.Rank - 1 {
				above := &standings[i]
				if !slices.Contains(kind.verdicts, below.Verdicts[above.Label]) {
					continue
				}
				d.marked[above.Entrant], d.marked[below.Entrant] = true, true
				pairs++
				if pairs <= mostNamed {
					named = append(named, above.Label+" and "+below.Label)
				}
			}
		}
		if pairs > 0 {
			d.notes = append(d.notes, "Ranks with † are "+kind.reason+": "+strings.Join(named, "; ")+andMore(pairs-len(named))+".")
		}
	}
	return d
}

func (v *View) sharesRank(s *harness.Standing) bool {
	return s.Rank > 0 && s.Rank < len(v.Standings) && v.Standings[s.Rank].Rank == s.Rank
}

func (v *View) rankCell(s *harness.Standing) string {
	if s.Rank == 0 {
		return table.Unknown
	}
	cell := strconv.Itoa(s.Rank)
	if v.sharesRank(s) {
		cell = "=" + cell
	}
	if v.doubts.marked[s.Entrant] {
		cell += "†"
	}
	return cell
}

// rankNotes explains the signs of the ranks.
func (v *View) rankNotes() (notes []string) {
	if slices.ContainsFunc(v.Solvers, v.sharesRank) {
		notes = append(notes, "Ranks with = are tied: the paired tests cannot tell those solvers apart.")
	}
	return append(notes, v.doubts.notes...)
}

// Caveats returns all that qualifies the selected figures. It stands beside them in every
// format. Each has its point before its names, so that a screen can cut it short.
func (v *View) Caveats() []string {
	return slices.Concat(v.runCaveats(), v.solverCaveats(), v.pairCaveats(), v.unplacedRates())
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
