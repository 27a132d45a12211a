package builtin

import (
	"math"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/csp"
)

// CSP deduces all that the clues imply. It guesses the cell that looks safest
// when each component's solutions count equally and the interior has the
// average density of the undecided cells. Ties go to the first in row-major order.
func CSP() solver.Strategy {
	return solver.Strategy{
		Name:     "csp",
		Summary:  "deduces all that the clues imply, and guesses by counting their solutions",
		Revision: 2,
		New:      plain(func() solver.Solver { return new(counter) }),
	}
}

// tolerance is the difference below which two ratings tie, far above rounding error.
const tolerance = 1e-9

type counter struct {
	ignoresResult
	frontier csp.Frontier
	choice   [1]board.Cell
}

func (c *counter) Begin(solver.Game) error {
	c.frontier.Reset()
	return nil
}

func (c *counter) Choose(turn solver.Turn) (solver.Answer, error) {
	safe, err := c.frontier.Prove(turn.Position)
	if err != nil || len(safe) > 0 {
		return solver.Answer{Cells: safe}, err
	}
	components, err := c.frontier.Components(turn.Position)
	if err != nil {
		return solver.Answer{}, err
	}
	best := safestCell{risk: math.Inf(1)}
	cells, mines := c.frontier.Left()
	interior := cells
	for _, component := range components {
		interior -= len(component.Cells)
		for i, cell := range component.Cells {
			best.consider(cell, component.Mined[i])
		}
	}
	if interior > 0 {
		first := nthCell(turn.Position.Size(), 0, func(cell board.Cell) bool {
			return c.frontier.Undecided(cell) && !touchesClue(turn.Position, cell)
		})
		best.consider(first, float64(mines)/float64(cells))
	}
	c.choice[0] = best.cell
	return solver.Answer{Cells: c.choice[:]}, nil
}

type safestCell struct {
	cell board.Cell
	risk float64
}

func (s *safestCell) consider(cell board.Cell, risk float64) {
	earlier := cell.Row < s.cell.Row || cell.Row == s.cell.Row && cell.Col < s.cell.Col
	if risk < s.risk-tolerance || risk < s.risk+tolerance && earlier {
		s.cell, s.risk = cell, risk
	}
}

func touchesClue(position board.Position, cell board.Cell) bool {
	for next := range position.Size().Neighbours(cell) {
		if position.Number(next) != board.Closed {
			return true
		}
	}
	return false
}
