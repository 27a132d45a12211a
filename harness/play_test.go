package harness_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/builtin"
)

// corridor returns a match on the one row 01+11+1.
func corridor(t *testing.T, player *stubFactory, clock time.Duration) harness.Match {
	t.Helper()
	layout, err := board.NewLayout(1, 7, []board.Cell{{Col: 2}, {Col: 5}})
	require.NoError(t, err)
	return harness.Match{Entrant: player.entrant("a"), Layout: layout, Start: board.Start{Rule: board.None}, Clock: clock}
}

func answer(columns ...int) (a solver.Answer) {
	for _, col := range columns {
		a.Cells = append(a.Cells, board.Cell{Col: col})
	}
	return a
}

func TestEachOutcomeKeepsWhatWasOpen(t *testing.T) {
	for name, c := range map[string]struct {
		second solver.Answer
		err    error
		want   harness.Record
	}{
		"win":           {answer(3, 4, 6), nil, harness.Record{Outcome: board.Win, Opened: 5, Moves: 4}},
		"mine":          {answer(3, 2), nil, harness.Record{Outcome: board.Mine, Opened: 3, Moves: 3}},
		"off the board": {answer(7), nil, harness.Record{Outcome: board.Invalid, Opened: 2, Moves: 2}},
		"no cell":       {answer(), nil, harness.Record{Outcome: board.Invalid, Opened: 2, Moves: 2}},
		"reopened":      {answer(1), nil, harness.Record{Outcome: board.Reopened, Opened: 2, Moves: 2}},
		"hurried":       {solver.Answer{Cells: answer(2).Cells, Hurried: true}, nil, harness.Record{Outcome: board.Mine, Opened: 2, Moves: 2, Clocked: true}},
		"estimated":     {solver.Answer{Cells: answer(2).Cells, Estimated: true}, nil, harness.Record{Outcome: board.Mine, Opened: 2, Moves: 2, Estimated: true}},
		"gave up":       {answer(3), fmt.Errorf("bot: %w", solver.ErrTimeout), harness.Record{Outcome: board.Timeout, Opened: 2, Moves: 1, Clocked: true}},
		"failed":        {answer(3), errors.New("broken"), harness.Record{Outcome: board.Crash, Opened: 2, Moves: 1}},
	} {
		var told solver.Result
		player := &stubFactory{end: func(r solver.Result) { told = r }, choose: func(turn solver.Turn) (solver.Answer, error) {
			assert.Equal(t, solver.NoClock, turn.Left)
			if turn.Position.Opened() == 0 {
				return answer(0), nil
			}
			return c.second, c.err
		}}
		match := corridor(t, player, 0)
		record, err := harness.Play(t.Context(), match)
		require.NoError(t, err)
		c.want.Time, c.want.Fault = record.Time, c.err
		assert.Equal(t, c.want, record, name)
		assert.True(t, player.allClosed(), name)
		if c.err == nil {
			assert.Equal(t, solver.Result{Outcome: record.Outcome, Opened: record.Opened, Layout: match.Layout}, told, name)
		}
	}
}

func TestChoicesShareTheClockAndALateMoveOpensNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const clock, thinking = 1500 * time.Millisecond, 50 * time.Millisecond
		player := &stubFactory{choose: func(turn solver.Turn) (solver.Answer, error) {
			if turn.Position.Opened() == 0 {
				assert.Equal(t, clock, turn.Left)
				time.Sleep(thinking)
				return answer(0), nil
			}
			assert.LessOrEqual(t, turn.Left, clock-thinking)
			time.Sleep(turn.Left + thinking/2)
			return answer(3, 4, 6), nil
		}}
		record, err := harness.Play(t.Context(), corridor(t, player, clock))
		require.NoError(t, err)
		assert.Greater(t, record.Time, clock)
		record.Time, record.Fault = 0, nil
		assert.Equal(t, harness.Record{Outcome: board.Timeout, Clocked: true, Opened: 2, Moves: 1}, record)
	})
}

func TestPlayRepeatsARunsGame(t *testing.T) {
	plan := planOf(20, gambling)
	records, err := run(t.Context(), plan, harness.Options{})
	require.NoError(t, err)
	for _, want := range records {
		b := plan.Boards[want.Board]
		got, err := harness.Play(t.Context(), harness.Match{Entrant: gambling, Layout: boardtest.Deal(b, want.Seed), Start: b.Start(), Seed: want.Seed})
		require.NoError(t, err)
		got.Game, got.Board, got.Time = want.Game, want.Board, 0
		assert.Equal(t, want, got)
	}
}

func TestPlayNeverGivesAFalseGuarantee(t *testing.T) {
	match := corridor(t, new(stubFactory), 0)
	for want, start := range map[string]board.Start{
		"contest guarantees (0, 2)":  {},
		"safe@0,5 guarantees (0, 5)": {Rule: board.Safe, Cell: board.Cell{Col: 5}},
		"safe@0,7 is off board":      {Rule: board.Safe, Cell: board.Cell{Col: 7}},
	} {
		match.Start = start
		_, err := harness.Play(t.Context(), match)
		require.ErrorContains(t, err, want)
	}
	_, err := harness.Play(t.Context(), harness.Match{Entrant: gambling})
	assert.ErrorContains(t, err, "the layout is empty")
}

type waiter struct {
	solver.Solver
	nap time.Duration
}

func (w waiter) Choose(turn solver.Turn) (solver.Answer, error) {
	time.Sleep(w.nap)
	answer, err := w.Solver.Choose(turn)
	answer.Waited = time.Hour
	return answer, err
}

func TestWaitingIsFreeOnlyWithTheClockOff(t *testing.T) {
	const nap = time.Millisecond
	strategy, b := builtin.Random(), board.Presets()[0]
	strategy.New = func(ctx context.Context, settings solver.Settings) (solver.Solver, error) {
		s, err := builtin.Random().New(ctx, settings)
		return waiter{s, nap}, err
	}
	match := harness.Match{Entrant: harness.Entrant{Strategy: strategy}, Layout: boardtest.Deal(b, 1), Seed: 1}
	record, err := harness.Play(t.Context(), match)
	require.NoError(t, err)
	assert.Zero(t, record.Time)

	match.Clock = time.Hour
	record, err = harness.Play(t.Context(), match)
	require.NoError(t, err)
	assert.GreaterOrEqual(t, record.Time, nap)
}

func TestAPolicyIsChargedItsShareOfABatchOnTheClockToo(t *testing.T) {
	strategy, b := builtin.Random(), board.Presets()[0]
	strategy.Batched, strategy.New = true, func(ctx context.Context, settings solver.Settings) (solver.Solver, error) {
		s, err := builtin.Random().New(ctx, settings)
		return waiter{s, time.Millisecond}, err
	}
	record, err := harness.Play(t.Context(), harness.Match{Entrant: harness.Entrant{Strategy: strategy}, Layout: boardtest.Deal(b, 1), Seed: 1, Clock: time.Microsecond})
	require.NoError(t, err)
	assert.Equal(t, board.Mine, record.Outcome)
}
