package tournament

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// collect returns the deals that a tournament recorded.
func collect(ctx context.Context, options Options, play func(context.Context, Deal) (Deal, error)) (deals []Deal, err error) {
	err = Run(ctx, options, play, func(deal Deal, _ func(string)) error { deals = append(deals, deal); return nil })
	return deals, err
}

func echo(_ context.Context, deal Deal) (Deal, error) { return deal, nil }

func TestWorkersDoNotChangeResults(t *testing.T) {
	alone, err := collect(t.Context(), Options{Deals: 500, Seed: 1, Workers: 1}, echo)
	require.NoError(t, err)
	together, err := collect(t.Context(), Options{Deals: 500, Seed: 1, Workers: 7}, echo)
	require.NoError(t, err)
	assert.Equal(t, alone, together)

	other, err := collect(t.Context(), Options{Deals: 500, Seed: 2}, echo)
	require.NoError(t, err)
	seeds := make(map[uint64]bool)
	for i := range alone {
		assert.EqualValues(t, i, alone[i].Number)
		seeds[alone[i].Seed], seeds[other[i].Seed] = true, true
	}
	assert.Len(t, seeds, 1000, "neighbouring seeds share no deal")
}

func TestAnErrorNamesItsDeal(t *testing.T) {
	deals, err := collect(t.Context(), Options{Deals: 50, Workers: 1}, func(_ context.Context, deal Deal) (Deal, error) {
		if deal.Number == 9 {
			return deal, errors.New("no cards")
		}
		return deal, nil
	})
	require.EqualError(t, err, "deal 10: no cards")
	assert.Len(t, deals, 9)
}

func TestAnInterruptedDealDoesNotCount(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	deals, err := collect(ctx, Options{Deals: 50, Workers: 1}, func(_ context.Context, deal Deal) (Deal, error) {
		if deal.Number == 9 {
			stop()
		}
		return deal, nil
	})
	require.EqualError(t, err, "stopped after 9 of 50 deals: context canceled")
	assert.Len(t, deals, 9)
}

func TestPairingRemovesTheLuckOfTheDeal(t *testing.T) {
	s := NewStandings([]string{"a", "b"}, Measure{})
	for _, figures := range [][]float64{{1, 0}, {102, 100}, {-97, -100}} {
		s.Add(figures)
	}
	const student = 4.302653 // the published 97.5% point for two degrees of freedom
	lead := s.Lead(0, 1)
	assert.InDelta(t, 2-student/math.Sqrt(3), lead.Low, 1e-5)
	assert.InDelta(t, 2+student/math.Sqrt(3), lead.High, 1e-5)
	assert.InDelta(t, student*100/math.Sqrt(3), s.Mean(1).High, 1e-3)
	assert.InDelta(t, -lead.Low, s.Lead(1, 0).High, 1e-9)
}

func written(t *testing.T, s *Standings, format Format, totals ...Total) string {
	t.Helper()
	var text strings.Builder
	require.NoError(t, s.Write(&text, format, Report{Totals: totals}))
	return text.String()
}

func TestDuelsCompareHeadToHeadAndTotalsRank(t *testing.T) {
	s := NewStandings([]string{"=a", "b", "b"}, Measure{Heading: "Wins, %"})
	for range 2 {
		s.AddDuels([][]float64{{0, 40, 100}, {60, 0, 60}, {0, 40, 0}})
	}
	assert.Equal(t, `rank,bot,against,deals,wins_percent,low,high,duel_points,forfeits
1,b,,2,60,60,60,2,0
2,'=a,,2,70,70,70,1,0
3,b (2),,2,20,20,20,0,5
,b,'=a,2,20,20,20,,
,b,b (2),2,20,20,20,,
,'=a,b (2),2,100,100,100,,
`, written(t, s, CSV, Total{Heading: "Duel points", Values: []float64{1, 2, 0}, Ranks: true}, Total{Heading: "Forfeits", Values: []float64{0, 0, 5}}))
	assert.Regexp(t, `=a +b +-20 +-20 to -20 +worse`, written(t, s, Text))
}

func TestOneDealDecidesNothingAndEqualsShareARank(t *testing.T) {
	s := NewStandings([]string{"a", "b", "c"}, Measure{Heading: "Points"})
	s.Add([]float64{1, 5, 5})
	text := written(t, s, Text)
	assert.Regexp(t, `1 +b +5 +–\n +1 +c +5 +–\n +3 +a +1 +–\n`, text)
	assert.Equal(t, 3, strings.Count(text, "undecided"))
}

func TestABudgetIsItsDefaultOrWithinItsRange(t *testing.T) {
	budget := Budget{Key: "work", Default: 3, Most: 9}
	for bot, want := range map[string]int{"strong": 3, "strong:work=9": 9} {
		n, err := budget.Parse(bot)
		require.NoError(t, err)
		assert.Equal(t, want, n)
	}
	for _, text := range []string{"", "9", "work=", "work=0", "work=10", "work=1,work=2", "play=1"} {
		_, err := budget.Parse("strong:" + text)
		assert.EqualError(t, err, "its one setting is work=N, from 1 to 9", text)
	}
}
