package report

import (
	"fmt"
	"slices"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
	"github.com/sweeplab/sweeplab/internal/view/table"
)

type kind struct {
	name  string
	build func(*View) table.Table
}

var kinds = []kind{{"results", (*View).results}, {"differences", (*View).differences}, {"totals", (*View).totals}, {"boards", (*View).byBoard}, {"audit", (*View).audit}}

// TableNames returns the name of every table, in the order of a report.
func TableNames() []string { return lists.Map(kinds, func(k kind) string { return k.name }) }

// Tables returns those that have anything to say, with the method beneath the last.
func (v *View) Tables() (tables []table.Table) {
	for _, k := range kinds {
		t := k.build(v)
		t.Name = k.name
		if len(slices.Concat(t.Sections...)) > 0 {
			tables = append(tables, t)
		}
	}
	last := &tables[len(tables)-1]
	last.Notes = append(last.Notes, v.method()...)
	return tables
}

// Table returns one table, with all that it needs to stand alone.
func (v *View) Table(name string) (table.Table, error) {
	i := slices.Index(TableNames(), name)
	if i < 0 {
		return table.Table{}, experiment.Unknown("table", name, TableNames())
	}
	t := kinds[i].build(v)
	if len(slices.Concat(t.Sections...)) == 0 {
		return t, fmt.Errorf("this run has no table %s: the differences need two solvers with the same games, and the audit an audited run", name)
	}
	if i > 0 {
		t.Notes = append(t.Notes, v.Caveats()...)
	}
	if v.Test != nil {
		t.Notes = slices.Concat(t.Notes, []string{v.Verdict}, v.Details)
	}
	return t, nil
}

// conditions ends a title with the start rule and the games, where the rows do not have them.
func (v *View) conditions() string {
	if len(v.Boards) == 1 {
		return " on " + v.Where(0) + "; " + v.SampleSize()
	}
	return ", start " + list(v.starts(lists.Indices(v.Boards)), mostNamed, " or ") + "; " + v.SampleSize()
}

// boardCell is empty if there is one board, which the title then names.
func (v *View) boardCell(board int) string {
	if len(v.Boards) == 1 {
		return ""
	}
	return v.BoardName(board)
}

// gamesCell is empty for the number that the title gives.
func gamesCell(games, fewest, most int64) string {
	if fewest == most && games == most {
		return ""
	}
	return english.Number(games)
}

func (v *View) differences() table.Table {
	t := table.Table{
		Title: "Paired differences in " + Words(v.Shown) + v.conditions(),
		Columns: []table.Column{
			table.Words("Board"), table.Words("Solver"), table.Words("Against"), table.Numbers("Games"), table.Numbers("Difference"),
			table.Numbers(v.Level() + " interval"), table.Numbers("p"), table.Numbers("Holm p"), table.Words("Verdict"), table.Numbers("Games needed"),
		},
		Legend: "Differences are in " + gapUnit(v.Shown) + ".",
	}
	if v.Shown.Plain() == harness.Score && len(v.Boards) > 1 {
		t.Legend = "Differences are in points of score, and on single boards in percentage points of the safe cells opened."
	}
	fewest, most := v.gamesRange()
	for _, b := range v.resultColumns() {
		var rows table.Section
		for _, p := range v.Pairs() {
			if d := v.Difference(v.Shown, p, b); d != nil {
				rows = append(rows, slices.Concat(table.Row{v.boardCell(b), p.Solver, p.Against, gamesCell(d.Games, fewest, most)}, withInterval(d), testCells(d)))
			}
		}
		t.Sections = append(t.Sections, rows)
	}
	t = t.WithoutEmptyColumns()
	if slices.Contains(t.Headings(), "Games needed") {
		t.Notes = []string{"Games needed: per board, for a fresh run of the two alone to show that difference 4 times in 5."}
	}
	return t
}

func testCells(d *harness.Figure) table.Row {
	needed := ""
	if d.Verdict == harness.Undecided && d.Needed > 0 {
		needed = roughly(d.Needed)
	}
	return table.Row{pValue(d.P), pValue(d.Holm), string(d.Verdict), needed}
}

// listing has a row for each solver on each of the boards, with its figures and their intervals.
// It shows a figure without luck only where that has the smaller error.
func (v *View) listing(title string, boards []int, measures ...harness.Measure) table.Table {
	t := table.Table{Title: title + v.conditions(), Columns: []table.Column{table.Words("Board"), table.Words("Solver"), table.Numbers("Games")}}
	for _, m := range measures {
		heading := units[m].heading
		if m != m.Plain() {
			heading = "Luck-adjusted"
		}
		t.Columns = append(t.Columns, table.Numbers(heading), table.Numbers("95% interval"))
	}
	fewest, most := v.gamesRange()
	for _, b := range boards {
		var rows table.Section
		for _, s := range v.Solvers {
			first := v.Figure(measures[0], s.Label, b)
			if first == nil {
				continue
			}
			row := table.Row{"", s.Label, gamesCell(first.Games, fewest, most)}
			if b != harness.AllBoards {
				row[0] = v.boardCell(b)
			}
			for _, m := range measures {
				f := v.Figure(m, s.Label, b)
				if f != nil && f.Noisier {
					f = nil
				}
				row = append(row, withInterval(f)...)
			}
			rows = append(rows, row)
		}
		t.Sections = append(t.Sections, rows)
	}
	return t.WithoutEmptyColumns()
}

func (v *View) totals() table.Table {
	measures := []harness.Measure{harness.Score, harness.Score.Adjusted()}
	if len(v.Boards) > 1 {
		measures = append(measures, harness.WinRate, harness.WinRate.Adjusted(), harness.Seconds)
	}
	t := v.listing("Totals", []int{harness.AllBoards}, measures...)
	t.Legend = fmt.Sprintf("These are for a round of one game on each board, with a score out of %g.", v.MaxScore)
	return t
}

func (v *View) byBoard() table.Table {
	return v.listing("Results in full", v.OnBoards, harness.WinRate, harness.WinRate.Adjusted(), harness.Opened, harness.Forfeits, harness.Seconds)
}

func (v *View) audit() table.Table {
	t := v.listing("Audit of the moves", v.OnBoards, auditMeasures...)
	t.Legend = "Guesses are per game, and a needless one was made while a safe cell could be known. " +
		"The shares are of games lost on a cell that had to be a mine, and of games won with no guess."
	return t
}
