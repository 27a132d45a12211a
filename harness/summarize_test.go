package harness_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/solver/builtin"
)

// storedInput plays the plan into a new folder.
func storedInput(t *testing.T, plan harness.Plan) (harness.Input, *harness.Summary) {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "run")
	summary, err := harness.Run(t.Context(), plan, harness.Options{Dir: dir})
	require.NoError(t, err)
	return harness.Input{Path: dir}, summary
}

func summarized(t *testing.T, baseline string, inputs ...harness.Input) *harness.Summary {
	t.Helper()
	summary, err := harness.Summarize(t.Context(), inputs, baseline)
	require.NoError(t, err)
	return summary
}

// figure returns one of the entrant at a place in the ranking, counted from 0.
func figure(s *harness.Summary, place int, m harness.Measure, board int) *harness.Figure {
	return s.Find(harness.Key{Measure: m, Solver: s.Standings[place].Label, Board: board})
}

// differences returns all of a summary's, each with its labels in alphabetical order.
func differences(t *testing.T, s *harness.Summary) map[harness.Key]harness.Figure {
	t.Helper()
	found := make(map[harness.Key]harness.Figure)
	for _, f := range s.Figures {
		key := f.Key
		if key.Against == "" {
			continue
		}
		if key.Solver > key.Against {
			key.Solver, key.Against = key.Against, key.Solver
		}
		found[key] = *s.Find(key)
	}
	require.NotEmpty(t, found)
	return found
}

func TestAStoredRunSumsUpAsItDidWhenPlayed(t *testing.T) {
	input, played := storedInput(t, auditedPlan(board.Presets(), 100, builtin.Simple(), builtin.Prob(), builtin.PSEQ()))
	assert.Equal(t, played, summarized(t, "", input))

	twice := summarized(t, "", input, input)
	assert.Equal(t, played.Standings, twice.Standings)
	assert.Equal(t, differences(t, played), differences(t, twice))
	assert.Equal(t, twice.Sources[1].Rows, twice.Sources[1].Repeated)
}

func TestSeparateRunsArePairedByBoardAndSeed(t *testing.T) {
	plan := auditedPlan(board.Presets(), 200, builtin.CSP(), builtin.Prob())
	_, together := storedInput(t, plan)
	first, _ := storedInput(t, auditedPlan(plan.Boards, 200, builtin.CSP()))
	second, _ := storedInput(t, auditedPlan(plan.Boards, 300, builtin.Prob()))
	assert.Equal(t, differences(t, together), differences(t, summarized(t, "", first, second)))
}

func TestNoGameIsCountedTwice(t *testing.T) {
	plan := harness.Plan{Boards: board.Presets(), Entrants: []harness.Entrant{{Strategy: builtin.Prob()}}, Games: 20}
	var inputs []harness.Input
	for _, plan.Seed = range []int64{1, 5, 1 + 1<<48, 2} { // the last shares nothing
		input, _ := storedInput(t, plan)
		inputs = append(inputs, input)
	}
	summary := summarized(t, "", inputs...)
	require.Len(t, summary.Standings, 1)
	assert.EqualValues(t, 21+20, figure(summary, 0, harness.WinRate, 3).Games)
}

func TestOneLabelForTwoSolversIsSplit(t *testing.T) {
	first, _ := storedInput(t, planOfTwo(10, builtin.Prob(), builtin.Simple()))
	second, _ := storedInput(t, planOfTwo(10, builtin.Random(), builtin.Simple()))
	var labels []string
	for _, standing := range summarized(t, "b", first, second).Standings {
		labels = append(labels, standing.Label)
	}
	assert.Equal(t, []string{"a", "b", "a (run)"}, labels)

	_, err := harness.Summarize(t.Context(), []harness.Input{first, second}, "c")
	require.ErrorContains(t, err, `the baseline "c" is none of the solvers`)
}

func TestGamesPlayedElsewhereArePairedWhereTheyOverlap(t *testing.T) {
	plan := planOfTwo(400, builtin.Prob(), builtin.Simple())
	text, wins := "seed,board,won,opened\n", make([]float64, 300)
	eachRecord(t, plan, func(r harness.Record) {
		won := map[bool]int{true: 1}[r.Outcome == board.Win]
		if r.Game < 300 && r.Board == 1 {
			wins[r.Game] += float64(won * (2*r.Entrant - 1))
			if r.Entrant == 1 {
				text += fmt.Sprintf("%d,2,%d,%d\n", r.Seed, won, r.Opened)
			}
		}
	})
	path := filepath.Join(t.TempDir(), "peer.csv")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	plan.Entrants = plan.Entrants[:1]
	ours, _ := storedInput(t, plan)

	summary := summarized(t, "a", harness.Input{Path: path}, ours)
	peer := summary.Standings[1]
	assert.Equal(t, "peer", peer.Label)
	assert.Zero(t, peer.Rank)
	assert.Nil(t, summary.Lead("peer", "a"))
	onTwo := summary.Find(harness.Key{Measure: harness.WinRate, Solver: "peer", Against: "a", Board: 1})
	assert.EqualValues(t, 300, onTwo.Games)
	assert.InDelta(t, stat.Mean(wins, nil), onTwo.Value, 1e-12)
	assert.InEpsilon(t, 1.968*stat.StdErr(stat.StdDev(wins, nil), 300), onTwo.High-onTwo.Value, 0.03)
}

func TestEveryPairHasTheDifferenceOfItsFigures(t *testing.T) {
	for _, baseline := range []string{"", "csp"} {
		plan := auditedPlan(board.Presets()[:2], 100, builtin.Simple(), builtin.Prob(), builtin.Random(), builtin.CSP())
		plan.Baseline = baseline
		_, summary := storedInput(t, plan)
		const pairs, measures, columns = 6, 4, 3
		require.Len(t, differences(t, summary), pairs*measures*columns)
		for key, d := range differences(t, summary) {
			of := func(solver string) float64 {
				return summary.Find(harness.Key{Measure: key.Measure, Solver: solver, Board: key.Board}).Value
			}
			assert.InDelta(t, of(key.Solver)-of(key.Against), d.Value, 1e-12, key)
			assert.GreaterOrEqual(t, d.Holm, d.P)
		}
		assert.Less(t, summary.Lead("prob", "simple").Holm, 1e-3)
		assert.Equal(t, harness.Worse, summary.Lead("random", "simple").Verdict)
		mean := (figure(summary, 0, harness.WinRate, 0).Value + figure(summary, 0, harness.WinRate, 1).Value) / 2
		assert.InDelta(t, mean, figure(summary, 0, harness.WinRate, harness.AllBoards).Value, 1e-12)
	}
}
