package review

import (
	"context"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
	"github.com/sweeplab/sweeplab/internal/testkit/replaytest"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/bot"
	"github.com/sweeplab/sweeplab/solver/builtin"
)

func request(t *testing.T, solver, name, rule string, objective guess.Objective, games int64) Request {
	start, err := board.ParseStart(rule)
	require.NoError(t, err)
	b, err := board.Parse(name, start)
	require.NoError(t, err)
	e, err := experiment.Catalogue(builtin.All()).Entrant(solver, bot.Options{})
	require.NoError(t, err)
	return Request{Plan: harness.Plan{Boards: []board.Board{b}, Entrants: []harness.Entrant{e}, Games: games, Seed: 1}, Objective: objective}
}

func run(t *testing.T, r Request, workers int) *Review {
	found, err := Run(t.Context(), r, replaytest.Games(r.Plan), harness.Options{Workers: workers})
	require.NoError(t, err)
	return found
}

// wayward begins in the centre, and gives up in one game of four once half the board is open.
type wayward struct {
	solver.Solver
	quits bool
}

func (w *wayward) Begin(game solver.Game) error {
	w.quits = game.Random%4 == 0
	return w.Solver.Begin(game)
}

func (w *wayward) Choose(turn solver.Turn) (solver.Answer, error) {
	switch size := turn.Position.Size(); {
	case turn.Position.Opened() == 0:
		return solver.Answer{Cells: []board.Cell{size.Centre()}}, nil
	case w.quits && 2*turn.Position.Opened() > size.SafeCells():
		return solver.Answer{}, nil
	}
	return w.Solver.Choose(turn)
}

func TestRegretIsTheDifferenceFromTheReference(t *testing.T) {
	const all = 400
	games := programtest.Size[int64](100, all)
	odd := request(t, "prob", "4x4_3", "safe", guess.Win, games)
	honest := odd.Plan.Entrants[0].Strategy
	odd.Plan.Entrants[0].Strategy.New = func(ctx context.Context, settings solver.Settings) (solver.Solver, error) {
		s, err := honest.New(ctx, settings)
		return &wayward{Solver: s}, err
	}
	for name, c := range map[string]struct {
		Request
		kinds []Kind
	}{
		"random":  {request(t, "random", "5x6_5", "contest", guess.Score, all), []Kind{CertainMine, SafeMissed, Riskier}},
		"simple":  {request(t, "simple", "5x5_5", "opening@0,0", guess.Win, games), []Kind{SafeMissed, Riskier, LessUseful}},
		"wayward": {odd, []Kind{Forfeit, LessUseful}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := run(t, c.Request, 0)
			plan := c.Plan
			plan.Games, plan.Seed, plan.Audit, plan.Baseline = plan.Games*15/4, 1_000_001, true, plan.Entrants[0].Name()
			plan.Entrants = append(plan.Entrants, request(t, "reference=search:objective="+string(c.Objective), "1", "contest", c.Objective, 1).Plan.Entrants[0])
			summary, err := harness.Run(t.Context(), plan, harness.Options{})
			require.NoError(t, err)
			key := harness.Key{Measure: harness.Score.Adjusted(), Solver: "reference", Against: plan.Baseline, Board: harness.AllBoards}
			if c.Objective == guess.Win {
				key.Measure = harness.WinRate.Adjusted()
			}
			gap, regret := summary.Find(key), r.Total.Regret
			reach := 1.5 * math.Hypot(gap.High-gap.Value, regret.High-regret.Value) // three standard errors
			assert.InDelta(t, gap.Value, regret.Value, reach)
			assert.Less(t, reach, gap.Value/3*math.Sqrt(all/float64(c.Plan.Games)), "or agreement would say little")

			for _, split := range [][]Part{r.ByKind[:], r.ByStage[:], r.ByBoard} {
				sum := 0.0
				for _, part := range split {
					sum += part.Regret.Value
				}
				assert.InDelta(t, regret.Value, sum, 1e-9)
			}
			for _, kind := range c.kinds {
				assert.Positive(t, r.ByKind[kind].Decisions, kind)
			}
		})
	}
}

func TestTheReferenceHasNoRegret(t *testing.T) {
	for _, objective := range []guess.Objective{guess.Score, guess.Win} {
		r := run(t, request(t, "search:objective="+string(objective), "16x30_99", "safe", objective, 10), 0)
		assert.Zero(t, r.Total.Decisions)
	}
}

func TestASafestGuessIsNeverTooRiskyAndWorkersChangeNothing(t *testing.T) {
	asked := request(t, "prob", programtest.Size("4x4_3", "6x6_7"), "safe", guess.Score, 20)
	asked.Listed = 3
	one, three := run(t, asked, 1), run(t, asked, 3)
	assert.Positive(t, one.Total.Decisions)
	assert.Equal(t, one.Total, one.ByKind[LessUseful])
	assert.Equal(t, one.Total, three.Total)
	require.Len(t, one.Costliest, 3)
	assert.Equal(t, one.Costliest, three.Costliest)
	assert.GreaterOrEqual(t, one.Costliest[0].Regret.Value, one.Costliest[2].Regret.Value)
}
