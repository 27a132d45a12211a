package boardtest

import (
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/sweeplab/sweeplab/board"
)

// Count returns the number of cells in the set.
func (m Mines) Count() int { return bits.OnesCount64(uint64(m)) }

// Layouts tries every way to place the position's mines on its closed cells,
// and returns those that fit its clues and its start rule.
func Layouts(position board.Position) []Mines { return LayoutsWith(position, position.Size().Mines) }

// LayoutsWith is Layouts for another number of mines than the board's.
func LayoutsWith(position board.Position, mines int) []Mines {
	size := position.Size()
	var closed, around []Mines
	var numbers []int
	for cell := range size.Cells() {
		if number := position.Number(cell); number != board.Closed {
			around, numbers = append(around, Around(size, cell)), append(numbers, number)
		} else if !position.Start().Guarantees(cell) {
			closed = append(closed, Bit(size, cell))
		}
	}
	if mines > len(closed) {
		return nil
	}
	var layouts []Mines
	chosen := make([]int, mines)
	for choices := combin.NewCombinationGenerator(len(closed), mines); choices.Next(); {
		var layout Mines
		for _, n := range choices.Combination(chosen) {
			layout |= closed[n]
		}
		fits := true
		for n := 0; fits && n < len(around); n++ {
			fits = (layout & around[n]).Count() == numbers[n]
		}
		if fits {
			layouts = append(layouts, layout)
		}
	}
	return layouts
}

// Share returns the share of the layouts that have a mine on the cell.
func Share(layouts []Mines, size board.Size, c board.Cell) float64 {
	mined := 0
	for _, layout := range layouts {
		mined += (layout & Bit(size, c)).Count()
	}
	return float64(mined) / float64(len(layouts))
}

// Losses tries every order of opening cells. For each cell in row-major order it
// returns the least loss after opening it first, or +Inf if it is open already:
// the chance to lose, or for the score the expected number of safe cells left closed.
func Losses(position board.Position, score bool) []float64 {
	e, open := newExhaustive(position, score)
	layouts := Layouts(position)
	losses := slices.Repeat([]float64{math.Inf(1)}, len(e.around))
	for cell := range losses {
		if open&(1<<cell) == 0 {
			losses[cell] = float64(e.after(cell, open, layouts)) / float64(len(layouts))
		}
	}
	return losses
}

// ChordLoss is Losses for closed cells that are opened in one go: in order, each with its cascade, until one is a mine.
func ChordLoss(position board.Position, cells []board.Cell, score bool) float64 {
	e, open := newExhaustive(position, score)
	layouts := Layouts(position)
	var loss func(cells []board.Cell, open Mines, layouts []Mines) int
	loss = func(cells []board.Cell, open Mines, layouts []Mines) (sum int) {
		if len(cells) == 0 || open.Count() == e.safeCells {
			return e.least(open, layouts)
		}
		cell := position.Size().Index(cells[0])
		if open&(1<<cell) != 0 {
			return loss(cells[1:], open, layouts)
		}
		parts, sum := e.split(cell, open, layouts)
		for number, part := range parts {
			rest := cells[1:]
			if number == 0 {
				rest = append(slices.Collect(position.Size().Neighbours(cells[0])), rest...)
			}
			if len(part) > 0 {
				sum += loss(rest, open|1<<cell, part)
			}
		}
		return sum
	}
	return float64(loss(cells, open, layouts)) / float64(len(layouts))
}

func newExhaustive(position board.Position, score bool) (e *exhaustive, open Mines) {
	size := position.Size()
	e = &exhaustive{safeCells: size.SafeCells(), score: score, known: map[[2]Mines]int{}}
	for cell := range size.Cells() {
		e.around = append(e.around, Around(size, cell))
		if position.Number(cell) != board.Closed {
			open |= Bit(size, cell)
		}
	}
	return e, open
}

// exhaustive numbers the cells in row-major order.
type exhaustive struct {
	around    []Mines
	safeCells int
	score     bool
	// The numbers on the open cells part the layouts into disjoint lists,
	// so those cells and a list's first layout identify a position.
	known map[[2]Mines]int
}

func (e *exhaustive) least(open Mines, layouts []Mines) int {
	if open.Count() == e.safeCells || len(layouts) == 0 {
		return 0
	}
	key := [2]Mines{open, layouts[0]}
	if least, ok := e.known[key]; ok {
		return least
	}
	least := math.MaxInt
	for cell := range e.around {
		if open&(1<<cell) == 0 {
			least = min(least, e.after(cell, open, layouts))
		}
	}
	e.known[key] = least
	return least
}

func (e *exhaustive) after(cell int, open Mines, layouts []Mines) int {
	parts, loss := e.split(cell, open, layouts)
	for _, part := range parts {
		loss += e.least(open|1<<cell, part)
	}
	return loss
}

// split parts the layouts by a cell's number, and returns the loss of those with a mine there.
func (e *exhaustive) split(cell int, open Mines, layouts []Mines) (parts [9][]Mines, loss int) {
	for _, layout := range layouts {
		switch number := (layout & e.around[cell]).Count(); {
		case layout&(1<<cell) == 0:
			parts[number] = append(parts[number], layout)
		case e.score:
			loss += e.safeCells - open.Count()
		default:
			loss++
		}
	}
	return parts, loss
}
