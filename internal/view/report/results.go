package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/view/table"
)

// results is the table of solvers by boards, turned round if it is wider than a line and that is narrower.
func (v *View) results() table.Table {
	t := table.Table{Title: titled(v.Title, v.subject()), Columns: []table.Column{table.Numbers("Rank"), table.Words("Solver")}, Legend: v.legend()}
	rows := lists.Map(v.Solvers, func(s *harness.Standing) table.Row { return table.Row{v.rankCell(s), s.Label} })
	for _, b := range v.resultColumns() {
		t.Columns = append(t.Columns, table.Numbers(v.columnHeading(b)))
		for i, cell := range v.resultCells(b) {
			rows[i] = append(rows[i], cell)
		}
	}
	others, sources := v.publishedRows(v.resultColumns())
	t.Sections, t.Notes = []table.Section{rows, others}, slices.Concat(sources, v.Caveats())
	if v.showsRanks() {
		t.Notes = append(v.rankNotes(), t.Notes...)
	} else {
		t = t.Without(0)
	}
	if turned := t.Turned("Board"); t.Width() > screenWidth && turned.Width() < t.Width() {
		return turned
	}
	return t
}

// showsRanks is false where they would not be the order of the rows, or of the figures.
func (v *View) showsRanks() bool {
	inOrder := slices.EqualFunc(v.Solvers, v.Standings[:len(v.Solvers)], func(a *harness.Standing, b harness.Standing) bool { return a.Label == b.Label })
	return inOrder && len(v.Standings) > 1 && v.Shown == v.Measure && !v.Narrowed
}

// resultColumns has the total first, unless it would repeat the only board's figure.
func (v *View) resultColumns() []int {
	switch {
	case len(v.Boards) == 1 && v.Shown.Plain() == harness.Score:
		return []int{harness.AllBoards}
	case len(v.Boards) == 1 || !v.HasTotal():
		return v.OnBoards
	}
	return append([]int{harness.AllBoards}, v.OnBoards...)
}

func (v *View) columnHeading(board int) string {
	switch {
	case board != harness.AllBoards:
		return v.BoardName(board)
	case v.Shown.Plain() == harness.Score:
		return "Score"
	case len(v.OnBoards) < len(v.Boards):
		return fmt.Sprintf("All %d", len(v.Boards))
	}
	return "All"
}

// resultCells returns a column. Its widest uncertainty decides its digits.
func (v *View) resultCells(board int) []string {
	uncertainty := 0.0
	figures := lists.Map(v.Solvers, func(s *harness.Standing) *harness.Figure { return v.Figure(v.Shown, s.Label, board) })
	for _, f := range figures {
		if f != nil {
			uncertainty = max(uncertainty, reach(f))
		}
	}
	best := v.bestOn(board)
	return lists.Map(figures, func(f *harness.Figure) string {
		if f == nil {
			return table.Unknown
		}
		lead := v.Difference(v.Shown, Pair{best, f.Solver}, board)
		if f.Solver == best || best != "" && lead != nil && lead.Verdict != harness.Better {
			return table.Best + plusMinus(f, uncertainty)
		}
		return plusMinus(f, uncertainty)
	})
}

// bestOn returns the selected solver with the highest figure, or none if the measure has no tests.
func (v *View) bestOn(board int) (best string) {
	if !v.marksBest() {
		return ""
	}
	var highest float64
	for _, s := range v.Solvers {
		f := v.Find(harness.Key{Measure: v.Shown, Solver: s.Label, Board: board})
		if f != nil && (best == "" || f.Value > highest) {
			best, highest = s.Label, f.Value
		}
	}
	return best
}

func (v *View) marksBest() bool {
	return len(v.Solvers) > 1 && (v.Shown.Plain() == harness.Score || v.Shown.Plain() == harness.WinRate)
}

// subject says what the cells hold, and under which conditions.
func (v *View) subject() string {
	subject, columns := v.Quantity(v.resultColumns()[0]), v.resultColumns()
	switch {
	case len(v.Boards) == 1:
		return subject + " on " + v.Where(0) + "; " + v.SampleSize()
	case v.Shown.Plain() == harness.Score && columns[0] == harness.AllBoards:
		subject += ", and safe cells opened (%)"
	}
	if starts := v.starts(lists.Indices(v.Boards)); len(starts) == 1 {
		return subject + ", start " + starts[0] + "; " + v.SampleSize()
	}
	return subject + " by board and start rule; " + v.SampleSize()
}

func (v *View) legend() string {
	var legend []string
	if units[v.Shown.Plain()].decimals > 0 {
		legend = append(legend, "±: 95% interval.")
	}
	if v.Shown.Plain() == harness.WinRate && v.resultColumns()[0] == harness.AllBoards {
		legend = append(legend, fmt.Sprintf("All: the mean of %d boards.", len(v.Boards)))
	}
	if v.marksBest() {
		legend = append(legend, "Bold: the best, and any that a paired test cannot tell from it.")
	}
	return strings.Join(legend, " ")
}

// titled puts the run's title, if it has one, before a table's.
func titled(title, subject string) string {
	if title != "" && strings.TrimRight(title, ".?!") == title {
		return title + ": " + strings.ToLower(subject[:1]) + subject[1:]
	}
	return strings.TrimSpace(title + " " + subject)
}
