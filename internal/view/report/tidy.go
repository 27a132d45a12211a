package report

import (
	"cmp"
	"slices"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/store/stats"
	"github.com/sweeplab/sweeplab/internal/view/table"
)

// Tidy returns the figures, one to a row, and then the verdict and the caveats. An unknown figure has no row.
func (v *View) Tidy() table.Data { return v.TidyTable("") }

// TidyTable is Tidy with only the figures of the table that has the name.
func (v *View) TidyTable(name string) table.Data {
	data := table.Data{Columns: []string{
		"metric", "solver", "against", "board", "start", "games", "value", "low", "high", "p", "holm_p", "verdict", "games_needed", "note",
	}}
	add := func(metric, note string, fields ...table.Field) {
		row := make([]table.Field, len(data.Columns))
		row[0], row[len(row)-1] = table.Text(metric), table.Text(note)
		copy(row[1:], fields)
		data.Rows = append(data.Rows, row)
	}
	each := func(find func(harness.Measure, int) *harness.Figure) {
		for _, b := range append([]int{harness.AllBoards}, v.OnBoards...) {
			for _, m := range boardMeasures {
				if f := find(m, b); f != nil && v.inTable(name, f.Key) {
					add(metricOf(f.Key), "", v.tidyFields(f)...)
				}
			}
		}
	}
	for _, s := range v.Solvers {
		each(func(m harness.Measure, b int) *harness.Figure { return v.Figure(m, s.Label, b) })
		key := harness.Key{Solver: s.Label, Board: harness.AllBoards}
		games := cmp.Or(v.Figure(harness.Score, s.Label, key.Board), new(harness.Figure)).Games
		facts := []float64{float64(s.Rank), float64(stats.OneIf(assisted(s)))}
		for i, metric := range []string{"place", "referee_deduced"} {
			if facts[i] > 0 {
				add(metric, "", v.tidyFields(&harness.Figure{Key: key, Estimate: harness.Estimate{Value: facts[i]}, Games: games})...)
			}
		}
	}
	for _, p := range v.Pairs() {
		each(func(m harness.Measure, b int) *harness.Figure { return v.Difference(m, p, b) })
	}
	for _, rate := range v.placedRates() {
		add("published_win_rate", rate.source, v.tidyFields(&rate.Figure)...)
	}
	add("verdict", v.Verdict)
	for _, caveat := range v.Caveats() {
		add("caveat", caveat)
	}
	return data
}

func (v *View) inTable(table string, key harness.Key) bool {
	shown, own := key.Measure == v.Shown.On(key.Board), key.Against == ""
	switch table {
	case "results":
		return own && shown
	case "differences":
		return !own && shown
	case "totals":
		return own && key.Board == harness.AllBoards
	case "boards", "audit":
		return own && key.Board != harness.AllBoards && slices.Contains(auditMeasures, key.Measure) == (table == "audit")
	}
	return true
}

// metricOf names a figure for programs.
func metricOf(key harness.Key) string {
	m := key.Measure
	if m.Plain() == harness.WinRate && key.Board == harness.AllBoards {
		m = m[:len(m)-len(harness.WinRate)] + "mean_" + harness.WinRate
	}
	if key.Against != "" {
		m += "_difference"
	}
	return string(m)
}

// tidyFields returns the columns from the solver on, as far as the figure has them.
func (v *View) tidyFields(f *harness.Figure) []table.Field {
	name := jsonBoardName{Board: "all"}
	if f.Board != harness.AllBoards {
		name = v.nameJSON(f.Board)
	}
	fields := []table.Field{table.Text(f.Solver), table.Text(f.Against), table.Text(name.Board), table.Text(name.Start), unlessNone(f.Games)}
	if isCount(f) {
		return append(fields, table.Int(int64(f.Value)))
	}
	fields = append(fields, table.Float(f.Value), table.Float(f.Low), table.Float(f.High))
	if f.Against != "" {
		fields = append(fields, table.Float(f.P), table.Float(f.Holm), table.Text(string(f.Verdict)), unlessNone(f.Needed))
	}
	return fields
}

func unlessNone(games int64) table.Field {
	if games == 0 {
		return table.Field{}
	}
	return table.Int(games)
}
