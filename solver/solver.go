// Package solver defines what plays a game, a [Solver], and what describes and
// makes one, a [Strategy].
//
// A solver's moves should depend on its settings, on what it sees and on
// [Game.Random] alone: not on earlier games, map order or the clock. Then
// anyone can reproduce its results.
//
// To write only the guess and leave the deducing to sweeplab, see package prob.
package solver

import (
	"errors"
	"math"
	"time"

	"github.com/sweeplab/sweeplab/board"
)

// Solver plays one game after another, on one goroutine at a time. If it is an
// [io.Closer], it is closed when it is no longer needed.
//
// An error or a panic in Begin or Choose loses the game as a crash. After any
// failure, one in End too, a new solver plays the next game.
type Solver interface {
	// Begin announces a game. It is not on the clock.
	Begin(Game) error
	// Choose picks the next cells to open.
	Choose(Turn) (Answer, error)
	// End reports the result. It is not on the clock.
	End(Result) error
}

// ErrTimeout is the error of a solver that gave up waiting for an answer of
// its own, from another process for instance. It loses the game as a timeout
// rather than as a crash. A run first has a new solver try that game again, alone.
var ErrTimeout = errors.New("out of time")

// NoClock is the time left when the clock is off.
const NoClock time.Duration = math.MaxInt64

// Game is what a solver is told before its first move.
type Game struct {
	Size  board.Size
	Start board.Start
	// Random, below 2³¹, is for seeding the solver's own generator. It is a
	// fixed hash of the game's seed.
	Random uint32
}

// Turn asks for a move.
type Turn struct {
	Position board.Position
	// Left is the time for this and all later choices of the game, or NoClock.
	Left time.Duration
}

// Answer is a solver's choice.
type Answer struct {
	// Cells are opened in order, and one that an earlier cell of the same answer
	// uncovered is skipped. The solver may reuse the slice in its next call.
	Cells []board.Cell
	// Hurried says that the clock cut a search short, so that the game may not
	// repeat on another machine. The game's record shows it.
	Hurried bool
	// Estimated says that the choice rests on estimates, because the position was
	// too tangled to count exactly. The game's record shows that too.
	Estimated bool
	// Assisted says that the solver only guesses, and has the referee's side find
	// the safe cells for it. A run records that, and its tables say so.
	Assisted bool
	// Waited is the part of this call that went to other games, as when one call to
	// a network serves a batch of them. The record leaves it out if the clock is off,
	// or the strategy is Batched.
	Waited time.Duration
}

// Result is what a solver is told when the game is over.
type Result struct {
	Outcome board.Outcome
	Opened  int // safe cells open at the end
	Layout  board.Layout
}
