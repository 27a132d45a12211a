package terminal

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/sweeplab/sweeplab/internal/insight/replay"
	"github.com/sweeplab/sweeplab/internal/view/heatmap"
	"github.com/sweeplab/sweeplab/internal/view/table"
)

var (
	plain  = lipgloss.NewStyle()
	accent = plain.Foreground(lipgloss.Color("#2f9bdb"))
	alarm  = plain.Bold(true).Foreground(lipgloss.Color("#e8602c"))
)

var cellPattern = regexp.MustCompile(`(\(\d+,) `)

const (
	panelWords = 2 // lines above a board
	listFormat = "%5s  %-10s %7s %7s"
	listWidth  = 34 // without the remarks
)

func (v *viewer) View() tea.View {
	timeline := v.timeline()
	body := v.panel(0)
	if len(timeline.Games) == 2 {
		body = sideBySide(body, v.panel(1))
	}
	lines := strings.Split(v.header()+"\n"+body+"\n"+v.footer(), "\n")
	for i, line := range lines {
		lines[i] = ansi.Truncate(strings.TrimRight(line, " "), v.width, "…")
	}
	view := tea.NewView(strings.Join(lines, "\n"))
	view.AltScreen = true
	return view
}

// spacer is an empty line, on a screen that can spare one.
func (v *viewer) spacer() []string {
	const chrome = 14 // lines, at their usual most
	if v.height < min(v.timeline().Games[0].Layout.Size().Height, 24)+chrome {
		return nil
	}
	return []string{""}
}

func (v *viewer) header() string {
	timeline := v.timeline()
	title := bold(timeline.Title)
	if len(v.selection.Timelines) > 1 {
		title += faint(fmt.Sprintf("  %d of %d", v.index+1, len(v.selection.Timelines)))
	}
	for i, g := range timeline.Games {
		title += faint([]string{"   ", " against "}[i]) + g.Standing()
	}
	lines := []string{title}
	if v.selection.Note != "" && v.spacer() != nil {
		lines = append(lines, faint(v.selection.Note))
	}
	paragraph := func(style lipgloss.Style, text string) {
		const most = 3
		text = ansi.Wrap(cellPattern.ReplaceAllString(text, "$1\u00a0"), v.width, "") // keep each cell on one line
		wrapped := strings.Split(strings.ReplaceAll(text, "\u00a0", " "), "\n")
		for _, line := range wrapped[:min(len(wrapped), most)] {
			lines = append(lines, style.Render(line))
		}
	}
	if len(timeline.Warnings) > 0 {
		paragraph(alarm, strings.Join(timeline.Warnings, " "))
	}
	if verdict := timeline.Verdict(); verdict != "" {
		paragraph(plain, verdict)
	}
	return strings.Join(append(lines, v.spacer()...), "\n")
}

func (v *viewer) footer() string {
	status := legend(v.colour)
	if v.message != "" {
		status = bold(v.message)
	}
	return strings.Join(append(v.spacer(), v.stepBar(), status, v.keys()), "\n")
}

// keys are in order of need, and those that do not fit go on a second line.
func (v *viewer) keys() string {
	timeline := v.timeline()
	keys := []binding{{"←→", "move"}, {"p n", "guess"}, {"g G", "ends"}}
	if timeline.Divergence >= 0 {
		keys = append(keys, binding{"d", "parting"})
	}
	if len(v.selection.Timelines) > 1 {
		keys = append(keys, binding{"tab", "game"})
	}
	if !v.windows[0].Whole() {
		keys = append(keys, binding{"hjkl", "scroll"})
	}
	keys = append(keys, binding{"s S"[:2*len(timeline.Games)-1], "save"}, binding{"q", "quit"})
	return strings.Join(keyLines(keys, "", v.width), "\n")
}

// stepBar has a mark for each guess, for the divergence and for the present step.
func (v *viewer) stepBar() string {
	timeline := v.timeline()
	const least = 80
	length := min(max(len(timeline.Games)*(v.windows[0].Width()+len(gutter))-len(gutter), least), v.width)
	place := func(step int) int { return step * (length - 1) / max(timeline.Last(), 1) }
	marks := slices.Repeat([]string{"─"}, length)
	for _, step := range v.stops {
		marks[place(step)] = "┼"
	}
	if timeline.Divergence >= 0 {
		marks[place(timeline.Divergence)] = "◆"
	}
	now := place(v.step)
	return accent.Render(strings.Join(marks[:now], "")) + accent.Bold(true).Render("█") + faint(strings.Join(marks[now+1:], ""))
}

func (v *viewer) panelWidth() int {
	if len(v.timeline().Games) == 2 {
		return max((v.width-len(gutter))/2, 1)
	}
	return v.width
}

func (v *viewer) bodyHeight() int {
	return v.height - lipgloss.Height(v.header()) - lipgloss.Height(v.footer())
}

func (v *viewer) fitWindows() {
	for range 2 { // a window that is too small adds the keys for scrolling, which may take a line
		window := heatmap.NewWindow(v.timeline().Games[0].Layout.Size(), v.panelWidth(), v.bodyHeight()-panelWords)
		v.windows = [2]heatmap.Window{window, window}
	}
}

// panel has the same width at every step, so that nothing jumps.
func (v *viewer) panel(game int) string {
	const roomForCaptions = 50
	timeline := v.timeline()
	g, moment := timeline.Games[game], timeline.Steps[v.step][game]
	width := min(max(v.windows[game].Width(), roomForCaptions), v.panelWidth())
	grid := lipgloss.PlaceHorizontal(v.windows[game].Width(), lipgloss.Left, v.windows[game].Text(v.pictures[game], v.colour))
	if room := v.width - v.windows[game].Width() - len(gutter); len(timeline.Games) == 1 && room >= listWidth {
		grid = sideBySide(grid, v.guessList(g, room, lipgloss.Height(grid)))
	}
	progress, caption := g.Progress(moment), plain
	if moment < g.End() && g.Guess(moment).Blunder {
		caption = alarm
	}
	label := timeline.ShortLabel(game, max(width-len(progress)-2, width/2))
	return lipgloss.PlaceHorizontal(width, lipgloss.Left, strings.Join([]string{
		ansi.Truncate(accent.Bold(true).Render(label)+"  "+faint(progress), width, "…"),
		caption.Render(ansi.Truncate(g.Caption(moment), width, "…")),
		grid,
	}, "\n"))
}

// guessList shows the guesses around the present moment.
func (v *viewer) guessList(g *replay.Game, width, height int) string {
	moment, guesses := v.timeline().Steps[v.step][0], g.Guesses()
	if len(guesses) == 0 {
		return faint("It makes no guess.")
	}
	format := func(row table.Row) string {
		line := fmt.Sprintf(listFormat, row[0], row[1], row[2], row[3])
		if remark := "  " + row[4]; row[4] != "" && len(line+remark) <= width {
			line += remark
		}
		return line
	}
	lines := []string{faint(format(table.Row{"Move", "Guess", "Risk", "Lowest", ""}))}
	room := max(height-len(lines), 0)
	next, _ := slices.BinarySearch(guesses, moment)
	from := max(min(next-room/2, len(guesses)-room), 0)
	for _, at := range guesses[from:min(from+room, len(guesses))] {
		guess, style := g.Guess(at), plain
		if guess.Blunder {
			style = alarm
		}
		lines = append(lines, style.Reverse(at == moment).Render(format(guessRow(guess))))
	}
	return strings.Join(lines, "\n")
}
