package plots

import (
	"errors"
	"fmt"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/boards/source"
	"github.com/sweeplab/sweeplab/internal/store/stats"
	"github.com/sweeplab/sweeplab/internal/view/report"
)

// panelBoards returns what gets a panel: the boards that the user chose, or else all of them together.
func panelBoards(v *report.View) []int {
	if len(v.Boards) > 1 && v.Narrowed || !v.HasTotal() {
		return v.OnBoards
	}
	return []int{harness.AllBoards}
}

func seriesOf(s *harness.Standing, manner manner) seriesName {
	return seriesName{s.Label, s.Entrant, manner}
}

func reach(v *report.View, t typesetter) (*figure, error) {
	var data []datum
	for _, b := range v.OnBoards {
		in := panel{v.Where(b), "Safe cells opened (%)", "Games that got this far (%)"}
		for _, s := range v.Solvers {
			for i, games := range s.Reached[b] {
				if all := s.Reached[b][0]; all > 0 {
					share := stats.Rate(games, all)
					y := harness.Estimate{Value: 100 * share.Value, Low: 100 * share.Low, High: 100 * share.High}
					data = append(data, datum{in, seriesOf(s, curve), point{exactly(100 * float64(i) / float64(len(s.Reached[b])-1)), y}})
				}
			}
		}
	}
	if data == nil {
		return nil, errors.New("it needs a finished game")
	}
	return t.xyFigure(data, linearX).described("Each curve ends at the win rate. Bands are pointwise 95% intervals."), nil
}

// density has a panel for each size, or for one solver a series.
func density(v *report.View, t typesetter) (*figure, error) {
	var data []datum
	for n, group := range groupBy(v.OnBoards, func(b int) string { return sides(v.Boards[b]) + startOf(v.Boards[b]) }) {
		if !varies(group, func(b int) int { return v.Boards[b].Size().Mines }) {
			continue
		}
		for _, s := range v.Solvers {
			first := v.Boards[group[0]]
			title, name := sides(first)+startOf(first), seriesOf(s, joinedDots)
			if len(v.Solvers) == 1 {
				title, name = s.Label+startOf(first), seriesName{sides(first), n, joinedDots}
			}
			for _, b := range group {
				size := v.Boards[b].Size()
				if f := v.Figure(v.Shown, s.Label, b); f != nil {
					x := exactly(100 * float64(size.Mines) / float64(size.Height*size.Width))
					data = append(data, datum{panel{title, "Mine density (% of cells)", v.Quantity(b)}, name, point{x, report.Scaled(f)}})
				}
			}
		}
	}
	if data == nil {
		return nil, errors.New("it needs games on boards that differ only in their mines, such as 16x16_30 and 16x16_40")
	}
	return t.xyFigure(data, linearX).described(barsNote), nil
}

func sides(b board.Board) string {
	return fmt.Sprintf("%d × %d%s", b.Size().Height, b.Size().Width, origin(b))
}

func startOf(b board.Board) string { return ", start " + b.Start().String() }

// origin keeps boards apart whose layouts come about in different ways.
func origin(b board.Board) string {
	switch {
	case b.Uniform():
		return ""
	case source.IsFile(b.Name()):
		return ", " + b.Name()
	}
	return ", no-guess"
}

func strengthAgainstTime(v *report.View, t typesetter) (*figure, error) {
	var data []datum
	for _, b := range panelBoards(v) {
		in := panel{v.Where(b), "Time per game", v.Quantity(b)}
		if b == harness.AllBoards && len(v.Boards) > 1 {
			in.xTitle = "Time per round"
		}
		for _, s := range v.Solvers {
			if time, f := v.Figure(harness.Seconds, s.Label, b), v.Figure(v.Shown, s.Label, b); time != nil && f != nil {
				data = append(data, datum{in, seriesOf(s, dots), point{time.Estimate, report.Scaled(f)}})
			}
		}
	}
	if data == nil {
		return nil, errors.New("it needs a solver with timed games on every board")
	}
	f := t.xyFigure(data, logTime).described("A round is one game on each board. " + barsNote)
	f.caveats = append(f.caveats, leftOut(len(v.Solvers)-len(groupBy(data, func(d datum) seriesName { return d.series })), "solver", "without times")...)
	return f, nil
}
