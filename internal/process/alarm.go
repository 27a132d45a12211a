package process

import (
	"sync"
	"time"
)

var epoch = time.Now()

// An alarm rings if it is not cleared in time. It moves its timer only for a
// deadline earlier than the one that the timer waits for, which is rare: a timer
// that fires too early just waits again.
type alarm struct {
	ring func()

	mutex    sync.Mutex
	timer    *time.Timer
	deadline time.Duration // since the epoch, or 0 when cleared
	wakes    time.Duration // when the timer fires, or 0 if it will not
	rang     bool
}

func (a *alarm) set(limit time.Duration) {
	const forever = 100 * 365 * 24 * time.Hour // far from an overflow
	limit = min(max(limit, 1), forever)
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.deadline = time.Since(epoch) + limit
	switch {
	case a.timer == nil:
		a.timer, a.wakes = time.AfterFunc(limit, a.check), a.deadline
	case a.wakes == 0 || a.deadline < a.wakes:
		a.timer.Reset(limit)
		a.wakes = a.deadline
	}
}

// clear reports whether the alarm has rung.
func (a *alarm) clear() bool {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.deadline = 0
	return a.rang
}

func (a *alarm) check() {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.wakes = a.deadline; a.deadline == 0 {
		return
	}
	if left := a.deadline - time.Since(epoch); left > 0 {
		a.timer.Reset(left)
		return
	}
	a.rang = true
	a.ring()
}

func (a *alarm) stop() {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.timer != nil {
		a.timer.Stop()
	}
}
