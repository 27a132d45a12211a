package heatmap_test

import (
	"bytes"
	"encoding/xml"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/font/liberation"
	"gonum.org/v1/plot/vg"

	"github.com/sweeplab/sweeplab/internal/view/heatmap"
)

func TestEachLineStatesItsOwnLength(t *testing.T) {
	face := font.NewCache(liberation.Collection()).Lookup(font.Font{Typeface: "Liberation", Variant: "Sans"}, 10)
	type line struct {
		Text   string `xml:",chardata"`
		Length string `xml:"textLength,attr"`
	}
	// Helvetica's widths in thousandths: 556 for a digit or e, 278 for a space or t, 500 for x, 584 for <.
	want := []line{{"00", "11.1"}, {"雷", ""}, {"<text 0", "30.3"}, {"0  0", "13.9"}}
	canvas := heatmap.NewSVG(100, 100)
	for _, l := range want {
		canvas.FillString(face, vg.Point{}, l.Text)
	}
	var file bytes.Buffer
	_, err := canvas.WriteTo(&file)
	require.NoError(t, err)
	var svg struct {
		Lines []line `xml:"g>text"`
	}
	require.NoError(t, xml.Unmarshal(file.Bytes(), &svg))
	assert.Equal(t, want, svg.Lines)
}
