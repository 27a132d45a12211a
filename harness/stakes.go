package harness

import "github.com/sweeplab/sweeplab/board"

// stakesVersion names the function below. Runs record it, since lucks under
// different stakes must not be mixed.
const stakesVersion = 1

func stakes(size board.Size, opened int) (share, win float64) {
	return 0.7 * (1 - float64(opened)/float64(size.SafeCells())), 0.5
}
