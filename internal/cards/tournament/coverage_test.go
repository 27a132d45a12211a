package tournament

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sweeplab/sweeplab/internal/store/stats"
)

// A duel models two bots' figures on a deal. Its means and spreads are near those of real tournaments.
type duel struct {
	measure Measure
	// A regular deal gives each bot its mean, and normal noise of this deviation.
	means     [2]float64
	deviation float64
	// The first bot may forfeit any of so many equal parts of a deal, which then has these figures.
	parts     int
	forfeited [2]float64
}

func (d duel) deal(random *rand.Rand, forfeitRate float64) []float64 {
	var lost float64
	for range d.parts {
		if random.Float64() < forfeitRate {
			lost += 1 / float64(d.parts)
		}
	}
	figures := make([]float64, len(d.means))
	for bot, mean := range d.means {
		figures[bot] = (1-lost)*(mean+d.deviation*random.NormFloat64()) + lost*d.forfeited[bot]
	}
	return figures
}

func (d duel) truth(bot int, forfeitRate float64) float64 {
	return (1-forfeitRate)*d.means[bot] + forfeitRate*d.forfeited[bot]
}

func covers(limits stats.Interval, truth float64) int64 {
	return stats.OneIf(limits.Low <= truth && truth <= limits.High)
}

func TestIntervalsCoverRareForfeits(t *testing.T) {
	const trials = 500
	tarok, herc, poison := Measure{Low: -285, High: 285, Forfeit: 285}, Measure{High: 208, Forfeit: 208}, Measure{High: 100}
	for name, d := range map[string]duel{
		"Tarok, by the game":  {tarok, [2]float64{20, -43}, 24, 24, [2]float64{-285, 0}},
		"Tarok, by the hand":  {tarok, [2]float64{20, -43}, 24, 4, [2]float64{-285, 0}},
		"Tarok, by the deal":  {tarok, [2]float64{20, -43}, 24, 1, [2]float64{-285, 0}},
		"Tarok, twins":        {tarok, [2]float64{8, 8}, 0, 4, [2]float64{-285, 0}},
		"Herc, by the game":   {herc, [2]float64{58, 11}, 19, 2, [2]float64{0, 208}},
		"Herc, by the deal":   {herc, [2]float64{58, 11}, 19, 1, [2]float64{0, 208}},
		"Herc, twins":         {herc, [2]float64{30, 30}, 0, 2, [2]float64{0, 208}},
		"Poison, by the game": {poison, [2]float64{100, 0}, 0, 2, [2]float64{0, 100}},
	} {
		random := rand.New(rand.NewPCG(1, 1))
		for _, rate := range []float64{0.005, 0.03, 0.1} {
			for _, deals := range []int{3, 10, 100} {
				var means, leads int64
				for range trials {
					s := NewStandings([]string{"a", "b"}, d.measure)
					for range deals {
						s.Add(d.deal(random, rate))
					}
					means += covers(s.Mean(0), d.truth(0, rate))
					leads += covers(s.Lead(0, 1), d.truth(0, rate)-d.truth(1, rate))
				}
				assert.GreaterOrEqual(t, float64(min(means, leads))/trials, 0.93, "%s: %d deals, forfeits %v", name, deals, rate)
			}
		}
	}
}
