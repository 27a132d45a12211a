// Package awake is the clock that players are charged by. It stands still while
// this program cannot run: after Ctrl-Z or SIGSTOP, in a suspended job or
// virtual machine, and while the computer sleeps.
//
// No signal announces all of those, so a goroutine notes the time every few
// milliseconds, and a gap in its notes is a pause. Whoever reads the clock first
// after a pause sees the gap, so no reading ever includes one.
package awake

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

const (
	beat = 20 * time.Millisecond
	// shortestPause is more than a busy scheduler delays a beat.
	shortestPause = 100 * time.Millisecond
	// forever is far from an overflow.
	forever = 100 * 365 * 24 * time.Hour
)

// A clock takes the pauses out of the readings of another.
type clock struct {
	mutex  sync.Mutex
	seen   atomic.Int64 // the reading that was noted last
	paused atomic.Int64
}

// at returns the time awake at a reading.
func (c *clock) at(reading time.Duration) time.Duration {
	if reading-time.Duration(c.seen.Load()) > beat { // a pause is taken to begin no later
		c.note(reading)
	}
	return reading - time.Duration(c.paused.Load())
}

func (c *clock) note(reading time.Duration) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	gap := reading - time.Duration(c.seen.Load())
	if gap > shortestPause {
		c.paused.Add(int64(gap - beat)) // first, so that whoever finds no gap finds the pause
	}
	if gap > 0 {
		c.seen.Store(int64(reading))
	}
}

var (
	epoch   = time.Now()
	program clock
	beating sync.Once
)

func startBeating() {
	program.seen.Store(int64(time.Since(epoch)))
	go func() {
		for range time.Tick(beat) {
			program.note(time.Since(epoch))
		}
	}()
}

// held is the sum of all holds, and heldAt where the clock stood at the latest.
var held, heldAt atomic.Int64

// Now returns the time awake since some fixed moment. It is above zero, costs
// less than time.Now, and goes back only by an instant, in the midst of a [Hold].
func Now() time.Duration {
	return max(Unheld()-time.Duration(held.Load()), time.Duration(heldAt.Load()))
}

// Hold has the clock stand still for so long, to give a player back time that was taken from it.
func Hold(length time.Duration) {
	if now := Now(); now < forever/2 { // or else it is a fake clock
		heldAt.Store(int64(now))
		held.Add(int64(length))
	}
}

// Unheld is what [Now] would be without any [Hold].
func Unheld() time.Duration {
	for {
		before, reading := Paused(), time.Since(epoch)
		if reading < 0 { // the fake clock of testing/synctest, which has no pauses
			return reading + forever
		}
		beating.Do(startBeating)
		// A pause that came after the reading must not be taken from it.
		if now := program.at(reading); Paused() == before {
			return max(now, 1)
		}
	}
}

// Paused returns the length of all the pauses that have been noticed.
func Paused() time.Duration { return time.Duration(program.paused.Load()) }

// After returns what [Now] will be after a wait, which may be as long as a Duration.
func After(wait time.Duration) time.Duration { return Now() + min(wait, forever) }

// WithTimeout is context.WithTimeoutCause for time awake.
func WithTimeout(parent context.Context, limit time.Duration, cause error) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(parent)
	alarm := &Alarm{Ring: func() { cancel(cause) }}
	alarm.Set(limit)
	return ctx, func() { alarm.Stop(); cancel(nil) }
}

// Within reports whether done is closed before so much time awake has passed.
func Within(limit time.Duration, done <-chan struct{}) bool {
	ctx, cancel := WithTimeout(context.Background(), limit, nil)
	defer cancel()
	select {
	case <-done:
		return true
	case <-ctx.Done():
		return false
	}
}

// An Alarm rings if it is not cleared in time. It moves its timer only for a
// deadline earlier than the one that the timer waits for, which is rare: a timer
// that fires too early, as it does after a pause, just waits again.
type Alarm struct {
	// Ring must not call the alarm's methods.
	Ring func()

	mutex    sync.Mutex
	timer    *time.Timer
	deadline time.Duration // or 0 when cleared
	wakes    time.Duration // when the timer fires at the latest, or 0 if it will not
	rang     bool
}

// Set has the alarm ring after so much time awake.
func (a *Alarm) Set(limit time.Duration) {
	limit = min(max(limit, 1), forever)
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.deadline = After(limit)
	switch {
	case a.timer == nil:
		a.timer, a.wakes = time.AfterFunc(limit, a.check), a.deadline
	case a.wakes == 0 || a.deadline < a.wakes:
		a.timer.Reset(limit)
		a.wakes = a.deadline
	}
}

// Clear undoes Set, and reports whether the alarm has ever rung.
func (a *Alarm) Clear() bool {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.deadline = 0
	return a.rang
}

func (a *Alarm) check() {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.wakes = a.deadline
	if a.deadline == 0 {
		return
	}
	if left := a.deadline - Now(); left > 0 {
		a.timer.Reset(left)
		return
	}
	a.rang = true
	a.Ring()
}

// Stop clears the alarm, and frees its timer.
func (a *Alarm) Stop() {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.deadline, a.wakes = 0, 0
	if a.timer != nil {
		a.timer.Stop()
	}
}
