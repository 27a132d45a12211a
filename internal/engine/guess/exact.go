package guess

import (
	"iter"
	"slices"

	"github.com/sweeplab/sweeplab/internal/engine/endgame"
	"github.com/sweeplab/sweeplab/internal/engine/frontier"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
	"github.com/sweeplab/sweeplab/internal/engine/odds"
)

// The work of listing one cell of one layout, and of one step of the endgame's search.
const listingCost, searchCost = 12, 2

// solvePocket plays for the win in a sealed region, if there is one with few
// enough layouts. Nothing outside affects it, so it may as well be played now.
func (c *Chooser) solvePocket() (grid.Index, bool) {
	t := &c.Ranker.survey
	for n, first := range t.state.Components {
		pocket := t.region(first.Cells[0])
		inPocket := func(component *frontier.Component) bool { return t.region(component.Cells[0]) == pocket }
		if !pocket.sealed() || slices.ContainsFunc(t.state.Components[:n], inPocket) {
			continue
		}
		layouts := 1.0
		c.parts, c.cells = c.parts[:0], c.cells[:0]
		for _, component := range t.state.Components[n:] {
			if inPocket(component) {
				c.parts, c.cells = append(c.parts, component), append(c.cells, component.Cells...)
				layouts *= component.Solutions[0].Float64()
			}
		}
		if i, ok := c.solve(layouts, func(yield func([]uint8) bool) {
			mined := c.blankLayout()
			odds.EachRigid(c.parts, mined, func() bool { return yield(mined) })
		}); ok {
			return i, true
		}
	}
	return 0, false
}

func (c *Chooser) solveEndgame() (grid.Index, bool) {
	table, state := c.Ranker.table, c.Ranker.state
	if !c.fewEnough(table.Layouts()) {
		return 0, false
	}
	c.cells = slices.AppendSeq(c.cells[:0], state.EachUndecided)
	return c.solve(table.Layouts(), table.EachLayout)
}

func (c *Chooser) fewEnough(layouts float64) bool { return layouts < float64(c.layouts)+0.5 }

// solve searches the layouts of c.cells, with at most half the work that is left.
func (c *Chooser) solve(layouts float64, each iter.Seq[[]uint8]) (grid.Index, bool) {
	const maxFaces = 1 << 24 // which bounds the memory
	faces := layouts * float64(len(c.cells))
	if !c.fewEnough(layouts) || faces > maxFaces || c.budget.charge(listingCost*int(faces)) != nil {
		return 0, false
	}
	c.puzzle.Reset(c.Ranker.state.Shape, c.cells)
	for mined := range each {
		c.puzzle.Add(mined)
	}
	work := min(int(c.endgameWork), (c.budget.limit-c.budget.spent)/2) / searchCost
	result, _ := c.endgame.Solve(&c.puzzle, endgame.Options{Score: c.objective == Score, Work: work, Stop: c.budget.late})
	c.budget.spent += searchCost * result.Work
	return result.Cell, result.Proved
}
