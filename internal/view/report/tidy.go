package report

import (
	"math"
	"slices"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/view/table"
)

var tidyMeasures = []harness.Measure{
	harness.Opened, harness.Opened.Adjusted(), harness.WinRate, harness.WinRate.Adjusted(), harness.Seconds, harness.Forfeits, harness.Clocked,
	harness.Estimated, harness.Guesses, harness.NeedlessGuesses, harness.CertainMines, harness.WonWithoutGuess,
}

// Tidy returns the figures, one to a row, and then the verdict and the caveats. An unknown figure has no row.
func (v *View) Tidy() table.Data {
	data := table.Data{Columns: []string{
		"metric", "solver", "against", "board", "start", "games", "value", "low", "high", "p", "holm_p", "verdict", "games_needed", "note",
	}}
	add := func(metric string, f *harness.Figure, note string) {
		data.Rows = append(data.Rows, v.tidyRow(metric, f, note))
	}
	each := func(find func(harness.Measure, int) *harness.Figure) {
		for _, b := range append([]int{harness.AllBoards}, v.OnBoards...) {
			for _, m := range tidyMeasures {
				if f := find(m, b); f != nil {
					add(metricOf(f.Key), f, "")
				}
			}
		}
	}
	for _, s := range v.Solvers {
		each(func(m harness.Measure, b int) *harness.Figure { return v.Figure(m, s.Label, b) })
		fact := func(metric string, value float64, known bool) {
			f := harness.Figure{Key: harness.Key{Solver: s.Label, Board: harness.AllBoards}, Estimate: harness.Estimate{Value: value}}
			if total := v.Figure(harness.Score, s.Label, harness.AllBoards); total != nil {
				f.Games = total.Games
			}
			if known {
				add(metric, &f, "")
			}
		}
		fact("place", float64(s.Rank), s.Rank > 0)
		fact("max_score", s.OutOf, s.OutOf > 0)
		fact("referee_deduced", 1, assisted(s))
	}
	for _, p := range v.Pairs() {
		each(func(m harness.Measure, b int) *harness.Figure { return v.Difference(m, p, b) })
	}
	for _, rate := range v.placedRates() {
		add("published_win_rate", &rate.Figure, rate.source)
	}
	add("verdict", nil, v.Verdict)
	for _, caveat := range v.Caveats() {
		add("caveat", nil, caveat)
	}
	return data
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

func (v *View) tidyRow(metric string, f *harness.Figure, note string) []table.Field {
	const figureColumns = 12
	fields := make([]table.Field, figureColumns)
	if f != nil {
		board, start := "all", ""
		if f.Board != harness.AllBoards {
			board, start = v.Boards[f.Board].Name(), v.Boards[f.Board].Start().String()
		}
		if isCount(f) {
			f.Low, f.High = math.NaN(), math.NaN()
		}
		fields = slices.Replace(fields, 0, 8, table.Text(f.Solver), table.Text(f.Against), table.Text(board), table.Text(start),
			table.Int(f.Games), table.Float(f.Value), table.Float(f.Low), table.Float(f.High))
	}
	if f != nil && f.Against != "" {
		copy(fields[8:], []table.Field{table.Float(f.P), table.Float(f.Holm), table.Text(string(f.Verdict))})
	}
	if f != nil && f.Needed > 0 {
		fields[figureColumns-1] = table.Int(f.Needed)
	}
	return slices.Concat([]table.Field{table.Text(metric)}, fields, []table.Field{table.Text(note)})
}
