package terminal

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/charmbracelet/x/ansi"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/insight/analysis"
	"github.com/sweeplab/sweeplab/internal/view/heatmap"
)

// Every cell is told by its sign as well as its colour, but for the plain closed
// cell, which needs its sign only where there is no colour.
const (
	closedSign    = "·"
	startSign     = "+"
	safeSign      = "S"
	flagSign      = "⚑"
	wrongFlagSign = "X"
	mineSign      = "●"
)

func rgb(hex uint32) ansi.Color {
	return ansi.RGBColor{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex)}
}

var (
	black, white      = rgb(0x000000), rgb(0xffffff)
	flagInk, startInk = rgb(0xc8102e), rgb(0x00602a)
	cursorFill        = rgb(0x2f6fed)
	clueFill          = rgb(0x87d787) // like no colour of the overlay
	blastFill         = rgb(0xd7263d)
)

// The board brings its own background, so it looks the same on light and dark
// terminals. The two fills of each kind make a chessboard. They are greys of the
// 256-colour palette, in which any other dark shades would turn garish.
var (
	closedFills = [2]ansi.IndexedColor{251, 249}
	openFills   = [2]ansi.IndexedColor{235, 236}
	numberInks  = [9]ansi.Color{white, rgb(0x6cb6ff), rgb(0x7ddc84), rgb(0xff7b72), rgb(0xd2a8ff), rgb(0xffb454), rgb(0x56d4dd), white, rgb(0xb0b8c4)}
)

// tile is how a cell looks.
type tile struct {
	sign      string // of at most two characters
	fill, ink ansi.Color
	plain     bool // of a closed cell with nothing to say
}

func (m *model) tile(position board.Position, cell board.Cell) tile {
	square := (cell.Row + cell.Col) % 2
	if number := position.Number(cell); number != board.Closed {
		t := tile{fill: openFills[square], ink: numberInks[number]}
		if number > 0 {
			t.sign = strconv.Itoa(number)
		}
		if slices.Contains(m.notice.clues, cell) {
			t.fill, t.ink = clueFill, black
		}
		return t
	}
	r, t := m.round, tile{fill: closedFills[square], ink: black}
	live, flagged := m.visited == 0, m.visited == 0 && r.Flags[cell]
	lost := live && r.Outcome == board.Mine
	if risk, known := m.risk(cell); known && (flagged || !isBlank(position, cell, risk)) {
		return riskTile(risk, flagged)
	}
	switch {
	case lost && cell == r.Last:
		t = tile{sign: mineSign, fill: blastFill, ink: white}
	case lost && flagged && !r.Layout.Mine(cell):
		t.sign, t.ink = wrongFlagSign, flagInk
	case flagged, live && r.Outcome == board.Win:
		t.sign, t.ink = flagSign, flagInk
	case lost && r.Layout.Mine(cell):
		t.sign = mineSign
	case r.Start.Rule != board.None && !r.Start.Any && cell == r.Start.Cell:
		t.sign, t.ink = startSign, startInk
	default:
		t.plain = true
	}
	return t
}

// risk returns what the overlay shows for a closed cell. While the odds of a
// move are worked out it keeps those from before, and does not flicker.
func (m *model) risk(cell board.Cell) (risk float64, known bool) {
	a := m.odds.analysis
	if !m.showsOdds() || a == nil || m.round.Over() && m.odds.moment != m.shown() {
		return 0, false
	}
	return a.Risk(cell), true
}

func riskTile(risk float64, flagged bool) tile {
	shade := heatmap.ShadeOf(risk)
	t := tile{fill: shade.Fill, ink: shade.Ink}
	switch {
	case flagged:
		t.sign = flagSign
	case risk == 0:
		t.sign = safeSign
	case risk == 1:
		t.sign = mineSign
	default:
		t.sign = fmt.Sprintf("%02s", english.WholePercent(risk)) // two digits tell it from a clue
	}
	return t
}

// isBlank reports whether the overlay leaves a closed cell alone. Those that
// touch no number all have one risk, which the message gives once.
func isBlank(position board.Position, cell board.Cell, risk float64) bool {
	return 0 < risk && risk < 1 && !analysis.TouchesClue(position, cell)
}

func (t tile) draw(pitch int, cursor, coloured bool) string {
	sign := t.sign
	if t.plain && (!coloured || cursor && pitch == narrowPitch) {
		sign = closedSign
	}
	var text string
	switch wide := ansi.StringWidth(sign) == 2; {
	case pitch == narrowPitch:
		text = fmt.Sprintf("%-2s", sign) // a flag's glyph may spill to the right
	case cursor && wide:
		text = ">" + sign
	case cursor:
		text = fmt.Sprintf("[%1s]", sign)
	default:
		text = fmt.Sprintf(" %-2s", sign)
	}
	if !coloured && cursor {
		return ansi.Style{}.Reverse(true).Styled(text)
	} else if !coloured {
		return text
	}
	if cursor && t.fill != blastFill {
		t.fill, t.ink = cursorFill, white
	}
	style := ansi.Style{}.BackgroundColor(t.fill).ForegroundColor(t.ink)
	if ansi.StringWidth(sign) < 2 {
		style = style.Bold()
	}
	return style.Styled(text)
}
