package harness

import (
	"context"
	"fmt"
	"slices"

	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
	"github.com/sweeplab/sweeplab/solver"
)

// Recover gives their Cells to those of the run's records that have none, by playing their games again. It
// finds each entrant's strategy by its name, and fails if that is missing or plays otherwise than it did.
func (s *Stored) Recover(ctx context.Context, records []Record, strategies []solver.Strategy, workers int) error {
	var lacking []*Record
	entrants := slices.Clone(s.Plan.Entrants)
	for i := range records {
		r := &records[i]
		if r.HasCells() {
			continue
		}
		lacking = append(lacking, r)
		if e := &entrants[r.Entrant]; e.Strategy.New == nil {
			if n := slices.IndexFunc(strategies, func(s solver.Strategy) bool { return s.Name == e.Strategy.Name }); n >= 0 {
				e.Strategy = strategies[n]
			}
			if _, err := s.checkPlayable(r.Entrant, e.Strategy); err != nil {
				return fmt.Errorf("the moves of %s were not kept: %w", s.run.Plan.Describe(r.place()), err)
			}
		}
	}
	g := newGames(&s.run.Plan, entrants, workers)
	g.keepsMoves = slices.Repeat([]bool{true}, len(entrants))
	g.schedule = func(n int64) Record { return unplayed(lacking[n].place()) }
	next := 0
	return g.play(ctx, 0, int64(len(lacking)), func(played []Record) error {
		for i := range played {
			now, then := &played[i], lacking[next]
			next++
			if now.Outcome != then.Outcome || now.Opened != then.Opened || now.Moves != then.Moves {
				return fmt.Errorf("%s has no moves for a game that cannot be played again: %s: make the run again, and keep its moves",
					s.run.Path, g.describeChange(now, then))
			}
			then.Cells = now.Cells
		}
		return nil
	})
}

func recoverRows(ctx context.Context, run *runfolder.Run, rows []runfolder.Row, strategies []solver.Strategy) error {
	records := lists.Map(rows, func(row runfolder.Row) Record { return recordOf(&row) })
	err := storedOf(run).Recover(ctx, records, strategies, 0)
	for i := range rows {
		rows[i].Cells = records[i].Cells
	}
	return err
}
