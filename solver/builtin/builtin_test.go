package builtin_test

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/builtin"
)

func plan(boards []board.Board, games int64, strategies ...solver.Strategy) harness.Plan {
	p := harness.Plan{Boards: boards, Games: games, Seed: 1}
	for _, strategy := range strategies {
		p.Entrants = append(p.Entrants, harness.Entrant{Strategy: strategy})
	}
	return p
}

// rows plays the plan, and returns a line for each game.
func rows(t *testing.T, p harness.Plan, workers int) string {
	t.Helper()
	var text strings.Builder
	_, err := harness.Run(t.Context(), p, harness.Options{Workers: workers, Watch: func(records []harness.Record) error {
		for _, r := range records {
			fmt.Fprintf(&text, "%s,%d,%v,%d,%d\n", p.Boards[r.Board].Name(), r.Seed, r.Outcome, r.Opened, r.Moves)
		}
		return nil
	}})
	require.NoError(t, err)
	return text.String()
}

func TestRandomPlaysAsTheOriginalEngine(t *testing.T) {
	want, err := os.ReadFile("testdata/referee-random-engine.csv")
	require.NoError(t, err)
	assert.Equal(t, string(want), "board,seed,outcome,opened,moves\n"+rows(t, plan(board.Presets(), 100, builtin.Random()), 2))
}

func TestEachRungBeatsTheOneBelow(t *testing.T) {
	ladder := []solver.Strategy{builtin.Prob(), builtin.CSP(), builtin.Simple(), builtin.Random()}
	summary, err := harness.Run(t.Context(), plan(board.Presets(), programtest.Size[int64](1000, 3000), ladder...), harness.Options{})
	require.NoError(t, err)
	for rank, standing := range summary.Standings {
		assert.Equal(t, ladder[rank].Name, standing.Label)
		if rank > 0 {
			assert.Less(t, standing.Score.High, summary.Standings[rank-1].Score.Low)
		}
		for b := range summary.Boards {
			assert.Zero(t, summary.Find(harness.Key{Measure: harness.Forfeits, Solver: standing.Label, Board: b}).Value)
		}
	}
}

// The rate is from the README of b1f6c1c4/MineSweeperProb, over 5·10⁸ games.
func TestPSEQWinsAsPublished(t *testing.T) {
	const published = 0.81635
	games := programtest.Size[int64](20_000, 60_000)
	b, err := board.New(board.Size{Height: 8, Width: 8, Mines: 10}, board.Start{Rule: board.Safe})
	require.NoError(t, err)
	p := plan([]board.Board{b}, games, builtin.PSEQ())
	p.Entrants = append(p.Entrants, harness.Entrant{Label: "p", Strategy: builtin.PSEQ(), Settings: map[string]string{"filters": "p"}})
	summary, err := harness.Run(t.Context(), p, harness.Options{})
	require.NoError(t, err)
	reach := 3.5 * math.Sqrt(published*(1-published)/float64(games))
	assert.InDelta(t, published, summary.Find(harness.Key{Measure: harness.WinRate, Solver: summary.Standings[0].Label}).Value, reach)
	assert.Equal(t, "p", summary.Standings[1].Label)
	assert.Less(t, summary.Find(harness.Key{Measure: harness.WinRate, Solver: "p"}).Value, published-reach)
}

func TestEveryStartRuleIsUsed(t *testing.T) {
	// The only safe cells are the guaranteed ones, so any other first move loses.
	for name, rule := range map[string]string{"3x5_14": "safe@2,1", "4x4_12": "opening@0,3", "4x5_11": "opening@2,1"} {
		start, err := board.ParseStart(rule)
		require.NoError(t, err)
		b, err := board.Parse(name, start)
		require.NoError(t, err)
		for _, strategy := range builtin.All()[1:] {
			assert.Regexp(t, `,win,\d+,1\n`, rows(t, plan([]board.Board{b}, 1, strategy), 1), "%s on %v", strategy.Name, b)
		}
	}
}
