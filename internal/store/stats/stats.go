// Package stats estimates means and rates, with 95% intervals, from samples too
// large to keep.
package stats

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/sweeplab/sweeplab/internal/base/lists"
)

// upperTail is the quantile at which a two-sided 95% interval ends.
const upperTail = 0.975

// Interval is an estimate and its 95% limits.
type Interval struct{ Value, Low, High float64 }

// Rate returns Wilson's interval for a share of successes.
func Rate(successes, trials int64) Interval {
	if trials == 0 {
		return Interval{High: 1}
	}
	z, n := distuv.UnitNormal.Quantile(upperTail), float64(trials)
	rate := float64(successes) / n
	centre := (rate + z*z/(2*n)) / (1 + z*z/n)
	reach := z * math.Sqrt(rate*(1-rate)/n+z*z/(4*n*n)) / (1 + z*z/n)
	return Interval{Value: rate, Low: max(0, min(rate, centre-reach)), High: min(1, max(rate, centre+reach))}
}

// Exactly returns a count, which has no error.
func Exactly(count int64) Interval { return Interval{float64(count), float64(count), float64(count)} }

// OneIf counts an event.
func OneIf(yes bool) int64 {
	if yes {
		return 1
	}
	return 0
}

// Sample keeps the sums that a mean and its error need.
type Sample struct {
	N            int64
	sum, squares float64
}

// Add takes one observation.
func (s *Sample) Add(x float64) {
	s.N++
	s.sum += x
	s.squares += float64(x * x)
}

// Negated returns the sample with every sign turned.
func (s Sample) Negated() Sample { return Sample{s.N, 0 - s.sum, s.squares} }

// MarshalJSON writes the count, the sum and the sum of squares.
func (s Sample) MarshalJSON() ([]byte, error) {
	return json.Marshal([3]float64{float64(s.N), s.sum, s.squares})
}

// UnmarshalJSON reads them.
func (s *Sample) UnmarshalJSON(text []byte) error {
	var sums [3]float64
	err := json.Unmarshal(text, &sums)
	*s = Sample{int64(sums[0]), sums[1], sums[2]}
	return err
}

// Mean returns the mean of observations that lie from low to high.
//
// Most games of a good solver end alike, so a small sample may show no spread
// at all, and a plain t interval would have no width. The spread is therefore
// taken as if each bound had been seen once more, after Agresti and Coull's
// adjustment for rates (1998). Its effect fades as 1/n. Pass an infinite bound
// where there is none.
func (s Sample) Mean(low, high float64) Mean {
	m := Mean{n: s.N, low: low, high: high}
	if s.N == 0 {
		return m
	}
	n := float64(s.N)
	m.Value = s.sum / n
	pairs := n * max(n-1, 1)
	m.seen = max(0, s.squares-s.sum*m.Value) / pairs
	for _, bound := range [...]float64{low, high} {
		if !math.IsInf(bound, 0) {
			m.unseen += (bound - m.Value) * (bound - m.Value) / pairs
		}
	}
	return m
}

// MeanCount returns the mean of counts, which have no upper bound. It allows for
// one unseen count well above the mean, since such samples are skewed.
func (s Sample) MeanCount() Mean {
	const above = 4
	m := s.Mean(0, s.sum/float64(max(s.N, 1))+above)
	m.high = math.Inf(1)
	return m
}

// AllowingAtMost limits the standard error that stands for outcomes which the
// sample may have missed. It is for bounds that only rare outcomes come near:
// a small sample would otherwise take them to be common.
func (m Mean) AllowingAtMost(standardError float64) Mean {
	m.unseen = min(m.unseen, standardError*standardError)
	return m
}

// Mean is an estimate of a mean, with its error.
type Mean struct {
	Value float64
	// The estimate's variance: what the sample shows, and the allowance for what it may have missed.
	seen, unseen float64
	n            int64
	low, high    float64
}

// WeightedSum estimates Σ weights[i]·means[i].
//
// If totals holds that very sum for each of the means' observations, its spread
// is used, which is right however the terms are correlated. Otherwise the terms
// are taken as independent.
func WeightedSum(means []Mean, weights []float64, totals Sample) Mean {
	sum, matched := Mean{n: math.MaxInt64}, true
	for i, m := range means {
		w := weights[i]
		sum.Value += w * m.Value
		sum.seen += w * w * m.seen
		sum.unseen += w * w * m.unseen
		if w != 0 { // zero times an infinite bound is no number
			sum.low += min(w*m.low, w*m.high)
			sum.high += max(w*m.low, w*m.high)
		}
		sum.n = min(sum.n, m.n)
		matched = matched && m.n == totals.N
	}
	if matched {
		sum.seen = totals.Mean(sum.low, sum.high).seen
	}
	return sum
}

// StandardError returns the estimate's standard deviation.
func (m Mean) StandardError() float64 { return math.Sqrt(m.seen + m.unseen) }

func (m Mean) student() distuv.StudentsT {
	return distuv.StudentsT{Sigma: 1, Nu: float64(max(m.n-1, 1))}
}

// Interval returns Student's interval, cut off at the bounds. With fewer than
// two observations it is the bounds themselves.
func (m Mean) Interval() Interval {
	quantile, known := quantiles.Load(m.n)
	if !known {
		quantile = m.student().Quantile(upperTail)
		quantiles.Store(m.n, quantile)
	}
	return m.within(quantile.(float64))
}

// quantiles has Student's by the sample size. Finding one is slow, and a report's figures share few sizes.
var quantiles sync.Map

// within returns the limits that lie so many standard errors from the estimate.
func (m Mean) within(errors float64) Interval {
	reach := math.Inf(1)
	if m.n >= 2 {
		reach = errors * m.StandardError()
	}
	return Interval{Value: m.Value, Low: max(min(m.low, m.Value), m.Value-reach), High: min(max(m.high, m.Value), m.Value+reach)}
}

// Count returns the number of observations; for a sum, that of its rarest term.
func (m Mean) Count() int64 { return m.n }

// P returns the two-sided p-value of a true mean of zero. It is below 0.05
// exactly when Interval leaves zero out.
func (m Mean) P() float64 {
	if m.n < 2 || m.Value == 0 {
		return 1
	}
	return 2 * m.student().CDF(-math.Abs(m.Value)/m.StandardError())
}

// Needed returns the size of a fresh sample that would tell the mean from zero
// four times in five, if the estimate were the truth. It is 0 if the estimate is
// zero, or if no sample would be large enough.
func (m Mean) Needed() int64 {
	const power, tooMany = 0.8, 1e15
	z := distuv.UnitNormal.Quantile(upperTail) + distuv.UnitNormal.Quantile(power)
	// With k times the observations the variance is seen/k + unseen/k².
	wanted := m.Value * m.Value / (z * z)
	k := (m.seen + math.Sqrt(m.seen*m.seen+4*wanted*m.unseen)) / (2 * wanted)
	if needed := math.Ceil(k * float64(m.n)); needed < tooMany {
		return int64(needed)
	}
	return 0
}

// Holm returns p-values corrected for being tested together (Holm, 1979).
func Holm(ps []float64) []float64 {
	order := lists.Indices(ps)
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(ps[a], ps[b]) })
	corrected, floor := make([]float64, len(ps)), 0.0
	for rank, i := range order {
		floor = max(floor, min(1, float64(len(ps)-rank)*ps[i]))
		corrected[i] = floor
	}
	return corrected
}

// Sequential returns limits that hold at every sample size at once, with
// probability about 1−alpha, so that one may look often and stop at will. They
// are Robbins's normal-mixture confidence sequence (1970) with an estimated
// variance, some 1.6 to 2 times as wide as Interval on large samples.
func (m Mean) Sequential(alpha float64) Interval {
	const prior = 200 // in observations: the limits are at their best near ten times as many
	m.unseen *= 4     // the limits lie twice as far out, where rare outcomes weigh more
	n := float64(m.n)
	return m.within(math.Sqrt((1 + prior/n) * (math.Log1p(n/prior) - 2*math.Log(alpha))))
}

// NextLook returns the first sample size, from n on, at which a sequential test
// looks. Each is 5% above the last, so that looking costs nothing and where a
// test stops does not depend on how the observations arrived.
func NextLook(n int64) int64 {
	look := int64(20)
	for look < n {
		look += look / 20
	}
	return look
}
