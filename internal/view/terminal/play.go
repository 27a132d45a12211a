// Package playterm is Minesweeper for a person at a terminal.
//
//	model.go     the state of the screen, and the work that runs beside it
//	hint.go      asking for a hint
//	input.go     keys and the mouse
//	viewport.go  which cells are in sight, and where
//	view.go      the text around the board
//	tiles.go     the look of a cell
//
// The game itself is package handplay's.
package terminal

import (
	"context"
	"fmt"
	"os"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/insight/handplay"
)

// Result is how far the last game with a move in it got.
type Result struct {
	Title   string
	Outcome board.Outcome // Playing if the player left it unfinished
	Opened  int
	// Review counts the risks that the player took, and has a line for each.
	Review string
}

// Run takes over the terminal until the player quits. If another is not nil, it
// deals further games.
func Run(ctx context.Context, first handplay.Deal, another func() (handplay.Deal, error)) (Result, error) {
	// Sixteen colours are too few for the scale of risks, and terminals that claim no more take 256.
	profile := max(colorprofile.Env(os.Environ()), colorprofile.ANSI256)
	if os.Getenv("NO_COLOR") != "" {
		profile = colorprofile.ASCII
	}
	session, stop := context.WithCancel(ctx)
	defer stop()
	m := newModel(session, first, another, profile != colorprofile.ASCII)
	program := tea.NewProgram(m, tea.WithContext(ctx), tea.WithoutSignalHandler(), tea.WithColorProfile(profile))
	if _, err := program.Run(); ctx.Err() != nil {
		return Result{}, context.Cause(ctx)
	} else if err != nil {
		return Result{}, fmt.Errorf("cannot use the terminal (%w): pipe the moves in to play line by line", err)
	}
	stop()
	return m.result(ctx), nil
}

func (m *model) result(ctx context.Context) Result {
	r := m.round
	if r.Moves() == 0 && m.previous != nil {
		r = m.previous
	}
	review := r.Review(ctx)
	var text strings.Builder
	if r.Moves() > 0 {
		fmt.Fprintln(&text, review.Summary())
	}
	for _, g := range review.Risks {
		fmt.Fprintln(&text, g)
	}
	return Result{Title: r.Title, Outcome: r.Outcome, Opened: r.Position().Opened(), Review: text.String()}
}
