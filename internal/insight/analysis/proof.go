package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/engine/frontier"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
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
	return slices.DeleteFunc(cells, func(c board.Cell) bool { return SquaredDistance(c, centre) > radius*radius })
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

// Explain says in a sentence why a cell is certain, and names at most so many cells.
func (a *Analysis) Explain(p Proof, namedAtMost int) string {
	verdict := "safe"
	if p.Mine {
		verdict = "a mine"
	}
	return fmt.Sprintf("%v is %s, by %s.", p.Cell, verdict, cmp.Or(a.Describe(p.Premises, namedAtMost), "the start rule"))
}

// Premises are some of what a position says. Which cells are open goes without saying.
type Premises struct {
	// Clues and Flags are in row-major order.
	Clues, Flags []board.Cell
	// MineCount says that the board's number of mines is one of them.
	MineCount bool
	// Irreducible says that none can be left out. It is false if the work to show that ran out.
	Irreducible bool
}

// Describe lists premises of this position in words: at most so many cells, and a count of the rest.
func (a *Analysis) Describe(p Premises, most int) string {
	var items []string
	for _, flag := range p.Flags {
		items = append(items, fmt.Sprint("the flag at ", flag))
	}
	for _, clue := range p.Clues {
		items = append(items, fmt.Sprintf("the %d at %v", a.Position.Number(clue), clue))
	}
	if rest := len(items) - most; rest > 1 {
		items = append(items[:most], fmt.Sprintf("%d more", rest))
	}
	if p.MineCount {
		items = slices.Insert(items, 0, fmt.Sprint("the mine count of ", a.Position.Size().Mines))
	}
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}

// An inquiry tests whether some of a position's clues and flags clash. Both are
// given as cells: an open one for its number, a closed one for its flag.
type inquiry struct {
	position board.Position
	start    board.Start
	corner   board.Cell // the top left of the rectangle that the states hold
	// bare knows which cells are safe by being open or guaranteed, and no numbers.
	bare  frontier.State
	table odds.Table
	// given, if set, adds an assumption to a state, and reports false if it cannot hold.
	given     func(*frontier.State) bool
	doubted   *board.Cell // an open cell that is taken for closed, if set
	mineCount bool
	work      odds.Budget
	unsure    bool // some test was too tangled
}

// newInquiry returns an inquiry into the whole board.
func (a *Analysis) newInquiry() (*inquiry, error) {
	q := &inquiry{position: a.Position, start: a.start}
	return q, q.crop(board.Cell{}, a.Position.Size())
}

// crop confines the inquiry to a rectangle, so that a test costs what that holds
// and not what the board does. Clues must have all their neighbours inside it.
func (q *inquiry) crop(corner board.Cell, size board.Size) error {
	untouched, err := board.NewPosition(slices.Repeat([][]int{slices.Repeat([]int{board.Closed}, size.Width)}, size.Height), size.Mines)
	if err != nil {
		return err
	}
	if err := q.bare.Read(untouched); err != nil {
		return err
	}
	q.corner = corner
	for offset := range size.Cells() {
		cell := board.Cell{Row: corner.Row + offset.Row, Col: corner.Col + offset.Col}
		isOpen := q.position.Number(cell) != board.Closed && (q.doubted == nil || cell != *q.doubted)
		if isOpen || q.start.Guarantees(cell) {
			q.bare.MarkSafe(q.index(cell))
		}
	}
	return nil
}

func (q *inquiry) index(cell board.Cell) grid.Index {
	return q.bare.Shape.Index(cell.Row-q.corner.Row, cell.Col-q.corner.Col)
}

// statements returns the flags, and the clues that say anything, in row-major order.
func (a *Analysis) statements() []board.Cell {
	size, cells := a.Position.Size(), slices.Clone(a.Flags)
	for cell := range size.Cells() {
		number := a.Position.Number(cell)
		tells := number > 0
		for next := range size.Neighbours(cell) {
			tells = tells || number == 0 && a.Position.Number(next) == board.Closed
		}
		if tells {
			cells = append(cells, cell)
		}
	}
	slices.SortFunc(cells, rowMajor)
	return slices.Compact(cells)
}

func rowMajor(a, b board.Cell) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) }

// SquaredDistance orders cells by how near they are.
func SquaredDistance(a, b board.Cell) int {
	return (a.Row-b.Row)*(a.Row-b.Row) + (a.Col-b.Col)*(a.Col-b.Col)
}

func nearestFirst(cells []board.Cell, centre board.Cell) []board.Cell {
	slices.SortFunc(cells, func(a, b board.Cell) int {
		return cmp.Or(SquaredDistance(a, centre)-SquaredDistance(b, centre), rowMajor(a, b))
	})
	return cells
}

// clash reports whether it is shown that no layout fits the statements.
func (q *inquiry) clash(statements []board.Cell) bool {
	err := q.work.PayForTangle(q.try(statements))
	q.unsure = q.unsure || errors.Is(err, frontier.ErrTooWide)
	return errors.Is(err, frontier.ErrNoSolution)
}

func (q *inquiry) try(statements []board.Cell) error {
	state := q.table.State()
	state.Branch(&q.bare)
	q.work.Spend(state.Shape.Len() + 5*q.bare.SafeCount() + odds.RevealCost*len(statements))
	if !q.mineCount {
		state.ForgetMineCount()
	}
	if q.given != nil && !q.given(state) {
		return frontier.ErrNoSolution
	}
	for _, cell := range statements {
		var err error
		if i, number := q.index(cell), q.position.Number(cell); number != board.Closed {
			err = state.Reveal(i, number)
		} else if !mark(state, i, frontier.Mine) {
			err = frontier.ErrNoSolution
		}
		if err != nil {
			return err
		}
	}
	if err := state.Deduce(); err != nil {
		return err
	}
	if q.mineCount {
		return q.work.Weigh(&q.table)
	}
	err := state.Recount()
	for _, c := range state.Components {
		q.work.Spend(c.Cost())
		if c.Wide && err == nil {
			err = q.work.PayForTangle(frontier.ErrTooWide)
		}
	}
	return err
}

// shortest returns how many of the statements, from the first, it takes to
// clash with those kept. All of them together must.
func (q *inquiry) shortest(kept, statements []board.Cell) int {
	enough := func(n int) bool { return !q.work.Spent() && q.clash(slices.Concat(kept, statements[:n])) }
	// Most proofs are short, and in a long one nearly every statement is needed.
	if last := len(statements) - 1; len(kept) > 0 && !enough(last) {
		return last + 1
	}
	low, high := 0, 0
	for high < len(statements) && !enough(high) {
		low, high = high+1, min(2*high+1, len(statements))
	}
	return low + sort.Search(high-low, func(n int) bool { return enough(low + n) })
}

// narrow returns an irreducible part of statements that clash, with a liking
// for the first. The last statement of the shortest run that clashes is needed,
// so it keeps that one and looks for the rest before it.
func (q *inquiry) narrow(statements []board.Cell) Premises {
	var kept []board.Cell
	for len(statements) > 0 {
		n := q.shortest(kept, statements)
		if n == 0 {
			break
		}
		kept, statements = append(kept, statements[n-1]), statements[:n-1]
	}
	slices.SortFunc(kept, rowMajor)
	p := Premises{MineCount: q.mineCount, Irreducible: !q.unsure && !q.work.Spent()}
	for _, cell := range kept {
		if q.position.Number(cell) == board.Closed {
			p.Flags = append(p.Flags, cell)
		} else {
			p.Clues = append(p.Clues, cell)
		}
	}
	return p
}
