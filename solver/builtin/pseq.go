package builtin

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/board"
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
		Revision: 1,
		Params:   []solver.Param{solver.Choice("filters", "which of the filters P, S, E and Q to apply", "pseq", subsets...)},
		New: func(_ context.Context, settings solver.Settings) (solver.Solver, error) {
			p := &pseq{filters: strings.TrimPrefix(settings.Choice("filters"), "none")}
			return prob.NewSolver(p.guess), nil
		},
	}
}

type pseq struct {
	filters    string
	whatIf     prob.WhatIf
	candidates []candidate
}

type candidate struct {
	cell board.Cell
	outlook
}

// outlook holds a cell's merits for the filters S, E and Q.
type outlook [3]float64

const outlookFilters = "seq"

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
		p.lookAhead(turn)
		for _, filter := range filters {
			p.keepBest(strings.IndexRune(outlookFilters, filter))
		}
	}
	return p.candidates[turn.Rand.IntN(len(p.candidates))].cell
}

// lookAhead fills in the candidates' outlooks.
func (p *pseq) lookAhead(turn prob.Turn) {
	// Far from every clue, cells with equally many neighbours have the same outlook.
	var remote [9]*outlook
	for i := range p.candidates {
		c := &p.candidates[i]
		neighbours := turn.Odds.UndecidedAround(c.cell)
		switch {
		case !isRemote(turn.Position, c.cell):
			c.outlook = p.outlook(turn.Odds, c.cell)
		case remote[neighbours] == nil:
			c.outlook, remote[neighbours] = p.outlook(turn.Odds, c.cell), &c.outlook
		default:
			c.outlook = *remote[neighbours]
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

func (p *pseq) outlook(odds *prob.Odds, cell board.Cell) outlook {
	var progress, safeCells, entropy float64
	safety := 1 - odds.Mine(cell)
	for number := range 9 {
		// A number whose consequences are too hard to count earns nothing.
		chance, after, _ := p.whatIf.Suppose(odds, cell, number)
		if chance == 0 {
			continue
		}
		if after.SafeCount() > 0 {
			progress += chance
			safeCells += float64(chance * float64(after.SafeCount()))
		}
		entropy -= float64(chance / safety * math.Log(chance/safety))
	}
	return outlook{progress, safeCells, entropy}
}

func (p *pseq) keepBest(merit int) {
	best := math.Inf(-1)
	for _, c := range p.candidates {
		best = max(best, c.outlook[merit])
	}
	p.candidates = slices.DeleteFunc(p.candidates, func(c candidate) bool { return c.outlook[merit] < best-tolerance })
}
