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

// A stubFactory makes solvers that play as reader does, but for its hooks.
type stubFactory struct {
	// before runs first in New, Begin, Choose, End and Close, and fails the call with its error.
	before       func(ctx context.Context, call string) error
	choose       func(solver.Turn) (solver.Answer, error)
	end          func(solver.Result)
	made, closed atomic.Int64
}

func (t *stubFactory) entrant(label string) harness.Entrant {
	return harness.Entrant{Label: label, Strategy: solver.Strategy{
		Name: "stub",
		New: func(ctx context.Context, _ solver.Settings) (solver.Solver, error) {
			p := stub{t, ctx}
			if err := p.enter("New"); err != nil {
				return nil, err
			}
			t.made.Add(1)
			return p, nil
		},
	}}
}

func (t *stubFactory) allClosed() bool { return t.made.Load() > 0 && t.closed.Load() == t.made.Load() }

// failingOnce returns stubs that misbehave the first time they get the call.
func failingOnce(call string, misbehave func(context.Context) error) *stubFactory {
	return failing(1, call, misbehave)
}

// lateInOneGame returns stubs that run out of time in their first game, and again when it is played alone.
func lateInOneGame(call string, misbehave func(context.Context) error) *stubFactory {
	return failing(2, call, misbehave)
}

func failing(times int64, call string, misbehave func(context.Context) error) *stubFactory {
	var calls atomic.Int64
	return &stubFactory{before: func(ctx context.Context, current string) error {
		if current == call && calls.Add(1) <= times {
			return misbehave(ctx)
		}
		return nil
	}}
}

type stub struct {
	*stubFactory
	ctx context.Context
}

func (p stub) enter(call string) error {
	if p.before == nil {
		return nil
	}
	return p.before(p.ctx, call)
}

func (p stub) Begin(solver.Game) error { return p.enter("Begin") }

func (p stub) Choose(turn solver.Turn) (solver.Answer, error) {
	if err := p.enter("Choose"); err != nil {
		return solver.Answer{}, err
	}
	if p.choose != nil {
		return p.choose(turn)
	}
	return reader{}.Choose(turn)
}

func (p stub) End(result solver.Result) error {
	if p.end != nil {
		p.end(result)
	}
	return p.enter("End")
}

func (p stub) Close() error {
	p.closed.Add(1)
	return p.enter("Close")
}

func steady(label string) harness.Entrant { return new(stubFactory).entrant(label) }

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

// runWithOneFault plays the faulty stubs between two steady entrants, checks that only
// its first game differs from a run without faults, and returns both versions of it.
func runWithOneFault(t *testing.T, faulty *stubFactory, plan harness.Plan) (got, usual harness.Record) {
	t.Helper()
	plan.Entrants = []harness.Entrant{steady("a"), steady("b"), steady("c")}
	want, err := run(t.Context(), plan, harness.Options{Workers: 1})
	require.NoError(t, err)
	plan.Entrants[1] = faulty.entrant("b")
	records, err := run(t.Context(), plan, harness.Options{Workers: 1})
	require.NoError(t, err)
	got, usual = records[1], want[1]
	assert.Equal(t, slices.Delete(want, 1, 2), slices.Delete(records, 1, 2))
	return got, usual
}
