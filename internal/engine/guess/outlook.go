package guess

import (
	"github.com/sweeplab/sweeplab/internal/engine/frontier"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
	"github.com/sweeplab/sweeplab/internal/engine/odds"
)

// outlook describes the guesses that a position offers. All but the doubts
// leave out minor regions.
type outlook struct {
	lowest, second       float64 // the two lowest risks, from different groups
	doubt, interiorDoubt float64 // sums of the cells' variances
	groups, nearSafe     float64 // the latter counts each by how low its risk is
}

// outlookOf is for the survey's own table, or one that follows from it.
func (t *survey) outlookOf(table *odds.Table) outlook {
	const even, lowRisk = 0.5, 0.18
	state, p := table.State(), outlook{lowest: even, second: even}
	if state.Undecided == 0 {
		return outlook{}
	}
	if cells, risk := table.Interior(); cells > 0 {
		p.lowest, p.second = min(risk, even), min(risk, even)
		p.interiorDoubt = float64(risk * (1 - risk) * float64(cells))
	}
	for _, c := range state.Components {
		minor := t.minor(t.region(c.Cells[0]))
		for _, group := range c.Groups {
			cells := c.CellsOf(group)
			risk := table.FrontierRisk(cells[0])
			p.doubt += float64(risk * (1 - risk) * float64(len(cells)))
			if minor || risk == 0 || risk == 1 {
				continue
			}
			near := max(0, 1-risk/lowRisk)
			p.groups, p.nearSafe = p.groups+1, p.nearSafe+float64(near*near)
			if risk < p.second {
				p.lowest, p.second = min(p.lowest, risk), max(p.lowest, risk)
			}
		}
	}
	return p
}

// leadSummary describes a position's leads: its safe cells that have something to show.
type leadSummary struct {
	count, neighbours int
	spread            float64    // the sum of their numbers' variances
	stall             float64    // about the chance that none of their numbers decides its neighbours
	best, second      grid.Index // the two likeliest to
}

// plentyOfLeads is where counting them stops.
const plentyOfLeads = 16

func leadsOf(table *odds.Table) leadSummary {
	state, l := table.State(), leadSummary{stall: 1}
	bestFlow, secondFlow := -1.0, -1.0
	for i := range state.Safe {
		none, all, before := 1.0, 1.0, l.neighbours
		for around := state.Around(i, frontier.Undecided); around != 0; around &= around - 1 {
			risk := table.Risk(state.First(around, i))
			none, all = float64(none*(1-risk)), float64(all*risk)
			l.neighbours, l.spread = l.neighbours+1, l.spread+float64(risk*(1-risk))
		}
		if l.neighbours == before {
			continue
		}
		flow := none + float64(all/2) // mines that are found help less than safe cells
		l.stall = float64(l.stall * (1 - flow))
		switch {
		case flow > bestFlow:
			l.second, secondFlow = l.best, bestFlow
			l.best, bestFlow = i, flow
		case flow > secondFlow:
			l.second, secondFlow = i, flow
		}
		if l.count++; l.count == plentyOfLeads {
			break
		}
	}
	return l
}
