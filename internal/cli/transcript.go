package cli

import (
	"fmt"
	"strings"

	"github.com/sweeplab/sweeplab/board"
)

// transcript returns a line for each turn, and the last position. It stops after the
// moves that the referee counted, which leaves out an answer that came too late.
func transcript(answers [][]board.Cell, d deal, moves int) (string, board.Position) {
	var game board.Game
	var turns strings.Builder
	game.Reset(d.layout, d.board.Start())
	for i, cells := range answers {
		if game.Moves() == moves {
			break
		}
		var shown []board.Cell
		if game.OpenWatched(cells, func(c board.Cell) { shown = append(shown, c) }).Forfeit() {
			shown = cells // the illegal cell is never watched
		}
		fmt.Fprintf(&turns, "Turn %d: %s\n", i+1, strings.Trim(fmt.Sprint(shown), "[]"))
	}
	return turns.String(), game.Position()
}
