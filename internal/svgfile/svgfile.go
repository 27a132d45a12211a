// Package svgfile writes drawings as SVG that looks alike in every viewer.
package svgfile

import (
	"bytes"
	"io"

	"gonum.org/v1/plot/vg/vgsvg"
)

// Write writes a canvas whose text is in Liberation Sans.
func Write(w io.Writer, canvas *vgsvg.Canvas) error {
	var svg bytes.Buffer
	if _, err := canvas.WriteTo(&svg); err != nil {
		return err
	}
	// Viewers without our font have one of these, whose letters are as wide.
	const family = `style="font-family:Liberation Sans`
	_, err := w.Write(bytes.ReplaceAll(svg.Bytes(), []byte(family), []byte(family+",Arial,Helvetica,sans-serif")))
	return err
}
