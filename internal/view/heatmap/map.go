// Package heatmap draws a position with its mine probabilities: on a terminal, or
// as a picture.
//
// Colour never carries a fact alone. The scale darkens steadily with the risk,
// so it reads the same with any colour vision and in grey, and safe cells, mines
// and the best move have signs of their own.
//
//	map.go       what a cell shows, and its colour
//	text.go      in characters: whole, or through a window that scrolls
//	picture.go   as SVG or PNG
//	svg.go       the SVG canvas, which the plots use too
//	analysis.go  with all that package analysis says of the position
package heatmap

import (
	"fmt"
	"image/color"
	"math"

	"github.com/sweeplab/sweeplab/board"
)

// Map is a position and what to show on it.
type Map struct {
	Position board.Position
	// Risk returns a closed cell's chance of a mine. If it is nil, closed cells are blank.
	Risk func(board.Cell) float64
	// Flags are closed cells that the player has flagged. One that is not certainly a mine shows its risk instead.
	Flags []board.Cell
	// Marked cells are framed: the best move, say, or the clues of a proof.
	Marked []board.Cell
	// Uncovered, unless it is the zero layout, has the mines to show at the end of a game.
	Uncovered board.Layout
}

// A look is what kind of cell to draw.
type look uint8

const (
	opened look = iota
	unknown
	uncertain
	safe
	mine
	flagged
)

// tile is all that a drawing needs of one cell.
type tile struct {
	look   look
	number int
	risk   float64
	marked bool
}

// tiles returns the cells by row and column.
func (m Map) tiles() [][]tile {
	size := m.Position.Size()
	rows := make([][]tile, size.Height)
	for cell := range size.Cells() {
		rows[cell.Row] = append(rows[cell.Row], m.tile(cell))
	}
	for _, cell := range m.Flags {
		if t := &rows[cell.Row][cell.Col]; t.look == mine || t.look == unknown {
			t.look, t.risk = flagged, 1
		}
	}
	for _, cell := range m.Marked {
		if size.Contains(cell) {
			rows[cell.Row][cell.Col].marked = true
		}
	}
	return rows
}

func (m Map) tile(cell board.Cell) tile {
	if number := m.Position.Number(cell); number != board.Closed {
		return tile{look: opened, number: number}
	}
	if m.Uncovered.Mine(cell) {
		return tile{look: mine, risk: 1}
	}
	if m.Risk == nil {
		return tile{look: unknown}
	}
	switch risk := m.Risk(cell); risk {
	case 0:
		return tile{look: safe}
	case 1:
		return tile{look: mine, risk: 1}
	default:
		return tile{look: uncertain, risk: risk}
	}
}

// Shade is a cell's background, and a colour of text that is easy to read on it.
type Shade struct{ Fill, Ink color.NRGBA }

var (
	black    = rgb(0x000000)
	white    = rgb(0xffffff)
	safeFill = rgb(0x8fd0f5) // blue, which no common colour blindness confuses with yellow
	mineFill = rgb(0x35294a)
)

// stops are closest together at low risks, where the choice of a guess is made.
var stops = []struct {
	risk float64
	fill color.NRGBA
}{
	{0, rgb(0xfffbd5)}, {0.1, rgb(0xfee79a)}, {0.2, rgb(0xfdc171)}, {0.35, rgb(0xf8935f)},
	{0.5, rgb(0xe96a63)}, {0.75, rgb(0xa23578)}, {1, rgb(0x5a1f78)},
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

// ShadeOf returns the colours of a closed cell with this chance of a mine.
// Exactly 0 and exactly 1 stand apart from the scale between them.
func ShadeOf(risk float64) Shade {
	fill := fillOf(risk)
	// Black and white have the same contrast, 4.58 by WCAG, at this luminance.
	if luminance(fill) > 0.179 {
		return Shade{fill, black}
	}
	return Shade{fill, white}
}

func fillOf(risk float64) color.NRGBA {
	switch {
	case risk <= 0:
		return safeFill
	case risk >= 1:
		return mineFill
	}
	n := 1
	for stops[n].risk < risk {
		n++
	}
	from, to := stops[n-1], stops[n]
	way := (risk - from.risk) / (to.risk - from.risk)
	mix := func(a, b uint8) uint8 { return uint8(math.Round(float64(a) + float64(way*(float64(b)-float64(a))))) }
	return color.NRGBA{mix(from.fill.R, to.fill.R), mix(from.fill.G, to.fill.G), mix(from.fill.B, to.fill.B), 0xff}
}

// luminance is WCAG's relative luminance.
func luminance(c color.NRGBA) float64 {
	linear := func(channel uint8) float64 {
		x := float64(channel) / 0xff
		if x <= 0.04045 {
			return x / 12.92
		}
		return math.Pow((x+0.055)/1.055, 2.4)
	}
	return 0.2126*linear(c.R) + 0.7152*linear(c.G) + 0.0722*linear(c.B)
}

// Hex returns a colour as CSS writes it.
func Hex(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }
