package harness

import "github.com/sweeplab/sweeplab/board"

// Estimate is a measured value and its 95% interval.
type Estimate struct{ Value, Low, High float64 }

// Summary holds every figure of the comparison table.
type Summary struct {
	Boards []board.Board
	// MaxScore is the score of a round in which every game is won: 15 in the contest.
	MaxScore float64
	// Standings are ranked by score, best first.
	Standings []Standing
}

// Standing is how one entrant did.
type Standing struct {
	Label string
	// Score is the mean score of a round.
	Score Estimate
	// Boards is in the order of Summary.Boards.
	Boards []BoardResult
}

// BoardResult is how one entrant did on one board.
type BoardResult struct {
	Games    int64
	Forfeits int64 // games lost to anything but a mine
	Clocked  int64 // games that the clock touched
	WinRate  Estimate
	Opened   Estimate // the share of safe cells open at the end
	Seconds  Estimate // on the solver's clock, for one game
}
