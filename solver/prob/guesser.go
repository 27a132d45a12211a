package prob

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/solver"
)

// Turn asks for a guess, in a position where no closed cell is certainly safe.
// Its contents last for the call only.
type Turn struct {
	Position board.Position
	Odds     *Odds
	// Rand is seeded afresh for each game, so guesses that use it can be repeated.
	Rand *rand.Rand
	// Left is the time on the clock when the turn began.
	Left time.Duration
	// Settings has the values of a [Guesser]'s parameters.
	Settings solver.Settings
}

// Strategy returns a strategy that opens every certainly safe cell, and calls guess when there
// is none. Workers call guess at the same time. For parameters or the first cell, use a [Guesser].
func Strategy(name string, revision int, guess func(Turn) board.Cell) solver.Strategy {
	return Guesser{Name: name, Revision: revision, Guess: guess}.Strategy()
}

// Guesser describes a strategy that leaves the deducing to this package.
// Workers call its functions at the same time, so for one with state, use [NewSolver].
type Guesser struct {
	// Name, Revision and Params are as in a [solver.Strategy].
	Name     string
	Revision int
	Params   []solver.Param
	// Guess is called when no cell is certainly safe.
	Guess func(Turn) board.Cell
	// First, if set, is called for the first cell where the start rule makes any cell safe. Without it the
	// game begins at the start's recommended cell, which is also the one that the turn's odds take as safe.
	First func(Turn) board.Cell
}

// Strategy returns it as a strategy.
func (g Guesser) Strategy() solver.Strategy {
	return solver.Strategy{
		Name: g.Name, Summary: "exact deduction, with its own way to guess", Revision: g.Revision, Params: g.Params,
		New: func(_ context.Context, settings solver.Settings) (solver.Solver, error) {
			if g.Guess == nil {
				return nil, errors.New("it has no Guess function")
			}
			return newGuesser(g, settings), nil
		},
	}
}

// NewSolver returns a solver that opens every certainly safe cell, and calls
// guess when there is none.
func NewSolver(guess func(Turn) board.Cell) solver.Solver {
	return newGuesser(Guesser{Guess: guess}, solver.Settings{})
}

func newGuesser(described Guesser, settings solver.Settings) *guesser {
	g := &guesser{guess: described.Guess, first: described.First, settings: settings}
	g.random = rand.New(&g.source)
	return g
}

type guesser struct {
	engine       Engine
	guess, first func(Turn) board.Cell
	settings     solver.Settings
	source       rand.PCG
	random       *rand.Rand
	choice       [1]board.Cell
}

func (g *guesser) Begin(game solver.Game) error {
	g.engine.Reset()
	g.source.Seed(uint64(game.Random), 0)
	return nil
}

func (g *guesser) Choose(turn solver.Turn) (solver.Answer, error) {
	if g.first != nil && turn.Position.Start().Any {
		return g.ask(g.first, turn)
	}
	safe, err := g.engine.Safe(turn.Position)
	if err != nil || len(safe) > 0 {
		return solver.Answer{Cells: safe}, err
	}
	return g.ask(g.guess, turn)
}

func (g *guesser) ask(choose func(Turn) board.Cell, turn solver.Turn) (solver.Answer, error) {
	odds, err := g.engine.Odds(turn.Position)
	if err != nil {
		return solver.Answer{}, err
	}
	g.choice[0] = choose(Turn{Position: turn.Position, Odds: odds, Rand: g.random, Left: turn.Left, Settings: g.settings})
	return solver.Answer{Cells: g.choice[:], Estimated: !odds.Exact()}, nil
}

func (*guesser) End(solver.Result) error { return nil }
