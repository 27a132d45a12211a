package value_test

import (
	"errors"
	"fmt"
	"log"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/board/boardfile"
	"github.com/sweeplab/sweeplab/solver/prob"
	"github.com/sweeplab/sweeplab/solver/value"
)

// published returns the odds of a position with 360 layouts, of which perfect play wins 285.
func published() *prob.Odds {
	marked, err := boardfile.ReadPosition(strings.NewReader("5x4x5\nHHHHH\nH1HHH\nH3HHH\nHHHHH\n"), "golf.mine", boardfile.PositionOptions{})
	if err != nil {
		log.Fatal(err)
	}
	odds, err := prob.Analyze(marked.Position)
	if err != nil {
		log.Fatal(err)
	}
	return odds
}

func ExampleEndgame_Best() {
	best, err := value.Endgame{Objective: value.Win}.Best(published())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%v wins %.0f of 360\n", best.Cell, 360*best.Value)

	_, err = value.Endgame{Layouts: 100}.Best(published())
	fmt.Println(errors.Is(err, value.ErrTooLarge))
	// Output:
	// (0, 2) wins 285 of 360
	// true
}

func ExampleEndgame_Values() {
	moves, err := value.Endgame{}.Values(published()) // of every closed cell
	if err != nil {
		log.Fatal(err)
	}
	for _, m := range moves[:3] {
		fmt.Printf("%v wins %.0f\n", m.Cell, 360*m.Value)
	}
	// Output:
	// (0, 0) wins 283
	// (0, 1) wins 280
	// (0, 2) wins 285
}

func ExamplePlayouts_Values() {
	safest := func(turn prob.Turn) board.Cell { return turn.Odds.Safest()[0] }
	moves, err := value.Playouts{Layouts: 500, Guess: safest}.Values(published(), board.Cell{Row: 0, Col: 2}, board.Cell{Row: 0, Col: 4})
	if err != nil {
		log.Fatal(err)
	}
	lead := moves[0].Value - moves[1].Value
	fmt.Println("the first is clearly better:", lead > 3*moves[1].LeadError)
	// Output: the first is clearly better: true
}
