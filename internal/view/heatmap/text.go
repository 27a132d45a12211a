package heatmap

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"os"
	"strconv"
	"strings"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/term"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/english"
)

// Screen is what the reader of a text can see. The zero value is plain text of any width.
type Screen struct {
	// Colour allows escape sequences, in 24-bit colour.
	Colour bool
	// Width is the number of columns, or 0 for no limit.
	Width int
}

// Terminal returns what out can show, which is plain text if it is no terminal
// or NO_COLOR is set, and a writer to it that fits colours to its palette.
func Terminal(out io.Writer) (io.Writer, Screen) {
	file, ok := out.(*os.File)
	if !ok || !term.IsTerminal(file.Fd()) {
		return out, Screen{}
	}
	width, _, _ := term.GetSize(file.Fd()) // 0 if it is unknown
	profile := colorprofile.Env(os.Environ())
	if os.Getenv("NO_COLOR") != "" || profile < colorprofile.ANSI {
		return out, Screen{Width: width}
	}
	// Sixteen colours are too few for the scale, and terminals that claim no more take 256.
	return &colorprofile.Writer{Forward: out, Profile: max(profile, colorprofile.ANSI256)}, Screen{Colour: true, Width: width}
}

// A cell takes four columns, as in " 7% ", or three on a narrow screen: " 07".
const widePitch, narrowPitch = 4, 3

const (
	bold    = "\x1b[1m"
	faint   = "\x1b[2m"
	reverse = "\x1b[7m"
	reset   = "\x1b[m"
)

var unknownShade = Shade{rgb(0xb8bcc4), black}

// Text draws the whole map. One that is too wide for the screen is cut into bands, one under another.
func (m Map) Text(screen Screen) string {
	size, tiles := m.Position.Size(), m.tiles()
	w := NewWindow(size, cmp.Or(screen.Width, math.MaxInt), math.MaxInt)
	if !w.Whole() {
		w.pitch = widePitch
		bands := divideUp(size.Width, max((screen.Width-w.margin)/w.pitch, 1))
		w.Cols.Shown = divideUp(size.Width, bands)
	}
	var lines []string
	for ; w.Cols.First < size.Width; w.Cols.First += w.Cols.Shown {
		w.Cols.Shown = min(w.Cols.Shown, size.Width-w.Cols.First)
		for _, line := range w.lines(tiles, screen, tile.style) {
			lines = append(lines, strings.TrimRight(line, " "))
		}
		lines = append(lines, "")
	}
	return strings.Join(lines, "\n")
}

func divideUp(a, b int) int { return (a + b - 1) / b }

// Legend explains the signs of Text in one line, but for the mark.
func (s Screen) Legend() string {
	sample := func(t tile) string {
		if s.Colour {
			return s.styled(t.style(), t.text(widePitch))
		}
		return strings.TrimSpace(t.text(widePitch))
	}
	scale := "n%" // a number would read as a fact about the board
	if s.Colour {
		scale = ""
		for _, risk := range []float64{0.05, 0.2, 0.35, 0.5, 0.75} {
			scale += sample(tile{look: uncertain, risk: risk})
		}
	}
	return fmt.Sprintf("%s chance of a mine   %s safe   %s mine   %s flag",
		scale, sample(tile{look: safe}), sample(tile{look: mine, risk: 1}), sample(tile{look: flagged, risk: 1}))
}

func (s Screen) styled(style, text string) string {
	if !s.Colour || style == "" {
		return text
	}
	return style + text + reset
}

func (t tile) sign() string {
	switch t.look {
	case uncertain:
		return english.WholePercent(t.risk)
	case opened:
		return ".12345678"[t.number:][:1]
	}
	return [...]string{unknown: "?", safe: "S", mine: "*", flagged: "F"}[t.look]
}

func (t tile) text(pitch int) string {
	sign := t.sign()
	if t.look == uncertain && (t.marked || pitch == narrowPitch) {
		sign = fmt.Sprintf("%02s", sign) // two digits tell it from a clue
	}
	switch {
	case t.marked && pitch == narrowPitch:
		return fmt.Sprintf("%3s", ">"+sign)
	case t.marked:
		return fmt.Sprintf("%4s", "["+sign+"]")
	case pitch == narrowPitch:
		return fmt.Sprintf("%3s", sign)
	case t.look == uncertain:
		return fmt.Sprintf("%3s%%", sign)
	}
	return fmt.Sprintf("%3s ", sign)
}

func (t tile) style() string {
	var style string
	switch {
	case t.look == unknown:
		style = unknownShade.escape()
	case t.look != opened:
		style = ShadeOf(t.risk).escape()
	case t.number == 0:
		style = faint
	default:
		style = bold
	}
	if t.marked {
		style += bold + reverse
	}
	return style
}

func (s Shade) escape() string {
	return fmt.Sprintf("\x1b[38;2;%d;%d;%d;48;2;%d;%d;%dm", s.Ink.R, s.Ink.G, s.Ink.B, s.Fill.R, s.Fill.G, s.Fill.B)
}

// Span is the part of a board's rows, or of its columns, that is in sight.
type Span struct{ First, Shown, All int }

// NewSpan shows as many from the first as there is room for, but at least one.
func NewSpan(all, room int) Span { return Span{Shown: min(max(room, 1), all), All: all} }

// End returns the first beyond those in sight.
func (s Span) End() int { return s.First + s.Shown }

// Nearest returns n if it is in sight, and otherwise the closest that is.
func (s Span) Nearest(n int) int { return min(max(n, s.First), s.End()-1) }

// Scroll goes no further than the board.
func (s *Span) Scroll(by int) { s.First = min(max(s.First+by, 0), s.All-s.Shown) }

// Follow scrolls as little as will bring n, and some on each side of it, into sight.
func (s *Span) Follow(n, around int) {
	around = min(around, (s.Shown-1)/2)
	s.Scroll(min(n-around-s.First, 0) + max(n+around+1-s.End(), 0))
}

// Window is as much of a board as fits a part of the screen.
type Window struct {
	Rows, Cols    Span
	margin, pitch int
}

// NewWindow returns the window at the top left of a board, for text of at most
// so many columns and lines.
func NewWindow(size board.Size, width, height int) Window {
	w := Window{margin: len(strconv.Itoa(size.Height-1)) + 1, pitch: widePitch}
	if w.margin+size.Width*widePitch > width && size.Width <= 100 {
		w.pitch = narrowPitch
	}
	w.Rows, w.Cols = NewSpan(size.Height, height-1), NewSpan(size.Width, (width-w.margin)/w.pitch)
	return w
}

// Width returns the number of columns of the window's text.
func (w Window) Width() int { return w.margin + w.Cols.Shown*w.pitch }

// Whole reports whether all of the board is in the window.
func (w Window) Whole() bool { return w.Rows.Shown == w.Rows.All && w.Cols.Shown == w.Cols.All }

// Show moves the window as little as shows each cell in turn, with its surroundings.
func (w *Window) Show(cells []board.Cell) {
	const around = 3
	for _, cell := range cells {
		w.Rows.Follow(cell.Row, around)
		w.Cols.Follow(cell.Col, around)
	}
}

// chosenShade stands out among open cells as well as closed ones, on any background.
var chosenShade = Shade{rgb(0x0a58ff), white}

// Text draws the window's part of a map, without a last line end.
func (w Window) Text(m Map, colour bool) string {
	style := func(t tile) string {
		if t.marked {
			return bold + chosenShade.escape()
		}
		return t.style()
	}
	return strings.Join(w.lines(m.tiles(), Screen{Colour: colour}, style), "\n")
}

// lines draws the tiles that are in sight, with their rows and columns numbered.
func (w Window) lines(tiles [][]tile, screen Screen, style func(tile) string) []string {
	header := strings.Repeat(" ", w.margin)
	for col := w.Cols.First; col < w.Cols.End(); col++ {
		header += fmt.Sprintf("%3d ", col)[:w.pitch]
	}
	lines := []string{screen.styled(faint, strings.TrimRight(header, " "))}
	for row := w.Rows.First; row < w.Rows.End(); row++ {
		var line strings.Builder
		line.WriteString(screen.styled(faint, fmt.Sprintf("%*d ", w.margin-1, row)))
		for _, t := range tiles[row][w.Cols.First:w.Cols.End()] {
			line.WriteString(screen.styled(style(t), t.text(w.pitch)))
		}
		lines = append(lines, line.String())
	}
	return lines
}
