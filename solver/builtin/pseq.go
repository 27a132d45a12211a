package builtin

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/engine/odds"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/prob"
)

// PSEQ deduces as Prob does, and guesses by the rule of Tu, Li, Chen, Zu and Gu
// (AAAI workshops, 2017). Four filters in turn keep the cells that are best by:
//
//	P  the probability of being safe
//	S  the probability of then showing some other cell to be certainly safe
//	E  the expected number of such cells
//	Q  the entropy of the cell's number
//
// A draw among those that remain decides. The parameter filters names the ones to use.
func PSEQ() solver.Strategy {
	subsets := strings.Fields("p s e q ps pe pq se sq eq pse psq peq seq none")
	return solver.Strategy{
		Name:     "pseq",
		Summary:  "the published rule: the safest cell, ties to the one likeliest to help",
		Revision: 2,
		Params:   []solver.Param{solver.Choice("filters", "which of the filters P, S, E and Q to apply", "pseq", subsets...)},
		New: func(_ context.Context, settings solver.Settings) (solver.Solver, error) {
			p := &pseq{filters: strings.TrimPrefix(settings.Choice("filters"), "none")}
			return prob.NewSolver(p.guess), nil
		},
	}
}

type pseq struct {
	filters    string
	after      odds.Table
	candidates []candidate
}

type candidate struct {
	cell       board.Cell
	neighbours int // undecided ones
	merits
}

// merits are how good a cell is by the filters S, E and Q.
type merits [3]float64

const meritFilters = "seq"

func (p *pseq) guess(turn prob.Turn) board.Cell {
	filters, safestOnly := strings.CutPrefix(p.filters, "p")
	p.candidates = p.candidates[:0]
	if safestOnly {
		for _, cell := range turn.Odds.Safest() {
			p.candidates = append(p.candidates, candidate{cell: cell})
		}
	} else {
		for cell := range turn.Position.Size().Cells() {
			if turn.Position.Number(cell) == board.Closed && turn.Odds.Mine(cell) < 1 {
				p.candidates = append(p.candidates, candidate{cell: cell})
			}
		}
	}
	if len(p.candidates) > 1 && filters != "" {
		p.lookAhead(turn, filters[0] == 's')
		for _, filter := range filters {
			p.keepBest(strings.IndexRune(meritFilters, filter))
		}
	}
	return p.candidates[turn.Rand.IntN(len(p.candidates))].cell
}

// lookAhead fills in the candidates' merits. If the filter S comes first, a
// candidate is dropped as soon as it cannot pass that.
func (p *pseq) lookAhead(turn prob.Turn, progressFirst bool) {
	for i := range p.candidates {
		p.candidates[i].neighbours = turn.Odds.UndecidedAround(p.candidates[i].cell)
	}
	bar := 0.0
	for neighbours := range 9 { // those with few are likeliest to raise the bar
		var remote *merits // far from every clue, such cells all have the same
		for i := range p.candidates {
			c := &p.candidates[i]
			switch {
			case c.neighbours != neighbours:
				continue
			case !isRemote(turn.Position, c.cell):
				c.merits = p.meritsOf(turn.Odds, c.cell, bar)
			case remote == nil:
				c.merits, remote = p.meritsOf(turn.Odds, c.cell, bar), &c.merits
			default:
				c.merits = *remote
			}
			if progressFirst {
				bar = max(bar, c.merits[0])
			}
		}
	}
}

// isRemote reports whether no open cell lies within two steps.
func isRemote(position board.Position, cell board.Cell) bool {
	for row := cell.Row - 2; row <= cell.Row+2; row++ {
		for col := cell.Col - 2; col <= cell.Col+2; col++ {
			if position.Number(board.Cell{Row: row, Col: col}) != board.Closed {
				return false
			}
		}
	}
	return true
}

// meritsOf returns none at all if the chance of progress is below the bar.
func (p *pseq) meritsOf(known *prob.Odds, cell board.Cell, bar float64) merits {
	var progress, safeCells, entropy float64
	before, safety := (*odds.Ref)(known).Table(), 1-known.Mine(cell)
	withinReach := safety
	for number := range 9 {
		// A number whose consequences are too hard to count earns nothing.
		chance, safe, _ := p.after.SupposeSafeCells(before, before.State().Index(cell), number)
		if chance == 0 {
			continue
		}
		if safe > 0 {
			progress += chance
			safeCells += float64(chance * float64(safe))
		} else {
			withinReach -= chance
			if withinReach < bar-2*tolerance {
				return merits{}
			}
		}
		entropy -= float64(chance / safety * math.Log(chance/safety))
	}
	return merits{progress, safeCells, entropy}
}

func (p *pseq) keepBest(merit int) {
	best := math.Inf(-1)
	for _, c := range p.candidates {
		best = max(best, c.merits[merit])
	}
	p.candidates = slices.DeleteFunc(p.candidates, func(c candidate) bool { return c.merits[merit] < best-tolerance })
}
