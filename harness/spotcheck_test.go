package harness_test

import (
	"context"
	"errors"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/builtin"
	"github.com/sweeplab/sweeplab/solver/prob"
)

// tieBreaker returns a version of one strategy. They differ only in which of the safest cells they take.
func tieBreaker(last bool) harness.Entrant {
	return harness.Entrant{Strategy: prob.Strategy("mine", 1, func(turn prob.Turn) board.Cell {
		safest := turn.Odds.Safest()
		if last {
			return safest[len(safest)-1]
		}
		return safest[0]
	})}
}

func TestAChangedTieBreakIsNotResumedOrExtended(t *testing.T) {
	planWith := func(games int64, entrants ...harness.Entrant) harness.Plan {
		return harness.Plan{Boards: board.Presets()[:1], Entrants: entrants, Games: games, Seed: 1}
	}
	whole, part := finished(t, planWith(500, tieBreaker(false))), t.TempDir()
	interrupt(t, part, planWith(500, tieBreaker(false)), 100)
	for _, dir := range []string{whole, part} {
		const message = "the solver has changed: solver mine on board 1 with seed"
		assertRefused(t, dir, planWith(500, tieBreaker(true)), message)
		assertRefused(t, dir, planWith(600, tieBreaker(true)), message)
		assertRefused(t, dir, planWith(500, steady("other"), tieBreaker(true)), message)

		_, err := harness.Run(t.Context(), planWith(600, tieBreaker(false)), harness.Options{Dir: dir})
		require.NoError(t, err)
		_, err = harness.Run(t.Context(), planWith(700, tieBreaker(true)), harness.Options{Dir: dir, SameSolver: true})
		require.NoError(t, err)
	}
}

func TestAChangeInWhatRunsShortOfTimeIsNotResumed(t *testing.T) {
	late := planOf(5, inChoose(func(context.Context) error { return solver.ErrTimeout }).entrant("a"))
	inTime := planOf(5, steady("a"))
	const message = "solver a runs short of time in other games"
	assertRefused(t, finished(t, late), inTime, message)
	assertRefused(t, finished(t, inTime), late, message)
	_, err := harness.Run(t.Context(), late, harness.Options{Dir: finished(t, late)})
	require.NoError(t, err)
}

func TestOurOwnSolversAreNotPlayedAgain(t *testing.T) {
	var begun counter
	plan := planOf(1)
	for _, strategy := range builtin.All() {
		plan.Entrants = append(plan.Entrants, harness.Entrant{Strategy: begun.watching(strategy)})
	}
	dir := filepath.Join(t.TempDir(), "run")
	for range 2 {
		_, err := harness.Run(t.Context(), plan, harness.Options{Dir: dir})
		require.NoError(t, err)
		assert.Equal(t, plan.Rows(), begun.Load())
	}
}

func TestASolverThatNeverStartedCanBeCorrected(t *testing.T) {
	mistyped := failingOnce("New", func(context.Context) error { return errors.New("no such file") })
	dir := t.TempDir()
	_, err := harness.Run(t.Context(), planOf(5, steady("a"), mistyped.entrant("bto")), harness.Options{Dir: dir, Workers: 1})
	require.ErrorContains(t, err, "no such file")
	require.Len(t, readRows(t, dir), 1)
	corrected := planOf(5, steady("a"), steady("bot"))
	playInto(t, dir, corrected)
	assertSameRun(t, finished(t, corrected), dir)
}
