package odds

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/engine/frontier"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
)

// scattered shows the numbers of about a quarter of a layout's cells, and opens no cascade.
func scattered(t *testing.T, name string, seed int64) (board.Position, board.Layout) {
	t.Helper()
	b, err := board.Parse(name, board.Start{Rule: board.None})
	require.NoError(t, err)
	layout, size, random := boardtest.Deal(b, seed), b.Size(), rand.New(rand.NewPCG(uint64(seed), 0))
	rows := make([][]int, size.Height)
	for cell := range size.Cells() {
		number := board.Closed
		if !layout.Mine(cell) && random.IntN(3) == 0 {
			number = 0
			for next := range size.Neighbours(cell) {
				if layout.Mine(next) {
					number++
				}
			}
		}
		rows[cell.Row] = append(rows[cell.Row], number)
	}
	position, err := board.NewPosition(rows, size.Mines)
	require.NoError(t, err)
	return position, layout
}

func TestEstimatesLieNearTheExactProbabilities(t *testing.T) {
	var errors, cells float64
	for seed := range int64(30) {
		position, _ := scattered(t, "16x16_70", seed)
		var exact, guessed Table
		require.NoError(t, exact.state.Read(position))
		require.NoError(t, exact.Weigh())
		require.NoError(t, guessed.state.Read(position))
		require.NoError(t, guessed.count())
		for _, c := range guessed.state.Components {
			c.Wide = len(c.Cells) > 30
		}
		require.NoError(t, guessed.estimate())
		for cell := range position.Size().Cells() {
			i := exact.state.Index(cell)
			if guessed.state.Status(i) == frontier.Undecided {
				errors, cells = errors+math.Abs(guessed.Risk(i)-exact.Risk(i)), cells+1
			} else {
				require.InDelta(t, exact.Risk(i), guessed.Risk(i), 0, "%v is proved", cell)
			}
		}
	}
	t.Logf("the mean error is %.3f", errors/cells)
	assert.Less(t, errors/cells, 0.05)
}
