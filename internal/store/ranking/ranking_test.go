package ranking

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/store/stats"
)

// paired returns the mean of games that the first solver alone won, that it alone lost, and that ended alike.
func paired(won, lost, alike int) stats.Mean {
	var sample stats.Sample
	for value, count := range map[float64]int{1: won, -1: lost, 0: alike} {
		for range count {
			sample.Add(value)
		}
	}
	return sample.Mean(-1, 1)
}

func verdicts(decisions []Decision) []Verdict {
	return lists.Map(decisions, func(d Decision) Verdict { return d.Verdict })
}

func TestADifferenceFromTheBaselineIsCorrectedAmongThoseAlone(t *testing.T) {
	slight := paired(535, 465, 0) // 70 / √1000 = 2.21 standard errors, so p = 0.027
	decisions := Decide([]Difference{{Mean: slight, WithBaseline: true}, {Mean: slight}, {Mean: paired(300, 700, 0)}, {Mean: paired(500, 500, 0)}})
	assert.Equal(t, []Verdict{Better, Undecided, Worse, Undecided}, verdicts(decisions))
	assert.InDelta(t, 0.027, decisions[0].Holm, 0.001)
	assert.InDelta(t, 3*0.027, decisions[1].Holm, 0.003)
}

func TestASequentialTestAsksMoreAndFindsEqualsWithinItsMargin(t *testing.T) {
	alike := paired(50, 50, 100_000)
	decisions := DecideSequentially([]Difference{
		{Mean: alike, Margin: 0.01}, {Mean: alike}, {Mean: paired(535, 465, 0), WithBaseline: true}, {Mean: paired(700, 300, 0)}, {Mean: paired(300, 700, 0)},
	}, Level)
	assert.Equal(t, []Verdict{Equal, Undecided, Undecided, Better, Worse}, verdicts(decisions))
	assert.True(t, math.IsNaN(decisions[3].P))
}

func TestARankIsSharedOnlyByThoseWhoAllTie(t *testing.T) {
	for name, c := range map[string]struct {
		verdicts map[[2]int]Verdict
		ranks    []int
	}{
		"all tie":         {map[[2]int]Verdict{{0, 1}: Undecided, {0, 2}: Equal, {1, 2}: Undecided}, []int{1, 1, 1}},
		"a chain of ties": {map[[2]int]Verdict{{0, 1}: Undecided, {0, 2}: Better, {1, 2}: Undecided}, []int{1, 1, 3}},
		"a tie below":     {map[[2]int]Verdict{{0, 1}: Better, {0, 2}: Undecided, {1, 2}: Equal}, []int{1, 2, 2}},
		"never tested":    {nil, []int{1, 2, 3}},
	} {
		results := []Result{{Solver: 2, Leading: 0.5, Score: 1}, {Solver: 1, Leading: 0.5, Score: 2}, {Solver: 0, Leading: 0.6}}
		assert.Equal(t, c.ranks, Rank(results, func(solver, against int) Verdict { return c.verdicts[[2]int{solver, against}] }), name)
		assert.Equal(t, []int{0, 1, 2}, lists.Map(results, func(r Result) int { return r.Solver }), name)
	}
}
