package plots

import (
	"fmt"
	"image/color"
	"math"
	"strings"
	"unicode"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/view/heatmap"
)

const (
	// PageWidth is the default width in inches: the text of a one-column paper.
	PageWidth = 6.5
	// twoColumns is the least width that has room for two panels side by side.
	twoColumns = 4.8 * vg.Inch

	margin vg.Length = 3
	gutter vg.Length = 12
	// axisHeight is about what a horizontal axis takes, without its title.
	axisHeight vg.Length = 25
)

// figure is blocks, one under another, and then its caveats as a paragraph.
type figure struct {
	blocks  []block
	caveats []string
	// method is not drawn, since it belongs in the caption.
	method string
	width  vg.Length
}

func (f *figure) described(method string) *figure {
	f.method = method
	return f
}

// block is a grid of panels that share a legend.
type block struct {
	panels      []*plot.Plot
	columns     int
	panelHeight vg.Length
	// left and right are kept clear beside the panels.
	left, right vg.Length
	legend      legend
}

// grid arranges so many panels in one column, or in two if there is room.
func (t typesetter) grid(panels int) block {
	if panels > 1 && t.width >= twoColumns {
		return block{columns: 2, panelHeight: 165}
	}
	return block{columns: 1, panelHeight: min(max(0.55*t.width, 165), 300)}
}

func (b block) panelWidth(width vg.Length) vg.Length {
	return (width-2*margin-b.left-b.right+gutter)/vg.Length(b.columns) - gutter
}

func (b block) rows() int { return (len(b.panels) + b.columns - 1) / b.columns }

func (b block) gridHeight() vg.Length { return vg.Length(b.rows())*(b.panelHeight+gutter) - gutter }

func (b block) height(width vg.Length) vg.Length {
	return b.gridHeight() + b.legend.height(width) + gutter
}

// draw fills the top of the canvas.
func (b block) draw(c draw.Canvas) {
	area := draw.Crop(c, b.left, -b.right, c.Size().Y-b.gridHeight(), 0)
	tiles := draw.Tiles{Rows: b.rows(), Cols: b.columns, PadX: gutter, PadY: gutter}
	for i, panel := range b.panels {
		panel.Draw(tiles.At(area, i%b.columns, i/b.columns))
	}
	b.legend.draw(draw.Crop(c, 0, 0, 0, -b.gridHeight()))
}

func (f *figure) note() string {
	return strings.Join(wrap(strings.Join(f.caveats, " "), f.width-2*margin), "\n")
}

func (f *figure) size() (width, height vg.Length) {
	for _, b := range f.blocks {
		height += b.height(f.width - 2*margin)
	}
	if len(f.caveats) > 0 {
		height += gutter + textHeight(f.note())
	}
	return f.width, vg.Length(math.Ceil(height.Points())) - gutter + 2*margin
}

func (f *figure) draw(c draw.Canvas) {
	c.SetColor(color.White)
	c.Fill(c.Path())
	c = draw.Crop(c, margin, -margin, margin, -margin)
	for _, b := range f.blocks {
		b.draw(c)
		c.Max.Y -= b.height(c.Size().X)
	}
	if len(f.caveats) > 0 {
		write(c, vg.Point{X: c.Min.X, Y: c.Center().Y}, draw.XLeft, noteInk, f.note())
	}
}

// newPanel breaks the titles to fit a width.
func (t typesetter) newPanel(in panel, width vg.Length) *plot.Plot {
	const yTitleRoom = 135
	p := plot.New()
	p.BackgroundColor = nil
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = t.label(in.title, width), t.label(in.xTitle, width-gutter), t.label(in.yTitle, yTitleRoom)
	p.Title.TextStyle.Font, p.Title.Padding = face().Font, 4
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Label.Padding = face().Font, 4
		axis.Tick.Label.Font, axis.Tick.Length = face().Font, 3
		axis.Padding = 0
	}
	p.X.Tick.Label.YAlign = draw.YTop - 0.2 // clear of the ticks
	return p
}

// legend lies beneath its panels, in as many columns as fit.
type legend []legendEntry

type legendEntry struct {
	label  string
	style  style
	manner manner
}

const sampleWidth vg.Length = 26

func (l legend) layout(width vg.Length) (columns int, cell vg.Point) {
	for _, entry := range l {
		cell.X = max(cell.X, sampleWidth+textWidth(entry.label)+1.5*gutter)
		cell.Y = max(cell.Y, textHeight(entry.label)+3)
	}
	return max(1, min(len(l), int((width+gutter)/max(cell.X, 1)))), cell
}

func (l legend) height(width vg.Length) vg.Length {
	if len(l) == 0 {
		return 0
	}
	columns, cell := l.layout(width)
	return margin + cell.Y*vg.Length((len(l)+columns-1)/columns)
}

func (l legend) draw(c draw.Canvas) {
	columns, cell := l.layout(c.Size().X)
	left := c.Center().X - (cell.X*vg.Length(columns)-gutter)/2
	for i, entry := range l {
		x, y := left+cell.X*vg.Length(i%columns), c.Max.Y-margin-cell.Y*(vg.Length(i/columns)+0.5)
		marker := vg.Point{X: x + sampleWidth - 3, Y: y}
		if entry.manner != dots {
			c.StrokeLine2(entry.style.line(), x, y, x+sampleWidth, y)
			marker.X = x + sampleWidth/2
		}
		if entry.manner != level {
			entry.style.mark(c, marker)
		}
		write(c, vg.Point{X: x + sampleWidth + 4, Y: y}, draw.XLeft, color.Black, entry.label)
	}
}

const barsNote = "Bars are 95% intervals."

// leftOut is a note, if there is anything to admit.
func leftOut(n int, noun, why string) []string {
	if n == 0 {
		return nil
	}
	return []string{fmt.Sprintf("Not shown: %s %s.", english.Count(n, noun), why)}
}

const (
	typeSize   vg.Length = 8 // at any width
	lineHeight vg.Length = 10
)

var sans = font.Font{Typeface: "Liberation", Variant: "Sans"}

func face() font.Face { return font.DefaultCache.Lookup(sans, typeSize) }

// advance returns the width of a letter, and whether our font has it.
func advance(letter rune) (width vg.Length, ok bool) {
	f := face()
	if !heatmap.HasGlyph(f, letter) {
		return typeSize, false // a viewer's own letter is about a square
	}
	return f.Width(string(letter)), true
}

// textWidth measures the longest line.
func textWidth(text string) vg.Length {
	var widest vg.Length
	for line := range strings.SplitSeq(text, "\n") {
		var width vg.Length
		for _, letter := range line {
			w, _ := advance(letter)
			width += w
		}
		widest = max(widest, width)
	}
	return widest
}

func textHeight(text string) vg.Length { return lineHeight * vg.Length(strings.Count(text, "\n")+1) }

// write draws lines, centred on the height of a point.
func write(c draw.Canvas, at vg.Point, align draw.XAlignment, ink color.Color, text string) {
	const middleOfDigits = 0.35 * typeSize
	c.SetColor(ink)
	y := at.Y + (textHeight(text)-lineHeight)/2 - middleOfDigits
	for line := range strings.SplitSeq(text, "\n") {
		c.FillString(face(), vg.Point{X: at.X + vg.Length(align)*textWidth(line), Y: y}, line)
		y -= lineHeight
	}
}

// typesetter lays a figure out for one width and format.
type typesetter struct {
	width vg.Length
	// viewerHasFonts says that letters which our font lacks can still be shown.
	viewerHasFonts bool
}

// labelWidth is the most that a solver's label takes, in a row or a legend.
func (t typesetter) labelWidth() vg.Length { return min(170, 0.42*t.width) }

// label breaks text into at most three lines of a width. One that is longer
// still loses its middle, since labels tend to differ at their ends.
func (t typesetter) label(text string, width vg.Length) string {
	lines := wrap(t.legible(text), width)
	if n := len(lines); n > 3 {
		lines = []string{lines[0] + "…", lines[n-2], lines[n-1]}
	}
	return strings.Join(lines, "\n")
}

// legible replaces each letter that cannot be shown with its code point.
func (t typesetter) legible(text string) string {
	var b strings.Builder
	for _, letter := range text {
		switch _, inFont := advance(letter); {
		case unicode.IsSpace(letter):
			b.WriteByte(' ')
		case unicode.IsGraphic(letter) && (inFont || t.viewerHasFonts):
			b.WriteRune(letter)
		default:
			fmt.Fprintf(&b, "[%U]", letter)
		}
	}
	return b.String()
}

// wrap breaks text into lines, after a space or a solver's punctuation if it can.
func wrap(text string, width vg.Length) []string {
	var lines []string
	var begin, gap int
	var used vg.Length
	for i, letter := range text {
		w, _ := advance(letter)
		if used+w > width && i > begin {
			if gap <= begin {
				gap = i
			}
			lines = append(lines, strings.TrimSpace(text[begin:gap]))
			begin, used = gap, textWidth(text[gap:i])
		}
		used += w
		if strings.ContainsRune(" ,:/]", letter) {
			gap = i + 1
		}
	}
	return append(lines, text[begin:])
}
