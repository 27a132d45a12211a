package handplay

import (
	"context"
	"fmt"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/insight/analysis"
)

// A Hint is a good move for the win, and why.
type Hint struct {
	Cell board.Cell
	Safe bool
	Text string
	// Clues prove a safe cell.
	Clues []board.Cell
}

// Advise takes no flags, since they may be wrong.
func Advise(ctx context.Context, position board.Position) (h Hint, err error) {
	a, err := analysis.New(position, nil)
	if err != nil {
		return h, err
	}
	if h.Cell, err = a.Hint(guess.Win); err != nil {
		return h, err
	}
	switch risk := a.Risk(h.Cell); {
	case !a.Exact:
		h.Text = fmt.Sprintf("Try %v, at an estimated risk of %s.", h.Cell, percent(risk))
		return h, nil
	case risk > 0:
		h.Text = fmt.Sprintf("No cell is safe. A good guess is %v, at a risk of %s.", h.Cell, percent(risk))
		return h, nil
	}
	proofs, err := a.Proofs(ctx, []board.Cell{h.Cell})
	if err != nil {
		return h, err
	}
	const mostClues = 3
	h.Safe, h.Clues, h.Text = true, proofs[0].Clues, a.Explain(proofs[0], mostClues)
	return h, nil
}
