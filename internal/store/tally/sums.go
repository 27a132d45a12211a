package tally

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
	"github.com/sweeplab/sweeplab/internal/store/stats"
)

// Sums is a tally between two rounds, as it is stored.
type Sums struct {
	Solvers []solverSums `json:"solvers"`
	Pairs   []pairSums   `json:"pairs"`
}

type seriesSums struct {
	Boards [][Metrics]stats.Sample `json:"boards"`
	Rounds [Metrics]stats.Sample   `json:"rounds"`
}

type solverSums struct {
	seriesSums
	Counts []Counts `json:"counts"`
}

type pairSums struct {
	Solver  int `json:"solver"`
	Against int `json:"against"`
	seriesSums
}

// Sums returns the tally's own, not a copy.
func (t *Tally) Sums() Sums {
	return Sums{
		lists.Map(t.Solvers, func(s Solver) solverSums { return solverSums{seriesSums{s.boards, s.rounds}, s.Counts} }),
		lists.Map(t.Pairs, func(p Pair) pairSums { return pairSums{p.Solver, p.Against, seriesSums{p.boards, p.rounds}} }),
	}
}

// ErrMisfit says that sums are not those of a plan.
var ErrMisfit = errors.New("its sums are not those of the run's solvers, boards and games")

// Restore returns the tally of a finished plan. Its baseline may be another than when the sums were taken.
func Restore(plan *runfolder.Plan, stored json.RawMessage) (*Tally, error) {
	t, boards := New(plan), len(plan.Boards)
	var sums Sums
	if json.Unmarshal(stored, &sums) != nil || len(sums.Solvers) != len(t.Solvers) {
		return nil, ErrMisfit
	}
	for i, s := range sums.Solvers {
		if len(s.Boards) != boards || len(s.Counts) != boards || s.Rounds[Won].N != plan.Shard.Rounds(plan.Games) {
			return nil, ErrMisfit
		}
		t.Solvers[i].boards, t.Solvers[i].rounds, t.Solvers[i].Counts = s.Boards, s.Rounds, s.Counts
	}
	for i := range t.Pairs {
		p := &t.Pairs[i]
		n := slices.IndexFunc(sums.Pairs, func(s pairSums) bool {
			return s.Solver == p.Solver && s.Against == p.Against || s.Solver == p.Against && s.Against == p.Solver
		})
		if n < 0 {
			return nil, fmt.Errorf("of more than %d solvers, only the differences from the run's own baseline are kept: leave out the baseline", maxUnanchored)
		} else if len(sums.Pairs[n].Boards) != boards {
			return nil, ErrMisfit
		}
		if p.boards, p.rounds = sums.Pairs[n].Boards, sums.Pairs[n].Rounds; p.Solver != sums.Pairs[n].Solver {
			p.boards, p.rounds = lists.Map(p.boards, negated), negated(p.rounds)
		}
	}
	return t, nil
}

func negated(samples [Metrics]stats.Sample) [Metrics]stats.Sample {
	return [Metrics]stats.Sample(lists.Map(samples[:], stats.Sample.Negated))
}

// SameGames reports whether a tally differs from a stored one of its plan in nothing
// but what the clock decides, and what the stored one has not counted.
func (t *Tally) SameGames(stored *Tally) bool {
	alike := func(of *Tally) Sums {
		sums := of.Sums()
		for i := range sums.Solvers {
			counts := slices.Clone(sums.Solvers[i].Counts)
			for b := range counts {
				counts[b].Seconds, counts[b].Clocked = stats.Sample{}, 0
				if stored.Solvers[i].Counts[b].Unguessed.Of == 0 {
					counts[b].Unguessed = winsOf{}
				}
			}
			sums.Solvers[i].Counts = counts
		}
		return sums
	}
	return reflect.DeepEqual(alike(t), alike(stored))
}
