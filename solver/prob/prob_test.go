package prob_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
	"github.com/sweeplab/sweeplab/solver/csp"
	"github.com/sweeplab/sweeplab/solver/prob"
)

// requireExact compares odds with the layouts that brute force found.
func requireExact(t *testing.T, position board.Position, layouts []boardtest.Mines, odds *prob.Odds) {
	t.Helper()
	size, lowest := position.Size(), 1.0
	var safest []board.Cell
	for cell := range size.Cells() {
		want, got := boardtest.Share(layouts, size, cell), odds.Mine(cell)
		if (want == 0) != (got == 0) || (want == 1) != (got == 1) || !(max(want-got, got-want) < 1e-12) {
			t.Fatalf("cell %v is a mine with probability %v, not %v, on %v:\n%v", cell, want, got, size, position)
		}
		if position.Number(cell) != board.Closed || want > lowest || want == 1 {
			continue
		}
		if want < lowest {
			lowest, safest = want, nil
		}
		safest = append(safest, cell)
	}
	require.Equal(t, fmt.Sprint(safest), fmt.Sprint(odds.Safest()), "%v\n%v", size, position)
}

// One engine follows every game, so this also covers what it keeps between turns and games.
func TestProbabilitiesEqualBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var game board.Game
	var engine prob.Engine
	for positions := 0; positions < 5000; {
		layout := boardtest.Small(t, random, 20)
		cells, start := boardtest.SafeCells(random, layout), board.Start{Rule: board.None}
		if random.IntN(2) == 0 {
			start = board.Start{Rule: board.Safe, Cell: cells[len(cells)-1]}
		}
		game.Reset(layout, start)
		engine.Reset()
		for _, cell := range cells {
			position := game.Position()
			if position.Number(cell) != board.Closed || game.Open(cell) != board.Playing {
				continue
			}
			positions++
			layouts := boardtest.Layouts(position)
			requireSafeIsComplete(t, &engine, position, layouts)
			if random.IntN(4) > 0 {
				odds, err := engine.Odds(position)
				require.NoError(t, err)
				requireExact(t, position, layouts, odds)
			}
		}
	}
}

func requireSafeIsComplete(t *testing.T, engine *prob.Engine, position board.Position, layouts []boardtest.Mines) {
	t.Helper()
	size := position.Size()
	want := slices.DeleteFunc(slices.Collect(size.Cells()), func(c board.Cell) bool {
		return position.Number(c) != board.Closed || boardtest.Share(layouts, size, c) > 0
	})
	got, err := engine.Safe(position)
	require.NoError(t, err)
	require.Equal(t, len(want) > 0, len(got) > 0, "%v\n%v", size, position)
	for _, cell := range got {
		require.Contains(t, want, cell)
	}
}

// Numbers drawn at random mostly contradict each other, in every way there is.
func TestAPositionIsRefusedOnlyIfNoLayoutFits(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	refused, solved := 0, 0
	for range 6000 {
		rows := make([][]int, 4)
		for row := range rows {
			rows[row] = slices.Repeat([]int{board.Closed}, 4)
		}
		for range 1 + random.IntN(7) {
			rows[random.IntN(4)][random.IntN(4)] = random.IntN(3) + random.IntN(3)
		}
		position, err := board.NewPosition(rows, random.IntN(9))
		require.NoError(t, err)
		odds, err := prob.Analyze(position)
		if layouts := boardtest.Layouts(position); len(layouts) == 0 {
			require.ErrorIs(t, err, csp.ErrNoSolution, "%v\n%v", position.Size(), position)
			refused++
		} else {
			require.NoError(t, err)
			requireExact(t, position, layouts, odds)
			solved++
		}
	}
	assert.Greater(t, min(refused, solved), 1000)
}

func TestErrorsNameWhatCannotHold(t *testing.T) {
	_, err := prob.Analyze(boardtest.Position(t, 4, "4?? / ??? / ???"))
	require.ErrorContains(t, err, "no solution: the clue at (0, 0)")
	_, err = prob.Analyze(boardtest.Position(t, 1, "2?? / ??? / ???"))
	require.ErrorContains(t, err, "mine count of 1")
}

// The games share a size and a live view, and the engine first sees each at any stage.
func TestAnEngineNeedsNoResetBetweenGames(t *testing.T) {
	b, err := board.Parse("4x4_4", board.Start{Rule: board.None})
	require.NoError(t, err)
	random := rand.New(rand.NewPCG(3, 3))
	var games [2]board.Game
	var engine prob.Engine
	for seed := range int64(300) {
		game, layout := &games[random.IntN(2)], boardtest.Deal(b, seed+1)
		game.Reset(layout, board.Start{Rule: board.None})
		if game.Open(boardtest.SafeCells(random, layout)[:1+random.IntN(3)]...) == board.Playing {
			requireEngineIsExact(t, &engine, game.Position())
		}
	}
}

// A copy lists its cells in row-major order, so the new ones need not come last.
func TestAnEngineFollowsCopiesOfAGame(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	var engine prob.Engine
	for range 50 {
		engine.Reset()
		for live := range boardtest.Positions(random, boardtest.Small(t, random, 16)) {
			requireEngineIsExact(t, &engine, boardtest.Position(t, live.Size().Mines, live.String()))
		}
	}
}

func TestAnEngineRecoversOnAnotherPosition(t *testing.T) {
	var engine prob.Engine
	_, err := engine.Odds(boardtest.Position(t, 1, "2? / ??"))
	require.ErrorIs(t, err, csp.ErrNoSolution)
	requireEngineIsExact(t, &engine, boardtest.Position(t, 1, "1?? / ???"))
}

func requireEngineIsExact(t *testing.T, engine *prob.Engine, position board.Position) {
	t.Helper()
	layouts := boardtest.Layouts(position)
	requireSafeIsComplete(t, engine, position, layouts)
	odds, err := engine.Odds(position)
	require.NoError(t, err)
	requireExact(t, position, layouts, odds)
}

func ExampleAnalyze() {
	const x = board.Closed
	position, _ := board.NewPosition([][]int{
		{x, 1, x, x, x},
		{x, x, 2, x, x},
		{x, x, x, x, x},
	}, 4)
	odds, err := prob.Analyze(position)
	if err != nil {
		fmt.Println(err)
		return
	}
	safest := odds.Safest()
	fmt.Printf("%v: %.4f\n", safest, odds.Mine(safest[0]))
	// Output: [(0, 2) (1, 1)]: 0.2143
}
