// Package pool does numbered jobs in parallel and delivers their results in
// order, in bounded memory.
//
// Jobs take from microseconds to seconds, so workers claim them in batches
// sized to last about 20 ms. There is no delivering goroutine: the worker
// that finishes the oldest batch delivers it, so n workers use n cores.
package pool

import (
	"context"
	"slices"
	"sync"
	"time"
)

const (
	batchTime = 20 * time.Millisecond
	maxBatch  = 4096
	// leadPerWorker bounds how many jobs may be claimed past an unfinished one.
	leadPerWorker = 4 * maxBatch
	// patience is how long a batch may take before those that wait for it are held.
	patience = 5 * batchTime
)

// Worker does jobs on one goroutine.
type Worker[T any] interface {
	// Do fills results with those of the jobs from first on. If it fails, it
	// says how many of them it finished.
	Do(ctx context.Context, first int64, results []T) (finished int, err error)
	Close()
}

// Each is a Worker that does one job at a time, and has nothing to close.
type Each[T any] func(ctx context.Context, job int64) (T, error)

// Do stops at the first job that fails.
func (do Each[T]) Do(ctx context.Context, first int64, results []T) (finished int, err error) {
	for n := range results {
		results[n], err = do(ctx, first+int64(n))
		if err != nil {
			return n, err
		}
	}
	return len(results), nil
}

// Close does nothing.
func (Each[T]) Close() {}

// Run does the jobs from first up to end, and passes their results to deliver
// in order, one call at a time. The slice is never empty, and is reused after the
// call. The first error stops the run, and what was delivered until then has no gaps.
func Run[T any](ctx context.Context, first, end int64, workers int, newWorker func() Worker[T], deliver func([]T) error) error {
	return RunHolding(ctx, first, end, workers, newWorker, deliver, nil)
}

// RunHolding is Run for results that are costly to lose. Those that wait for a slow job, or still wait when
// the run stops, are first passed to hold, with their first job. No call of it overlaps one of deliver.
func RunHolding[T any](
	ctx context.Context, first, end int64, workers int, newWorker func() Worker[T], deliver func([]T) error, hold func(int64, []T) error,
) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	q := &queue[T]{claimed: first, delivered: first, end: end, workers: int64(workers), deliver: deliver, hold: hold, stop: stop}
	q.room = sync.NewCond(&q.mutex)
	defer context.AfterFunc(ctx, q.wake)()

	var group sync.WaitGroup
	for range min(q.workers, end-first) {
		group.Go(func() {
			worker := newWorker()
			defer worker.Close()
			q.serve(ctx, worker)
		})
	}
	group.Wait()
	if q.delivered >= end && !q.broken {
		return nil
	}
	for _, b := range q.early {
		if q.broken {
			break
		}
		if err := hold(b.first, b.results); err != nil {
			return err
		}
	}
	return context.Cause(ctx)
}

type batch[T any] struct {
	first    int64
	results  []T
	began    time.Time
	finished bool
}

type queue[T any] struct {
	end, workers int64
	deliver      func([]T) error
	hold         func(int64, []T) error // may be nil
	stop         context.CancelCauseFunc

	mutex              sync.Mutex
	room               *sync.Cond // signals that delivered rose, or that the run stopped
	claimed, delivered int64
	pending, spare     []*batch[T]
	early              []*batch[T] // those pending that are finished, and yet to be held
	delivering         bool
	broken             bool // a delivery failed, so no other may follow
}

func (q *queue[T]) serve(ctx context.Context, worker Worker[T]) {
	for size := int64(1); ; {
		b := q.claim(ctx, size)
		if b == nil {
			return
		}
		finished, err := worker.Do(ctx, b.first, b.results)
		if err != nil {
			b.results = b.results[:finished]
			q.stop(err)
		}
		fitting := int64(len(b.results)) * int64(batchTime) / int64(time.Since(b.began)+1)
		size = max(1, min(fitting, 2*size, maxBatch))
		q.finish(b)
	}
}

// claim returns the next batch, or nil when there is none or the run has stopped.
func (q *queue[T]) claim(ctx context.Context, size int64) *batch[T] {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	for q.claimed-q.delivered >= q.workers*leadPerWorker && ctx.Err() == nil {
		q.room.Wait()
	}
	if q.claimed == q.end || ctx.Err() != nil {
		return nil
	}
	b := new(batch[T])
	if last := len(q.spare) - 1; last >= 0 {
		b, q.spare = q.spare[last], q.spare[:last]
	}
	size = min(size, (q.end-q.claimed-1)/q.workers+1) // the last jobs are shared out evenly
	*b = batch[T]{first: q.claimed, results: append(b.results[:0], make([]T, size)...), began: time.Now()}
	q.claimed += size
	q.pending = append(q.pending, b)
	return b
}

// finish delivers every batch that is now due, and holds those that are not, unless another worker is doing so.
func (q *queue[T]) finish(b *batch[T]) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	b.finished = true
	if q.hold != nil && len(b.results) > 0 {
		q.early = append(q.early, b)
	}
	for !q.delivering && !q.broken && len(q.pending) > 0 {
		switch oldest := q.pending[0]; {
		case oldest.finished && oldest.first == q.delivered:
			q.deliverOldest()
		case len(q.early) > 0 && time.Since(oldest.began) > patience:
			waiting := q.early[0]
			q.early = q.early[1:]
			q.callUnlocked(func() error { return q.hold(waiting.first, waiting.results) })
		default:
			return
		}
	}
}

func (q *queue[T]) deliverOldest() {
	due := q.pending[0]
	q.pending = q.pending[1:]
	q.early = slices.DeleteFunc(q.early, func(b *batch[T]) bool { return b == due })
	if len(due.results) > 0 { // a batch may fail at its first job
		q.callUnlocked(func() error { return q.deliver(due.results) })
	}
	q.delivered += int64(len(due.results))
	q.spare = append(q.spare, due)
	q.room.Broadcast()
}

// callUnlocked lets the other workers go on meanwhile. An error stops the run.
func (q *queue[T]) callUnlocked(call func() error) {
	q.delivering = true
	q.mutex.Unlock()
	err := call()
	q.mutex.Lock()
	q.delivering = false
	if err != nil {
		q.broken = true
		q.stop(err)
	}
}

func (q *queue[T]) wake() {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.room.Broadcast()
}
