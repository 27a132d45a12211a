package endtoend

import (
	"context"
	"slices"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/solver"
)

// plodder played the fixtures, so its moves must never change. It uses none of
// our solvers, whose revisions may rise.
var plodder = solver.Strategy{
	Name: "plodder", Revision: 1, Summary: "opens one cell at a time, by single clues",
	Params: []solver.Param{
		solver.Bool("deduce", "look at the clues", true),
		solver.Int("skip", "undecided cells to pass over when guessing", 0, 0, 50),
	},
	New: func(_ context.Context, settings solver.Settings) (solver.Solver, error) {
		return &plodding{deduce: settings.Bool("deduce"), skip: settings.Int("skip")}, nil
	},
}

type plodding struct {
	deduce bool
	skip   int
	mines  map[board.Cell]bool
}

func (p *plodding) Begin(solver.Game) error {
	p.mines = make(map[board.Cell]bool)
	return nil
}

func (*plodding) End(solver.Result) error { return nil }

func (p *plodding) Choose(turn solver.Turn) (solver.Answer, error) {
	return solver.Answer{Cells: []board.Cell{p.next(turn.Position)}}, nil
}

func (p *plodding) next(position board.Position) board.Cell {
	if start := position.Start(); position.Opened() == 0 && start.Rule != board.None {
		return start.Cell
	}
	size := position.Size()
	decided := func(c board.Cell) bool { return p.mines[c] || position.Number(c) != board.Closed }
	for clue := range size.Cells() {
		missing := position.Number(clue)
		if missing <= 0 || !p.deduce {
			continue
		}
		for c := range size.Neighbours(clue) {
			if p.mines[c] {
				missing--
			}
		}
		around := slices.DeleteFunc(slices.Collect(size.Neighbours(clue)), decided)
		if missing == 0 && len(around) > 0 {
			return around[0]
		}
		if missing == len(around) {
			for _, c := range around {
				p.mines[c] = true
			}
		}
	}
	undecided := slices.DeleteFunc(slices.Collect(size.Cells()), decided)
	return undecided[p.skip%len(undecided)]
}
