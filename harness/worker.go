package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/sweeplab/sweeplab/internal/store/moves"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/awake"
	"github.com/sweeplab/sweeplab/internal/base/pool"
	"github.com/sweeplab/sweeplab/internal/base/process"
)

// maxStuck is how many abandoned solvers may be running before the run stops.
const maxStuck = 4

// maxReplays is how often a disturbed game is played again. A bot that a signal
// ends in the same game every time is taken to have brought that on itself.
const maxReplays = 2

// games is what the workers of a run share: which games to play, and how.
type games struct {
	plan       *runfolder.Plan // nil for a single match
	workers    int
	entrants   []Entrant
	clock      time.Duration
	audit      bool
	transcribe bool
	keepsMoves []bool // by entrant
	replays    int    // of a game that was disturbed
	// schedule returns a row's record to fill in, or marks it as Stored to have it skipped.
	schedule func(row int64) Record
	deal     func(*Record) (deal, error)
	hold     func(first int64, early []Record) error // may be nil: see [pool.RunHolding]
	stuck    atomic.Int32                            // abandoned solvers that have not returned
}

// deal is what the entrants of one game share.
type deal struct {
	layout  board.Layout
	start   board.Start
	uniform bool // any layout that keeps the start's guarantee was as likely
	// undealt, under a start with Any, deals for each entrant's first cell in place of the layout.
	undealt *board.Board
}

func (d *deal) begin(game *board.Game, seed int64) {
	if d.undealt != nil {
		game.Deal(*d.undealt, seed)
	} else {
		game.Reset(d.layout, d.start)
	}
}

// newGames returns games of the plan that are yet to be scheduled, with an entrant for each of its solvers.
func newGames(plan *runfolder.Plan, entrants []Entrant, workers int) *games {
	return &games{
		plan:       plan,
		workers:    cmp.Or(workers, runtime.GOMAXPROCS(0)),
		entrants:   entrants,
		keepsMoves: make([]bool, len(entrants)),
		clock:      clockOf(plan),
		replays:    maxReplays,
		deal: func(r *Record) (deal, error) {
			b := &plan.Boards[r.Board]
			if b.Start().Any {
				return deal{undealt: b, uniform: true}, nil
			}
			layout, err := b.Layout(r.Game, r.Seed)
			return deal{layout: layout, start: b.Start(), uniform: b.Uniform()}, err
		},
	}
}

// play delivers the records of the schedule from first up to end, in order.
func (g *games) play(ctx context.Context, first, end int64, deliver func([]Record) error) error {
	return pool.RunHolding(ctx, first, end, g.workers, g.newWorker, deliver, g.hold)
}

func (g *games) newWorker() pool.Worker[Record] {
	return &worker{games: g, referees: make([]*referee, len(g.entrants))}
}

// worker plays batches of games, with a solver of its own for each entrant.
type worker struct {
	*games
	referees []*referee // by entrant; nil until needed
	played   int        // games of the current stretch that are over
}

// An attempt says how the games of a stretch are played.
type attempt struct {
	// provisional says that a game which runs short of time will be played again.
	provisional bool
	meter       *process.ContentionMeter // nil unless the game is played alone
}

// Do plays the rows from first on. A game that runs short of time may only have
// lacked a core, so it is played again, and counts as it goes then.
func (w *worker) Do(ctx context.Context, first int64, records []Record) (done int, err error) {
	for done < len(records) {
		w.played = 0
		err := process.PlayShared(ctx, func() error {
			return w.playStretch(ctx, attempt{provisional: w.replays > 0}, first+int64(done), records[done:])
		})
		done += w.played
		if err != nil {
			return done, err
		}
		last := &records[done-1]
		if last.Clocked && w.replays > 0 {
			if err := w.playAgain(ctx, first+int64(done-1), records[done-1:done]); err != nil {
				return done - 1, err
			}
		}
		if w.stuck.Load() >= maxStuck {
			return done, fmt.Errorf("%d calls never came back from their solver (the last was %s's, seed %d), and Go cannot stop them: "+
				"fix the solver, or use exec:COMMAND to run it as a program of its own", maxStuck, w.entrants[last.Entrant].Name(), last.Seed)
		}
	}
	return done, nil
}

// playAgain plays one game without the load of the others, and of other programs.
func (w *worker) playAgain(ctx context.Context, row int64, one []Record) error {
	record := &one[0]
	entrant := w.entrants[record.Entrant]
	if entrant.Strategy.Batched {
		return process.PlayForParent(ctx, func() error { return w.playStretch(ctx, attempt{}, row, one) })
	}
	err := process.PlayAlone(ctx, func(meter *process.ContentionMeter) (spare time.Duration, err error) {
		err = w.playStretch(ctx, attempt{meter: meter}, row, one)
		if record.Outcome == board.Timeout || w.clock == 0 {
			return -1, err
		}
		return w.clock - record.Time, err
	})
	if errors.Is(err, process.ErrBusy) {
		return fmt.Errorf("solver %s, seed %d: %w: try again when it is quieter", entrant.Name(), record.Seed, process.BlameMachine(err))
	}
	return err
}

// playStretch plays games until one runs short of time, or its solver has to be abandoned.
func (w *worker) playStretch(ctx context.Context, how attempt, first int64, records []Record) error {
	w.played = 0
	var err error
	lost := supervise(ctx, func(calls *watchdog) {
		how.meter.OnThread(func() { err = w.playBatch(ctx, calls, how, first, records) })
	})
	if lost == nil {
		return err
	}
	record, stopped := &records[w.played], context.Cause(ctx)
	r := w.referees[record.Entrant]
	w.referees[record.Entrant] = nil
	decided := record.Outcome != board.Playing && !record.Clocked // the solver was lost after the game
	failure := cmp.Or(stopped, r.forfeit(record, lost))
	w.abandon(r, lost)
	if failure == nil || decided {
		w.played++
	}
	return failure
}

// abandon tells a lost solver to stop, and closes it once its call has ended.
// If that takes long, the solver counts as stuck meanwhile.
func (g *games) abandon(r *referee, lost *lostSolver) {
	r.cancel()
	if awake.Within(grace, lost.ended) {
		r.shutDown()
		return
	}
	g.stuck.Add(1)
	go func() {
		<-lost.ended
		g.stuck.Add(-1)
		r.shutDown()
	}()
}

func (w *worker) playBatch(ctx context.Context, calls *watchdog, how attempt, first int64, records []Record) error {
	var dealt deal
	var dealtFor *Record
	for w.played < len(records) {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		record := &records[w.played]
		*record = w.schedule(first + int64(w.played))
		if record.Stored {
			w.played++
			continue
		}
		var err error
		if dealtFor == nil || dealtFor.Game != record.Game || dealtFor.Board != record.Board { // entrants share the deal
			dealtFor = record
			dealt, err = w.deal(record)
		}
		if err == nil {
			err = w.refereeOf(ctx, record.Entrant).play(calls, how, &dealt, record)
		}
		if err != nil {
			return cmp.Or(context.Cause(ctx), err)
		}
		w.played++
		if record.Clocked {
			break
		}
	}
	return nil
}

func (w *worker) refereeOf(ctx context.Context, entrant int) *referee {
	if w.referees[entrant] == nil {
		r := &referee{ctx: ctx, entrant: w.entrants[entrant], clock: w.clock, replays: w.replays, transcribe: w.transcribe}
		if w.audit {
			r.auditor = new(moves.Auditor)
		}
		if w.keepsMoves[entrant] {
			r.cells = new(moves.Recorder)
		}
		w.referees[entrant] = r
	}
	return w.referees[entrant]
}

// Close closes the solvers.
func (w *worker) Close() {
	for _, r := range w.referees {
		if r != nil {
			r.shutDown()
		}
	}
}
