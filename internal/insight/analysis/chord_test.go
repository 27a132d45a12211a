package analysis

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/engine/playout"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
)

func TestAChordIsWorthWhatBruteForceSays(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	var estimates, bias, worst float64
	for range 300 {
		position := boardtest.Midgame(t, random, 12)
		size := position.Size()
		cells := slices.DeleteFunc(slices.Collect(size.Cells()), func(c board.Cell) bool { return position.Number(c) != board.Closed })
		random.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
		cells = cells[:min(len(cells), 2+random.IntN(2))]
		a, err := New(position, nil)
		require.NoError(t, err)
		layouts := boardtest.Layouts(position)
		fatal := slices.DeleteFunc(slices.Clone(layouts), func(l boardtest.Mines) bool {
			return !slices.ContainsFunc(cells, func(c board.Cell) bool { return l&boardtest.Bit(size, c) != 0 })
		})
		risk, err := a.RiskOfAll(cells)
		require.NoError(t, err)
		require.InDelta(t, float64(len(fatal))/float64(len(layouts)), risk, 1e-12)

		// With so few layouts, playouts are played perfectly.
		for objective, perfectUpTo := range map[guess.Objective]int{guess.Win: 30, guess.Score: 3} {
			want := 1 - boardtest.ChordLoss(position, cells, false)
			if objective == guess.Score {
				want = 1 - boardtest.ChordLoss(position, cells, true)/float64(size.SafeCells())
			}
			proved := a.ProveClicks(t.Context(), Question{Objective: objective, Prove: DefaultProve}, cells)
			require.InDelta(t, want, proved[0], 1e-12, "%v%v for the %s", position, cells, objective)
			if len(layouts) > perfectUpTo {
				continue
			}
			const games = 200
			player, err := playout.New(guess.At(objective, 0))
			require.NoError(t, err)
			mean := 0.0
			for range games {
				var worth [1]float64
				_, err := player.PlayClicks(&a.table, [][]grid.Index{a.indices(cells)}, random.Uint64(), worth[:])
				require.NoError(t, err)
				mean += worth[0] / games
			}
			estimates, bias, worst = estimates+1, bias+mean-want, max(worst, math.Abs(mean-want))
		}
	}
	require.Greater(t, estimates, 250.0)
	assert.Less(t, math.Abs(bias)/estimates, 0.002)
	assert.Less(t, worst, 0.12)
}

func TestMoreGamesKeepTheOrderAndEveryVerdict(t *testing.T) {
	a := analyze(t, 10, "1???????? / ????????? / ????????? / ????????? / ????????? / ????????? / ????????? / ????????? / ?????????")
	q, cells := DefaultQuestion, []board.Cell{{Row: 1, Col: 1}, {Row: 8, Col: 0}}
	var earlier []Move
	for _, games := range []int{0, 30, 300, 1500} {
		q.Games = games
		best, err := a.Moves(t.Context(), q)
		require.NoError(t, err)
		asked, err := a.Values(t.Context(), q, cells, best)
		require.NoError(t, err)
		moves := slices.Concat(best, asked)
		for n, was := range earlier {
			require.Equal(t, was.Cell, moves[n].Cell)
			if was.Verdict != Tied && was.Games <= games {
				require.Equal(t, was.Verdict, moves[n].Verdict)
			}
		}
		earlier = moves
	}
	verdicts := lists.Map(earlier, func(m Move) Verdict { return m.Verdict })
	assert.Empty(t, verdicts[0])
	assert.Equal(t, Worse, verdicts[3], "a risk of a third")
	assert.NotEqual(t, Worse, verdicts[4], "a corner, as the first move is")
}

func TestAWrongClueIsAlwaysPartOfItsClash(t *testing.T) {
	random, onMines := rand.New(rand.NewPCG(8, 9)), 0
	for range 1500 {
		position := boardtest.Midgame(t, random, 20)
		size := position.Size()
		wrong := board.Cell{Row: random.IntN(size.Height), Col: random.IntN(size.Width)}
		_, err := New(boardtest.With(t, position, wrong, random.IntN(4)), nil)
		conflict, clashes := errors.AsType[*Conflict](err)
		if !clashes || len(conflict.Cells) == 0 {
			continue
		}
		require.Contains(t, conflict.Cells, wrong, "%v%v", position, err)
		if position.Number(wrong) == board.Closed {
			onMines++
		}
	}
	assert.Greater(t, onMines, 100)
}
