package plots

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/boards/source"
	"github.com/sweeplab/sweeplab/internal/view/report"
)

// The sides of a heat map and of its cells.
const (
	maxMapSide  vg.Length = 600
	maxCellSide vg.Length = 26
	minCellSide vg.Length = 22 // that still holds a value
)

// heatMap is a plot.Plotter of one solver's figure from each start cell.
type heatMap struct {
	title string
	// cells are sorted by their figures, the highest last.
	cells []startCell
	// rows and cols are those with a cell, in order.
	rows, cols []int
}

type startCell struct {
	board.Cell
	shown harness.Estimate
}

func start(v *report.View, t typesetter) (*figure, error) {
	shown, caveats := firstPanels(heatMaps(v))
	if len(shown) == 0 {
		return nil, errors.New("it needs games on boards that differ only in the start cell, such as safe@0,0 and safe@4,4")
	}
	f := &figure{caveats: caveats}
	var furthest float64
	for _, group := range groupBy(shown, func(m heatMap) string { return fmt.Sprint(m.rows, m.cols) }) {
		f.blocks = append(f.blocks, heatMapBlock(t, group))
	}
	for _, m := range shown {
		for _, cell := range m.cells {
			furthest = max(furthest, cell.shown.High-cell.shown.Value, cell.shown.Value-cell.shown.Low)
		}
	}
	return f.described(fmt.Sprintf("Each cell has the figure for games that start there. Darker is higher, on each panel’s own scale, and the highest is framed. "+
		"The 95%% intervals reach up to %.2f either side.", furthest)), nil
}

// heatMaps returns a map for each solver, size and rule.
func heatMaps(v *report.View) (all []heatMap) {
	allButCell := func(b int) string {
		return fmt.Sprintf("%s%s, start %v", source.Size(v.Boards[b]), origin(v.Boards[b]), v.Boards[b].Start().Rule)
	}
	groups := groupBy(v.OnBoards, allButCell)
	for _, s := range v.Solvers {
		for _, group := range groups {
			var cells []startCell
			for _, b := range group {
				if f, start := v.Figure(v.Shown, s.Label, b), v.Boards[b].Start(); f != nil && !start.Any {
					cells = append(cells, startCell{start.Cell, report.Scaled(f)})
				}
			}
			if varies(cells, func(c startCell) board.Cell { return c.Cell }) {
				all = append(all, newHeatMap(v.Quantity(0)+" of "+s.Label+" on "+allButCell(group[0]), cells))
			}
		}
	}
	return all
}

func newHeatMap(title string, cells []startCell) heatMap {
	slices.SortStableFunc(cells, func(a, b startCell) int { return cmp.Compare(a.shown.Value, b.shown.Value) })
	var rows, cols []int
	for _, cell := range cells {
		rows, cols = append(rows, cell.Row), append(cols, cell.Col)
	}
	slices.Sort(rows)
	slices.Sort(cols)
	return heatMap{title, cells, slices.Compact(rows), slices.Compact(cols)}
}

// heatMapBlock arranges maps that have the same rows and columns.
func heatMapBlock(t typesetter, group []heatMap) block {
	const yAxisWidth vg.Length = 32
	rows, cols := vg.Length(len(group[0].rows)), vg.Length(len(group[0].cols))
	b := block{columns: 1}
	if len(group) > 1 && cols*minCellSide+yAxisWidth < t.width/2-gutter {
		b.columns = 2
	}
	room := b.panelWidth(t.width) - yAxisWidth
	side := min(room/cols, maxCellSide, maxMapSide/rows)
	// What the cells leave of the width goes to the sides, but for the titles' needs.
	b.left = vg.Length(b.columns) * max(0, room-max(cols*side, t.labelWidth())) / 2
	b.right = b.left
	for _, m := range group {
		p := m.panel(t, side, b.panelWidth(t.width))
		b.panels = append(b.panels, p)
		b.panelHeight = max(b.panelHeight, max(rows*side, minCellSide)+axisHeight+lineHeight+textHeight(p.Title.Text))
	}
	return b
}

func (m heatMap) panel(t typesetter, side, width vg.Length) *plot.Plot {
	if side < minCellSide {
		m.title += fmt.Sprintf(": from %.1f to %.1f", m.cells[0].shown.Value, m.cells[len(m.cells)-1].shown.Value)
	}
	p := t.newPanel(panel{m.title, "Column", "Row"}, width)
	p.Y.Scale = plot.InvertedScale{Normalizer: plot.LinearScale{}}
	for axis, indices := range map[*plot.Axis][]int{&p.X: m.cols, &p.Y: m.rows} {
		var ticks plot.ConstantTicks
		for i := 0; i < len(indices); i += 1 + int(16/side) {
			ticks = append(ticks, plot.Tick{Value: float64(i), Label: strconv.Itoa(indices[i])})
		}
		axis.Min, axis.Max, axis.Tick.Marker = -0.5, float64(len(indices))-0.5, ticks
		axis.Padding, axis.Color = 1, color.White
	}
	p.Add(m)
	return p
}

// Plot draws the cells, with their values if these fit.
func (m heatMap) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	worst, best := m.cells[0].shown.Value, m.cells[len(m.cells)-1].shown.Value
	for _, cell := range m.cells {
		col, row := float64(slices.Index(m.cols, cell.Col)), float64(slices.Index(m.rows, cell.Row))
		box := vg.Rectangle{Min: vg.Point{X: x(col - 0.48), Y: y(row + 0.48)}, Max: vg.Point{X: x(col + 0.48), Y: y(row - 0.48)}}
		fill, ink := shade((cell.shown.Value - worst) / max(best-worst, 1e-9))
		c.SetColor(fill)
		c.Fill(box.Path())
		if cell.shown.Value == best && best > worst {
			c.SetLineStyle(draw.LineStyle{Color: palette[4], Width: 1.8})
			c.Stroke(box.Path())
		}
		if value := fixed(cell.shown.Value, 1); textWidth(value) < box.Size().X && typeSize < box.Size().Y {
			write(c, vg.Point{X: x(col), Y: y(row)}, draw.XCenter, ink, value)
		}
	}
}

// shade runs from pale to dark blue as level goes from 0 to 1, with an ink that shows on it.
func shade(level float64) (fill, ink color.Color) {
	mix := func(pale, dark float64) uint8 { return uint8(pale + level*(dark-pale)) }
	fill = color.NRGBA{mix(0xe8, 0x08), mix(0xf1, 0x45), mix(0xfa, 0x8a), 0xff}
	if level > 0.65 {
		return fill, color.White
	}
	return fill, color.Black
}
