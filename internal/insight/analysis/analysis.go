// Package analysis says all that can be known about one position. It draws nothing.
//
//	analysis.go  probabilities, safe cells, mines and the number of layouts
//	patterns.go  dead cells, which can show only one number, and 50/50s that no clue can settle
//	moves.go     what a move is worth: under perfect play, or else by playouts
//	chord.go     what several cells that are opened together are worth, and what a click cost
//	proof.go     the few clues that make a cell certain
//	conflict.go  those that leave no solution
//	result.go    all of those in one answer, which has a form as JSON
//
// Budgets are of counted work, never of time, so the same position always gets
// the same answers.
package analysis

import (
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/engine/frontier"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
	"github.com/sweeplab/sweeplab/internal/engine/odds"
)

// Analysis is one position's probabilities, from which its methods work out the
// rest. They must not be called at the same time.
type Analysis struct {
	// Position is a copy, which does not follow the game.
	Position board.Position
	// Flags are taken for mines.
	Flags []board.Cell
	// Exact is false if the probabilities are estimates. Nothing is then called proved.
	Exact bool
	// Safe and Mines are the closed cells that are the same in every layout, in row-major order.
	Safe, Mines []board.Cell
	// AnyCellIsSafe may be set before the first move of a game that keeps any first click safe. Risk is then 0.
	AnyCellIsSafe bool

	start board.Start
	table odds.Table
	state *frontier.State
}

// New analyses a position in which the flagged cells are mines. What its start
// rule guarantees counts as known. If no layout fits, the error is a *Conflict.
func New(position board.Position, flags []board.Cell) (*Analysis, error) {
	size := position.Size()
	start := position.Start()
	start.Any = false // it keeps its cell
	still, err := position.WithStart(start)
	if err != nil {
		return nil, err
	}
	for _, flag := range flags {
		if !size.Contains(flag) || position.Number(flag) != board.Closed {
			return nil, fmt.Errorf("the flag at %v is not on a closed cell", flag)
		}
	}
	a := &Analysis{Position: still, Flags: slices.Clone(flags), start: still.Start()}
	a.state = a.table.State()
	switch err := a.weigh(position); {
	case errors.Is(err, frontier.ErrNoSolution):
		return nil, a.conflict(err)
	case err != nil:
		return nil, err
	}
	a.Exact = a.table.Exact()
	a.Safe, a.Mines = a.cells(a.having(frontier.Safe)), a.cells(a.having(frontier.Mine))
	return a, nil
}

func (a *Analysis) weigh(position board.Position) error {
	if err := a.state.Read(position); err != nil {
		return err
	}
	for _, flag := range a.Flags {
		if !mark(a.state, a.state.Index(flag), frontier.Mine) {
			return frontier.ErrNoSolution
		}
	}
	if err := a.state.Deduce(); err != nil {
		return err
	}
	if err := a.table.WeighOrEstimate(); err != nil {
		return err
	}
	return a.table.Tidy()
}

// Risk returns the probability that a cell of the board holds a mine, which is 0 for an open one.
func (a *Analysis) Risk(cell board.Cell) float64 {
	if a.AnyCellIsSafe {
		return 0
	}
	return a.table.Risk(a.state.Index(cell))
}

// StartNote says which closed cells the start rule makes safe, or is empty if there are none.
func (a *Analysis) StartNote() string {
	switch cells := a.Position.Guaranteed(); {
	case a.AnyCellIsSafe:
		return "the start rule makes any first click safe"
	case len(cells) == 1:
		return fmt.Sprintf("the start rule makes %v safe", cells[0])
	case len(cells) > 1:
		return fmt.Sprintf("the start rule makes the cells around %v safe", a.start.Cell)
	}
	return ""
}

// Won reports whether every safe cell is open.
func (a *Analysis) Won() bool { return a.Position.Opened() == a.Position.Size().SafeCells() }

// TouchesClue reports whether a cell has an open neighbour.
func TouchesClue(position board.Position, cell board.Cell) bool {
	for next := range position.Size().Neighbours(cell) {
		if position.Number(next) != board.Closed {
			return true
		}
	}
	return false
}

// having returns the cells with a status, in row-major order.
func (a *Analysis) having(status frontier.Status) []grid.Index {
	var cells []grid.Index
	for cell := range a.Position.Size().Cells() {
		if i := a.state.Index(cell); a.state.Status(i) == status {
			cells = append(cells, i)
		}
	}
	return cells
}

func (a *Analysis) cells(indices []grid.Index) []board.Cell { return lists.Map(indices, a.state.Cell) }

// exactCountWork is the greatest cost of a table whose layouts are counted to the last digit.
const exactCountWork = 50 * odds.Millisecond

// Layouts returns the number of layouts in decimal. It has every digit unless
// those cost too much: it then has ten, as in 1.234567890e+5000. It is empty unless Exact.
func (a *Analysis) Layouts() string {
	switch {
	case !a.Exact:
		return ""
	case a.table.Cost() > exactCountWork:
		return a.table.Total().Big().Text('e', 9)
	}
	joint, interior, spare := make([]big.Int, 1), a.state.Undecided, a.state.MinesLeft
	joint[0].SetInt64(1)
	for _, c := range a.state.Components {
		joint, interior, spare = convolve(joint, c.ExactSolutions()), interior-len(c.Cells), spare-c.Fewest
	}
	// The interior takes the mines that the frontier leaves over.
	var total, term big.Int
	most := min(spare, interior)
	ways := binomial(interior, most)
	for mines := most; mines >= 0 && spare-mines < len(joint); mines-- {
		total.Add(&total, term.Mul(ways, &joint[spare-mines]))
		ways.Mul(ways, big.NewInt(int64(mines))).Quo(ways, big.NewInt(int64(interior-mines+1)))
	}
	return total.String()
}

// binomial divides once, where big.Int's own divides k times.
func binomial(n, k int) *big.Int {
	ways := new(big.Int).MulRange(int64(n-k+1), int64(n))
	return ways.Quo(ways, new(big.Int).MulRange(1, int64(k)))
}

func convolve(a, b []big.Int) []big.Int {
	sums := make([]big.Int, len(a)+len(b)-1)
	var product big.Int
	for i := range a {
		for j := range b {
			sums[i+j].Add(&sums[i+j], product.Mul(&a[i], &b[j]))
		}
	}
	return sums
}
