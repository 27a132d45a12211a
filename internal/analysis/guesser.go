package analysis

import (
	"context"
	"errors"
	"time"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/guess"
	"github.com/sweeplab/sweeplab/internal/odds"
	"github.com/sweeplab/sweeplab/solver/search"
)

// Objective is what to play for, as the strategy search names it.
type Objective string

// The objectives: the most cells opened, or the win.
const (
	Score Objective = "score"
	Win   Objective = "win"
)

// ErrWon says that there is no move left to make.
var ErrWon = errors.New("the game is won")

// guesser guesses as the strategy search does.
type guesser struct {
	chooser *guess.Chooser
	work    int // for one guess
}

// newGuesser takes search's parameters, as users type them.
func newGuesser(params map[string]string) (guesser, error) {
	strategy := search.Strategy()
	settings, err := strategy.Configure(params)
	if err != nil {
		return guesser{}, err
	}
	solver, err := strategy.New(context.Background(), settings)
	if err != nil {
		return guesser{}, err
	}
	chooser, work := solver.(interface{ Chooser() (*guess.Chooser, int) }).Chooser()
	return guesser{chooser, work}, nil
}

func (g guesser) choose(table *odds.Table) (guess.Choice, error) {
	return g.chooser.Choose(table, g.work, time.Time{})
}

// Hint returns a good move quickly, with no value and no proof: a safe cell if
// there is one, and otherwise the guess of the strategy search.
func (a *Analysis) Hint(objective Objective) (board.Cell, error) {
	if a.Won() {
		return board.Cell{}, ErrWon
	}
	// The cells that were found first have the simplest proofs.
	for i := range a.state.Safe {
		return a.state.Cell(i), nil
	}
	g, err := newGuesser(map[string]string{"objective": string(objective)})
	if err != nil {
		return board.Cell{}, err
	}
	choice, err := g.choose(&a.table)
	return a.state.Cell(choice.Cell), err
}
