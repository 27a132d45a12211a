package python

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestPollingStopsForASlowAgentAndResumesForAQuickOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // whose clock moves only by sleeping
		var due time.Time
		p := poller{isReadable: func() bool {
			time.Sleep(10 * time.Microsecond)
			return !time.Now().Before(due)
		}}
		// busyShare returns the share of an agent's thinking that is spent polling.
		busyShare := func(thoughts ...time.Duration) float64 {
			var thinking time.Duration
			began := time.Now()
			for n := range 10_000 {
				thought := thoughts[n%len(thoughts)]
				due, thinking = time.Now().Add(thought), thinking+thought
				p.wait()
			}
			return float64(time.Since(began)) / float64(thinking)
		}
		const quick, slow = 20 * time.Microsecond, time.Millisecond
		assert.InDelta(t, 1, busyShare(quick), 1e-9)
		assert.Less(t, busyShare(quick, quick, slow), 0.01, "as when it resets without thinking")
		assert.Less(t, busyShare(slow), 0.001)
		assert.Greater(t, busyShare(quick), 0.85)
	})
}
