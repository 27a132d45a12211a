package main

import (
	"context"
	"iter"
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/search"
)

// everyLayout yields those of a size that keep the start's guarantee.
func everyLayout(size board.Size, start board.Start) iter.Seq[board.Layout] {
	return func(yield func(board.Layout) bool) {
		free := slices.DeleteFunc(slices.Collect(size.Cells()), start.Guarantees)
		for choices := combin.NewCombinationGenerator(len(free), size.Mines); choices.Next(); {
			mines := lists.Map(choices.Combination(nil), func(n int) board.Cell { return free[n] })
			layout, _ := board.NewLayout(size.Height, size.Width, mines) // the cells are the size's own
			if !yield(layout) {
				return
			}
		}
	}
}

// searchWins counts the layouts that search:objective=win wins. Where it may choose
// a safe first cell, they are those with no mine on the one that it chooses.
func searchWins(ctx context.Context, b board.Board) (wins int, err error) {
	strategy := search.Strategy()
	settings, err := strategy.Configure(map[string]string{"objective": "win"})
	if err != nil {
		return 0, err
	}
	player, err := strategy.New(ctx, settings)
	if err != nil {
		return 0, err
	}
	var game board.Game
	game.Deal(b, 1)
	if _, err := finish(player, &game); err != nil {
		return 0, err
	}
	start := game.Position().Start() // which has the first cell by now
	for layout := range everyLayout(b.Size(), start) {
		game.Reset(layout, start)
		outcome, err := finish(player, &game)
		if err != nil {
			return 0, err
		}
		if outcome == board.Win {
			wins++
		}
	}
	return wins, nil
}

// finish has a solver play a game, with no clock.
func finish(player solver.Solver, game *board.Game) (board.Outcome, error) {
	position := game.Position()
	err := player.Begin(solver.Game{Size: position.Size(), Start: position.Start()})
	outcome := board.Playing
	for err == nil && outcome == board.Playing {
		var answer solver.Answer
		answer, err = player.Choose(solver.Turn{Position: game.Position(), Left: solver.NoClock})
		outcome = game.Open(answer.Cells...)
	}
	return outcome, err
}
