// Package boardlook draws a Minesweeper board in a page.
package boardpage

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/sweeplab/sweeplab/internal/view/heatmap"
)

var (
	// Script is a module that imports nothing, so that a page may hold it inline.
	//
	//go:embed board.js
	Script string
	//go:embed board.css
	styles string
)

// Styles returns those that Script needs, with the heat map's shade for each percentage.
func Styles() string {
	var (
		shades strings.Builder
		fills  []string
	)
	for percent := range 101 {
		s := heatmap.ShadeOf(float64(percent) / 100)
		fmt.Fprintf(&shades, ".p%d { --fill: %s; color: %s; }\n", percent, heatmap.Hex(s.Fill), heatmap.Hex(s.Ink))
		fills = append(fills, heatmap.Hex(s.Fill))
	}
	return fmt.Sprintf("%s%s.scale { background: linear-gradient(to right, %s); }\n", styles, &shades, strings.Join(fills[1:100], ", "))
}
