package process

import (
	"context"
	"errors"
	"math"
	"os"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/sweeplab/sweeplab/internal/base/awake"
)

// This file keeps a busy machine from being charged to a player.
//
// Games are played side by side, each within [PlayShared]. One that runs short of
// time may only have lacked a core, so its result does not count. It is played
// again within [PlayAlone], while this program plays nothing else. Other programs
// may still compete with it, so on Linux the clock of package awake then leaves
// out the time that they cost it. A player that sleeps, or keeps itself from the
// cores with threads of its own, is charged in full.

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

// parent is the meter of the games that [PlayForParent] is playing.
var parent struct {
	sync.Mutex
	games int
	meter *ContentionMeter
}

// PlayForParent is [PlayAlone] for a player in the parent process that answers for many games
// at once. It is faster for their company, so they go on.
func PlayForParent(ctx context.Context, play func() error) error {
	parent.Lock()
	if parent.games == 0 {
		parent.meter = startMeter(os.Getppid())
	}
	parent.games++
	parent.Unlock()
	defer func() {
		parent.Lock()
		defer parent.Unlock()
		parent.games--
		if parent.games == 0 {
			parent.meter.stop()
		}
	}()
	return PlayShared(ctx, play)
}

// tick is the unit of the kernel's processor times, and so the time between two readings.
const tick = 10 * time.Millisecond

// A ContentionMeter holds the clock back for the time in which a player is kept from the cores.
// The player is the children that are asked something meanwhile, with all that they start.
// The methods of a nil ContentionMeter measure nothing.
//
// It samples how many of their threads are ready to run, and compares that with
// the processor time that they get. The kernel's own sums of waiting would not do:
// they include the waits of threads for each other, and vanish with a thread.
type ContentionMeter struct {
	thread atomic.Int64 // of this program, if one counts as the player's
	other  int          // a process that is the player's, if any

	mutex  sync.Mutex
	demand demand
	held   time.Duration

	stopping, stopped chan struct{}
}

// demand sums up a player's use of the processor.
type demand struct {
	wall   time.Duration
	ready  time.Duration // the part of that with a thread ready to run
	wanted time.Duration // the processor time that such threads could have used
	used   time.Duration
	busy   time.Duration // the processor time of the whole machine
}

func (d *demand) add(before, now reading, cores int) {
	elapsed := now.at - before.at
	d.wall += elapsed
	d.ready += elapsed * time.Duration(min(now.ready, 1))
	d.wanted += elapsed * time.Duration(min(now.ready, cores))
	d.busy += now.busy - before.busy
	for id, used := range now.used {
		if earlier, known := before.used[id]; known {
			now.used[id] = max(used, earlier) // a child that is being waited for is missed for a moment
			d.used += now.used[id] - earlier
		}
	}
}

// lost returns how much sooner the player would have got as far on a quiet machine.
func (d *demand) lost() time.Duration {
	available := min(d.wanted, d.busy) // cores that stood idle were not taken from it
	if d.used >= available {
		return 0
	}
	return time.Duration(float64(d.ready) * float64(available-d.used) / float64(available))
}

// doubt returns the part of the lost time which a single free core would not have made up.
func (d *demand) doubt() time.Duration {
	lost := d.lost()
	if lost < d.wall/10 { // as quiet as machines are
		return 0
	}
	return min(lost, max(0, d.used-(d.ready-lost)))
}

// A reading is the state of some threads and processes.
type reading struct {
	at    time.Duration
	ready int                   // threads
	used  map[int]time.Duration // so far, by the number of a tree's first process or of a thread
	busy  time.Duration
}

func startMeter(other int) *ContentionMeter {
	m := &ContentionMeter{other: other, stopping: make(chan struct{}), stopped: make(chan struct{})}
	go m.run(awake.Now())
	return m
}

func (m *ContentionMeter) run(began time.Duration) {
	defer close(m.stopped)
	var before reading
	for {
		select {
		case <-m.stopping:
			return
		case <-time.After(tick):
		}
		now := read(askedSince(began), m.other, int(m.thread.Load()))
		now.at = awake.Unheld()
		if before.used != nil {
			m.add(before, now)
		}
		before = now
	}
}

func (m *ContentionMeter) add(before, now reading) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.demand.add(before, now, runtime.GOMAXPROCS(0))
	if lost := m.demand.lost(); lost > m.held {
		awake.Hold(lost - m.held)
		m.held = lost
	}
}

// Reset forgets what has happened so far, such as a player's start, which is off its clock.
func (m *ContentionMeter) Reset() {
	if m == nil {
		return
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.demand, m.held = demand{}, 0
}

func (m *ContentionMeter) stop() (doubt time.Duration) {
	close(m.stopping)
	<-m.stopped
	return m.demand.doubt()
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

// living has the children that have not been waited for, as keys.
var living sync.Map

// askedSince returns the numbers of the living children that were started or asked something
// at or after a reading of the clock of package awake.
func askedSince(reading time.Duration) (pids []int) {
	for key := range living.Range {
		if p := key.(*Process); time.Duration(p.askedAt.Load()) >= reading {
			pids = append(pids, p.cmd.Process.Pid)
		}
	}
	return pids
}
