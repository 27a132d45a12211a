// Package terminal shows games in characters: on the whole screen, or as lines of text.
// The games themselves are those of packages handplay and replay.
//
//	play.go        a person's game on the screen: its state, and the work that runs beside it
//	playinput.go   its keys and mouse, and which cells are in sight
//	playview.go    its cells, and the text around them
//	playtext.go    one game in lines: a solver's, or that of a person at a pipe
//	replay.go      stepping through replays on the screen
//	replayview.go  their panels
//	replaytext.go  replays as text to print
package terminal

import (
	"context"
	"fmt"
	"os"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
)

var (
	bold  = ansi.Style{}.Bold().Styled
	faint = ansi.Style{}.Faint().Styled
)

// takeOver gives a model the terminal of the standard streams until it quits. The remedy is for a terminal that cannot be used.
func takeOver(ctx context.Context, m tea.Model, colour bool, remedy string) error {
	profile := colorprofile.ASCII
	if colour { // as in heatmap.Terminal
		profile = max(colorprofile.Env(os.Environ()), colorprofile.ANSI256)
	}
	_, err := tea.NewProgram(m, tea.WithContext(ctx), tea.WithoutSignalHandler(), tea.WithColorProfile(profile)).Run()
	if err != nil && ctx.Err() == nil {
		return fmt.Errorf("cannot use the terminal (%w): %s", err, remedy)
	}
	return context.Cause(ctx)
}

// A binding is some keys, and what they do.
type binding struct{ keys, action string }

// keyLines lists bindings, each after an indent, on as many lines as it takes.
func keyLines(bindings []binding, indent string, width int) []string {
	var lines []string
	var line string
	for _, b := range bindings {
		entry := indent + bold(b.keys) + " " + faint(b.action)
		if ansi.StringWidth(line+entry) > width {
			lines, line = append(lines, strings.TrimRight(line, " ")), ""
		}
		line += entry + "  "
	}
	return append(lines, strings.TrimRight(line, " "))
}
