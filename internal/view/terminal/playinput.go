package terminal

import (
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/view/heatmap"
)

func (m *model) press(msg tea.KeyPressMsg) tea.Cmd {
	key := strings.ToLower(msg.String()) // Caps Lock changes nothing
	switch {
	case key == "q" || key == "ctrl+c":
		return tea.Quit
	case key == "ctrl+z":
		return tea.Suspend
	case m.port.tooSmall():
		return nil
	}
	m.notice = notice{}
	if rows, cols := m.step(key); rows != 0 || cols != 0 {
		size := m.round.Size()
		m.cursor = board.Cell{Row: min(max(m.cursor.Row+rows, 0), size.Height-1), Col: min(max(m.cursor.Col+cols, 0), size.Width-1)}
		m.port.follow(m.cursor)
		return nil
	}
	if m.round.Over() {
		return m.pressAfterwards(key)
	}
	if key == "p" || key == "?" {
		if m.barsHints() {
			m.notice.text = "This run is of games without hints or odds: for those, play into another folder."
			return nil
		}
		m.hinted = true
	}
	switch key {
	case "space", "enter":
		m.round.Open(m.cursor)
	case "f":
		m.round.ToggleFlag(m.cursor)
	case "p":
		m.overlay, m.odds = !m.overlay, odds{}
	case "?":
		return m.askHint()
	}
	return nil
}

// step returns how far a key moves the cursor.
func (m *model) step(key string) (rows, cols int) {
	switch key {
	case "up", "k":
		return -1, 0
	case "down", "j":
		return 1, 0
	case "left", "h":
		return 0, -1
	case "right", "l":
		return 0, 1
	case "pgup":
		return -m.port.rows.Shown, 0
	case "pgdown":
		return m.port.rows.Shown, 0
	case "home":
		return 0, -m.port.cols.Shown
	case "end":
		return 0, m.port.cols.Shown
	}
	return 0, 0
}

func (m *model) pressAfterwards(key string) tea.Cmd {
	switch {
	case key == "tab":
		m.visit(1)
	case key == "shift+tab":
		m.visit(-1)
	case key == "r":
		m.begin(m.round.Deal)
	case key == "n" && m.games.Another != nil:
		return m.dealAnother()
	}
	return nil
}

// click never scrolls, so that the cells stay where they are under the pointer.
func (m *model) click(mouse tea.Mouse) {
	cell, onBoard := m.port.cellAt(mouse.X, mouse.Y)
	if !onBoard || m.port.tooSmall() {
		return
	}
	m.cursor, m.notice = cell, notice{}
	switch {
	// Some terminals keep the right button for a menu.
	case mouse.Button == tea.MouseRight, mouse.Button == tea.MouseLeft && mouse.Mod&(tea.ModCtrl|tea.ModAlt) != 0:
		m.round.ToggleFlag(cell)
	case mouse.Button == tea.MouseLeft:
		m.round.Open(cell)
	case mouse.Button == tea.MouseMiddle:
		m.round.Chord(cell)
	}
}

// wheel takes the cursor along, so that no key acts on a cell out of sight.
func (m *model) wheel(mouse tea.Mouse) {
	const notch = 3
	var rows, cols int
	switch mouse.Button {
	case tea.MouseWheelUp:
		rows = -notch
	case tea.MouseWheelDown:
		rows = notch
	case tea.MouseWheelLeft:
		cols = -notch
	case tea.MouseWheelRight:
		cols = notch
	}
	if mouse.Mod != 0 {
		rows, cols = cols, rows
	}
	m.port.scroll(rows, cols)
	m.cursor = m.port.nearest(m.cursor)
}

// The window holds a heading and a ruler, the board, and then the messages and keys.
const (
	linesAbove, linesBelow = 3, 5
	minWidth, minHeight    = 44, linesAbove + linesBelow + 4
	widePitch, narrowPitch = 3, 2
	lookahead              = 2 // cells kept in sight beyond the cursor
)

// viewport places a board, or as much of it as fits, in a window.
type viewport struct {
	width, height int // of the window
	rows, cols    heatmap.Span
	margin        int // characters to the left of the cells
	pitch         int // characters in a cell
}

// newViewport narrows the cells if that lets the whole width be seen.
func newViewport(size board.Size, width, height int) viewport {
	v := viewport{width: width, height: height}
	v.margin = len(strconv.Itoa(size.Height-1)) + 2
	room := width - v.margin - 1
	v.pitch = widePitch
	if size.Width*widePitch > room && size.Width*narrowPitch <= room {
		v.pitch = narrowPitch
	}
	v.rows, v.cols = heatmap.NewSpan(size.Height, height-linesAbove-linesBelow), heatmap.NewSpan(size.Width, room/v.pitch)
	return v
}

func (v *viewport) tooSmall() bool { return v.width < minWidth || v.height < minHeight }

func (v *viewport) scroll(rows, cols int) {
	v.rows.Scroll(rows)
	v.cols.Scroll(cols)
}

func (v *viewport) follow(cell board.Cell) {
	v.rows.Follow(cell.Row, lookahead)
	v.cols.Follow(cell.Col, lookahead)
}

// nearest returns the cell if it is in sight, and otherwise the closest that is.
func (v *viewport) nearest(cell board.Cell) board.Cell {
	return board.Cell{Row: v.rows.Nearest(cell.Row), Col: v.cols.Nearest(cell.Col)}
}

// centre scrolls a cell to the middle, unless it is in sight.
func (v *viewport) centre(cell board.Cell) {
	if v.nearest(cell) != cell {
		v.scroll(cell.Row-v.rows.First-v.rows.Shown/2, cell.Col-v.cols.First-v.cols.Shown/2)
	}
}

// cellAt returns the cell that is drawn at a character of the window.
func (v *viewport) cellAt(x, y int) (board.Cell, bool) {
	cell := board.Cell{Row: v.rows.First + y - linesAbove, Col: v.cols.First + (x-v.margin)/v.pitch}
	return cell, x >= v.margin && v.nearest(cell) == cell
}
