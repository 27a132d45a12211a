package harness

import (
	"fmt"
	"slices"
	"time"

	"github.com/sweeplab/sweeplab/internal/store/moves"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"

	"github.com/sweeplab/sweeplab/board"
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
	// Cells is the game's moves as games.csv has them, if they were kept: see [Options.Moves] and [Plan.Transcript].
	Cells string

	// Stored marks a record that was read from a run folder rather than played now.
	Stored bool
	// Fault says how the solver failed, if it did. Run folders do not keep it.
	Fault error
	// Transcript is nil unless it was asked for. Run folders keep Cells in its place.
	Transcript *Transcript

	assisted bool // which run folders keep for the entrant, not for each game
}

// Transcript is a whole game, which [board.Game.Replay] walks through.
type Transcript = board.Transcript

// HasCells reports whether the game's moves were kept. One that ended before its first has none to keep.
func (r *Record) HasCells() bool { return new(r.row()).HasCells() }

// Transcript returns the whole game of one of the plan's records that has its cells. No solver plays.
func (p Plan) Transcript(r Record) (Transcript, error) {
	if r.Board < 0 || r.Board >= len(p.Boards) {
		return Transcript{}, fmt.Errorf("the plan has no board %d: give a record of its own", r.Board)
	}
	b, row := &p.Boards[r.Board], r.row()
	played, t, err := moves.Transcript(b, row)
	if err == nil {
		err = moves.CheckResult(&row, &played)
	}
	if err != nil {
		return Transcript{}, fmt.Errorf("the game on board %v with seed %d: %w", b, r.Seed, err)
	}
	return t, nil
}

func (r *Record) place() runfolder.Place {
	return runfolder.Place{Game: r.Game, Board: r.Board, Solver: r.Entrant, Seed: r.Seed}
}

func unplayed(at runfolder.Place) Record {
	return Record{Game: at.Game, Board: at.Board, Entrant: at.Solver, Seed: at.Seed}
}

func (r *Record) row() runfolder.Row {
	return runfolder.Row{
		Place: r.place(), Outcome: r.Outcome, Clocked: r.Clocked, Estimated: r.Estimated, Opened: r.Opened, Moves: r.Moves,
		Time: r.Time, Audit: runfolder.Audit(r.Audit), Cells: r.Cells, Failed: r.Fault != nil && r.Outcome.Forfeit(), Assisted: r.assisted,
	}
}

// rowsOf returns the records as a run folder takes them, in the memory of earlier rows.
func rowsOf(records []Record, earlier []runfolder.Row) []runfolder.Row {
	rows := slices.Grow(earlier[:0], len(records))[:len(records)]
	for i := range records {
		rows[i] = records[i].row()
	}
	return rows
}

func recordOf(r *runfolder.Row) Record {
	return Record{
		Game: r.Game, Board: r.Board, Entrant: r.Solver, Seed: r.Seed, Outcome: r.Outcome, Clocked: r.Clocked, Estimated: r.Estimated,
		Opened: r.Opened, Moves: r.Moves, Time: r.Time, Audit: Audit(r.Audit), Cells: r.Cells, Stored: true,
	}
}

// asRecords returns a visitor of stored rows that passes them on to visit, unless that is nil.
func asRecords(visit func([]Record) error) func([]runfolder.Row) error {
	var records []Record
	return func(rows []runfolder.Row) error {
		if visit == nil {
			return nil
		}
		records = records[:0]
		for i := range rows {
			records = append(records, recordOf(&rows[i]))
		}
		return visit(records)
	}
}

// Audit is the referee's own account of the risks that a solver took in a game.
//
// A guess that is survived with probability q adds stake·(1−q) to the game's
// luck if it is, and −stake·q if not. That has mean zero whatever the stake,
// provided q is exact and the stake is fixed before the cell is opened. So a
// result minus its luck has the same mean as the result, and with stakes near
// what survival is worth, far less variance. A move whose risk is too hard to
// count exactly is passed over.
//
// The risks are those of a uniform draw. On a board with a [board.Source] they
// are not the true ones, so its guesses are counted but its luck stays zero.
type Audit struct {
	// Guesses counts the cells opened that might have been mines and might not,
	// and Needless those of them opened while another was certainly safe.
	Guesses, Needless int
	// CertainMine says that the game was lost on a cell that had to be a mine.
	CertainMine bool
	// The luck in the share of safe cells opened, and in the win, to six decimals.
	OpenedLuck, WinLuck float64
}
