package plots

import (
	"errors"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/view/report"
)

// forest is a plot.Plotter that draws a forest plot, as statisticians call it: one row for each
// estimate and its interval, with labels on the left and, where there is room, figures on the right.
type forest []forestRow

type forestRow struct {
	label, figures string
	style          int
	*harness.Figure
}

func (r forestRow) height() vg.Length { return textHeight(r.label) + 5 }

func (f forest) block(t typesetter, in panel) block {
	b := block{columns: 1}
	shown := lists.Map(f, func(row forestRow) harness.Estimate { return report.Scaled(row.Figure) })
	for i, row := range f {
		if t.width >= twoColumns {
			f[i].figures = strings.ReplaceAll(report.Spell(row.Figure), "-", "−")
		}
		b.panelHeight += row.height()
		b.left = max(b.left, textWidth(row.label)+margin)
		b.right = max(b.right, textWidth(f[i].figures)+margin)
	}
	p := t.newPanel(in, b.panelWidth(t.width)+margin)
	b.panels, b.panelHeight = []*plot.Plot{p}, b.panelHeight+textHeight(p.Title.Text)+textHeight(p.X.Label.Text)+axisHeight
	if f[0].Against != "" {
		shown = append(shown, exactly(0))
	}
	fitLinear(&p.X, shown)
	p.X.Tick.Marker = roundTicks(p.X.Min, p.X.Max, min(mostTicks, float64(b.panelWidth(t.width)/26)))
	p.HideY()
	p.Y.Color = color.White
	p.Add(&plotter.Grid{Vertical: gridLine}, f)
	return b
}

// Plot draws the rows from the top down.
func (f forest) Plot(c draw.Canvas, p *plot.Plot) {
	x := func(value float64) vg.Length { return c.X(fraction(&p.X, value)) }
	if f[0].Against != "" {
		c.StrokeLine2(draw.LineStyle{Color: color.Black, Width: 0.7, Dashes: dashes[1]}, x(0), c.Min.Y, x(0), c.Max.Y)
	}
	top := c.Max.Y
	for _, row := range f {
		e, y := report.Scaled(row.Figure), top-row.height()/2
		write(c, vg.Point{X: c.Min.X - margin, Y: y}, draw.XRight, color.Black, row.label)
		c.StrokeLine2(gridLine, c.Min.X, y, c.Max.X, y)
		errorBar(c, nthStyle(row.style), vg.Point{X: x(e.Low), Y: y}, vg.Point{X: x(e.High), Y: y})
		nthStyle(row.style).mark(c, vg.Point{X: x(e.Value), Y: y})
		write(c, vg.Point{X: c.Max.X + margin, Y: y}, draw.XLeft, noteInk, row.figures)
		top -= row.height()
	}
}

// forests draws the rows that have a figure, in a panel for each of the panelBoards.
func forests(v *report.View, t typesetter, axisTitle func(board int) string, rows func(board int) forest) *figure {
	boards, caveats := firstPanels(panelBoards(v))
	f := &figure{caveats: caveats}
	for _, b := range boards {
		known := slices.DeleteFunc(rows(b), func(row forestRow) bool { return row.Figure == nil })
		if len(known) > 0 {
			f.blocks = append(f.blocks, known.block(t, panel{title: v.Where(b), xTitle: axisTitle(b)}))
		}
	}
	return f
}

func ranking(v *report.View, t typesetter) (*figure, error) {
	f := forests(v, t, v.Quantity, func(board int) forest {
		return lists.Map(v.Solvers, func(s *harness.Standing) forestRow {
			return forestRow{label: t.label(s.Label, t.labelWidth()), style: s.Entrant, Figure: v.Figure(v.Shown, s.Label, board)}
		})
	})
	if f.blocks == nil {
		return nil, errors.New("it needs a solver with games on every board")
	}
	return f.described(barsNote), nil
}

func differences(v *report.View, t typesetter) (*figure, error) {
	axisTitle := v.Gap
	if v.Baseline != "" {
		axisTitle = func(board int) string { return v.Gap(board) + " from " + v.Baseline }
	}
	f := forests(v, t, axisTitle, func(board int) forest {
		return lists.Map(v.Pairs(), func(p report.Pair) forestRow {
			label := t.label(p.Solver, t.labelWidth())
			if v.Baseline == "" {
				label = t.versus(label, t.label(p.Against, t.labelWidth()-gutter))
			}
			return forestRow{label: label, style: v.Standing(p.Solver).Entrant, Figure: v.Difference(v.Shown, p, board)}
		})
	})
	if f.blocks == nil {
		return nil, errors.New("it needs two solvers that played the same games on every board, and the score or the win rate")
	}
	return f.described(fmt.Sprintf("Differences are paired, on the games that both played. Bars are %s intervals, not corrected for the number of comparisons.", v.Level())), nil
}

func (t typesetter) versus(label, against string) string {
	if oneLine := label + " − " + against; textWidth(oneLine) <= t.labelWidth() && textHeight(oneLine) == lineHeight {
		return oneLine
	}
	return label + "\n− " + against
}
