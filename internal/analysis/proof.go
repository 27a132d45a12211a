package analysis

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/frontier"
)

const proofWork = second

// Proof is why a cell is certain: no layout that fits the premises has it the other way.
type Proof struct {
	Cell board.Cell
	Mine bool
	Premises
}

// Proofs explains cells of Safe and Mines. A proof prefers clues near its cell,
// and uses the mine count only if there is none without it.
func (a *Analysis) Proofs(ctx context.Context, cells []board.Cell) ([]Proof, error) {
	if len(cells) == 0 {
		return nil, nil
	}
	q, err := a.newInquiry()
	if err != nil {
		return nil, err
	}
	statements, proofs := a.statements(), make([]Proof, len(cells))
	for n, cell := range cells {
		if err := cmp.Or(ctx.Err(), a.checkCertain(cell)); err != nil {
			return nil, err
		}
		i := a.state.Index(cell)
		opposite := a.state.Status(i) ^ (frontier.Mine | frontier.Safe)
		q.given = func(state *frontier.State) bool { return mark(state, i, opposite) }
		q.work, q.mineCount, q.unsure = proofWork, false, false
		q.mineCount = !q.clash(statements)
		proofs[n] = Proof{cell, opposite == frontier.Safe, q.narrow(nearestFirst(slices.Clone(statements), cell))}
	}
	return proofs, nil
}

func (a *Analysis) checkCertain(cell board.Cell) error {
	size := a.Position.Size()
	if !size.Contains(cell) {
		return fmt.Errorf("%v is off the board: rows run from 0 to %d, and columns from 0 to %d", cell, size.Height-1, size.Width-1)
	}
	switch a.state.Status(a.state.Index(cell)) {
	case frontier.Open:
		return fmt.Errorf("%v is open already: name a closed cell that is safe or a mine", cell)
	case frontier.Undecided:
		if !a.table.Exact() {
			return fmt.Errorf("no proof was found for %v, in a position too tangled to count: name a cell that is listed as safe or a mine", cell)
		}
		return fmt.Errorf("%v has no proof, as its chance of a mine is %.4g: name a cell that is safe or a mine", cell, a.Risk(cell))
	}
	return nil
}
