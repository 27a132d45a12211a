package builtin

import (
	"math"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/prob"
)

// Prob deduces with the board's mine count too, and guesses the cell that is
// exactly safest. Ties go to the fewest undecided neighbours, whose number is
// likeliest to settle them, and then to the first in row-major order.
func Prob() solver.Strategy {
	strategy := prob.Strategy("prob", 2, safestWithFewestNeighbours)
	strategy.Summary = "adds the mine count, and guesses the cell that is exactly safest"
	return strategy
}

func safestWithFewestNeighbours(turn prob.Turn) (best board.Cell) {
	fewest := math.MaxInt
	for _, cell := range turn.Odds.Safest() {
		if n := turn.Odds.UndecidedAround(cell); n < fewest {
			best, fewest = cell, n
		}
	}
	return best
}
