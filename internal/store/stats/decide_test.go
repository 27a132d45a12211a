package stats

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
)

// pairs draws paired differences of wins: +1 with one chance, −1 with the other, and otherwise 0.
type pairs struct{ gain, loss float64 }

func (p pairs) extend(s *Sample, random *rand.Rand, n int64) Mean {
	for s.N < n {
		switch x := random.Float64(); {
		case x < p.gain:
			s.Add(1)
		case x < p.gain+p.loss:
			s.Add(-1)
		default:
			s.Add(0)
		}
	}
	return s.Mean(-1, 1)
}

func TestIntervalsCoverRareDifferences(t *testing.T) {
	const trials = 2000
	random := rand.New(rand.NewPCG(1, 1))
	for _, p := range []pairs{{0.007, 0}, {0.02, 0}, {0.035, 0}, {0.05, 0.001}, {0.1, 0.1}, {0.6, 0.3}} {
		for _, n := range []int64{10, 100, 500} {
			covered := 0
			for range trials {
				m := p.extend(new(Sample), random, n)
				limits := m.Interval()
				if limits.Low <= p.gain-p.loss && p.gain-p.loss <= limits.High {
					covered++
				}
				if (m.P() < 0.05) != (limits.Low > 0 || limits.High < 0) {
					t.Fatalf("p is %v for %v", m.P(), limits)
				}
			}
			assert.GreaterOrEqual(t, float64(covered)/trials, 0.93, "%v, %d pairs", p, n)
		}
	}
}

// Every wrong verdict needs limits that leave out the truth at some look.
func TestSequentialLimitsHoldAtEveryLook(t *testing.T) {
	const trials, alpha = 600, 0.05
	random := rand.New(rand.NewPCG(2, 2))
	for _, p := range []pairs{{0.25, 0.25}, {0.004, 0.004}, {0.02, 0}, {0.5, 0.1}} {
		missed, missedPlainly := 0, 0
		for range trials {
			var s Sample
			var miss, plainMiss int
			for n := NextLook(0); n < 20_000; n = NextLook(n + 1) {
				m := p.extend(&s, random, n)
				if limits := m.Sequential(alpha); p.gain-p.loss < limits.Low || p.gain-p.loss > limits.High {
					miss = 1
				}
				if limits := m.within(1.96); p.gain-p.loss < limits.Low || p.gain-p.loss > limits.High {
					plainMiss = 1
				}
			}
			missed, missedPlainly = missed+miss, missedPlainly+plainMiss
		}
		t.Log(p, missed, missedPlainly)
		assert.LessOrEqual(t, float64(missed)/trials, alpha, "%v", p)
		assert.Greater(t, float64(missedPlainly)/trials, 2*alpha, "ordinary intervals should fail this test: %v", p)
	}
}

func TestNeededGivesFourChancesInFive(t *testing.T) {
	const trials = 1000
	random, p := rand.New(rand.NewPCG(3, 3)), pairs{0.12, 0.08}
	needed := Sample{N: 100, sum: 4, squares: 20}.Mean(-1, 1).Needed()
	shown := 0
	for range trials {
		if p.extend(new(Sample), random, needed).P() < 0.05 {
			shown++
		}
	}
	assert.InDelta(t, 0.8, float64(shown)/trials, 0.04)
	assert.Zero(t, Sample{N: 100}.Mean(-1, 1).Needed())
}

func TestHolm(t *testing.T) {
	// Sorted, they are multiplied by 4, 3, 2 and 1, and may not fall.
	assert.InDeltaSlice(t, []float64{0.03, 0.06, 0.06, 0.02}, Holm([]float64{0.01, 0.04, 0.03, 0.005}), 1e-12)
	assert.InDeltaSlice(t, []float64{1, 1}, Holm([]float64{0.9, 0.6}), 0)
}
