// Package report lays a summary out: as tables or one screen for people, and as data for programs.
//
// A [View] is what a user has selected of a summary, with its verdict and its caveats in words.
// Every format and plot draws from one, and decides nothing itself.
//
//	view.go               the selection
//	verdict.go            the verdict, the signs of the ranks, and the caveats
//	words.go              how measures, boards and figures are spelt
//	results.go            the table of solvers by boards, with published rates
//	tables.go, method.go  the other tables, the method, and how to repeat a run
//	screen.go             the terminal's first screen
//	json.go, tidy.go      JSON, and the rows of CSV
//	scorecard.go          a benchmark's scorecard
package report

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/store/tally"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
)

// View is a selection from a summary. It changes no figure.
type View struct {
	*harness.Summary
	// Shown is the measure of the table "results", the differences and the plots.
	Shown   harness.Measure
	Solvers []*harness.Standing
	// OnBoards has indices into Boards.
	OnBoards []int
	// Picked and Narrowed say that the user chose the solvers, and the boards.
	Picked, Narrowed bool
	// Width is that of a paper's column in inches, or 0.
	Width float64
	// Verdict is the conclusion of the ranking, and Details explain it.
	Verdict string
	Details []string

	published []tally.Published
	doubts    doubts
}

// All returns the view of a whole summary.
func All(summary *harness.Summary) *View {
	v := &View{Summary: summary, Shown: summary.Measure, OnBoards: lists.Indices(summary.Boards), doubts: doubtsOf(summary)}
	for i := range summary.Standings {
		v.Solvers = append(v.Solvers, &summary.Standings[i])
	}
	v.Verdict, v.Details = v.conclude()
	return v
}

// Select returns a part of the view.
func (v View) Select(ctx context.Context, wanted experiment.Selection) (_ *View, err error) {
	labels := lists.Map(v.Standings, func(s harness.Standing) string { return s.Label })
	solvers, err := experiment.Pick("solver", wanted.Solvers, labels, func(i int, name string) bool { return strings.HasPrefix(labels[i], name+":") })
	if err != nil {
		return nil, err
	}
	v.Solvers = lists.Map(solvers, func(i int) *harness.Standing { return &v.Standings[i] })
	v.Picked, v.Narrowed = len(wanted.Solvers) > 0, len(wanted.Boards) > 0
	v.OnBoards, err = experiment.Pick("board", wanted.Boards, lists.Map(lists.Indices(v.Boards), v.BoardName), v.boardAnswersTo)
	if err != nil {
		return nil, err
	}
	v.Width = wanted.Width
	if wanted.Published != "" {
		v.published, err = tally.ReadPublished(ctx, wanted.Published)
	}
	return &v, cmp.Or(err, v.show(wanted.Measure))
}

// show takes one of the Measures, or none.
func (v *View) show(name string) error {
	if name != "" {
		v.Shown = harness.Measure(strings.Replace(name, "mean_", "", 1)).On(harness.AllBoards)
	} else if v.published != nil && v.Shown.Plain() != harness.WinRate {
		v.Shown = harness.WinRate
	}
	switch {
	case name != "" && !slices.Contains(Measures(), name):
		return experiment.Unknown("measure", name, Measures())
	case v.published != nil && v.Shown.Plain() != harness.WinRate:
		return fmt.Errorf("published rates are win rates, and cannot stand beside %s: leave one of them out", name)
	case name != "" && len(v.Figures) > 0 && !slices.ContainsFunc(v.Figures, func(f harness.Figure) bool { return f.Measure == v.Shown.On(f.Board) }):
		return fmt.Errorf("these games have no %s: it needs an audited run, and luck can be taken out only on boards that are drawn uniformly", name)
	}
	return nil
}

// Figure returns a solver's figure, or nil. One without luck is kept within its range.
func (v *View) Figure(m harness.Measure, solver string, board int) *harness.Figure {
	f := v.Find(harness.Key{Measure: m, Solver: solver, Board: board})
	if f == nil || m == m.Plain() {
		return f
	}
	most := 1.0
	if f.Measure.Plain() == harness.Score {
		most = v.MaxScore
	}
	for _, x := range []*float64{&f.Value, &f.Low, &f.High} {
		*x = min(max(*x, 0), most)
	}
	return f
}

// A Pair is a solver, and the one that it is set against.
type Pair struct{ Solver, Against string }

// Pairs sets each solver against the baseline, or else against the next.
func (v *View) Pairs() (pairs []Pair) {
	for i, s := range v.Solvers {
		if v.Baseline == "" && i+1 < len(v.Solvers) {
			pairs = append(pairs, Pair{s.Label, v.Solvers[i+1].Label})
		} else if v.Baseline != "" && v.Baseline != s.Label {
			pairs = append(pairs, Pair{s.Label, v.Baseline})
		}
	}
	return pairs
}

// Difference returns a pair's figure, or nil.
func (v *View) Difference(m harness.Measure, pair Pair, board int) *harness.Figure {
	return v.Find(harness.Key{Measure: m, Solver: pair.Solver, Against: pair.Against, Board: board})
}

// HasTotal reports whether the shown measure has figures for all boards together.
func (v *View) HasTotal() bool {
	return slices.ContainsFunc(v.Solvers, func(s *harness.Standing) bool { return v.Figure(v.Shown, s.Label, harness.AllBoards) != nil })
}
