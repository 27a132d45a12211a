package guess

import (
	"math"
	"slices"

	"github.com/sweeplab/sweeplab/internal/engine/frontier"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
	"github.com/sweeplab/sweeplab/internal/engine/odds"
)

// negligible is the chance to get to the highest numbers below which they are not looked at.
const negligible = 0.01

// lookAhead fills in the features of what follows each number that a cell can show, given the chance to get to the position.
// If then is not nil, it is called while r.after holds each of those positions.
func (r *Ranker) lookAhead(i grid.Index, reached float64, x *Features, then func(chance float64, lead leadSummary) error) error {
	clear(x[stageEnds[Static]:])
	safety, unseen := 1-r.blocked[i], 1.0
	known := r.state.CountAround(i, frontier.Mine)
	for number := known; number <= known+r.state.CountAround(i, frontier.Undecided) && unseen*reached > negligible; number++ {
		if err := r.budget.charge(r.cost); err != nil {
			return err
		}
		chance, err := r.after.Suppose(r.table, i, number)
		if err != nil {
			return err
		}
		if chance == 0 {
			continue
		}
		r.noteAlwaysSafe(unseen == 1)
		chance /= safety
		unseen = min(unseen-chance, almostOne)
		if lead := r.addOutcome(chance, x); then != nil {
			if err := then(chance, lead); err != nil {
				return err
			}
		}
	}
	x[deadCell], x[dominatedCell] = flag(x[sameNumber] > 1-odds.Tolerance), flag(len(r.alwaysSafe) > 0)
	for f := nextRisk; f < stageEnds[OneMove]; f++ {
		x[f] /= 1 - unseen
	}
	return nil
}

const almostOne = 1 - odds.Tolerance

// noteAlwaysSafe keeps the cells that every outcome so far has shown to be safe.
func (r *Ranker) noteAlwaysSafe(first bool) {
	state := r.after.State()
	if first {
		r.alwaysSafe = state.AppendSafeIndices(r.alwaysSafe[:0])
	}
	r.alwaysSafe = slices.DeleteFunc(r.alwaysSafe, func(i grid.Index) bool {
		return state.Status(i) != frontier.Safe || r.state.Status(i) == frontier.Safe
	})
}

// addOutcome adds the features of the position in r.after.
func (r *Ranker) addOutcome(chance float64, x *Features) leadSummary {
	add := func(f feature, value float64) { x.add(f, chance, value) }
	state, next, lead := r.after.State(), r.outlookOf(&r.after), leadsOf(&r.after)

	add(sameNumber, chance)
	add(nextRisk, next.lowest)
	add(secondRisk, next.second)
	add(doubtChange, (next.doubt-r.doubt)/4)
	add(interiorChange, (next.interiorDoubt-r.interiorDoubt)/4)
	add(nearSafeChange, (next.nearSafe-r.nearSafe)/4)
	add(groupChange, (next.groups-r.groups)/8)
	add(minesFound, saturate(float64(r.state.MinesLeft-state.MinesLeft), 3))
	add(safeFound, saturate(float64(state.SafeCount()), 3))
	add(safeFoundShare, float64(state.SafeCount()+1)/max(r.safeLeft, 1))
	if lead.count == 0 {
		add(stuck, 1)
		add(stuckRisk, next.lowest)
		add(stuckRiskRoot, math.Sqrt(next.lowest))
		add(stuckSecondRisk, next.second)
		return lead
	}
	add(oneLead, flag(lead.count == 1))
	add(twoLeads, flag(lead.count == 2))
	add(leads, saturate(float64(lead.count), 4))
	add(leadNeighbours, saturate(float64(lead.neighbours), 8))
	add(leadSpread, saturate(lead.spread, 1))
	add(stall, lead.stall)
	add(stallRisk, lead.stall*next.lowest)
	add(stallSecondRisk, lead.stall*next.second)
	add(stallNearSafe, lead.stall*saturate(next.nearSafe, 1))
	return lead
}
