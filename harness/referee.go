package harness

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/awake"
	"github.com/sweeplab/sweeplab/internal/base/limit"
	"github.com/sweeplab/sweeplab/internal/base/process"
	"github.com/sweeplab/sweeplab/internal/base/rng"
	"github.com/sweeplab/sweeplab/internal/store/moves"
	"github.com/sweeplab/sweeplab/solver"
)

// A referee runs one entrant's games on one worker. It has a game of its own,
// so that a solver which keeps its position never sees a rival play.
type referee struct {
	ctx        context.Context // the run's
	entrant    Entrant
	clock      time.Duration
	replays    int
	transcribe bool
	solver     solver.Solver      // nil before the first game and after a failure
	cancel     context.CancelFunc // ends the latest solver's context
	closer     io.Closer          // the solver, if it still has to be closed
	game       board.Game
	auditor    *moves.Auditor  // nil without an audit
	cells      *moves.Recorder // nil unless the moves are kept
	// askedAt is when the choice in progress began, or 0 between choices.
	askedAt time.Duration
}

// play fills in the record of one game. It fails only if no solver can be made, or the run has stopped.
func (r *referee) play(w *watchdog, how attempt, d *deal, record *Record) error {
	for blank, replays := *record, r.replays; ; replays-- {
		if r.solver == nil {
			if err := r.startSolver(w); err != nil {
				return r.cannotStart(err)
			}
		}
		d.begin(&r.game, record.Seed)
		if r.auditor != nil {
			r.auditor.Begin(&r.game, d.uniform)
		}
		if r.cells != nil {
			r.cells.Reset()
		}
		if r.transcribe {
			record.Transcript = new(Transcript)
		}
		paused := awake.Paused()
		outcome, err := r.playOut(w, how.meter, record)
		switch {
		case r.ctx.Err() != nil: // which may have broken or hurried the solver, through no fault of its own
			return context.Cause(r.ctx)
		case err != nil && errors.Is(err, process.ErrMachine):
			return r.cannotStart(err)
		case replays == 0 || !r.disturbed(err, awake.Paused()-paused):
			r.conclude(record, outcome, err)
			if record.Clocked && how.provisional {
				r.closeSolver(w) // without showing it the layout
			} else {
				r.announce(w, record)
			}
			return nil
		}
		r.closeSolver(w) // without showing it the layout
		*record = blank
	}
}

// disturbed reports whether a game may have gone differently for a cause that
// was not the solver's. A pause is off the game's clock, but a solver may have
// hurried by a clock of its own, and a bot may have thought on meanwhile.
func (r *referee) disturbed(fault error, paused time.Duration) bool {
	const harmless = 200 * time.Millisecond
	return r.clock > 0 && paused > harmless || fault != nil && errors.Is(fault, process.ErrSignalled)
}

// announce tells the solver its result, unless it has failed. One that fails is closed.
func (r *referee) announce(w *watchdog, record *Record) {
	if record.Fault == nil {
		result := solver.Result{Outcome: record.Outcome, Opened: record.Opened, Layout: r.game.Layout()}
		record.Fault = w.callOffClock(func() error { return r.solver.End(result) })
	}
	if record.Fault != nil {
		r.closeSolver(w)
	}
}

func (r *referee) startSolver(w *watchdog) error {
	ctx, cancel := context.WithCancel(r.ctx)
	r.cancel = cancel
	settings, err := r.entrant.Strategy.Configure(r.entrant.Settings)
	if err != nil {
		return err
	}
	var made solver.Solver
	err = w.callOffClock(func() (err error) {
		made, err = r.entrant.Strategy.New(ctx, settings)
		if err == nil {
			r.closer, _ = made.(io.Closer) // here, so that one made too late is closed too
		}
		return err
	})
	if err != nil {
		return err
	}
	if made == nil {
		return errors.New("its New function returned no solver")
	}
	r.solver = made
	return nil
}

func (r *referee) cannotStart(cause error) error {
	return fmt.Errorf("solver %s cannot start: %w", r.entrant.Name(), process.BlameMachine(cause))
}

func (r *referee) closeSolver(w *watchdog) {
	if closer := r.closer; closer != nil {
		r.closer = nil
		_ = w.callOffClock(closer.Close) // its games are decided, whatever it says now
	}
	r.cancel()
	r.solver = nil
}

// shutDown closes the solver for good, even when the run has been stopped.
func (r *referee) shutDown() {
	if lost := supervise(context.Background(), r.closeSolver); lost != nil {
		r.cancel()
	}
}

// playOut asks for moves until the game ends. An error is the solver's fault.
func (r *referee) playOut(w *watchdog, meter *process.ContentionMeter, record *Record) (board.Outcome, error) {
	position := r.game.Position()
	var watch func(board.Cell)
	if r.auditor != nil {
		watch = r.auditor.Assess
	}
	game := solver.Game{Size: position.Size(), Start: position.Start(), Random: rng.ForSolver(record.Seed)}
	if err := w.callOffClock(func() error { return r.solver.Begin(game) }); err != nil {
		return outcomeOf(err), err
	}
	meter.Reset()
	for {
		answer, err := r.ask(w, record)
		record.assisted = record.assisted || answer.Assisted
		if r.clock > 0 && record.Time > r.clock { // the clock is checked before the move is
			return board.Timeout, err
		}
		if err != nil {
			return outcomeOf(err), err
		}
		record.Clocked, record.Estimated = record.Clocked || answer.Hurried, record.Estimated || answer.Estimated
		if t := record.Transcript; t != nil {
			t.Answers = append(t.Answers, slices.Clone(answer.Cells))
		}
		if outcome := r.open(answer.Cells, watch); outcome != board.Playing {
			return outcome, nil
		}
	}
}

func (r *referee) open(answer []board.Cell, watch func(board.Cell)) board.Outcome {
	if r.cells != nil {
		return r.cells.Open(&r.game, answer, watch)
	}
	return r.game.OpenWatched(answer, watch)
}

// ask gets one answer, and charges its time to the record.
func (r *referee) ask(w *watchdog, record *Record) (solver.Answer, error) {
	turn, deadline := solver.Turn{Position: r.game.Position(), Left: solver.NoClock}, solver.NoClock
	batched := r.entrant.Strategy.Batched // so only its answer tells this game's share of the time
	r.askedAt = awake.Now()
	if r.clock > 0 && !batched {
		turn.Left = r.clock - record.Time
		deadline = r.askedAt + turn.Left
		if r.entrant.Strategy.Program != nil {
			deadline += limit.Late
		}
	}
	var answer solver.Answer
	err := w.call(deadline, func() (err error) {
		answer, err = r.solver.Choose(turn)
		return err
	})
	before := record.Time
	r.stopClock(record)
	if (r.clock == 0 || batched) && answer.Waited > 0 {
		record.Time = max(before, record.Time-answer.Waited)
	}
	return answer, err
}

func (r *referee) stopClock(record *Record) {
	if r.askedAt != 0 {
		record.Time += max(0, awake.Now()-r.askedAt)
		r.askedAt = 0
	}
}

func outcomeOf(fault error) board.Outcome {
	if errors.Is(fault, solver.ErrTimeout) {
		return board.Timeout
	}
	return board.Crash
}

func (r *referee) conclude(record *Record, outcome board.Outcome, fault error) {
	record.Outcome, record.Fault = outcome, fault
	record.Opened, record.Moves = r.game.Position().Opened(), r.game.Moves()
	record.Time = record.Time.Round(time.Microsecond)
	record.Clocked = record.Clocked || outcome == board.Timeout
	if r.auditor != nil {
		record.Audit = Audit(r.auditor.Result())
	}
	if r.cells != nil {
		record.Cells = r.cells.String()
	}
	if t := record.Transcript; t != nil {
		t.Layout, t.Start, t.Outcome = r.game.Layout(), r.game.Position().Start(), outcome
	}
}

// forfeit finishes the record of a game whose solver never returned.
func (r *referee) forfeit(record *Record, lost *lostSolver) error {
	switch {
	case r.solver == nil:
		return r.cannotStart(lost)
	case record.Outcome == board.Playing:
		r.stopClock(record)
		r.conclude(record, lost.outcome, lost)
	case record.Fault == nil: // lost after the game, whose result stands
		record.Fault = lost
	}
	return nil
}

const (
	checkEvery = 50 * time.Millisecond
	// grace lets a solver that is only a little late return and be kept, and one
	// that is told to stop do so before it counts as stuck.
	grace = 250 * time.Millisecond
)

// A watchdog lets a goroutine call solvers directly and still be given up on. A
// small game takes a few microseconds, which a channel and a timer for each
// call would multiply. Here a call costs two atomic writes.
type watchdog struct {
	deadline atomic.Int64 // of the call in progress, or one of the states below
}

const (
	notInCall = 0
	abandoned = -1
)

// lostSolver is the error of a call into a solver that did not return.
type lostSolver struct {
	outcome board.Outcome
	cause   string
	ended   <-chan struct{} // closed once the call's goroutine is gone
}

func (l *lostSolver) Error() string { return l.cause }

// supervise runs work on a goroutine of its own. If a call that work makes
// through the watchdog outlasts its deadline or the context, supervise reports
// the solver lost at once. The goroutine ends inside that call, so all that it
// worked on, the solver aside, is the caller's again.
func supervise(ctx context.Context, work func(*watchdog)) *lostSolver {
	w, ended, returned := new(watchdog), make(chan struct{}), false
	go func() {
		defer close(ended)
		work(w)
		returned = true
	}()
	ticker := time.NewTicker(checkEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ended:
			if returned {
				return nil
			}
			return &lostSolver{board.Crash, "the solver ended its goroutine", ended}
		case <-ticker.C:
			deadline := w.deadline.Load()
			overdue := awake.Now()-grace > time.Duration(deadline) || ctx.Err() != nil
			if deadline != notInCall && overdue && w.deadline.CompareAndSwap(deadline, abandoned) {
				return &lostSolver{board.Timeout, "the solver did not answer", ended}
			}
		}
	}
}

// call runs a solver's code, and turns its panic into an error. If the call was
// abandoned meanwhile, it does not return.
func (w *watchdog) call(deadline time.Duration, code func() error) (err error) {
	w.deadline.Store(int64(deadline))
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v%s", cause, panicSite())
		}
		if !w.deadline.CompareAndSwap(int64(deadline), notInCall) {
			runtime.Goexit()
		}
	}()
	return code()
}

func (w *watchdog) callOffClock(code func() error) error {
	return w.call(awake.Now()+limit.OffClock, code)
}

// panicSite names the line that panicked, when called by the function that recovered.
func panicSite() string {
	const ownFrames = 3 // runtime.Callers, this function and the deferred one
	var callers [16]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(ownFrames, callers[:])])
	for {
		frame, more := frames.Next()
		if !strings.HasPrefix(frame.Function, "runtime.") && !strings.HasPrefix(frame.Function, "internal/") {
			return fmt.Sprintf(" (at %s:%d)", frame.File, frame.Line)
		}
		if !more {
			return ""
		}
	}
}
