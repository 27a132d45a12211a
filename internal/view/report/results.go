package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/store/stats"
	"github.com/sweeplab/sweeplab/internal/store/tally"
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
			uncertainty = max(uncertainty, halfWidth(f))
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

// publishedRate is somebody else's win rate, on one of the summary's boards.
type publishedRate struct {
	harness.Figure
	source   string
	decimals int
}

func fits(rate tally.Published, b board.Board) bool {
	return rate.Board.LayoutKey() == b.LayoutKey()
}

// placedRates returns those that fit a selected board. Without its number of games, a rate has no interval.
func (v *View) placedRates() (placed []publishedRate) {
	for _, rate := range v.published {
		for _, b := range v.OnBoards {
			if !fits(rate, v.Boards[b]) {
				continue
			}
			f := harness.Figure{Key: harness.Key{Measure: harness.WinRate, Solver: rate.Solver, Board: b}, Games: rate.Games}
			f.Estimate = harness.Estimate{Low: math.NaN(), High: math.NaN()}
			if rate.Games > 0 {
				f.Estimate = harness.Estimate(stats.Rate(int64(math.Round(rate.Percent/100*float64(rate.Games))), rate.Games))
			}
			f.Value = rate.Percent / 100
			placed = append(placed, publishedRate{f, rate.Source, rate.Decimals})
		}
	}
	return placed
}

// publishedRows returns a row for each solver and source, and a note for each source.
func (v *View) publishedRows(columns []int) (rows table.Section, notes []string) {
	var sources []string
	for _, rate := range v.placedRates() {
		if !slices.Contains(sources, rate.source) {
			sources = append(sources, rate.source)
			notes = append(notes, fmt.Sprintf("%s Published, and not paired with the games here: %s", noteMark(len(sources)-1), rate.source))
		}
		name := rate.Solver + " " + noteMark(slices.Index(sources, rate.source))
		if !slices.ContainsFunc(rows, func(row table.Row) bool { return row[1] == name }) {
			rows = append(rows, append(table.Row{"", name}, slices.Repeat(table.Row{table.Unknown}, len(columns))...))
		}
		cell := strconv.FormatFloat(100*rate.Value, 'f', rate.decimals, 64)
		if rate.Games > 0 {
			cell = plusMinus(&rate.Figure, halfWidth(&rate.Figure))
		}
		rows[slices.IndexFunc(rows, func(row table.Row) bool { return row[1] == name })][2+slices.Index(columns, rate.Board)] = cell
	}
	return rows, notes
}

// noteMark is (a), (b) and so on, since a number in brackets would pass for a citation.
func noteMark(n int) string { return "(" + strings.Repeat(string(rune('a'+n%26)), 1+n/26) + ")" }

// unplacedRates names the published rates that fit none of the run's boards.
func (v *View) unplacedRates() (notes []string) {
	var named []string
	for _, rate := range v.published {
		if !slices.ContainsFunc(v.Boards, func(b board.Board) bool { return fits(rate, b) }) {
			named = append(named, fmt.Sprintf("%s on %s, start %v", rate.Solver, rate.Board.Name(), rate.Board.Start()))
		}
	}
	if named != nil {
		notes = append(notes, "Published rates left out, since no column has their board and start rule: "+list(named, 2*mostNamed, "; ")+".")
	}
	return notes
}
