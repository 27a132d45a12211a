package heatmap

import (
	"image/color"
	"io"
	"math"
	"strconv"

	xfont "golang.org/x/image/font"
	_ "gonum.org/v1/plot" // fills the font cache
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/sweeplab/sweeplab/board"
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
	}{{p.Dead, drawDead}, {p.FiftyFifties, drawToss}, {p.Marked, drawMark}} {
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
