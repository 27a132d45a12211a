package builtin

import (
	"math/rand/v2"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/csp"
)

// Simple deduces from one clue at a time, and guesses uniformly among the undecided cells.
func Simple() solver.Strategy {
	return solver.Strategy{
		Name:     "simple",
		Summary:  "deduces from one clue at a time, and guesses at random",
		Revision: 1,
		New:      plain(func() solver.Solver { return new(simple) }),
	}
}

type simple struct {
	ignoresResult
	frontier csp.Frontier
	source   rand.PCG
	choice   [1]board.Cell
}

func (s *simple) Begin(game solver.Game) error {
	s.frontier.Reset()
	s.source.Seed(uint64(game.Random), 0)
	return nil
}

func (s *simple) Choose(turn solver.Turn) (solver.Answer, error) {
	safe, err := s.frontier.Deduce(turn.Position)
	if err != nil || len(safe) > 0 {
		return solver.Answer{Cells: safe}, err
	}
	undecided, _ := s.frontier.Left()
	s.choice[0] = nthCell(turn.Position.Size(), rand.New(&s.source).IntN(undecided), s.frontier.Undecided)
	return solver.Answer{Cells: s.choice[:]}, nil
}
