package python

import (
	"context"
	"encoding/binary"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/awake"
	"github.com/sweeplab/sweeplab/internal/base/rng"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
	"github.com/sweeplab/sweeplab/internal/study/dataset"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/prob"
)

// What the child sends during a run, beside a policy's questions.
const (
	kindProgress = 'P' // two int64: the games done, and all
	kindResult   = 'D' // JSON: one of the types in results.go
)

// A Run is the Python side of a run.
type Run struct {
	link    *Link
	actions chan []byte
}

// NewRun returns a run, and a context that ends when Python stops listening.
func NewRun(ctx context.Context, link *Link) (*Run, context.Context) {
	r := &Run{link: link, actions: make(chan []byte, 1)}
	ctx, stop := context.WithCancelCause(ctx)
	go func() {
		for {
			kind, payload, err := link.receive()
			if err != nil || kind != kindActions {
				stop(errors.New("stopped from Python"))
				return
			}
			r.actions <- slices.Clone(payload)
		}
	}()
	return r, ctx
}

// Progress returns a watcher of so many records, which tells Python how far they have got.
func (r *Run) Progress(total int64) func([]harness.Record) error {
	var (
		done int
		told time.Time
	)
	return func(records []harness.Record) error {
		done += len(records)
		if time.Since(told) > 100*time.Millisecond {
			told = time.Now()
			frame := binary.LittleEndian.AppendUint64(newFrame(kindProgress), uint64(done))
			_ = r.link.send(binary.LittleEndian.AppendUint64(frame, uint64(total))) // if Python is gone, the context ends
		}
		return nil
	}
}

// A policy is asked about positions of one size at a time.
const (
	kindViews   = 'Q' // the count, the height, the width and a seed for each view as int32, and then the views
	kindActions = 'A' // Python's answer: an int32 for each
)

// patience is how long a batch waits for games that are still being dealt or deduced.
const patience = 50 * time.Millisecond

// A batcher gathers the questions of a run's solvers, one for each worker, so
// that the policy can answer them in one call.
type batcher struct {
	run *Run
	ctx context.Context

	mutex   sync.Mutex
	solvers int // that are open
	waiting []*policySolver
	timer   *time.Timer
}

// Policy returns the strategy that asks Python. A batch has at most one position from each worker.
func (r *Run) Policy(ctx context.Context, revision int) solver.Strategy {
	b := &batcher{run: r, ctx: ctx}
	b.timer = time.AfterFunc(patience, func() { b.change(b.flush) })
	return solver.Strategy{
		Name: runfolder.PythonPolicy, Summary: "a policy in Python", Revision: revision, Batched: true,
		Params: []solver.Param{solver.Bool("guesses", "ask the policy only where no cell is certainly safe", false)},
		New: func(_ context.Context, settings solver.Settings) (solver.Solver, error) {
			b.change(func() { b.solvers++ })
			return &policySolver{batcher: b, guesses: settings.Bool("guesses"), answered: make(chan error, 1)}, nil
		},
	}
}

// change makes a change under the lock, and asks the policy if that leaves no solver to wait for.
func (b *batcher) change(do func()) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	do()
	if len(b.waiting) == b.solvers {
		b.flush()
	}
}

func (b *batcher) flush() {
	for len(b.waiting) > 0 {
		var batch, others []*policySolver
		for _, s := range b.waiting {
			if s.size == b.waiting[0].size {
				batch = append(batch, s)
			} else {
				others = append(others, s)
			}
		}
		err := b.ask(batch)
		for _, s := range batch {
			s.answered <- err
		}
		b.waiting = others
	}
}

func (b *batcher) ask(batch []*policySolver) error {
	size, frame := batch[0].size, newFrame(kindViews)
	for _, n := range []int{len(batch), size.Height, size.Width} {
		frame = binary.LittleEndian.AppendUint32(frame, uint32(n))
	}
	for _, s := range batch {
		frame = binary.LittleEndian.AppendUint32(frame, s.seed())
	}
	for _, s := range batch {
		frame = append(frame, s.view...)
	}
	began := awake.Now()
	_ = b.run.link.send(frame) // if Python is gone, the context ends
	select {
	case <-b.ctx.Done():
		return context.Cause(b.ctx)
	case actions := <-b.run.actions:
		if len(actions) != 4*len(batch) {
			return errGarbled
		}
		share := (awake.Now() - began) / time.Duration(len(batch))
		for n, s := range batch {
			s.choice[0], s.share = cellAt(actions, n, size.Width), share
		}
		return nil
	}
}

// A policySolver plays one worker's games.
type policySolver struct {
	*batcher
	guesses bool
	engine  prob.Engine
	random  uint32 // the game's, as a bot gets it
	turn    int    // counts from 1

	// The question, and its answer.
	size     board.Size
	view     []byte
	shown    int // the cells that the view shows
	answered chan error
	choice   [1]board.Cell
	share    time.Duration // of the time that the policy took for the batch
}

func (s *policySolver) Begin(game solver.Game) error {
	s.size, s.random, s.turn, s.shown = game.Size, game.Random, 0, 0
	return nil
}

// seed is what a policy that samples may use for this turn. It is below 2³¹, as a bot's is.
func (s *policySolver) seed() uint32 {
	return uint32(rng.Hash(uint64(s.random), uint64(s.turn)) >> 33)
}

func (s *policySolver) Choose(turn solver.Turn) (solver.Answer, error) {
	s.turn++
	answer := solver.Answer{Assisted: s.guesses}
	if first, forced := turn.Position.ForcedCell(); forced { // a policy is not told the start
		s.choice[0] = first
		answer.Cells = s.choice[:]
		return answer, nil
	}
	if s.guesses {
		var err error
		answer.Cells, err = s.engine.Safe(turn.Position)
		if err != nil || len(answer.Cells) > 0 {
			return answer, err
		}
		odds, err := s.engine.Odds(turn.Position)
		answer.Estimated = err == nil && !odds.Exact() // so a safe cell may have gone unnoticed
	}
	began := awake.Now()
	if s.shown == 0 {
		s.view = dataset.AppendView(s.view[:0], turn.Position)
	} else {
		dataset.UpdateView(s.view, turn.Position, s.shown)
	}
	s.shown = turn.Position.Opened()
	s.change(func() {
		s.waiting = append(s.waiting, s)
		if len(s.waiting) == 1 {
			s.timer.Reset(patience)
		}
	})
	err := <-s.answered
	answer.Cells, answer.Waited = s.choice[:], awake.Now()-began-s.share
	return answer, err
}

func (*policySolver) End(solver.Result) error { return nil }

func (s *policySolver) Close() error {
	go s.change(func() { s.solvers-- }) // the policy may take longer than closing is allowed to
	return nil
}
