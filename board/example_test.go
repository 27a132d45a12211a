package board_test

import (
	"fmt"
	"log"

	"github.com/sweeplab/sweeplab/board"
)

func Example() {
	beginner := board.Presets()[0]
	layout, err := beginner.Layout(0, 1)
	if err != nil {
		log.Fatal(err)
	}
	var game board.Game
	game.Reset(layout, beginner.Start())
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
