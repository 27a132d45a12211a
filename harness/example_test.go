package harness_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/solver"
)

// reader opens the guaranteed cell, and then the rest in reading order.
type reader struct{}

func (reader) Begin(solver.Game) error { return nil }
func (reader) End(solver.Result) error { return nil }

func (reader) Choose(turn solver.Turn) (solver.Answer, error) {
	position := turn.Position
	if position.Opened() == 0 {
		return solver.Answer{Cells: []board.Cell{position.Start().Cell}}, nil
	}
	var closed []board.Cell
	for cell := range position.Size().Cells() {
		if position.Number(cell) == board.Closed {
			closed = append(closed, cell)
		}
	}
	return solver.Answer{Cells: closed}, nil
}

func ExampleRun() {
	strategy := solver.Strategy{
		Name: "reader",
		New:  func(context.Context, solver.Settings) (solver.Solver, error) { return reader{}, nil },
	}
	plan := harness.Plan{Boards: board.Presets(), Entrants: []harness.Entrant{{Strategy: strategy}}, Games: 100, Seed: 1}
	summary, err := harness.Run(context.Background(), plan, harness.Options{})
	if err != nil {
		log.Fatal(err)
	}
	best := summary.Standings[0]
	fmt.Printf("%s scores %.2f of %g (95%%: %.2f to %.2f)\n", best.Label, best.Score.Value, summary.MaxScore, best.Score.Low, best.Score.High)
	// Output: reader scores 2.57 of 15 (95%: 2.37 to 2.76)
}
