package analysis

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/engine/frontier"
	"github.com/sweeplab/sweeplab/internal/engine/odds"
)

const proofWork = odds.Second

// Proof is why a cell is certain: no layout that fits the premises has it the other way.
type Proof struct {
	Cell board.Cell
	Mine bool
	Premises
}

// Proofs explains cells of Safe and Mines. A proof prefers clues near its cell,
// and uses the mine count only if there is none without it. Cells that touch no
// clue are all alike, and share one proof.
func (a *Analysis) Proofs(ctx context.Context, cells []board.Cell) ([]Proof, error) {
	if len(cells) == 0 {
		return nil, nil
	}
	whole, err := a.newInquiry()
	if err != nil {
		return nil, err
	}
	p := prover{Analysis: a, statements: a.statements(), whole: whole, near: &inquiry{position: a.Position, start: a.start}}
	proofs := make([]Proof, len(cells))
	for n, cell := range cells {
		if err := cmp.Or(ctx.Err(), a.checkCertain(cell)); err != nil {
			return nil, err
		}
		premises, err := p.prove(cell)
		if err != nil {
			return nil, err
		}
		proofs[n] = Proof{cell, a.state.Status(a.state.Index(cell)) == frontier.Mine, premises}
	}
	return proofs, nil
}

// A prover holds what the proofs of one position share.
type prover struct {
	*Analysis
	statements  []board.Cell
	whole, near *inquiry
	// interior is the proof of any cell that only the mine count bears on, once one is found.
	interior *Premises
}

// prove looks in ever wider circles, so that a proof costs what lies within its reach.
func (p *prover) prove(cell board.Cell) (Premises, error) {
	if p.isInterior(cell) {
		if p.interior == nil {
			p.interior = new(p.proveOnWholeBoard(cell))
		}
		return *p.interior, nil
	}
	size, q := p.Position.Size(), p.near
	for radius := 2; radius < max(size.Height, size.Width); radius *= 2 {
		reach := radius + 1 // of a clue on the circle
		corner := board.Cell{Row: max(cell.Row-reach, 0), Col: max(cell.Col-reach, 0)}
		sides := board.Size{Height: min(cell.Row+reach+1, size.Height) - corner.Row, Width: min(cell.Col+reach+1, size.Width) - corner.Col}
		if err := q.crop(corner, sides); err != nil {
			return Premises{}, err
		}
		p.supposeOpposite(q, cell)
		if statements := p.within(radius, cell); q.clash(statements) {
			return q.narrow(nearestFirst(statements, cell)), nil
		}
		if q.unsure {
			break
		}
	}
	return p.proveOnWholeBoard(cell), nil
}

func (p *prover) proveOnWholeBoard(cell board.Cell) Premises {
	q := p.whole
	p.supposeOpposite(q, cell)
	q.mineCount = !q.clash(p.statements)
	return q.narrow(nearestFirst(slices.Clone(p.statements), cell))
}

// supposeOpposite begins an inquiry in which a certain cell is the other way.
func (p *prover) supposeOpposite(q *inquiry, cell board.Cell) {
	i, opposite := q.index(cell), p.state.Status(p.state.Index(cell))^(frontier.Mine|frontier.Safe)
	q.given = func(state *frontier.State) bool { return mark(state, i, opposite) }
	q.work, q.mineCount, q.unsure = proofWork, false, false
}

// isInterior reports whether no statement, nor the start rule, bears on a closed cell.
func (p *prover) isInterior(cell board.Cell) bool {
	_, flagged := slices.BinarySearchFunc(p.statements, cell, rowMajor)
	return !TouchesClue(p.Position, cell) && !flagged && !p.start.Guarantees(cell)
}

// within returns the statements in a circle.
func (p *prover) within(radius int, centre board.Cell) []board.Cell {
	var cells []board.Cell
	for row := centre.Row - radius; row <= centre.Row+radius; row++ {
		from, _ := slices.BinarySearchFunc(p.statements, board.Cell{Row: row, Col: centre.Col - radius}, rowMajor)
		to, _ := slices.BinarySearchFunc(p.statements, board.Cell{Row: row, Col: centre.Col + radius + 1}, rowMajor)
		cells = append(cells, p.statements[from:to]...)
	}
	return slices.DeleteFunc(cells, func(c board.Cell) bool { return squaredDistance(c, centre) > radius*radius })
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

const (
	conflictWork = odds.Second / 4
	namedAtMost  = 8
)

// Conflict is why no layout fits a position.
type Conflict struct {
	cause string
	// Flagged says that a flag has a part in it.
	Flagged bool
	// Cells are the clues and flags that clash. There are none if it is the mine count that cannot hold.
	Cells []board.Cell
}

func (c *Conflict) Error() string { return fmt.Sprintf("%v: %s", frontier.ErrNoSolution, c.cause) }
func (c *Conflict) Unwrap() error { return frontier.ErrNoSolution }

// conflict explains the engine's verdict. It returns that as it is if the position is too tangled to say more.
func (a *Analysis) conflict(verdict error) error {
	q, err := a.newInquiry()
	if err != nil {
		return err
	}
	q.work = conflictWork
	statements := a.statements()
	if !q.clash(statements) {
		if q.unsure {
			return verdict
		}
		return a.countConflict(q.table.State(), verdict)
	}
	statements = statements[:q.shortest(nil, statements)]
	p := q.narrow(nearestFirst(statements, statements[len(statements)-1]))
	verb := [...]string{"cannot hold", "cannot both hold", "cannot all hold"}[min(len(p.Clues)+len(p.Flags), 3)-1]
	return &Conflict{a.Describe(p, namedAtMost) + " " + verb, len(p.Flags) > 0, slices.Concat(p.Clues, p.Flags)}
}

// countConflict takes the state of clues and flags that fit each other.
func (a *Analysis) countConflict(state *frontier.State, verdict error) error {
	if state.Count() != nil {
		return verdict
	}
	fewest, most := state.MineRange()
	for cell := range state.Size.Cells() {
		if state.Status(state.Index(cell)) == frontier.Mine {
			fewest, most = fewest+1, most+1
		}
	}
	subject, flagged, mines := "the clues", len(a.Flags) > 0, state.Size.Mines
	if flagged {
		subject = "the clues and flags"
	}
	cause := fmt.Sprintf("the mine count is %d, which %s rule out, though they allow %d and %d", mines, subject, fewest, most)
	if mines < fewest {
		cause = fmt.Sprintf("the mine count is %d, but %s need at least %d", mines, subject, fewest)
	} else if mines > most {
		cause = fmt.Sprintf("the mine count is %d, but %s leave room for at most %d", mines, subject, most)
	}
	return &Conflict{cause: cause, Flagged: flagged}
}

// Explain says in a sentence why a cell is certain, and names at most so many cells.
func (a *Analysis) Explain(p Proof, namedAtMost int) string {
	verdict := "safe"
	if p.Mine {
		verdict = "a mine"
	}
	return fmt.Sprintf("%v is %s, by %s.", p.Cell, verdict, cmp.Or(a.Describe(p.Premises, namedAtMost), "the start rule"))
}
