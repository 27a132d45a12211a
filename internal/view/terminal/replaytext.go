package terminal

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/insight/replay"
	"github.com/sweeplab/sweeplab/internal/view/heatmap"
	"github.com/sweeplab/sweeplab/internal/view/table"
)

// gutter is the space between things that stand side by side.
const gutter = "   "

// pictureOf returns a game at a moment: with probabilities before a guess, and with its mines at the end.
func pictureOf(g *replay.Game, moment int) heatmap.Map {
	p := heatmap.Map{Position: g.After(moment)}
	if odds := g.Odds(moment); odds != nil {
		p.Risk = odds.Mine
	}
	if cell, ok := g.Marked(moment); ok {
		p.Marked = []board.Cell{cell}
	}
	if moment == g.End() {
		p.Uncovered = g.Layout
	}
	return p
}

func sideBySide(left, right string) string {
	return lipgloss.JoinHorizontal(lipgloss.Top, left, gutter, right)
}

var guessColumns = []table.Column{table.Numbers("Move"), table.Words("Guess"), table.Numbers("Risk"), table.Numbers("Lowest"), table.Words("Remark")}

func guessRow(g replay.Guess) table.Row {
	return table.Row{strconv.Itoa(g.Moment + 1), g.Cell, g.Risk, g.Lowest, g.Remark}
}

func legend(colour bool) string {
	signs := heatmap.Screen{Colour: colour}.Legend()
	return signs[:strings.LastIndex(signs, "mine")] + "mine   [ ] or > chosen" // a replay has no flags
}

// pipeWidth lets two expert boards stand side by side where no screen sets a limit.
const pipeWidth = 200

// WriteReplay lists the timelines, if there are several, and prints the first. It
// draws the timeline's first step alone if asked to, or if two games part there.
// Otherwise it draws every guess, and the end.
func WriteReplay(w io.Writer, selection replay.Selection, screen heatmap.Screen, firstStepOnly bool) error {
	var text strings.Builder
	if selection.Note != "" {
		text.WriteString(selection.Note + "\n\n")
	}
	if len(selection.Timelines) > 1 {
		if err := table.WriteText(&text, contents(selection.Timelines)); err != nil {
			return err
		}
		text.WriteString("\n")
	}
	timeline := selection.Timelines[0]
	text.WriteString(strings.TrimSpace(timeline.Title+"\n"+timeline.Verdict()) + "\n")
	steps := []int{timeline.First}
	if !firstStepOnly && timeline.Divergence < 0 {
		steps = append(timeline.Stops(), timeline.Last())
	}
	for _, step := range steps {
		text.WriteString("\n")
		for line := range strings.Lines(drawStep(timeline, step, screen)) {
			text.WriteString(strings.TrimRight(line, " \n") + "\n")
		}
	}
	text.WriteString("\n" + legend(screen.Colour) + "\n")
	for _, g := range timeline.Games {
		if err := writeGuesses(&text, g); err != nil {
			return err
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func contents(timelines []*replay.Timeline) table.Table {
	t := table.Table{
		Columns:  []table.Column{table.Words("Game")},
		Sections: make([]table.Section, 1),
		Notes:    []string{"Beneath each solver are its outcome and its score. The first game follows; --board and -s pick another."},
	}
	for _, g := range timelines[0].Games {
		t.Columns = append(t.Columns, table.Numbers(g.Label))
	}
	for _, timeline := range timelines {
		row := table.Row{timeline.Title}
		for _, g := range timeline.Games {
			row = append(row, g.Standing())
		}
		t.Sections[0] = append(t.Sections[0], row)
	}
	return t
}

// drawStep draws whole boards, side by side if they fit.
func drawStep(timeline *replay.Timeline, step int, screen heatmap.Screen) string {
	size, room := timeline.Games[0].Layout.Size(), cmp.Or(screen.Width, pipeWidth)
	window := heatmap.NewWindow(size, (room-len(gutter))/2, math.MaxInt)
	beside := len(timeline.Games) == 2 && window.Whole()
	if !beside {
		window = heatmap.NewWindow(size, room, math.MaxInt)
	}
	if !window.Whole() {
		window = heatmap.NewWindow(size, math.MaxInt, math.MaxInt)
	}
	var panels []string
	for i, g := range timeline.Games {
		moment := timeline.Steps[step][i]
		words := fmt.Sprintf("%s: %s\n%s", g.Label, g.Progress(moment), g.Caption(moment))
		panels = append(panels, words+"\n"+window.Text(pictureOf(g, moment), screen.Colour))
	}
	if beside {
		if both := sideBySide(panels[0], panels[1]); lipgloss.Width(both) <= room {
			return both
		}
	}
	return strings.Join(panels, "\n\n")
}

func writeGuesses(text *strings.Builder, g *replay.Game) error {
	rows := lists.Map(g.Guesses(), func(moment int) table.Row { return guessRow(g.Guess(moment)) })
	text.WriteString("\n")
	if len(rows) == 0 {
		fmt.Fprintf(text, "%s made no guess.\n%s\n", g.Label, g.Result())
		return nil
	}
	t := table.Table{Title: "The guesses of " + g.Label, Columns: guessColumns, Sections: []table.Section{rows}, Notes: []string{g.Result()}}
	return table.WriteText(text, t.WithoutEmptyColumns())
}
