package odds

import (
	"maps"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
)

func TestAClearedLayoutIsUniformAmongThoseWithTheCellSafe(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	var chiSquare, freedom, moved, movedAfresh float64
	for freedom < 3000 {
		position := boardtest.Midgame(t, random, 14)
		var table Table
		require.NoError(t, table.State().Read(position))
		require.NoError(t, table.Weigh())
		require.NoError(t, table.Tidy())
		state, size := table.State(), position.Size()
		cell := board.Cell{Row: random.IntN(size.Height), Col: random.IntN(size.Width)}
		want := slices.DeleteFunc(boardtest.Layouts(position), func(m boardtest.Mines) bool { return m&boardtest.Bit(size, cell) != 0 })
		if risk := table.Risk(state.Index(cell)); risk < 0.1 || risk > 0.9 || len(want) > 100 {
			continue
		}
		var sample Sample
		mines := func() (layout boardtest.Mines) {
			for c := range size.Cells() {
				layout |= boardtest.Mines(grid.One(sample.Mine(state.Index(c)))) * boardtest.Bit(size, c)
			}
			return layout
		}
		const each = 40
		seen := make(map[boardtest.Mines]float64)
		for range each * len(want) {
			for sample.Draw(&table, random, new(Budget)); !sample.Mine(state.Index(cell)); {
				sample.Draw(&table, random, new(Budget))
			}
			before := mines()
			sample.Clear(&table, state.Index(cell), random, new(Budget))
			seen[mines()]++
			moved += float64(bits.OnesCount64(uint64(before ^ mines())))
			movedAfresh += float64(bits.OnesCount64(uint64(before ^ want[random.IntN(len(want))])))
		}
		require.ElementsMatch(t, want, slices.Collect(maps.Keys(seen)), "%v", position)
		for _, count := range seen {
			chiSquare += (count - each) * (count - each) / each
		}
		freedom += float64(len(want) - 1)
	}
	assert.Greater(t, distuv.ChiSquared{K: freedom}.Survival(chiSquare), 0.001)
	assert.Less(t, moved, 0.9*movedAfresh)
}
