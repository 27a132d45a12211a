// Package look is what sweeplab's pages share: their styles, and the script that draws a board.
package look

import (
	_ "embed" // for the files below
	"fmt"
	"strings"

	"github.com/sweeplab/sweeplab/internal/view/heatmap"
)

var (
	// Styles are those of every page.
	//
	//go:embed page.css
	Styles string
	// BoardScript is a module that imports nothing, so that a page may hold it inline.
	//
	//go:embed board.js
	BoardScript string
	//go:embed board.css
	boardStyles string
)

// BoardStyles returns those that BoardScript needs, with the heat map's shade for each percentage.
func BoardStyles() string {
	var (
		shades strings.Builder
		fills  []string
	)
	for percent := range 101 {
		s := heatmap.ShadeOf(float64(percent) / 100)
		fmt.Fprintf(&shades, ".p%d { --fill: %s; color: %s; }\n", percent, heatmap.Hex(s.Fill), heatmap.Hex(s.Ink))
		fills = append(fills, heatmap.Hex(s.Fill))
	}
	return fmt.Sprintf("%s%s.scale { background: linear-gradient(to right, %s); }\n", boardStyles, &shades, strings.Join(fills[1:100], ", "))
}
