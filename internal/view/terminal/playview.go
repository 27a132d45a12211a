package terminal

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/insight/analysis"
	"github.com/sweeplab/sweeplab/internal/view/heatmap"
)

func (m *model) View() tea.View {
	view := tea.NewView(m.screen())
	view.AltScreen, view.MouseMode = true, tea.MouseModeCellMotion
	return view
}

func (m *model) screen() string {
	port := &m.port
	if port.width == 0 {
		return ""
	}
	if port.tooSmall() {
		return ansi.Wrap(fmt.Sprintf("The window is too small: make it %d columns by %d rows, or press q to quit.", minWidth, minHeight), port.width, "")
	}
	lines := []string{" " + faint(m.round.Deal.Title), " " + m.counters(), faint(m.ruler())}
	for row := port.rows.First; row < port.rows.End(); row++ {
		lines = append(lines, m.row(row))
	}
	lines = append(lines, " "+faint(m.extent()))
	lines = append(lines, m.paragraph(m.message())...)
	lines = append(lines, m.keys()...)
	for n, line := range lines {
		lines[n] = ansi.Truncate(line, port.width, "…")
	}
	return strings.Join(lines, "\n")
}

func (m *model) counters() string {
	size, seconds := m.round.Size(), int(m.round.Elapsed()/time.Second)
	unflagged := size.Mines - len(m.round.Flags)
	if m.round.Outcome == board.Win {
		unflagged = 0
	}
	return fmt.Sprintf("Mines %s   Open %s/%d   Time %s", bold(fmt.Sprint(unflagged)),
		bold(fmt.Sprint(m.position().Opened())), size.SafeCells(), bold(fmt.Sprintf("%d:%02d", seconds/60, seconds%60)))
}

// ruler numbers every column if there is room between the numbers, and otherwise every fifth.
func (m *model) ruler() string {
	port, every := &m.port, 1
	if len(fmt.Sprint(port.cols.All-1)) >= port.pitch {
		every = 5
	}
	var text string
	for col := port.cols.First; col < port.cols.End(); col++ {
		if col%every == 0 {
			label := fmt.Sprint(col)
			at := port.margin + (col-port.cols.First)*port.pitch + max(port.pitch-len(label), 0)/2
			text += strings.Repeat(" ", at-len(text)) + label
		}
	}
	return text
}

func (m *model) row(row int) string {
	port, position := &m.port, m.position()
	var text strings.Builder
	text.WriteString(faint(fmt.Sprintf("%*d ", port.margin-1, row)))
	for col := port.cols.First; col < port.cols.End(); col++ {
		cell := board.Cell{Row: row, Col: col}
		text.WriteString(m.tile(position, cell).draw(port.pitch, cell == m.cursor, m.colour))
	}
	return text.String()
}

// extent says how much of the board is out of sight on each side.
func (m *model) extent() string {
	rows, cols := m.port.rows, m.port.cols
	var sides []string
	for n, hidden := range []int{rows.First, rows.All - rows.End(), cols.First, cols.All - cols.End()} {
		if hidden > 0 {
			sides = append(sides, fmt.Sprintf("%c %d", []rune("↑↓←→")[n], hidden))
		}
	}
	if len(sides) == 0 {
		return ""
	}
	return "Scroll for more: " + strings.Join(sides, "  ")
}

func (m *model) message() string {
	r := m.round
	first, forced := r.Position().ForcedCell()
	switch {
	case m.notice.text != "":
		return m.notice.text
	case m.visited > 0:
		return fmt.Sprintf("%s %v", bold(fmt.Sprintf("Risk %d of %d.", m.visited, len(m.verdict.Risks))), m.verdict.Risks[m.visited-1])
	case r.Over():
		return m.ending()
	case m.overlay:
		return m.legend()
	case r.Moves() > 0:
		return ""
	case forced:
		return fmt.Sprintf("Any first move opens %v, marked %s: it is safe.", first, startSign)
	case r.Start.Any:
		return "The first cell is safe, whichever you open."
	case r.Start.Rule == board.None:
		return "No cell is sure to be safe."
	}
	return fmt.Sprintf("Start at %v, marked %s: it is safe.", r.Start.Cell, startSign)
}

func (m *model) ending() string {
	text := bold("You won!")
	if m.round.Outcome == board.Mine {
		text = bold(fmt.Sprintf("You hit a mine at %v.", m.round.Last))
	}
	if m.verdict != nil {
		text += " " + m.verdict.Summary("")
	}
	return text
}

func (m *model) legend() string {
	switch {
	case m.odds.moment != m.shown():
		return "Working out the odds…"
	case m.odds.err != nil:
		return fmt.Sprintf("No odds: %v.", m.odds.err)
	}
	a, text := m.odds.analysis, fmt.Sprintf("Risks are in percent. %s is safe, and %s a mine.", safeSign, mineSign)
	if !a.Exact {
		text = "Risks are estimates, in percent."
	}
	for cell := range a.Position.Size().Cells() {
		if risk := a.Risk(cell); isBlank(a.Position, cell, risk) {
			return fmt.Sprintf("%s Other closed cells: %s.", text, bold(english.WholePercent(risk)+"%"))
		}
	}
	return text
}

// paragraph always takes two lines, so that the keys below it stay in place.
func (m *model) paragraph(text string) []string {
	first, rest, _ := strings.Cut(ansi.Wrap(text, m.port.width-2, ""), "\n")
	return []string{" " + first, " " + strings.ReplaceAll(rest, "\n", " ")}
}

// keys lists what can be pressed, on at most two lines.
func (m *model) keys() []string {
	keys := []binding{{"space", "open/chord"}, {"f", "flag"}, {"?", "hint"}, {"p", "odds"}, {"arrows", "move"}}
	if m.round.Over() {
		keys = []binding{{"r", "retry"}}
		if m.games.Another != nil {
			keys = append(keys, binding{"n", "new game"})
		}
		if m.verdict != nil && len(m.verdict.Risks) > 0 {
			keys = append([]binding{{"tab", "see the risks"}}, keys...)
		}
	}
	return keyLines(append(keys, binding{"q", "quit"}), " ", m.port.width)
}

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
