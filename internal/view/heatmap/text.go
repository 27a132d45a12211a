package heatmap

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/term"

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

// Text draws the map with its rows and columns numbered. A map that is too wide
// for the screen is cut into bands, one under another.
func (m Map) Text(screen Screen) string {
	size, rows := m.Position.Size(), m.tiles()
	margin := len(strconv.Itoa(size.Height-1)) + 1
	pitch, bands := widePitch, 1
	if room := screen.Width - margin; screen.Width > 0 && size.Width*pitch > room {
		if size.Width*narrowPitch <= room && size.Width <= 100 {
			pitch = narrowPitch
		} else {
			bands = divideUp(size.Width, max(room/pitch, 1))
		}
	}
	var parts []string
	for from, columns := 0, divideUp(size.Width, bands); from < size.Width; from += columns {
		parts = append(parts, screen.band(rows, from, min(from+columns, size.Width), margin, pitch))
	}
	return strings.Join(parts, "\n")
}

func divideUp(a, b int) int { return (a + b - 1) / b }

func (s Screen) band(rows [][]tile, from, to, margin, pitch int) string {
	var text strings.Builder
	header := strings.Repeat(" ", margin)
	for col := from; col < to; col++ {
		header += fmt.Sprintf("%3d ", col)[:pitch]
	}
	text.WriteString(s.styled(faint, strings.TrimRight(header, " ")) + "\n")
	for row, tiles := range rows {
		var line strings.Builder
		line.WriteString(s.styled(faint, fmt.Sprintf("%*d ", margin-1, row)))
		for _, t := range tiles[from:to] {
			line.WriteString(s.styled(t.style(), t.text(pitch)))
		}
		text.WriteString(strings.TrimRight(line.String(), " ") + "\n")
	}
	return text.String()
}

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
