package tally

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/sweeplab/sweeplab/internal/base/userfile"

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

// sums returns the tally's own, not a copy.
func (t *Tally) sums() Sums {
	return Sums{
		lists.Map(t.Solvers, func(s Solver) solverSums { return solverSums{seriesSums{s.boards, s.rounds}, s.Counts} }),
		lists.Map(t.Pairs, func(p Pair) pairSums { return pairSums{p.Solver, p.Against, seriesSums{p.boards, p.rounds}} }),
	}
}

// Condense writes a finished run into another folder, with its sums in place of its games.
func Condense(ctx context.Context, run *runfolder.Run, dir string) error {
	t, blocks := New(&run.Plan), run.NewBlockHasher()
	err := run.Read(ctx, func(rows []runfolder.Row) error {
		t.Add(rows)
		blocks.Add(rows)
		return nil
	})
	if err != nil {
		return err
	}
	sums, err := json.Marshal(t.sums())
	if err != nil {
		return err
	}
	return run.WriteCondensed(dir, runfolder.Condensed{Sums: sums, Blocks: blocks.Hashes()})
}

// Restore returns the tally of a condensed run, under its plan or the same with another baseline.
func Restore(run *runfolder.Run, plan *runfolder.Plan) (*Tally, error) {
	stored, err := run.ReadCondensed()
	if err != nil {
		return nil, err
	}
	misfit := &userfile.DamageError{Path: run.SumsPath(), Err: errors.New("its sums are not those of the run's solvers, boards and games")}
	t, boards := New(plan), len(plan.Boards)
	var sums Sums
	if json.Unmarshal(stored.Sums, &sums) != nil || len(sums.Solvers) != len(t.Solvers) {
		return nil, misfit
	}
	for i, s := range sums.Solvers {
		if len(s.Boards) != boards || len(s.Counts) != boards || s.Rounds[Won].N != plan.Shard.Rounds(plan.Games) {
			return nil, misfit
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
			return nil, misfit
		}
		p.boards, p.rounds = sums.Pairs[n].Boards, sums.Pairs[n].Rounds
		if p.Solver != sums.Pairs[n].Solver {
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
		sums := of.sums()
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
