package plots

import (
	"fmt"
	"image/color"
	"strings"
	"unicode"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/sweeplab/sweeplab/internal/view/heatmap"
)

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
