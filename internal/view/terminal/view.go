package terminal

import (
	"fmt"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/english"
)

var (
	bold  = ansi.Style{}.Bold().Styled
	faint = ansi.Style{}.Faint().Styled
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
	lines := []string{" " + faint(m.round.Title), " " + m.counters(), faint(m.ruler())}
	for row := port.rows.first; row < port.rows.end(); row++ {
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
	if len(fmt.Sprint(port.cols.all-1)) >= port.pitch {
		every = 5
	}
	var text string
	for col := port.cols.first; col < port.cols.end(); col++ {
		if col%every == 0 {
			label := fmt.Sprint(col)
			at := port.margin + (col-port.cols.first)*port.pitch + max(port.pitch-len(label), 0)/2
			text += strings.Repeat(" ", at-len(text)) + label
		}
	}
	return text
}

func (m *model) row(row int) string {
	port, position := &m.port, m.position()
	var text strings.Builder
	text.WriteString(faint(fmt.Sprintf("%*d ", port.margin-1, row)))
	for col := port.cols.first; col < port.cols.end(); col++ {
		cell := board.Cell{Row: row, Col: col}
		text.WriteString(m.tile(position, cell).draw(port.pitch, cell == m.cursor, m.colour))
	}
	return text.String()
}

// extent says how much of the board is out of sight on each side.
func (m *model) extent() string {
	rows, cols := m.port.rows, m.port.cols
	var sides []string
	for n, hidden := range []int{rows.first, rows.all - rows.end(), cols.first, cols.all - cols.end()} {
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
		text += " " + m.verdict.Summary()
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
	keys := []string{"space open/chord", "f flag", "? hint", "p odds", "arrows move"}
	if m.round.Over() {
		keys = []string{"r retry"}
		if m.another != nil {
			keys = append(keys, "n new game")
		}
		if m.verdict != nil && len(m.verdict.Risks) > 0 {
			keys = append([]string{"tab see the risks"}, keys...)
		}
	}
	lines := []string{""}
	for _, entry := range append(keys, "q quit") {
		if ansi.StringWidth(lines[len(lines)-1])+1+len(entry) > m.port.width {
			lines = append(lines, "")
		}
		key, action, _ := strings.Cut(entry, " ")
		lines[len(lines)-1] += " " + bold(key) + " " + faint(action) + "  "
	}
	for n := range lines {
		lines[n] = strings.TrimRight(lines[n], " ")
	}
	return lines
}
