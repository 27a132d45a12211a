package analysis

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
)

func TestTheValueOfEveryClosedCellIsThatOfBruteForce(t *testing.T) {
	b, err := board.Parse("3x4_3", board.Start{Rule: board.None})
	require.NoError(t, err)
	random, risks := rand.New(rand.NewPCG(1, 1)), map[float64]bool{}
	for seed := range int64(60) {
		var game board.Game
		layout := boardtest.Deal(b, seed)
		game.Reset(layout, b.Start())
		var closed []board.Cell
		for cell := range b.Size().Cells() {
			if !layout.Mine(cell) && game.Position().Number(cell) == board.Closed && random.IntN(3) == 0 {
				game.Open(cell)
			}
		}
		for cell := range b.Size().Cells() {
			if game.Position().Number(cell) == board.Closed {
				closed = append(closed, cell)
			}
		}
		a, err := New(game.Position(), nil)
		require.NoError(t, err)
		if a.Won() {
			continue
		}
		for objective, scale := range map[guess.Objective]int{guess.Win: 1, guess.Score: b.Size().SafeCells()} {
			losses := boardtest.Losses(game.Position(), objective == guess.Score)
			for _, q := range []Question{{Objective: objective, Moves: 1, Prove: DefaultProve}, {Objective: objective, Moves: 1, Games: 30}} {
				best, err := a.Moves(t.Context(), q)
				require.NoError(t, err)
				moves, err := a.Values(t.Context(), q, closed, best)
				require.NoError(t, err)
				require.Len(t, moves, len(closed))
				for _, m := range moves {
					loss := losses[m.Cell.Row*b.Size().Width+m.Cell.Col]
					want := 1 - loss/float64(scale)
					if risks[m.Risk] = true; q.Prove == 0 && !m.Proved {
						assert.InDelta(t, want, m.Value.Value, 0.3, "%v in\n%v", m.Cell, game.Position())
						continue
					}
					assert.True(t, m.Proved)
					assert.InDelta(t, want, m.Value.Value, 1e-12, "%v in\n%v", m.Cell, game.Position())
					assert.Equal(t, loss == slices.Min(losses), m.Optimal)
				}
			}
		}
	}
	assert.True(t, risks[0] && risks[1], "safe cells and mines were among them")
}
