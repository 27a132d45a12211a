// Package contention keeps a busy machine from being charged to a player.
//
// Games are played side by side, each within [PlayShared]. One that runs short of
// time may only have lacked a core, so its result does not count. It is played
// again within [PlayAlone], while this program plays nothing else. Other programs
// may still compete with it, so on Linux the clock of package awake then leaves
// out the time that they cost it. A player that sleeps, or keeps itself from the
// cores with threads of its own, is charged in full.
package process

import (
	"context"
	"errors"
	"math"
	"runtime"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/sweeplab/sweeplab/internal/base/awake"
)

// ErrBusy says that [PlayAlone] could not tell whether a player keeps to its time.
var ErrBusy = errors.New("the machine stays too busy to tell whether it runs out of time by itself")

const wholeProgram = math.MaxInt32

// playing is the program's, like the clock. Its queue is first in, first out, so no waiter starves.
var playing = semaphore.NewWeighted(wholeProgram)

// PlayShared calls play, at a time when no game is played alone.
func PlayShared(ctx context.Context, play func() error) error { return holding(ctx, 1, play) }

func holding(ctx context.Context, part int64, play func() error) error {
	if playing.Acquire(ctx, part) != nil {
		return context.Cause(ctx)
	}
	defer playing.Release(part)
	return play()
}

// PlayAlone calls play once all calls of [PlayShared] have returned, so it must not be called within one.
// If the game ends in time, play returns how much was to spare, and otherwise less than 0.
//
// The clock credits a player with all the cores that its threads could have used.
// If a game is in time only by more credit than a single core would earn,
// it is played again after a while, and in the end PlayAlone fails with [ErrBusy].
func PlayAlone(ctx context.Context, play func(*ContentionMeter) (spare time.Duration, err error)) error {
	return holding(ctx, wholeProgram, func() error {
		const longestWait = 32 * time.Second
		for wait := time.Second; ; wait *= 2 {
			meter := startMeter(0)
			spare, err := play(meter)
			doubt := meter.stop()
			switch {
			case err != nil || spare < 0 || doubt <= spare:
				return err
			case wait > longestWait:
				return ErrBusy
			case awake.Within(wait, ctx.Done()):
				return context.Cause(ctx)
			}
		}
	})
}

// OnThread calls play on one thread of the system, which counts as the player's.
func (m *ContentionMeter) OnThread(play func()) {
	if m == nil {
		play()
		return
	}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	m.thread.Store(int64(threadID()))
	defer m.thread.Store(0)
	play()
}
