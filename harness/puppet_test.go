package harness_test

import (
	"context"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/solver"
)

// A troupe makes solvers that play as reader does, but for its hooks.
type troupe struct {
	// before runs first in New, Begin, Choose, End and Close, and fails the call with its error.
	before       func(ctx context.Context, call string) error
	choose       func(solver.Turn) (solver.Answer, error)
	end          func(solver.Result)
	made, closed atomic.Int64
}

func (t *troupe) entrant(label string) harness.Entrant {
	return harness.Entrant{Label: label, Strategy: solver.Strategy{
		Name: "puppet",
		New: func(ctx context.Context, _ solver.Settings) (solver.Solver, error) {
			p := puppet{t, ctx}
			if err := p.enter("New"); err != nil {
				return nil, err
			}
			t.made.Add(1)
			return p, nil
		},
	}}
}

func (t *troupe) allClosed() bool { return t.made.Load() > 0 && t.closed.Load() == t.made.Load() }

// failingOnce returns a troupe that misbehaves the first time it gets the call.
func failingOnce(call string, misbehave func(context.Context) error) *troupe {
	var done atomic.Bool
	return &troupe{before: func(ctx context.Context, current string) error {
		if current == call && !done.Swap(true) {
			return misbehave(ctx)
		}
		return nil
	}}
}

type puppet struct {
	*troupe
	ctx context.Context
}

func (p puppet) enter(call string) error {
	if p.before == nil {
		return nil
	}
	return p.before(p.ctx, call)
}

func (p puppet) Begin(solver.Game) error { return p.enter("Begin") }

func (p puppet) Choose(turn solver.Turn) (solver.Answer, error) {
	if err := p.enter("Choose"); err != nil {
		return solver.Answer{}, err
	}
	if p.choose != nil {
		return p.choose(turn)
	}
	return reader{}.Choose(turn)
}

func (p puppet) End(result solver.Result) error {
	if p.end != nil {
		p.end(result)
	}
	return p.enter("End")
}

func (p puppet) Close() error {
	p.closed.Add(1)
	return p.enter("Close")
}

func steady(label string) harness.Entrant { return new(troupe).entrant(label) }

func planOf(games int64, entrants ...harness.Entrant) harness.Plan {
	return harness.Plan{Boards: board.Presets()[:2], Entrants: entrants, Games: games, Seed: 1}
}

func parse(t *testing.T, name string, start board.Start) board.Board {
	t.Helper()
	b, err := board.Parse(name, start)
	require.NoError(t, err)
	return b
}

// run returns the records of a run, without their times.
func run(ctx context.Context, plan harness.Plan, options harness.Options) ([]harness.Record, error) {
	var all []harness.Record
	options.Watch = func(records []harness.Record) error {
		for _, r := range records {
			r.Time = 0
			all = append(all, r)
		}
		return nil
	}
	_, err := harness.Run(ctx, plan, options)
	return all, err
}

// runWithOneMishap plays the troupe between two steady entrants, checks that only
// its first game differs from a run without mishaps, and returns both versions of it.
func runWithOneMishap(t *testing.T, unlucky *troupe, plan harness.Plan) (got, usual harness.Record) {
	t.Helper()
	plan.Entrants = []harness.Entrant{steady("a"), steady("b"), steady("c")}
	want, err := run(t.Context(), plan, harness.Options{Workers: 1})
	require.NoError(t, err)
	plan.Entrants[1] = unlucky.entrant("b")
	records, err := run(t.Context(), plan, harness.Options{Workers: 1})
	require.NoError(t, err)
	got, usual = records[1], want[1]
	assert.Equal(t, slices.Delete(want, 1, 2), slices.Delete(records, 1, 2))
	return got, usual
}
