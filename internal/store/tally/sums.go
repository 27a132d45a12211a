package tally

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/sweeplab/sweeplab/internal/base/userfile"

	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
	"github.com/sweeplab/sweeplab/internal/store/stats"
)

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
	sums, err := json.Marshal(t)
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
	var sums Tally
	if json.Unmarshal(stored.Sums, &sums) != nil || len(sums.Solvers) != len(t.Solvers) {
		return nil, misfit
	}
	for i, s := range sums.Solvers {
		if len(s.Boards) != boards || len(s.Counts) != boards || s.Rounds[Won].N != plan.Shard.Rounds(plan.Games) {
			return nil, misfit
		}
		t.Solvers[i].Boards, t.Solvers[i].Rounds, t.Solvers[i].Counts = s.Boards, s.Rounds, s.Counts
	}
	for i := range t.Pairs {
		p := &t.Pairs[i]
		n := slices.IndexFunc(sums.Pairs, func(s Pair) bool {
			return s.Solver == p.Solver && s.Against == p.Against || s.Solver == p.Against && s.Against == p.Solver
		})
		if n < 0 {
			return nil, fmt.Errorf("of more than %d solvers, only the differences from the run's own baseline are kept: leave out the baseline", maxUnanchored)
		} else if len(sums.Pairs[n].Boards) != boards {
			return nil, misfit
		}
		p.Boards, p.Rounds = sums.Pairs[n].Boards, sums.Pairs[n].Rounds
		if p.Solver != sums.Pairs[n].Solver {
			p.Boards, p.Rounds = lists.Map(p.Boards, negated), negated(p.Rounds)
		}
	}
	return t, nil
}

func negated(samples [Metrics]stats.Sample) [Metrics]stats.Sample {
	return [Metrics]stats.Sample(lists.Map(samples[:], stats.Sample.Negated))
}

// SameGames reports whether a tally differs from a stored one of its plan in nothing but what the
// clock decides, and what the stored one has not counted. It takes those counts from the stored one.
func (t *Tally) SameGames(stored *Tally) bool {
	for i, s := range stored.Solvers {
		for b, was := range s.Counts {
			now := &t.Solvers[i].Counts[b]
			now.Seconds, now.Clocked = was.Seconds, was.Clocked
			if was.Unguessed.Of == 0 {
				now.Unguessed = was.Unguessed
			}
		}
	}
	now, errNow := json.Marshal(t)
	was, errWas := json.Marshal(stored)
	return errNow == nil && errWas == nil && bytes.Equal(now, was)
}
