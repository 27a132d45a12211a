package prob

import (
	"context"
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
}

// Strategy returns a strategy that opens every certainly safe cell, and calls
// guess when there is none. Workers call guess at the same time; for one with
// state or parameters, use [NewSolver] in a [solver.Strategy] of your own.
func Strategy(name string, revision int, guess func(Turn) board.Cell) solver.Strategy {
	return solver.Strategy{
		Name:     name,
		Summary:  "exact deduction, with its own way to guess",
		Revision: revision,
		New: func(context.Context, solver.Settings) (solver.Solver, error) {
			return NewSolver(guess), nil
		},
	}
}

// NewSolver returns a solver that opens every certainly safe cell, and calls
// guess when there is none.
func NewSolver(guess func(Turn) board.Cell) solver.Solver {
	g := &guesser{guess: guess}
	g.random = rand.New(&g.source)
	return g
}

type guesser struct {
	engine Engine
	guess  func(Turn) board.Cell
	source rand.PCG
	random *rand.Rand
	choice [1]board.Cell
}

func (g *guesser) Begin(game solver.Game) error {
	g.engine.Reset()
	g.source.Seed(uint64(game.Random), 0)
	return nil
}

func (g *guesser) Choose(turn solver.Turn) (solver.Answer, error) {
	safe, err := g.engine.Safe(turn.Position)
	if err != nil || len(safe) > 0 {
		return solver.Answer{Cells: safe}, err
	}
	odds, err := g.engine.Odds(turn.Position)
	if err != nil {
		return solver.Answer{}, err
	}
	g.choice[0] = g.guess(Turn{Position: turn.Position, Odds: odds, Rand: g.random, Left: turn.Left})
	return solver.Answer{Cells: g.choice[:], Estimated: !odds.Exact()}, nil
}

func (*guesser) End(solver.Result) error { return nil }
