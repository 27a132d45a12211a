// Package builtin holds sweeplab's own strategies. They form a ladder on which
// each rung adds one idea, so that a table shows what the idea is worth.
//
// All but random open the guaranteed cell first, and every cell that they know
// to be safe before they guess.
package builtin

import (
	"context"

	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/search"
)

// All returns every built-in strategy, from the weakest to the strongest.
// The last is [search.Strategy].
func All() []solver.Strategy {
	return []solver.Strategy{Random(), Simple(), CSP(), Prob(), PSEQ(), search.Strategy()}
}

// plain is the factory of a strategy that has no parameters.
func plain(newSolver func() solver.Solver) func(context.Context, solver.Settings) (solver.Solver, error) {
	return func(context.Context, solver.Settings) (solver.Solver, error) { return newSolver(), nil }
}

// ignoresResult gives a solver an End that does nothing.
type ignoresResult struct{}

func (ignoresResult) End(solver.Result) error { return nil }
