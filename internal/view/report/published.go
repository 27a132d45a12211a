package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/store/stats"
	"github.com/sweeplab/sweeplab/internal/store/tally"
	"github.com/sweeplab/sweeplab/internal/view/table"
)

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
			cell = plusMinus(&rate.Figure, reach(&rate.Figure))
		}
		rows[slices.IndexFunc(rows, func(row table.Row) bool { return row[1] == name })][2+slices.Index(columns, rate.Board)] = cell
	}
	return rows, notes
}

// noteMark is (a), (b) and so on, since a number in brackets would pass for a citation.
func noteMark(n int) string { return "(" + strings.Repeat(string(rune('a'+n%26)), 1+n/26) + ")" }

// misfits names the published rates that fit none of the run's boards.
func (v *View) misfits() (notes []string) {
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
