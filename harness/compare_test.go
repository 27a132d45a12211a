package harness_test

import (
	"fmt"
	"math"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/builtin"
)

func planOfTwo(games int64, first, second solver.Strategy) harness.Plan {
	return harness.Plan{
		Boards: board.Presets()[:2], Games: games, Seed: 1,
		Entrants: []harness.Entrant{{Label: "a", Strategy: first}, {Label: "b", Strategy: second}},
	}
}

func TestCompareReachesEachVerdict(t *testing.T) {
	for want, plan := range map[harness.Verdict]harness.Plan{
		harness.Better:    planOfTwo(10_000, builtin.Prob(), builtin.Simple()),
		harness.Worse:     planOfTwo(10_000, builtin.Random(), builtin.Simple()),
		harness.Equal:     planOfTwo(10_000, builtin.Prob(), builtin.Prob()),
		harness.Undecided: planOfTwo(33, builtin.Prob(), builtin.CSP()),
	} {
		for _, wins := range []bool{false, true} {
			finding, err := harness.Compare(t.Context(), plan, harness.Test{Wins: wins, Margin: 0.02}, harness.Options{})
			require.NoError(t, err)
			assert.Equal(t, want, finding.Verdict)
			assert.Equal(t, want == harness.Undecided, finding.Games == plan.Games)
			assert.Equal(t, finding.Games, figure(finding.Summary, 0, harness.WinRate, 0).Games)
		}
	}
}

func TestCompareLeavesAnOrdinaryRun(t *testing.T) {
	plan, dir := planOfTwo(1_000_000, builtin.Prob(), builtin.CSP()), filepath.Join(t.TempDir(), "run")
	test := harness.Test{Wins: true}
	first, err := harness.Compare(t.Context(), plan, test, harness.Options{Dir: dir, Workers: 5})
	require.NoError(t, err)
	again, err := harness.Compare(t.Context(), plan, test, harness.Options{Dir: dir, Watch: func(records []harness.Record) error {
		assert.True(t, records[len(records)-1].Stored, "a game was played again")
		return nil
	}})
	require.NoError(t, err)
	assert.Equal(t, fmt.Sprint(first.Summary.Figures), fmt.Sprint(again.Summary.Figures)) // a NaN equals nothing
	assert.Equal(t, []any{first.Verdict, first.Games, first.Difference}, []any{again.Verdict, again.Games, again.Difference})
	assert.Equal(t, first.Summary.Sources, again.Summary.Sources)
	assert.True(t, summarized(t, "", harness.Input{Path: dir}).Sources[0].Run.StoppedByTest)

	plan.Games = first.Games
	run, err := harness.Run(t.Context(), plan, harness.Options{Workers: 1})
	require.NoError(t, err)
	stored, err := harness.Open(dir)
	require.NoError(t, err)
	assert.Equal(t, first.Games, stored.Plan.Games)
	assert.Equal(t, run.Sources[0].Run.Digest, stored.Digest)
}

// Small samples are cut from one large run, whose own figures stand for the truth.
// The two solvers are so alike that many samples show no difference at all.
func TestIntervalsCoverTheTruthOnAHundredGames(t *testing.T) {
	t.Parallel()
	const games = 100
	samples := programtest.Size[int64](100, 600)
	plan := planOfTwo(samples*games, builtin.Prob(), builtin.PSEQ())
	plan.Boards, plan.Baseline, plan.Audit = plan.Boards[:1], "b", true
	figures := func(plan harness.Plan) map[string]harness.Estimate {
		summary, err := harness.Run(t.Context(), plan, harness.Options{})
		require.NoError(t, err)
		named := map[string]harness.Estimate{"guesses": summary.Find(harness.Key{Measure: harness.Guesses, Solver: "a"}).Estimate}
		for _, m := range []harness.Measure{harness.Score, harness.Score.Adjusted(), harness.WinRate, harness.WinRate.Adjusted()} {
			named[string(m)] = summary.Find(harness.Key{Measure: m, Solver: "a"}).Estimate
			named[string(m)+" difference"] = summary.Find(harness.Key{Measure: m, Solver: "a", Against: "b"}).Estimate
		}
		return named
	}
	truth, covered := figures(plan), map[string]float64{}
	plan.Games = games
	for range samples {
		for name, e := range figures(plan) {
			require.Less(t, e.Low, e.High, name)
			if e.Low <= truth[name].Value && truth[name].Value <= e.High {
				covered[name] += 1 / float64(samples)
			}
		}
		plan.Seed = plan.NextSeed()
	}
	t.Log(covered)
	chance := 0.02 * math.Sqrt(600/float64(samples)) // over two standard errors
	for name := range truth {
		assert.GreaterOrEqual(t, covered[name], 0.95-chance, name)
	}
}
