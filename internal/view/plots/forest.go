package plots

import (
	"errors"
	"fmt"
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/sweeplab/sweeplab/harness"
)

// forest is a plot.Plotter that draws a forest plot, as statisticians call it: one
// row for each estimate and its interval, with labels on the left and figures on the right.
type forest struct {
	rows []forestRow
	// percent says that the figures are win rates, or their differences.
	percent bool
	// zeroLine keeps zero in view and marks it.
	zeroLine bool
}

type forestRow struct {
	label string
	// estimates holds the figure as played, and then any with luck taken out.
	estimates []harness.Estimate
}

const rowPadding vg.Length = 3

func (r forestRow) height() vg.Length {
	return max(textHeight(r.label), lineHeight*vg.Length(len(r.estimates))) + 2*rowPadding
}

func withInterval(e harness.Estimate, decimals int) string {
	return fmt.Sprintf("%s  (%s to %s)", fixed(e.Value, decimals), fixed(e.Low, decimals), fixed(e.High, decimals))
}

func (f forest) decimals() int {
	if f.percent {
		return 2
	}
	return 3
}

func (f forest) block(t typesetter, axisTitle string) block {
	p := newPanel("", axisTitle, "")
	b := block{panels: []*plot.Plot{p}, columns: 1, panelHeight: axisHeight}
	var all []harness.Estimate
	for _, row := range f.rows {
		b.panelHeight += row.height()
		b.left = max(b.left, textWidth(row.label)+margin)
		for _, e := range row.estimates {
			b.right = max(b.right, textWidth(withInterval(e, f.decimals()))+gutter)
		}
		if len(row.estimates) > 1 {
			b.legend = newLegend(t, dots, []string{"as played", "luck-adjusted"})
		}
		all = append(all, row.estimates...)
	}
	if f.zeroLine {
		all = append(all, exactly(0))
	}
	fitLinear(&p.X, all)
	p.HideY()
	p.Y.Color = color.White
	p.Add(&plotter.Grid{Vertical: gridLine}, f)
	b.minWidth = b.left + 180 + b.right
	return b
}

// Plot draws the rows from the top down.
func (f forest) Plot(c draw.Canvas, p *plot.Plot) {
	x := func(value float64) vg.Length { return c.X(place(&p.X, value)) }
	if f.zeroLine {
		c.StrokeLine2(draw.LineStyle{Color: color.Black, Width: 0.7, Dashes: dashes[1]}, x(0), c.Min.Y, x(0), c.Max.Y)
	}
	top := c.Max.Y
	for _, row := range f.rows {
		middle := top - row.height()/2
		write(c, vg.Point{X: c.Min.X - margin, Y: middle}, draw.XRight, color.Black, row.label)
		for i, e := range row.estimates {
			y := middle + lineHeight*(vg.Length(len(row.estimates)-1)/2-vg.Length(i))
			c.StrokeLine2(gridLine, c.Min.X, y, c.Max.X, y)
			errorBar(c, nthStyle(i), vg.Point{X: x(e.Low), Y: y}, vg.Point{X: x(e.High), Y: y})
			nthStyle(i).mark(c, vg.Point{X: x(e.Value), Y: y})
			write(c, vg.Point{X: c.Max.X + margin, Y: y}, draw.XLeft, noteInk, withInterval(e, f.decimals()))
		}
		top -= row.height()
	}
}

var errNoScores = errors.New("it needs a solver with games on every board")

func ranking(s *harness.Summary, t typesetter) (*figure, error) {
	m := measureOf(s)
	f := forest{percent: m.wins}
	for _, standing := range m.ranked(s) {
		f.rows = append(f.rows, forestRow{t.label(standing.Label, labelWidth), m.of(standing)})
	}
	if len(f.rows) == 0 {
		return nil, errNoScores
	}
	notes := []string{"Bars and brackets are 95% intervals.", sampleSize(s)}
	notes = append(notes, leftOut(len(s.Standings)-len(f.rows), "solver", "without games on every board")...)
	return &figure{[]block{f.block(t, m.title)}, notes}, nil
}

func differences(s *harness.Summary, t typesetter) (*figure, error) {
	scores, wins := forest{zeroLine: true}, forest{zeroLine: true, percent: true}
	for _, c := range s.Comparisons {
		if c.Score == nil {
			continue
		}
		label := t.label(c.Label, labelWidth)
		if s.Baseline == "" {
			label = versus(label, t.label(c.Against, labelWidth))
		}
		scores.rows = append(scores.rows, differenceRow(label, 1, c.Score, c.AdjustedScore))
		if len(c.Boards) == 1 {
			wins.rows = append(wins.rows, differenceRow(label, 100, c.Boards[0].WinRate, c.Boards[0].AdjustedWinRate))
		}
	}
	if len(scores.rows) == 0 {
		return nil, errors.New("it needs two solvers that played the same games on every board")
	}
	figures, blocks := "score", []block{scores.block(t, fmt.Sprintf("Difference in score (points out of %g)", s.MaxScore))}
	if len(wins.rows) > 0 {
		blocks[0].legend = nil // the one beneath serves both
		figures, blocks = "score and win rate", append(blocks, wins.block(t, "Difference in win rate (percentage points)"))
	}
	against := "the next in the ranking"
	if s.Baseline != "" {
		against = t.label(s.Baseline, pageWidth/2)
	}
	notes := []string{
		fmt.Sprintf("Each solver’s difference in %s from %s, on the games that both played.", figures, against),
		"Bars and brackets are 95% intervals, not corrected for the number of comparisons.", sampleSize(s),
	}
	notes = append(notes, leftOut(len(s.Comparisons)-len(scores.rows), "pair", "without shared games on every board")...)
	return &figure{blocks, notes}, nil
}

// differenceRow holds those of the differences that exist, times the scale.
func differenceRow(label string, scale float64, differences ...*harness.Difference) forestRow {
	row := forestRow{label: label}
	for _, d := range differences {
		if d != nil {
			row.estimates = append(row.estimates, scaled(d.Estimate, scale))
		}
	}
	return row
}

func versus(label, against string) string {
	if oneLine := label + " − " + against; textWidth(oneLine) <= labelWidth && textHeight(oneLine) == lineHeight {
		return oneLine
	}
	return label + "\n− " + against
}
