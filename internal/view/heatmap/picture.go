package heatmap

import (
	"image/color"
	"io"
	"math"
	"slices"
	"strconv"

	xfont "golang.org/x/image/font"
	_ "gonum.org/v1/plot" // fills the font cache
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/english"
)

// Picture is a map with a title, a legend and a caption.
type Picture struct {
	Map
	// Dead cells get a dark corner, and those of FiftyFifties a dashed frame.
	Dead, FiftyFifties []board.Cell
	// Mark says in the legend what the marked cells are.
	Mark    string
	Title   string
	Caption []string // lines
}

// Lengths are in points, measured from the top left corner.
const (
	cellSide  vg.Length = 22
	padding   vg.Length = 12
	gutter    vg.Length = 18 // for the numbers of rows and columns
	lineSpace vg.Length = 16
	scaleBar  vg.Length = 200
	minWidth  vg.Length = 380

	labelType, textType, titleType vg.Length = 7.5, 10, 12
)

var (
	openFill = rgb(0xeef0f3)
	clueInk  = rgb(0x545c68)
	textInk  = rgb(0x22262c)
)

// WriteSVG draws the picture as SVG.
func (p Picture) WriteSVG(w io.Writer) error {
	l := p.layout()
	canvas := NewSVG(l.width, l.height)
	p.draw(pen{canvas, l.height}, l)
	_, err := canvas.WriteTo(w)
	return err
}

// WritePNG draws the picture as PNG, with fewer pixels to a cell on a very large board.
func (p Picture) WritePNG(w io.Writer) error {
	const sharpDPI, mostPixels = 144, 6000
	l := p.layout()
	dpi := min(sharpDPI, int(mostPixels*vg.Inch/max(l.width, l.height)))
	canvas := vgimg.NewWith(vgimg.UseWH(l.width, l.height), vgimg.UseDPI(dpi))
	p.draw(pen{canvas, l.height}, l)
	_, err := vgimg.PngCanvas{Canvas: canvas}.WriteTo(w)
	return err
}

// A layout places a picture's parts.
type layout struct {
	width, height              vg.Length
	grid, scale, keys, caption vg.Point
}

func (p Picture) layout() layout {
	size := p.Position.Size()
	inner := max(minWidth, gutter+cellSide*vg.Length(size.Width), bolder(titleType).room(p.Title), keysWidth(p.keys()))
	for _, line := range p.Caption {
		inner = max(inner, plain(textType).room(line))
	}
	l := layout{width: vg.Length(math.Ceil(inner.Points())) + 2*padding, grid: vg.Point{X: padding + gutter, Y: padding + lineSpace + gutter}}
	l.scale = vg.Point{X: padding, Y: l.grid.Y + cellSide*vg.Length(size.Height) + padding}
	l.keys = vg.Point{X: padding, Y: l.scale.Y + 2*lineSpace}
	l.caption = vg.Point{X: padding, Y: l.keys.Y + cellSide + lineSpace}
	l.height = l.caption.Y + lineSpace*vg.Length(len(p.Caption))
	return l
}

func (p Picture) draw(pen pen, l layout) {
	pen.box(vg.Point{}, l.width, l.height, color.White)
	pen.write(vg.Point{X: padding, Y: padding + titleType/2}, bolder(titleType), textInk, p.Title)
	p.drawGrid(pen, l.grid)
	drawScale(pen, l.scale)
	drawKeys(pen, l.keys, p.keys())
	for n, line := range p.Caption {
		pen.write(l.caption.Add(vg.Point{Y: lineSpace * vg.Length(n)}), plain(textType), textInk, line)
	}
}

func (p Picture) drawGrid(pen pen, origin vg.Point) {
	size, rows := p.Position.Size(), p.tiles()
	corner := func(c board.Cell) vg.Point {
		return origin.Add(vg.Point{X: vg.Length(c.Col), Y: vg.Length(c.Row)}.Scale(cellSide))
	}
	for col := range size.Width {
		pen.centre(corner(board.Cell{Col: col}).Add(vg.Point{X: cellSide / 2, Y: -labelType}), plain(labelType), clueInk, strconv.Itoa(col))
	}
	for row := range size.Height {
		pen.centre(corner(board.Cell{Row: row}).Add(vg.Point{X: -gutter / 2, Y: cellSide / 2}), plain(labelType), clueInk, strconv.Itoa(row))
	}
	for cell := range size.Cells() {
		rows[cell.Row][cell.Col].draw(pen, corner(cell))
	}
	for _, layer := range []struct {
		cells []board.Cell
		draw  drawing
	}{{p.Dead, drawDead}, {p.FiftyFifties, drawFiftyFifty}, {p.Marked, drawMark}} {
		for _, cell := range layer.cells {
			layer.draw(pen, corner(cell))
		}
	}
}

// A pen draws on a canvas of some height, with y running downwards as rows do.
type pen struct {
	canvas vg.Canvas
	height vg.Length
}

func (p pen) flip(at vg.Point) vg.Point { return vg.Point{X: at.X, Y: p.height - at.Y} }

func (p pen) path(origin vg.Point, points []vg.Point) (path vg.Path) {
	path.Move(p.flip(origin.Add(points[0])))
	for _, point := range points[1:] {
		path.Line(p.flip(origin.Add(point)))
	}
	return path
}

func (p pen) fill(origin vg.Point, ink color.Color, outline []vg.Point) {
	path := p.path(origin, outline)
	path.Close()
	p.canvas.SetColor(ink)
	p.canvas.Fill(path)
}

func (p pen) box(corner vg.Point, width, height vg.Length, ink color.Color) {
	p.fill(corner, ink, []vg.Point{{}, {X: width}, {X: width, Y: height}, {Y: height}})
}

func (p pen) stroke(origin vg.Point, ink color.Color, width vg.Length, dashes []vg.Length, points []vg.Point) {
	p.canvas.SetColor(ink)
	p.canvas.SetLineWidth(width)
	p.canvas.SetLineDash(dashes, 0)
	p.canvas.Stroke(p.path(origin, points))
}

// write starts text at a point, which is level with the middle of its digits.
func (p pen) write(at vg.Point, t typeface, ink color.Color, text string) {
	const middleOfDigits = 0.35
	p.canvas.SetColor(ink)
	p.canvas.FillString(t.Face, p.flip(at.Add(vg.Point{Y: middleOfDigits * t.Font.Size})), text)
}

func (p pen) centre(at vg.Point, t typeface, ink color.Color, text string) {
	p.write(at.Sub(vg.Point{X: t.Width(text) / 2}), t, ink, text)
}

type typeface struct{ font.Face }

// room is the width to keep for a text, which a viewer of SVG may set in a wider font.
func (t typeface) room(text string) vg.Length { return 1.15 * t.Width(text) }

func plain(size vg.Length) typeface  { return sans(size, xfont.WeightNormal) }
func bolder(size vg.Length) typeface { return sans(size, xfont.WeightBold) }

func sans(size vg.Length, weight xfont.Weight) typeface {
	return typeface{font.DefaultCache.Lookup(font.Font{Typeface: "Liberation", Variant: "Sans", Weight: weight}, size)}
}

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

func drawFiftyFifty(pen pen, corner vg.Point) {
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
	add(len(p.FiftyFifties) > 0, "unavoidable 50/50", blank, drawFiftyFifty)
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
