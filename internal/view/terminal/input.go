package terminal

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/sweeplab/sweeplab/board"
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
		return -m.port.rows.shown, 0
	case "pgdown":
		return m.port.rows.shown, 0
	case "home":
		return 0, -m.port.cols.shown
	case "end":
		return 0, m.port.cols.shown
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
	case key == "n" && m.another != nil:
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
	m.cursor = board.Cell{Row: m.port.rows.nearest(m.cursor.Row), Col: m.port.cols.nearest(m.cursor.Col)}
}
