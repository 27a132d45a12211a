package harness

import (
	"time"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/store/tally"
)

// Record is the result of one game.
type Record struct {
	Game           int64 // the game's number, from 0
	Board, Entrant int   // indices into the plan
	Seed           int64 // the game's own seed

	Outcome board.Outcome
	// Clocked marks a game that the clock touched, by a timeout or by a search
	// cut short. It may go differently when it is played again.
	Clocked bool
	// Estimated marks a game in which the solver chose by estimates at least
	// once, because a position was too tangled to count exactly.
	Estimated bool
	Opened    int           // safe cells open at the end
	Moves     int           // cells chosen, the fatal one included
	Time      time.Duration // on the solver's clock, to the microsecond
	Audit     Audit         // zero unless the plan asks for it

	// Stored marks a record that was read from a run folder rather than played now.
	Stored bool
	// Fault says how the solver failed, if it did. Run folders do not keep it.
	Fault error
	// Transcript is nil unless it was asked for. Run folders do not keep it either.
	Transcript *Transcript

	assisted bool // which run folders keep for the entrant, not for each game
}

// Transcript is a whole game, which [board.Game.Replay] walks through.
type Transcript = board.Transcript

func (r *Record) figures() tally.Figures {
	return tally.Figures{
		Outcome: r.Outcome, Clocked: r.Clocked, Estimated: r.Estimated, Opened: r.Opened, Time: r.Time,
		Guesses: r.Audit.Guesses, Needless: r.Audit.Needless, CertainMine: r.Audit.CertainMine,
		OpenedLuck: r.Audit.OpenedLuck, WinLuck: r.Audit.WinLuck,
	}
}
