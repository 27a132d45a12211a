package tune

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOptimiserFindsANoisyPeak(t *testing.T) {
	for _, peak := range [][]float64{{0.8}, {1, 0}, {0.9, 0.5, 0.1, 0.7, 0.3}} {
		for seed := range int64(10) {
			noise := rand.New(rand.NewPCG(uint64(seed), 1))
			search := newOptimiser(make([]float64, len(peak)), seed)
			for range 30 {
				var results []float64
				for _, point := range search.ask() {
					result := 0.02 * noise.NormFloat64()
					for i, x := range point {
						result -= (clamp(x) - peak[i]) * (clamp(x) - peak[i])
					}
					results = append(results, result)
				}
				assert.True(t, search.tell(results))
			}
			for i, x := range search.answer() {
				assert.InDelta(t, peak[i], clamp(x), 0.1, "peak %v, seed %d", peak, seed)
			}
			search.close()
		}
	}
}

func TestAxisRoundsWithinItsRange(t *testing.T) {
	for want, got := range map[string]string{
		"1.333":     axis{low: 0, high: 4}.value(1.0 / 3),
		"4":         axis{low: 0, high: 4}.value(7),
		"0.00004":   axis{low: 0.00004, high: 1}.value(-1),
		"0.0000015": axis{low: 1e-6, high: 2e-6}.value(0.5),
		"0":         axis{low: -1, high: 1, whole: true}.value(0.4),
		"1":         axis{low: 1, high: 3, whole: true}.value(0.33),
		"2":         axis{low: 1, high: 3, whole: true}.value(0.34),
		"3":         axis{low: 1, high: 3, whole: true}.value(1),
	} {
		assert.Equal(t, want, got)
	}
}
