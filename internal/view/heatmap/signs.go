package heatmap

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/sweeplab/sweeplab/internal/base/english"
)

// A drawing fills the cell that has its top left corner at a point.
type drawing func(pen, vg.Point)

func (t tile) draw(pen pen, corner vg.Point) {
	shade := ShadeOf(t.risk)
	switch t.look {
	case opened:
		shade = Shade{openFill, clueInk}
	case unknown:
		shade = unknownShade
	}
	pen.box(corner.Add(vg.Point{X: 0.5, Y: 0.5}), cellSide-1, cellSide-1, shade.Fill)
	middle := corner.Add(vg.Point{X: cellSide / 2, Y: cellSide / 2})
	switch {
	case t.look == opened && t.number > 0:
		pen.centre(middle, bolder(titleType), shade.Ink, t.sign())
	case t.look == uncertain:
		pen.centre(middle, plain(labelType), shade.Ink, t.sign()+"%")
	case t.look == safe:
		pen.stroke(middle, shade.Ink, 1.6, nil, tick)
	case t.look == mine:
		pen.fill(middle, shade.Ink, spikes)
	case t.look == flagged:
		pen.fill(middle, shade.Ink, pennant)
	}
}

var (
	tick    = []vg.Point{{X: -4.5, Y: 0.5}, {X: -1.5, Y: 3.5}, {X: 4.5, Y: -4}}
	pennant = []vg.Point{{X: -4, Y: 6}, {X: -4, Y: -6}, {X: 5.5, Y: -2.5}, {X: -2.5, Y: 1}, {X: -2.5, Y: 6}}
	spikes  = func() []vg.Point {
		points := make([]vg.Point, 16)
		for n := range points {
			sin, cos := math.Sincos(2 * math.Pi * float64(n) / float64(len(points)))
			points[n] = vg.Point{X: vg.Length(sin), Y: vg.Length(cos)}.Scale(6.5 - 3*vg.Length(n%2))
		}
		return points
	}()
)

// square returns a cell's outline, moved inwards. It starts and ends on a side, so that all corners are joined.
func square(inset vg.Length) []vg.Point {
	near, far := inset, cellSide-inset
	start := vg.Point{X: cellSide / 2, Y: near}
	return []vg.Point{start, {X: far, Y: near}, {X: far, Y: far}, {X: near, Y: far}, {X: near, Y: near}, start}
}

func drawDead(pen pen, corner vg.Point) {
	corner = corner.Add(vg.Point{X: 0.5, Y: 0.5})
	pen.fill(corner, white, []vg.Point{{}, {X: 8.5}, {Y: 8.5}})
	pen.fill(corner, black, []vg.Point{{}, {X: 7}, {Y: 7}})
}

func drawToss(pen pen, corner vg.Point) {
	pen.stroke(corner, black, 1.2, []vg.Length{2.5, 2.4}, square(1.2))
}
func drawMark(pen pen, corner vg.Point) { pen.stroke(corner, black, 2.4, nil, square(0)) }

// A key is one entry of the legend.
type key struct {
	name   string
	layers []drawing
}

// keys explains the signs that the picture has.
func (p Picture) keys() []key {
	tiles, blank := slices.Concat(p.tiles()...), tile{look: opened}.draw
	var keys []key
	add := func(shown bool, name string, layers ...drawing) {
		if shown {
			keys = append(keys, key{name, layers})
		}
	}
	addLook := func(name string, sample tile) {
		add(slices.ContainsFunc(tiles, func(t tile) bool { return t.look == sample.look }), name, sample.draw)
	}
	addLook("safe", tile{look: safe})
	addLook("mine", tile{look: mine, risk: 1})
	addLook("flag", tile{look: flagged, risk: 1})
	add(len(p.Dead) > 0, "dead", blank, drawDead)
	add(len(p.FiftyFifties) > 0, "unavoidable 50/50", blank, drawToss)
	add(len(p.Marked) > 0, p.Mark, blank, drawMark)
	return keys
}

const keyGap vg.Length = 5

func (k key) width() vg.Length { return cellSide + keyGap + plain(textType).room(k.name) + padding }

func keysWidth(keys []key) (width vg.Length) {
	for _, k := range keys {
		width += k.width()
	}
	return width
}

func drawKeys(pen pen, at vg.Point, keys []key) {
	for _, k := range keys {
		for _, draw := range k.layers {
			draw(pen, at)
		}
		pen.write(at.Add(vg.Point{X: cellSide + keyGap, Y: cellSide / 2}), plain(textType), textInk, k.name)
		at.X += k.width()
	}
}

func drawScale(pen pen, at vg.Point) {
	const name, steps, height = "Chance of a mine", 50, 10
	pen.write(at.Add(vg.Point{Y: height / 2}), plain(textType), textInk, name)
	at.X += plain(textType).room(name) + padding
	for n := range steps {
		// Steps overlap, which leaves no seams.
		from := scaleBar * vg.Length(n) / steps
		pen.box(at.Add(vg.Point{X: from}), min(2*scaleBar/steps, scaleBar-from), height, fillOf((float64(n)+0.5)/steps))
	}
	for _, risk := range []float64{0, 0.25, 0.5, 0.75, 1} {
		pen.centre(at.Add(vg.Point{X: scaleBar * vg.Length(risk), Y: height + labelType}), plain(labelType), clueInk, english.WholePercent(risk)+"%")
	}
}
