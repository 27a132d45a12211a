package harness_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/builtin"
)

func auditedPlan(boards []board.Board, games int64, strategies ...solver.Strategy) harness.Plan {
	plan := harness.Plan{Boards: boards, Games: games, Seed: 7_000_001, Audit: true}
	for _, strategy := range strategies {
		plan.Entrants = append(plan.Entrants, harness.Entrant{Strategy: strategy})
	}
	return plan
}

func eachRecord(t *testing.T, plan harness.Plan, visit func(harness.Record)) *harness.Summary {
	t.Helper()
	summary, err := harness.Run(t.Context(), plan, harness.Options{Watch: func(records []harness.Record) error {
		for _, r := range records {
			visit(r)
		}
		return nil
	}})
	require.NoError(t, err)
	return summary
}

// A tiny board's layouts all turn up. Each counted once, their lucks must cancel
// exactly: also for random, which ignores the guaranteed cell.
func TestLuckSumsToZeroOverAllLayouts(t *testing.T) {
	for rule, layouts := range map[string]int{"none": 220, "safe@0,0": 165, "opening@0,0": 56} {
		b := boardtest.Board(t, "3x4_3", rule)
		for _, strategy := range []solver.Strategy{builtin.Random(), builtin.Prob()} {
			audits := map[board.Layout]harness.Audit{}
			eachRecord(t, auditedPlan([]board.Board{b}, 3000, strategy), func(r harness.Record) { audits[boardtest.Deal(b, r.Seed)] = r.Audit })
			require.Len(t, audits, layouts)
			var opened, win, size float64
			for _, a := range audits {
				opened, win, size = opened+a.OpenedLuck, win+a.WinLuck, size+math.Abs(a.WinLuck)
			}
			const rounding = 220 * 0.5e-6
			assert.InDelta(t, 0, opened, rounding, "%s under %s", strategy.Name, rule)
			assert.InDelta(t, 0, win, rounding, "%s under %s", strategy.Name, rule)
			assert.Greater(t, size, 1.0)
		}
	}
}

func TestLuckAdjustmentCutsThePairedVariance(t *testing.T) {
	t.Parallel()
	rounds := programtest.Size[int64](200, 1500)
	plan := auditedPlan(board.Presets(), rounds, builtin.Prob(), builtin.PSEQ())
	plain, luck := make([]float64, rounds), make([]float64, rounds)
	eachRecord(t, plan, func(r harness.Record) {
		b := plan.Boards[r.Board]
		weight := float64(b.Weight() * (2*r.Entrant - 1))
		plain[r.Game] += weight * float64(r.Opened) / float64(b.Size().SafeCells())
		luck[r.Game] += weight * r.Audit.OpenedLuck
	})
	adjusted := make([]float64, rounds)
	for i := range adjusted {
		adjusted[i] = plain[i] - luck[i]
	}
	t.Log(stat.Variance(plain, nil), stat.Variance(adjusted, nil))
	assert.Greater(t, stat.Variance(plain, nil)/stat.Variance(adjusted, nil), 3.0)
	assert.InDelta(t, 0, stat.Mean(luck, nil), 3*stat.StdErr(stat.StdDev(luck, nil), float64(rounds)))
}

func TestTheAuditNamesNeedlessRisks(t *testing.T) {
	plan := auditedPlan(board.Presets()[:2], 300, builtin.Prob(), builtin.Simple(), builtin.Random())
	summary := eachRecord(t, plan, func(r harness.Record) {
		if r.Outcome == board.Mine {
			assert.True(t, r.Audit.Guesses > 0 || r.Audit.CertainMine)
		}
	})
	const exact, simple, random = 0, 1, 2
	of := func(place int, m harness.Measure) float64 { return figure(summary, place, m, 1).Value }
	assert.Positive(t, of(exact, harness.Guesses))
	assert.Zero(t, of(exact, harness.NeedlessGuesses)+of(exact, harness.CertainMines))
	assert.Positive(t, of(simple, harness.NeedlessGuesses))
	assert.Positive(t, of(random, harness.CertainMines))
}

func TestAnAuditChangesNoGame(t *testing.T) {
	plan := auditedPlan(board.Presets(), 100, builtin.Simple(), builtin.Prob())
	audited := eachRecord(t, plan, func(harness.Record) {})
	plan.Audit = false
	plain := eachRecord(t, plan, func(r harness.Record) { assert.Zero(t, r.Audit) })
	assert.Equal(t, plain.Sources[0].Run.Digest, audited.Sources[0].Run.Digest)
	assert.Nil(t, figure(plain, 0, harness.Score.Adjusted(), harness.AllBoards))
	assert.NotNil(t, figure(audited, 0, harness.Score.Adjusted(), harness.AllBoards))
}
