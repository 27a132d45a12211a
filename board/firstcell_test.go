package board_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
)

func TestAnyFirstCellGetsTheLayoutOfThatCell(t *testing.T) {
	var game, fixed board.Game
	for _, name := range []string{"5x7_12", "1x6_3", "4x4_7"} {
		for _, rule := range []string{"safe", "opening"} {
			b := boardtest.Board(t, name, rule)
			for first := range b.Size().Cells() {
				at := boardtest.Board(t, name, fmt.Sprintf("%s@%d,%d", rule, first.Row, first.Col))
				for seed := range int64(20) {
					game.Deal(b, seed)
					require.Equal(t, b.Start(), game.Position().Start())
					require.Equal(t, boardtest.Deal(b, seed), game.Layout())
					before := game.Position().Game()

					fixed.Deal(at, seed)
					require.Equal(t, fixed.Open(first), game.Open(first))
					require.Equal(t, boardtest.Deal(at, seed), game.Layout())
					require.Equal(t, fixed.Position().String(), game.Position().String())
					require.Equal(t, at.Start(), game.Position().Start())
					require.Equal(t, first != b.Start().Cell, game.Position().Game() != before, "deductions from the recommended cell")
				}
			}
		}
	}
}

func TestTheRecommendedCellNeverChanges(t *testing.T) {
	for name, want := range map[string]board.Cell{
		"beginner": {Row: 2, Col: 2}, "intermediate": {Row: 2, Col: 2}, "expert": {Row: 3, Col: 3},
		"1x256_9": {Row: 0, Col: 2}, "3x86_9": {Row: 1, Col: 3}, "4x3_1": {Row: 2, Col: 1},
	} {
		assert.Equal(t, board.Start{Rule: board.Opening, Cell: want, Any: true}, boardtest.Board(t, name, "modern").Start(), name)
		assert.Equal(t, board.Start{Rule: board.Safe, Any: true}, boardtest.Board(t, name, "classic").Start(), name)
	}
}

func TestPlayersNamesAreStoredAsSizes(t *testing.T) {
	for name, want := range map[string]string{
		"beginner": "9x9_10", "intermediate": "16x16_40", "expert": "16x30_99", "evil": "20x30_130", "30x16x99": "16x30_99", "5X4X3": "4x5_3",
	} {
		b := boardtest.Board(t, name, "classic")
		assert.Equal(t, want+" safe", b.String())
		assert.Equal(t, 1, b.Weight())
	}
	assert.Equal(t, "opening", boardtest.Board(t, "1", "modern").Start().String())
}

func TestMinesMustFitAroundEveryFirstCell(t *testing.T) {
	_, err := board.Parse("4x4_8", board.Start{Rule: board.Opening, Any: true})
	assert.ErrorContains(t, err, "at most 7")
}

func TestAnIllegalFirstCellDealsNothing(t *testing.T) {
	var game board.Game
	b := boardtest.Board(t, "beginner", "safe")
	game.Deal(b, 3)
	assert.Equal(t, board.Invalid, game.Open(board.Cell{Row: 9}))
	assert.Equal(t, boardtest.Deal(b, 3), game.Layout())
}
