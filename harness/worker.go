package harness

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/pool"
)

// maxStuck is how many abandoned solvers may be running before the run stops.
const maxStuck = 4

// tournament is what the workers of a run share.
type tournament struct {
	entrants []Entrant
	clock    time.Duration
	schedule func(row int64) Record
	deal     func(*Record) (board.Layout, board.Start)
	stuck    atomic.Int32 // abandoned solvers that have not returned
}

func newTournament(plan Plan) *tournament {
	return &tournament{
		entrants: plan.Entrants,
		clock:    plan.Clock,
		schedule: plan.record,
		deal: func(r *Record) (board.Layout, board.Start) {
			b := &plan.Boards[r.Board]
			return b.Deal(r.Seed), b.Start()
		},
	}
}

func (t *tournament) hire() pool.Worker[Record] {
	return &worker{tournament: t, seats: make([]*seat, len(t.entrants))}
}

// worker plays batches of games, with a solver of its own for each entrant.
type worker struct {
	*tournament
	seats  []*seat // by entrant; nil until needed
	played int     // games of the current batch that are over
}

// Do plays the rows from first on. A solver that has to be abandoned costs its
// own game only: the batch goes on, on another goroutine.
func (w *worker) Do(ctx context.Context, first int64, records []Record) (int, error) {
	for w.played = 0; w.played < len(records); w.played++ {
		err := supervise(ctx, &w.stuck, func(dog *watchdog) error { return w.playBatch(ctx, dog, first, records) })
		var lost *lostSolver
		if !errors.As(err, &lost) {
			return w.played, err
		}
		record := &records[w.played]
		s := w.seats[record.Entrant]
		w.seats[record.Entrant] = nil
		s.cancel()
		if ctx.Err() != nil {
			return w.played, context.Cause(ctx)
		}
		if err := s.forfeit(record, lost); err != nil {
			return w.played, err
		}
		if w.stuck.Load() >= maxStuck {
			return w.played + 1, fmt.Errorf("%d games never came back from their solver (the last was %s's, seed %d), and Go cannot stop them: "+
				"fix the solver, or run it as a program of its own with exec:", maxStuck, s.entrant.Name(), record.Seed)
		}
	}
	return w.played, nil
}

func (w *worker) playBatch(ctx context.Context, dog *watchdog, first int64, records []Record) error {
	var layout board.Layout
	var start board.Start
	for resumed := w.played; w.played < len(records); w.played++ {
		record := &records[w.played]
		*record = w.schedule(first + int64(w.played))
		if record.Entrant == 0 || w.played == resumed { // entrants share the deal
			layout, start = w.deal(record)
		}
		s := w.seats[record.Entrant]
		if s == nil {
			s = newSeat(ctx, w.entrants[record.Entrant], w.clock)
			w.seats[record.Entrant] = s
		}
		err := s.play(dog, layout, start, record)
		// The end of the run may have broken the solver, which is no fault of its own.
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Close dismisses the solvers. Their games are over, so a failure changes nothing.
func (w *worker) Close() {
	for _, s := range w.seats {
		if s != nil {
			_ = supervise(context.Background(), &w.stuck, func(dog *watchdog) error { s.dismiss(dog); return nil })
			s.cancel()
		}
	}
}
