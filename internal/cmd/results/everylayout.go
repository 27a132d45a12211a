package main

import (
	"iter"
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/engine/odds"
	"github.com/sweeplab/sweeplab/internal/engine/playout"
	"github.com/sweeplab/sweeplab/solver/prob"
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

// searchWins counts the layouts that search:objective=win wins.
func searchWins(size board.Size, start board.Start) (wins int, err error) {
	guesser, err := playout.NewGuesser(guess.At(guess.Win, guess.DefaultEffort))
	if err != nil {
		return 0, err
	}
	var (
		game   board.Game
		engine prob.Engine
	)
	move := func() ([]board.Cell, error) {
		safe, err := engine.Safe(game.Position())
		if err != nil || len(safe) > 0 {
			return safe, err
		}
		weighed, err := engine.Odds(game.Position())
		if err != nil {
			return nil, err
		}
		table := (*odds.Ref)(weighed).Table()
		choice, err := guesser.Choose(table, 0)
		return []board.Cell{table.State().Cell(choice.Cell)}, err
	}
	for layout := range everyLayout(size, start) {
		game.Reset(layout, start)
		engine.Reset()
		guesser.Begin()
		outcome := board.Playing
		for outcome == board.Playing {
			cells, err := move()
			if err != nil {
				return 0, err
			}
			outcome = game.Open(cells...)
		}
		if outcome == board.Win {
			wins++
		}
	}
	return wins, nil
}
