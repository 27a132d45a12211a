package heatmap

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// SVGCanvas writes SVG that looks alike in every viewer, for the plots too. Each line of
// text states its length, so that a viewer with a wider font does not cut it off.
type SVGCanvas struct {
	*vgsvg.Canvas
	lengths []string // an attribute, or nothing, for each line of text
}

// NewSVG returns an empty canvas.
func NewSVG(width, height vg.Length) *SVGCanvas { return &SVGCanvas{Canvas: vgsvg.New(width, height)} }

// FillString draws a line of text.
func (c *SVGCanvas) FillString(face font.Face, at vg.Point, text string) {
	c.Canvas.FillString(face, at, text)
	c.lengths = append(c.lengths, lengthOf(face, text))
}

// HasGlyph reports whether a font can show a letter.
func HasGlyph(face font.Face, letter rune) bool {
	glyph, err := face.Face.GlyphIndex(nil, letter)
	return err == nil && glyph != 0
}

// lengthOf says nothing of text with a letter that only the viewer's fonts have.
func lengthOf(face font.Face, text string) string {
	if strings.ContainsFunc(text, func(letter rune) bool { return !HasGlyph(face, letter) }) {
		return ""
	}
	shown := strings.Join(strings.Fields(text), " ") // viewers collapse spaces
	return fmt.Sprintf(`textLength="%.1f" lengthAdjust="spacingAndGlyphs" `, face.Width(shown).Points())
}

// WriteTo writes the drawing as an SVG file.
func (c *SVGCanvas) WriteTo(w io.Writer) (int64, error) {
	var plain, fitted bytes.Buffer
	if _, err := c.Canvas.WriteTo(&plain); err != nil {
		return 0, err
	}
	// These fonts have letters as wide as ours, and need no squeezing.
	const family = `style="font-family:Liberation Sans`
	rest := strings.ReplaceAll(plain.String(), family, family+",Arial,Helvetica,sans-serif")
	for _, length := range c.lengths {
		before, after, _ := strings.Cut(rest, "<text ") // in text itself, a < is escaped
		fitted.WriteString(before + "<text " + length)
		rest = after
	}
	fitted.WriteString(rest)
	return fitted.WriteTo(w)
}
