package guess

import (
	"math"

	"github.com/sweeplab/sweeplab/internal/engine/frontier"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
	"github.com/sweeplab/sweeplab/internal/engine/odds"
)

const (
	// quickWindow is how much riskier than the safest cell a quick guess may be.
	quickWindow = 0.08
	// For the score, a component with a fixed number of mines can wait: it counts as so much riskier.
	rigidDelay = 0.05
	// QuickCost is about the work of a quick guess.
	QuickCost = 2000
)

// Quick returns a guess for an exact table that has no safe cell, in a tenth of the time
// of effort 0. It gives the static rating to the safest few cells and the corners, with no
// survey of the board: it knows no sunk risk, and no region but a sealed component.
func (c *Chooser) Quick(table *odds.Table) (best grid.Index) {
	r, state := &c.Ranker, table.State()
	r.table, r.state, r.safeLeft, r.lowest = table, state, float64(state.Undecided-state.MinesLeft), c.lowestDelayed(table)
	r.Context = r.context()
	var x Features
	weights, most, highest := r.Model.weights(Static, &r.Context), math.Inf(-1), r.lowest+quickWindow
	consider := func(i grid.Index, risk float64, in region) {
		r.localFeatures(i, risk, &in, &x)
		if value := rate(1-risk, &x, weights[:Static.Features()]); value > most {
			best, most = i, value
		}
	}
	whole := region{safe: r.safeLeft}
	for _, component := range state.Components {
		in := whole
		if len(component.Solutions) == 1 && !touchesInterior(state, component) {
			in.safe = float64(len(component.Cells) - component.Fewest)
		}
		for _, i := range component.Cells {
			if risk := table.FrontierRisk(i); risk+c.delay(component) <= highest && state.Status(i) == frontier.Undecided {
				consider(i, risk, in)
			}
		}
	}
	if cells, risk := table.Interior(); cells > 0 && risk <= highest {
		for _, i := range corners(state.Shape) {
			if state.Status(i) == frontier.Undecided && !state.OnFrontier(i) {
				consider(i, risk, whole)
			}
		}
		for i := range state.Interior {
			consider(i, risk, whole)
			break
		}
	}
	return best
}

func (c *Chooser) delay(component *frontier.Component) float64 {
	return float64(rigidDelay * flag(c.objective == Score && len(component.Solutions) == 1))
}

func (c *Chooser) lowestDelayed(table *odds.Table) float64 {
	state, lowest := table.State(), math.Inf(1)
	if cells, risk := table.Interior(); cells > 0 {
		lowest = risk
	}
	for _, component := range state.Components {
		for _, group := range component.Groups {
			if i := component.CellsOf(group)[0]; state.Status(i) == frontier.Undecided {
				lowest = min(lowest, table.FrontierRisk(i)+c.delay(component))
			}
		}
	}
	return lowest
}

func touchesInterior(state *frontier.State, component *frontier.Component) bool {
	for _, i := range component.Cells {
		for cells := state.Around(i, frontier.Undecided); cells != 0; cells &= cells - 1 {
			if !state.OnFrontier(state.First(cells, i)) {
				return true
			}
		}
	}
	return false
}
