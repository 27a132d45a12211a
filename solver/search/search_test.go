package search_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/engine/playout"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/builtin"
	"github.com/sweeplab/sweeplab/solver/search"
)

// entrant takes settings as key=value, set apart by spaces.
func entrant(settings string) harness.Entrant {
	e := harness.Entrant{Label: "search " + settings, Strategy: search.Strategy(), Settings: map[string]string{}}
	for setting := range strings.FieldsSeq(settings) {
		key, value, _ := strings.Cut(setting, "=")
		e.Settings[key] = value
	}
	return e
}

func begun(t *testing.T, settings string) solver.Solver {
	t.Helper()
	e := entrant(settings)
	configured, err := e.Strategy.Configure(e.Settings)
	require.NoError(t, err)
	s, err := e.Strategy.New(t.Context(), configured)
	require.NoError(t, err)
	require.NoError(t, s.Begin(solver.Game{}))
	return s
}

func played(t *testing.T, boards []board.Board, games int64, entrants ...harness.Entrant) *harness.Summary {
	t.Helper()
	plan := harness.Plan{Boards: boards, Entrants: entrants, Games: games, Seed: 8_000_001, Audit: true, Baseline: entrants[0].Name()}
	summary, err := harness.Run(t.Context(), plan, harness.Options{})
	require.NoError(t, err)
	return summary
}

func TestFindsThePublishedBestMove(t *testing.T) {
	position := boardtest.Position(t, 5, "????? / ?1??? / ?3??? / ?????")
	answer, err := begun(t, "objective=win").Choose(solver.Turn{Position: position, Left: solver.NoClock})
	require.NoError(t, err)
	assert.Equal(t, solver.Answer{Cells: []board.Cell{{Row: 0, Col: 2}}}, answer)
}

func TestChoosesAFreeFirstCell(t *testing.T) {
	for _, c := range []struct {
		board, start string
		want         board.Cell
	}{
		{"1x10_5", "safe", board.Cell{Col: 2}}, // which is proved best
		{"4x4_4", "safe", board.Cell{Col: 1}},  // likewise
		{"9x9_10", "safe", board.Cell{}},       // the corner that prob takes, so that their games pair
		{"9x9_10", "safe@4,4", board.Cell{Row: 4, Col: 4}},
		{"9x9_10", "opening", boardtest.Board(t, "9x9_10", "opening").Start().Cell},
	} {
		var game board.Game
		game.Deal(boardtest.Board(t, c.board, c.start), 1)
		answer, err := begun(t, "objective=win").Choose(solver.Turn{Position: game.Position(), Left: solver.NoClock})
		require.NoError(t, err)
		assert.Equal(t, []board.Cell{c.want}, answer.Cells, c)
	}
}

func TestEachObjectiveIsBestAtItsOwn(t *testing.T) {
	summary := played(t, board.Presets()[3:], programtest.Size[int64](1000, 2000), harness.Entrant{Strategy: builtin.Prob()}, entrant("effort=1"), entrant("effort=1 objective=win"))
	gain := func(m harness.Measure, settings string) *harness.Figure {
		return summary.Find(harness.Key{Measure: m.Adjusted(), Solver: "search " + settings, Against: "prob", Board: harness.AllBoards})
	}
	assert.Positive(t, gain(harness.Score, "effort=1").Low)
	assert.Greater(t, gain(harness.Score, "effort=1").Low, gain(harness.Score, "effort=1 objective=win").High)
	assert.Positive(t, gain(harness.WinRate, "effort=1 objective=win").Low)
}

func TestEverySettingPlaysOddBoardsSoundly(t *testing.T) {
	var boards []board.Board
	for _, size := range []board.Size{{Height: 1, Width: 30, Mines: 7}, {Height: 2, Width: 2, Mines: 3}, {Height: 3, Width: 40, Mines: 25}, {Height: 12, Width: 12, Mines: 60}, {Height: 9, Width: 9, Mines: 1}} {
		b, err := board.New(size, board.Start{Rule: board.None})
		require.NoError(t, err)
		boards = append(boards, b)
	}
	var entrants []harness.Entrant
	for _, objective := range []string{"score", "win"} {
		for _, setting := range strings.Fields("effort=0 effort=4 trust=0 trust=4 without=endgame without=50/50s without=sunk without=regions without=second-move without=lookahead") {
			entrants = append(entrants, entrant(fmt.Sprintf("effort=3 objective=%s %s", objective, setting)))
		}
	}
	careful := programtest.Size([]harness.Entrant{entrant("effort=7")}, []harness.Entrant{entrant("effort=7"), entrant("effort=7 objective=win")})
	playouts := played(t, boards, programtest.Size[int64](1, 3), careful...)
	checked := 0
	for _, f := range slices.Concat(played(t, boards, programtest.Size[int64](2, 15), entrants...).Figures, playouts.Figures) {
		if f.Measure == harness.Forfeits || f.Measure == harness.NeedlessGuesses || f.Measure == harness.CertainMines {
			assert.Zero(t, f.Value, f.Key)
			checked++
		}
	}
	assert.Equal(t, 3*len(boards)*(len(entrants)+len(careful)), checked)
}

func TestAShortClockHurriesTheSearch(t *testing.T) {
	position := boardtest.Position(t, 12, "1??????? ???????? ???2???? ???????? ???????? ??????3?")
	answerWithin := func(left time.Duration) solver.Answer {
		answer, err := begun(t, "effort=6").Choose(solver.Turn{Position: position, Left: left})
		require.NoError(t, err)
		assert.Len(t, answer.Cells, 1)
		return answer
	}
	playout.Forget()
	assert.True(t, answerWithin(0).Hurried)
	considered := answerWithin(solver.NoClock)
	assert.False(t, considered.Hurried)
	assert.Equal(t, considered, answerWithin(0), "a remembered decision needs no time")
}

// partsWithin reports whether two settings answer differently in one of so many games.
func partsWithin(t *testing.T, games int64, settings, others string) bool {
	t.Helper()
	b, err := board.Parse("10x12_28", board.Start{Rule: board.Contest})
	require.NoError(t, err)
	solvers := [2]solver.Solver{begun(t, settings), begun(t, others)}
	var game board.Game
	for seed := range games {
		game.Reset(boardtest.Deal(b, seed+1), b.Start())
		var answers [2]solver.Answer
		for _, s := range solvers {
			require.NoError(t, s.Begin(solver.Game{}))
		}
		for outcome := board.Playing; outcome == board.Playing; outcome = game.Open(answers[0].Cells...) {
			for i, s := range solvers {
				answers[i], err = s.Choose(solver.Turn{Position: game.Position(), Left: solver.NoClock})
				require.NoError(t, err)
			}
			if !slices.Equal(answers[0].Cells, answers[1].Cells) {
				return true
			}
		}
	}
	return false
}

func TestLeavingOutAnIdeaChangesMoves(t *testing.T) {
	for _, objective := range []string{"objective=score", "objective=win"} {
		require.False(t, partsWithin(t, 20, objective, objective+" without=nothing"))
		for _, idea := range guess.Ideas() {
			if idea == "50/50s" && objective == "objective=score" { // which never takes them at once
				assert.False(t, partsWithin(t, 20, objective, objective+" without="+idea))
				continue
			}
			assert.True(t, partsWithin(t, 100, objective, objective+" without="+idea), "%s without=%s", objective, idea)
		}
		assert.True(t, partsWithin(t, 100, objective+" without=second-move", objective+" without=lookahead"), objective)
	}
}
