// Package odds is the engine behind package prob, whose comment explains the
// method. It lives here so that the search can use its compact types.
package odds

import (
	"math"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/engine/bigfloat"
	"github.com/sweeplab/sweeplab/internal/engine/frontier"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
)

// Table holds the mine probabilities of its state, as of the last Weigh.
type Table struct {
	state        frontier.State
	risk         []float64 // by index, for undecided cells on the frontier
	interior     int       // undecided cells off the frontier
	interiorRisk float64
	layouts      bigfloat.Float // that fit the position
	// untidy says that the components still hold cells that Weigh has decided.
	untidy    bool
	estimated bool

	weighing weighing
	beliefs  frontier.Beliefs
	indices  []grid.Index
	safest   []board.Cell
	mined    []uint8 // by index

	ref       *Ref // nil unless a user has been given the table as it is
	spareRefs []Ref
}

// State returns what is known for certain. Weigh adds all that the mine count proves.
func (t *Table) State() *frontier.State { return &t.state }

// Risk returns the probability of a mine, which is 0 on the border.
func (t *Table) Risk(i grid.Index) float64 {
	switch status := t.state.Status(i); {
	case status == frontier.Mine:
		return 1
	case status != frontier.Undecided:
		return 0
	case t.state.OnFrontier(i):
		return t.risk[i]
	}
	return t.interiorRisk
}

// FrontierRisk is Risk for a cell of one of the state's components.
func (t *Table) FrontierRisk(i grid.Index) float64 { return t.risk[i] }

// Interior returns the number of undecided cells that touch no clue, and the risk of each.
func (t *Table) Interior() (cells int, risk float64) { return t.interior, t.interiorRisk }

// Layouts returns the number of layouts, which may be +Inf, or NaN if the table is not Exact.
func (t *Table) Layouts() float64 {
	if t.estimated {
		return math.NaN()
	}
	return t.layouts.Float64()
}

// Cost returns about what a Suppose takes, in the nanoseconds of an ordinary
// core. Budgets are spent in it, since it is the same on every machine.
func (t *Table) Cost() int {
	cost, extra := 1000+t.state.Shape.Len()/4, 0
	for _, c := range t.state.Components {
		cost += c.Cost()
		extra += len(c.Solutions) - 1
	}
	return cost + 4*extra*extra
}

// Tidy recounts, if need be, so that the components hold undecided cells only.
func (t *Table) Tidy() error {
	if !t.untidy {
		return nil
	}
	return t.WeighOrEstimate()
}

// Total returns the number of layouts, however large.
func (t *Table) Total() bigfloat.Float { return t.layouts }
