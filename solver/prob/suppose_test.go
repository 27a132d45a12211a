package prob_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
	"github.com/sweeplab/sweeplab/solver/prob"
)

func TestSuppositionsEqualBruteForceTwoMovesDeep(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	whatIfs := make([]prob.WhatIf, 2)
	for range programtest.Size(100, 300) {
		position := boardtest.Midgame(t, random, 18)
		odds, err := prob.Analyze(position)
		require.NoError(t, err)
		layouts := boardtest.Layouts(position)
		requireSuppositions(t, random, whatIfs, position, layouts, odds)
		requireExact(t, position, layouts, odds) // still
	}
}

func requireSuppositions(t *testing.T, random *rand.Rand, whatIfs []prob.WhatIf, position board.Position, layouts []boardtest.Mines, odds *prob.Odds) {
	t.Helper()
	require.InDelta(t, len(layouts), odds.Layouts(), 0)
	size := position.Size()
	for cell := range size.Cells() {
		if len(whatIfs) == 0 || position.Number(cell) != board.Closed || random.IntN(3) > 0 {
			continue
		}
		for number := range 9 {
			left := slices.DeleteFunc(slices.Clone(layouts), func(layout boardtest.Mines) bool {
				return layout&boardtest.Bit(size, cell) != 0 || (layout&boardtest.Around(size, cell)).Count() != number
			})
			chance, after, err := whatIfs[0].Suppose(odds, cell, number)
			require.NoError(t, err)
			require.InDelta(t, float64(len(left))/float64(len(layouts)), chance, 1e-12)
			require.Equal(t, len(left) == 0, after == nil)
			if after != nil {
				next := boardtest.With(t, position, cell, number)
				requireExact(t, next, left, after)
				requireSuppositions(t, random, whatIfs[1:], next, left, after)
			}
		}
	}
}

func TestOnlyAClosedCellCanBeSupposedOpen(t *testing.T) {
	odds, err := prob.Analyze(boardtest.Position(t, 1, "1? / ??"))
	require.NoError(t, err)
	var whatIf prob.WhatIf
	for _, cell := range []board.Cell{{}, {Row: 2}} {
		_, _, err = whatIf.Suppose(odds, cell, 1)
		require.ErrorContains(t, err, "not a closed cell")
	}
}
