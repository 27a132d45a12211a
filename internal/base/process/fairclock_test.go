package process

import (
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const second = time.Second

func TestOnlyWhatOthersTookIsLost(t *testing.T) {
	for name, c := range map[string]struct {
		demand      demand
		lost, doubt time.Duration
	}{
		"asleep on a busy machine":        {demand{wall: 4 * second, busy: 8 * second}, 0, 0},
		"one thread with a core":          {demand{4 * second, 4 * second, 4 * second, 4 * second, 8 * second}, 0, 0},
		"eight threads with both cores":   {demand{4 * second, 4 * second, 8 * second, 8 * second, 8 * second}, 0, 0},
		"eight threads pinned to a core":  {demand{4 * second, 4 * second, 8 * second, 4 * second, 4 * second}, 0, 0},
		"one thread with a quarter core":  {demand{4 * second, 4 * second, 4 * second, second, 8 * second}, 3 * second, 0},
		"half asleep, with half a core":   {demand{4 * second, 2 * second, 2 * second, second, 8 * second}, second, 0},
		"two threads with half the cores": {demand{4 * second, 4 * second, 8 * second, 4 * second, 8 * second}, 2 * second, 2 * second},
	} {
		assert.Equal(t, c.lost, c.demand.lost(), name)
		assert.Equal(t, c.doubt, c.demand.doubt(), name)
	}
}

func TestNothingElseIsPlayedBesideAGameAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var playing, most atomic.Int64
		play := func() int64 {
			defer playing.Add(-1)
			playing.Add(1)
			time.Sleep(tick / 2)
			return playing.Load()
		}
		var workers sync.WaitGroup
		for range 4 {
			workers.Go(func() {
				for range 3 {
					assert.NoError(t, PlayShared(t.Context(), func() error { most.CompareAndSwap(0, play()); return nil }))
					assert.NoError(t, PlayAlone(t.Context(), func(*ContentionMeter) (time.Duration, error) {
						assert.EqualValues(t, 1, play())
						return 0, nil
					}))
				}
			})
		}
		workers.Wait()
		assert.Greater(t, most.Load(), int64(1))
	})
}

func TestAGameInDoubtIsPlayedAgainUntilTheMachineIsQuiet(t *testing.T) {
	for busyFor, want := range map[int]error{2: nil, 100: ErrBusy} {
		synctest.Test(t, func(t *testing.T) {
			plays := 0
			err := PlayAlone(t.Context(), func(m *ContentionMeter) (time.Duration, error) {
				plays++
				if plays <= busyFor {
					m.demand = demand{4 * second, 4 * second, 8 * second, 4 * second, 8 * second}
				}
				return second, nil
			})
			require.Equal(t, want, err)
			assert.Equal(t, min(busyFor+1, 7), plays)
		})
	}
}
