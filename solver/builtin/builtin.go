// Package builtin holds sweeplab's own strategies. They form a ladder on which
// each rung adds one idea, so that a table shows what the idea is worth.
//
// All but random open the guaranteed cell first, and every cell that they know
// to be safe before they guess.
package builtin

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/rng"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/csp"
	"github.com/sweeplab/sweeplab/solver/prob"
	"github.com/sweeplab/sweeplab/solver/search"
)

// All returns every built-in strategy, from the weakest to the strongest.
// The last is [search.Strategy].
func All() []solver.Strategy {
	return []solver.Strategy{Random(), Simple(), CSP(), Prob(), PSEQ(), search.Strategy()}
}

// plain is the factory of a strategy that has no parameters.
func plain(newSolver func() solver.Solver) func(context.Context, solver.Settings) (solver.Solver, error) {
	return func(context.Context, solver.Settings) (solver.Solver, error) { return newSolver(), nil }
}

// ignoresResult gives a solver an End that does nothing.
type ignoresResult struct{}

func (ignoresResult) End(solver.Result) error { return nil }

// Prob deduces with the board's mine count too, and guesses the cell that is
// exactly safest. Ties go to the fewest undecided neighbours, whose number is
// likeliest to settle them, and then to the first in row-major order.
func Prob() solver.Strategy {
	strategy := prob.Strategy("prob", 2, safestWithFewestNeighbours)
	strategy.Summary = "adds the mine count, and guesses the cell that is exactly safest"
	return strategy
}

func safestWithFewestNeighbours(turn prob.Turn) (best board.Cell) {
	fewest := math.MaxInt
	for _, cell := range turn.Odds.Safest() {
		if n := turn.Odds.UndecidedAround(cell); n < fewest {
			best, fewest = cell, n
		}
	}
	return best
}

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

// Random is the contest's random engine, move for move. It opens the centre,
// whatever the start rule, and then any closed cell.
func Random() solver.Strategy {
	return solver.Strategy{
		Name:     "random",
		Summary:  "the contest's random engine: the centre, then any closed cell",
		Revision: 1,
		New:      plain(func() solver.Solver { return new(randomEngine) }),
	}
}

const randomEngineSeed = 12345678

type randomEngine struct {
	ignoresResult
	random rng.Java
	choice [1]board.Cell
}

func (r *randomEngine) Begin(solver.Game) error {
	r.random = rng.NewJava(randomEngineSeed)
	return nil
}

func (r *randomEngine) Choose(turn solver.Turn) (solver.Answer, error) {
	position, size := turn.Position, turn.Position.Size()
	r.choice[0] = size.Centre()
	if position.Opened() > 0 {
		n := r.random.Below(size.Height*size.Width - position.Opened())
		r.choice[0] = nthCell(size, n, func(c board.Cell) bool { return position.Number(c) == board.Closed })
	}
	return solver.Answer{Cells: r.choice[:]}, nil
}

// nthCell returns the wanted cell that has n others before it in row-major order.
func nthCell(size board.Size, n int, wanted func(board.Cell) bool) (cell board.Cell) {
	for cell = range size.Cells() {
		if !wanted(cell) {
			continue
		}
		if n == 0 {
			break
		}
		n--
	}
	return cell
}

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
