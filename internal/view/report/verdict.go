package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplab/sweeplab/harness"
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
	narrower := reach(lead) / max(math.Abs(lead.Value), margin-math.Abs(lead.Value))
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
