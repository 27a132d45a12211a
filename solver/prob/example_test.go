package prob_test

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/prob"
)

// row returns a position of one row with two mines, and its odds.
func row() (board.Position, *prob.Odds) {
	position, err := board.NewPosition([][]int{{board.Closed, 1, board.Closed, board.Closed, board.Closed}}, 2)
	if err != nil {
		log.Fatal(err)
	}
	odds, err := prob.Analyze(position)
	if err != nil {
		log.Fatal(err)
	}
	return position, odds
}

func ExampleOdds_EachLayout() {
	_, odds := row()
	for layout, err := range odds.EachLayout() {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Print(layout)
	}
	// Unordered output:
	// +--+-
	// +---+
	// --++-
	// --+-+
}

// A game can go on from a position, on a layout that fits it.
func ExampleOdds_Sample() {
	position, odds := row()
	layout, err := odds.Sample(rand.New(rand.NewPCG(1, 2)))
	if err != nil {
		log.Fatal(err)
	}
	var game board.Game
	if err := game.ResetTo(position, layout); err != nil {
		log.Fatal(err)
	}
	fmt.Print(game.Position())
	// Output: ?1???
}

func ExampleWhatIf_Suppose() {
	_, odds := row()
	var whatIf prob.WhatIf
	for number := range 9 {
		chance, after, err := whatIf.Suppose(odds, board.Cell{Row: 0, Col: 2}, number)
		if err != nil {
			log.Fatal(err)
		}
		if chance > 0 {
			fmt.Printf("a %d has the chance %.2f, and makes %v safe\n", number, chance, after.Safest())
		}
	}
	// Output:
	// a 0 has the chance 0.25, and makes [(0, 3)] safe
	// a 1 has the chance 0.25, and makes [(0, 4)] safe
}

func ExampleGuesser_Strategy() {
	strategy := prob.Guesser{
		Name: "edge", Revision: 1,
		Params: []solver.Param{solver.Int("column", "where to begin in the top row", 0, 0, 8)},
		First:  func(turn prob.Turn) board.Cell { return board.Cell{Row: 0, Col: turn.Settings.Int("column")} },
		Guess:  func(turn prob.Turn) board.Cell { return turn.Odds.Safest()[0] },
	}.Strategy()

	for _, start := range []board.Start{{Rule: board.Safe, Any: true}, {Rule: board.Safe, Cell: board.Cell{Row: 8, Col: 8}}} {
		beginner, err := board.Parse("beginner", start)
		if err != nil {
			log.Fatal(err)
		}
		layout, _ := beginner.Layout(0, 1)
		entrant := harness.Entrant{Strategy: strategy, Settings: map[string]string{"column": "4"}}
		record, err := harness.Play(context.Background(), harness.Match{Entrant: entrant, Layout: layout, Start: beginner.Start(), Seed: 1, Transcribe: true})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("under %v it begins at %v\n", start, record.Transcript.Answers[0][0])
	}
	// Output:
	// under safe it begins at (0, 4)
	// under safe@8,8 it begins at (8, 8)
}
