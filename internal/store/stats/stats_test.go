package stats

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"gonum.org/v1/gonum/stat"
)

var inf = math.Inf(1)

func sample(xs ...float64) (s Sample) {
	for _, x := range xs {
		s.Add(x)
	}
	return s
}

func assertNear(t *testing.T, want, got Interval, delta float64) {
	t.Helper()
	assert.InDeltaSlice(t, []float64{want.Value, want.Low, want.High}, []float64{got.Value, got.Low, got.High}, delta)
}

// The first four are the examples of Newcombe, Statistics in Medicine 17 (1998).
func TestRateIsWilsonsInterval(t *testing.T) {
	assertNear(t, Interval{81.0 / 263, 0.2553, 0.3662}, Rate(81, 263), 5e-5)
	assertNear(t, Interval{15.0 / 148, 0.0624, 0.1605}, Rate(15, 148), 5e-5)
	assertNear(t, Interval{0, 0, 0.1611}, Rate(0, 20), 5e-5)
	assertNear(t, Interval{1.0 / 29, 0.0061, 0.1718}, Rate(1, 29), 5e-5)
	assertNear(t, Interval{1, 1 - 0.1611, 1}, Rate(20, 20), 5e-5)
	assert.Equal(t, Interval{0, 0, 1}, Rate(0, 0))
}

func TestAnUnboundedMeanHasStudentsInterval(t *testing.T) {
	const tableValue = 2.364624 // for 7 degrees of freedom
	xs := []float64{2, 4, 4, 4, 5, 5, 7, 9}
	mean, deviation := stat.MeanStdDev(xs, nil)
	reach := tableValue * stat.StdErr(deviation, 8)
	assertNear(t, Interval{mean, mean - reach, mean + reach}, sample(xs...).Mean(-inf, inf).Interval(), 1e-6)
}

func TestAHugeSampleHasTheNormalInterval(t *testing.T) {
	for _, n := range []int64{1e6, 1e8, 1e10, 1e12} {
		m := Sample{N: n, squares: float64(n)}.Mean(-inf, inf)
		assert.InDelta(t, 1.95996, m.Interval().High/m.StandardError(), 1e-3, n)
	}
}

func TestASampleWithoutSpreadIsStillUncertain(t *testing.T) {
	const tableValue = 2.776445 // for 4 degrees of freedom
	assertNear(t, Interval{1, 1 - tableValue/math.Sqrt(5*4), 1}, sample(1, 1, 1, 1, 1).Mean(0, 1).Interval(), 1e-6)
	assert.Equal(t, Interval{0.5, 0, 1}, sample(0.5).Mean(0, 1).Interval())
	assert.Equal(t, Interval{0, 0, 1}, sample().Mean(0, 1).Interval())
}

func TestWeightedSumAllowsForCorrelationWhenItHasTheTotals(t *testing.T) {
	x, opposite := sample(1, 2, 3, 4).Mean(-inf, inf), sample(4, 3, 2, 1).Mean(-inf, inf)
	weights, unit := []float64{1, 2}, x.StandardError()

	together := WeightedSum([]Mean{x, x}, weights, sample(3, 6, 9, 12))
	assert.InDelta(t, 7.5, together.Value, 1e-12)
	assert.InDelta(t, 3*unit, together.StandardError(), 1e-12)
	assert.InDelta(t, unit, WeightedSum([]Mean{x, opposite}, weights, sample(9, 8, 7, 6)).StandardError(), 1e-12)
	assert.InDelta(t, math.Sqrt(5)*unit, WeightedSum([]Mean{x, x}, weights, Sample{}).StandardError(), 1e-12)
}

func TestWeightedSumIsBoundedWhateverTheWeightsSigns(t *testing.T) {
	share, unbounded := sample(0.5).Mean(0, 1), sample(3).Mean(0, inf)
	sum := WeightedSum([]Mean{share, share, unbounded}, []float64{2, -1, 0}, Sample{})
	assert.Equal(t, Interval{0.5, -1, 2}, sum.Interval())
}
