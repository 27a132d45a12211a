package report

import (
	"context"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat/combin"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/builtin"
)

// reckless opens the first closed cell in so many of its first moves, and then plays as prob does.
type reckless struct {
	solver.Solver
	moves, made int
}

func (r *reckless) Begin(game solver.Game) error {
	r.made, game.Random = 0, 0 // so that the layout alone decides a game
	return r.Solver.Begin(game)
}

func (r *reckless) Choose(turn solver.Turn) (solver.Answer, error) {
	r.made++
	for cell := range turn.Position.Size().Cells() {
		if r.made <= r.moves && turn.Position.Number(cell) == board.Closed {
			return solver.Answer{Cells: []board.Cell{cell}}, nil
		}
	}
	return r.Solver.Choose(turn)
}

func recklessFor(moves int) harness.Entrant {
	strategy := builtin.Prob()
	strategy.New = func(ctx context.Context, settings solver.Settings) (solver.Solver, error) {
		careful, err := builtin.Prob().New(ctx, settings)
		return &reckless{Solver: careful, moves: moves}, err
	}
	return harness.Entrant{Label: fmt.Sprint("reckless ", moves), Strategy: strategy}
}

// trueRates plays every layout, and returns the share won and the mean share opened.
func trueRates(t *testing.T, e harness.Entrant, b board.Board) map[harness.Measure]float64 {
	size, rates := b.Size(), make(map[harness.Measure]float64)
	cells := slices.Collect(size.Cells())
	choices := combin.Combinations(len(cells), size.Mines)
	for _, mines := range choices {
		layout, err := board.NewLayout(size.Height, size.Width, lists.Map(mines, func(i int) board.Cell { return cells[i] }))
		require.NoError(t, err)
		r, err := harness.Play(t.Context(), harness.Match{Entrant: e, Layout: layout, Start: b.Start(), Seed: 1})
		require.NoError(t, err)
		rates[harness.Score] += float64(r.Opened) / float64(len(cells)-size.Mines) / float64(len(choices))
		if r.Outcome == board.Win {
			rates[harness.WinRate] += 1 / float64(len(choices))
		}
	}
	return rates
}

// The run chooses between plain and adjusted figures by the same games that it then shows,
// which could favour the samples whose intervals are too narrow.
func TestTheIntervalsThatAreShownCoverTheTruth(t *testing.T) {
	t.Parallel()
	samples := programtest.Size(60, 400)
	least := 0.95 - 3*math.Sqrt(0.95*0.05/float64(samples)) // three standard errors below
	b, err := board.Parse("4x5_3", board.Start{Rule: board.None})
	require.NoError(t, err)
	strong, middling, weak := recklessFor(0), recklessFor(2), recklessFor(99)
	truth := make(map[string]map[harness.Measure]float64)
	for _, e := range []harness.Entrant{strong, middling, weak} {
		truth[e.Label] = trueRates(t, e, b)
	}
	require.Greater(t, truth[strong.Label][harness.WinRate], 0.4)
	require.Less(t, truth[weak.Label][harness.WinRate], 0.1)

	adjustedRuns, runs := 0, 0
	for _, entrants := range [][]harness.Entrant{{strong}, {strong, middling}, {strong, weak}} {
		for _, games := range []int64{30, 200} {
			plan := harness.Plan{Boards: []board.Board{b}, Entrants: entrants, Games: games, Seed: 1, Audit: true}
			covered, shown := make(map[string]int), make(map[string]int)
			check := func(name string, f *harness.Figure, want float64) {
				shown[name]++
				if f.Low <= want && want <= f.High {
					covered[name]++
				}
			}
			for range samples {
				summary, err := harness.Run(t.Context(), plan, harness.Options{Workers: 1})
				require.NoError(t, err)
				v := All(summary)
				for _, s := range v.Solvers {
					check("results of "+s.Label, v.Figure(v.Shown, s.Label, 0), truth[s.Label][harness.WinRate])
					for m, want := range truth[s.Label] {
						f := v.Figure(m.Adjusted(), s.Label, 0)
						if f.Noisier {
							f = v.Figure(m, s.Label, 0)
						}
						check(fmt.Sprintf("the narrower %s of %s", m, s.Label), f, want)
					}
				}
				for _, p := range v.Pairs() {
					check("difference", v.Difference(v.Shown, p, 0), truth[p.Solver][harness.WinRate]-truth[p.Against][harness.WinRate])
				}
				runs++
				if v.Measure != harness.WinRate {
					adjustedRuns++
				}
				plan.Seed = plan.NextSeed()
			}
			for name, n := range shown {
				assert.GreaterOrEqual(t, float64(covered[name])/float64(n), least, "%s in %d games of %d solvers", name, games, len(entrants))
			}
		}
	}
	assert.InDelta(t, 0.5, float64(adjustedRuns)/float64(runs), 0.4, "both choices are made")
}
