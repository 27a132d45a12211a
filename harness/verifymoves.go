package harness

import (
	"context"
	"fmt"

	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/store/moves"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
)

// A movesCheck is the part of verifying that needs no solver.
type movesCheck struct {
	*verifier
	players moves.Players
	luck    []*moves.Luck // by entrant
	// The sample's next round is its n-th, and so many of its games have been seen.
	n, seen int64
	chosen  []runfolder.Row
}

func newMovesCheck(v *verifier, workers int) *movesCheck {
	c := &movesCheck{verifier: v, players: moves.NewPlayers(workers)}
	for range v.run.Plan.Solvers {
		c.luck = append(c.luck, moves.NewLuck(len(v.run.Plan.Boards)))
	}
	return c
}

// add takes the run's next rows, and checks those of the sample from their cells.
func (c *movesCheck) add(ctx context.Context, path string, rows []runfolder.Row) error {
	plan := &c.run.Plan
	c.chosen = c.chosen[:0]
	for i := range rows {
		r := &rows[i]
		if !c.inSample(r.Place) {
			continue
		}
		c.seen++
		if r.HasCells() {
			c.chosen = append(c.chosen, *r)
		} else if obstacle := c.obstacles[r.Solver]; obstacle != nil {
			c.found.Unchecked++
			c.found.Inconclusive, c.found.Obstacle = true, obstacle
		}
	}
	if err := c.players.Check(ctx, plan, path, c.chosen, true); err != nil {
		return err
	}
	for i := range c.chosen {
		r := &c.chosen[i]
		c.luck[r.Solver].Add(r.Board, r.Audit)
	}
	c.found.Checked += int64(len(c.chosen))
	c.progress(c.seen, c.rounds.chosen*c.rounds.length)
	return nil
}

// inSample must be asked in the plan's order.
func (c *movesCheck) inSample(at runfolder.Place) bool {
	s := c.rounds
	round := c.run.Plan.RowOf(at) / s.length
	for c.n < s.chosen && s.row(c.n*s.length)/s.length < round {
		c.n++
	}
	return c.n < s.chosen && s.row(c.n*s.length)/s.length == round
}

// checkLuck fails if a solver survived far more of its guesses than their risks allow.
func (c *movesCheck) checkLuck() error {
	plan := &c.run.Plan
	plausible := moves.PlausibleLuck(len(plan.Solvers), len(plan.Boards))
	for i, luck := range c.luck {
		if most := luck.Largest(); most > plausible {
			return fmt.Errorf("the results of %s follow from its moves, but solver %s has %.1f standard errors of luck, where honest play stays below %.1f: "+
				"it may have seen the layouts, or its %s were picked for their results",
				c.run.Path, planOf(plan).Entrants[i].Name(), most, plausible, english.Count(luck.Games(), "game"))
		}
	}
	return nil
}
