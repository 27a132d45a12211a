// This program is the sweeplab command with one more strategy, "corners":
//
//	go run . run --solver corners --solver prob
//
// To start your own, copy it into a new folder and run "go mod init NAME" and
// "go mod tidy" there.
package main

import (
	"github.com/sweeplab/sweeplab"
	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/solver/prob"
)

func main() {
	sweeplab.Main(prob.Strategy("corners", 1, guess))
}

// guess is called when no cell is certainly safe. It takes a corner that is
// nearly as safe as any cell, because corners are the likeliest to show a 0.
func guess(turn prob.Turn) board.Cell {
	safest, size := turn.Odds.Safest()[0], turn.Position.Size()
	limit := turn.Odds.Mine(safest) * 1.1
	for _, row := range []int{0, size.Height - 1} {
		for _, col := range []int{0, size.Width - 1} {
			corner := board.Cell{Row: row, Col: col}
			if turn.Position.Number(corner) == board.Closed && turn.Odds.Mine(corner) < min(limit, 1) {
				return corner
			}
		}
	}
	return safest
}
