// Package limit holds the limits of a run, which flags and experiment files
// check early, and the harness for good.
package limit

import "time"

// The most that a run may have.
const (
	Workers = 4096
	Boards  = 1000
	Solvers = 1000
	Games   = 1_000_000_000_000 // for each solver and board
)

// OffClock bounds a call to a solver that is not on the game's clock.
const OffClock = time.Minute
