package prob

import (
	"math"
	"slices"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/frontier"
	"github.com/sweeplab/sweeplab/internal/grid"
	"github.com/sweeplab/sweeplab/internal/wide"
)

// tolerance is the relative difference below which two probabilities count as
// equal. It is far above rounding error, so that true ties stay ties.
const tolerance = 1e-9

// Odds holds the mine probabilities of one position.
type Odds struct {
	// In the state, every cell that is certain has been decided.
	state        frontier.State
	risk         []float64 // by index, for undecided cells on the frontier
	interior     int       // undecided cells off the frontier
	interiorRisk float64
	layouts      wide.Float // that fit the position

	scale   scale
	indices []grid.Index
	safest  []board.Cell
}

// Mine returns the probability that the cell holds a mine. It is exactly 0 or 1
// only where that is proved, and 0 for an open cell or one off the board.
func (o *Odds) Mine(c board.Cell) float64 {
	if !o.state.Size.Contains(c) {
		return 0
	}
	switch i := o.state.Index(c); {
	case o.state.Status(i) == frontier.Mine:
		return 1
	case o.state.Status(i) != frontier.Undecided:
		return 0
	case o.state.OnFrontier(i):
		return o.risk[i]
	}
	return o.interiorRisk
}

// SafeCount returns the number of closed cells that are certainly safe.
func (o *Odds) SafeCount() int { return o.state.SafeCount() }

// Layouts returns the number of layouts that fit the position, to about twelve
// digits, or +Inf if that is past a float64.
func (o *Odds) Layouts() float64 { return math.Round(o.layouts.Float64()) }

// UndecidedAround counts the cell's neighbours that are neither certainly safe
// nor certainly mines.
func (o *Odds) UndecidedAround(c board.Cell) int {
	if !o.state.Size.Contains(c) {
		return 0
	}
	return o.state.CountAround(o.state.Index(c), frontier.Undecided)
}

// Safest returns the closed cells least likely to hold a mine, in row-major
// order. Probabilities within a billionth of each other tie. Certain mines are
// left out, so the slice is empty only when the game is won. It lasts until the next call.
func (o *Odds) Safest() []board.Cell {
	o.indices = o.indices[:0]
	if o.safest = o.state.AppendSafe(o.safest[:0]); len(o.safest) > 0 {
		for _, cell := range o.safest {
			o.indices = append(o.indices, o.state.Index(cell))
		}
	} else {
		o.collect(o.lowestRisk() * (1 + tolerance))
	}
	slices.Sort(o.indices)
	o.safest = o.safest[:0]
	for _, i := range o.indices {
		o.safest = append(o.safest, o.state.Cell(i))
	}
	return o.safest
}

// lowestRisk is that of the safest undecided cell.
func (o *Odds) lowestRisk() float64 {
	lowest := 1.0
	if o.interior > 0 {
		lowest = o.interiorRisk
	}
	for _, c := range o.state.Components {
		for _, i := range c.Cells {
			if o.state.Status(i) == frontier.Undecided {
				lowest = min(lowest, o.risk[i])
			}
		}
	}
	return lowest
}

// collect appends the undecided cells that are at most so risky to indices.
func (o *Odds) collect(highestRisk float64) {
	if o.interior > 0 && o.interiorRisk <= highestRisk {
		for i := range o.state.Interior {
			o.indices = append(o.indices, i)
		}
	}
	for _, c := range o.state.Components {
		for _, i := range c.Cells {
			if o.risk[i] <= highestRisk && o.state.Status(i) == frontier.Undecided {
				o.indices = append(o.indices, i)
			}
		}
	}
}
