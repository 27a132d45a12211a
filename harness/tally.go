package harness

import (
	"cmp"
	"math"
	"slices"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/stats"
)

// tally sums up records that come in the plan's order.
type tally struct {
	boards   []board.Board
	entrants []entrantTally
}

type entrantTally struct {
	label  string
	boards []boardTally
	round  float64 // the score of the round so far
	rounds stats.Sample
}

type boardTally struct {
	wins, forfeits, clocked int64
	opened, seconds         stats.Sample
}

func newTally(plan Plan) *tally {
	t := &tally{boards: plan.Boards}
	for _, e := range plan.Entrants {
		t.entrants = append(t.entrants, entrantTally{label: e.Name(), boards: make([]boardTally, len(plan.Boards))})
	}
	return t
}

func (t *tally) add(records []Record) {
	for i := range records {
		r := &records[i]
		e, b := &t.entrants[r.Entrant], &t.boards[r.Board]
		share := float64(r.Opened) / float64(b.Size().SafeCells())
		e.boards[r.Board].add(r, share)
		e.round += float64(float64(b.Weight()) * share)
		if r.Board == len(t.boards)-1 {
			e.rounds.Add(e.round)
			e.round = 0
		}
	}
}

func (b *boardTally) add(r *Record, share float64) {
	b.opened.Add(share)
	b.seconds.Add(r.Time.Seconds())
	b.wins += count(r.Outcome == board.Win)
	b.forfeits += count(r.Outcome.Forfeit())
	b.clocked += count(r.Clocked)
}

func count(yes bool) int64 {
	if yes {
		return 1
	}
	return 0
}

func (t *tally) summary() *Summary {
	s := &Summary{Boards: t.boards}
	weights := make([]float64, len(t.boards))
	for i, b := range t.boards {
		weights[i] = float64(b.Weight())
		s.MaxScore += weights[i]
	}
	for _, e := range t.entrants {
		standing, shares := Standing{Label: e.label}, make([]stats.Mean, len(e.boards))
		for i, b := range e.boards {
			shares[i] = b.opened.Mean(0, 1)
			standing.Boards = append(standing.Boards, BoardResult{
				Games: b.opened.N, Forfeits: b.forfeits, Clocked: b.clocked,
				WinRate: Estimate(stats.Rate(b.wins, b.opened.N)),
				Opened:  Estimate(shares[i].Interval()),
				Seconds: Estimate(b.seconds.Mean(0, math.Inf(1)).Interval()),
			})
		}
		standing.Score = Estimate(stats.WeightedSum(shares, weights, e.rounds).Interval())
		s.Standings = append(s.Standings, standing)
	}
	slices.SortStableFunc(s.Standings, func(a, b Standing) int { return cmp.Compare(b.Score.Value, a.Score.Value) })
	return s
}
