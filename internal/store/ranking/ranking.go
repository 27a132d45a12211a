// Package ranking decides what the games show: the verdict on each difference
// between two solvers, and from those the ties and the ranks.
package ranking

import (
	"cmp"
	"math"
	"slices"

	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/store/stats"
)

// Level is the chance of a wrong verdict that a test allows, unless the user chose another.
const Level = 0.05

// Verdict is what a test found about the first of two solvers.
type Verdict string

// The verdicts. Only a sequential test finds two solvers equal.
const (
	Better    Verdict = "better"
	Worse     Verdict = "worse"
	Equal     Verdict = "equal"
	Undecided Verdict = "undecided"
)

// Reversed returns the verdict on the second solver.
func (v Verdict) Reversed() Verdict {
	switch v {
	case Better:
		return Worse
	case Worse:
		return Better
	}
	return v
}

// IsTie reports whether a test was made, and cannot tell the two apart.
func (v Verdict) IsTie() bool { return v == Equal || v == Undecided }

// ByP returns the verdict on a lead in a number of games that was fixed beforehand, given its corrected p-value.
func ByP(lead, holm float64) Verdict {
	switch {
	case holm < Level && lead > 0:
		return Better
	case holm < Level:
		return Worse
	}
	return Undecided
}

// Sequential returns a verdict that holds however often the difference was looked at.
// Two solvers are equal if all of its interval lies within the margin.
func Sequential(difference stats.Mean, margin, alpha float64) Verdict {
	limits := difference.Sequential(alpha)
	switch {
	case -margin < limits.Low && limits.High < margin:
		return Equal
	case limits.Low > 0:
		return Better
	case limits.High < 0:
		return Worse
	}
	return Undecided
}

// Difference is one solver's mean minus another's, on the games that both played.
type Difference struct {
	Mean stats.Mean
	// Margin is that of a sequential test.
	Margin       float64
	WithBaseline bool
}

// Decision is the result of testing a difference.
type Decision struct {
	Verdict  Verdict
	Interval stats.Interval
	// P and Holm are NaN under a sequential test, and Needed is 0.
	P, Holm float64
	Needed  int64
}

// Decide tests differences together, by Holm's correction.
func Decide(differences []Difference) []Decision {
	decisions := lists.Map(differences, func(d Difference) Decision {
		return Decision{Interval: d.Mean.Interval(), P: d.Mean.P(), Needed: d.Mean.Needed()}
	})
	for _, family := range families(differences) {
		corrected := stats.Holm(lists.Map(family, func(i int) float64 { return decisions[i].P }))
		for n, i := range family {
			decisions[i].Holm, decisions[i].Verdict = corrected[n], ByP(differences[i].Mean.Value, corrected[n])
		}
	}
	return decisions
}

// DecideSequentially tests differences whose games a sequential test could stop. They share its error rate evenly.
func DecideSequentially(differences []Difference, alpha float64) []Decision {
	decisions := make([]Decision, len(differences))
	for _, family := range families(differences) {
		for _, i := range family {
			d := differences[i]
			verdict := Sequential(d.Mean, d.Margin, alpha/float64(len(family)))
			decisions[i] = Decision{Verdict: verdict, Interval: d.Mean.Sequential(alpha), P: math.NaN(), Holm: math.NaN()}
		}
	}
	return decisions
}

// families returns the indices that are corrected together, of which the later list overrules
// the earlier. The user asked for the differences from the baseline, so only those count against each other.
func families(differences []Difference) [2][]int {
	withBaseline := slices.DeleteFunc(lists.Indices(differences), func(i int) bool { return !differences[i].WithBaseline })
	return [2][]int{lists.Indices(differences), withBaseline}
}

// Result is what a solver is ranked by: the leading measure, and then the score.
type Result struct {
	Solver         int
	Leading, Score float64
}

// Rank sorts the results, best first, and returns their ranks, which claim no more than the games show.
// Not being told apart is not transitive: a may tie with b, and b with c, while a beats c. So, from the
// top down, a solver shares the rank of those just above it only if it ties with them all.
func Rank(results []Result, verdict func(solver, against int) Verdict) []int {
	slices.SortStableFunc(results, func(a, b Result) int {
		return cmp.Or(cmp.Compare(b.Leading, a.Leading), cmp.Compare(b.Score, a.Score))
	})
	ranks := make([]int, len(results))
	first := 0 // of the present rank
	for i, r := range results {
		if slices.ContainsFunc(results[first:i], func(above Result) bool { return !verdict(above.Solver, r.Solver).IsTie() }) {
			first = i
		}
		ranks[i] = first + 1
	}
	return ranks
}
