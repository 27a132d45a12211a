package board_test

import (
	"fmt"

	"github.com/sweeplab/sweeplab/board"
)

func Example() {
	beginner := board.Presets()[0]
	var game board.Game
	game.Reset(beginner.Deal(1), beginner.Start())
	fmt.Println(game.Open(beginner.Start().Cell))
	fmt.Print(game.Position())
	// Output:
	// playing
	// 00001????
	// 00001111?
	// 00000001?
	// 00000001?
	// 01110001?
	// 02?31102?
	// 13???212?
	// ?????????
	// ?????????
}
