// This program is the sweeplab command with one more strategy, "scout", which
// makes every move itself and has a parameter:
//
//	go run . check scout
//	go run . compare scout:explore=1 scout:explore=0
package main

import (
	"context"
	"math/rand/v2"

	"github.com/sweeplab/sweeplab"
	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/csp"
)

func main() {
	sweeplab.Main(solver.Strategy{
		Name:     "scout",
		Summary:  "deduces from the clues, and guesses away from them",
		Revision: 1,
		Params:   []solver.Param{solver.Float("explore", "the share of guesses that avoid the clues", 1, 0, 1)},
		New: func(_ context.Context, settings solver.Settings) (solver.Solver, error) {
			return &scout{explore: settings.Float("explore")}, nil
		},
	})
}

type scout struct {
	explore  float64
	frontier csp.Frontier
	random   *rand.Rand
}

// Begin forgets the last game, so that this one can be repeated by itself.
func (s *scout) Begin(game solver.Game) error {
	s.frontier.Reset()
	s.random = rand.New(rand.NewPCG(uint64(game.Random), 0))
	return nil
}

func (s *scout) Choose(turn solver.Turn) (solver.Answer, error) {
	safe, err := s.frontier.Prove(turn.Position)
	if err != nil || len(safe) > 0 {
		return solver.Answer{Cells: safe}, err
	}
	var choices, unexplored []board.Cell
	for cell := range turn.Position.Size().Cells() {
		if s.frontier.Undecided(cell) {
			choices = append(choices, cell)
			if !touchesClue(turn.Position, cell) {
				unexplored = append(unexplored, cell)
			}
		}
	}
	if len(unexplored) > 0 && s.random.Float64() < s.explore {
		choices = unexplored
	}
	return solver.Answer{Cells: []board.Cell{choices[s.random.IntN(len(choices))]}}, nil
}

func (*scout) End(solver.Result) error { return nil }

func touchesClue(position board.Position, cell board.Cell) bool {
	for neighbour := range position.Size().Neighbours(cell) {
		if position.Number(neighbour) != board.Closed {
			return true
		}
	}
	return false
}
