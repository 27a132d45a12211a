package odds

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/internal/engine/frontier"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
)

func TestEachLayoutEqualsBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	for range 1500 {
		position := boardtest.Midgame(t, random, 18)
		var table Table
		require.NoError(t, table.State().Read(position))
		require.NoError(t, table.Weigh())
		var got []boardtest.Mines
		for mined := range table.EachLayout {
			var layout boardtest.Mines
			for cell := range position.Size().Cells() {
				layout |= boardtest.Mines(mined[table.State().Index(cell)]) * boardtest.Bit(position.Size(), cell)
			}
			got = append(got, layout)
		}
		want := boardtest.Layouts(position)
		slices.Sort(want)
		slices.Sort(got)
		require.Equal(t, want, got, "%v\n%v", position.Size(), position)
	}
}

func TestACopyThatCannotBeCountedFails(t *testing.T) {
	closed := strings.Repeat("?", 61)
	lattice := strings.Repeat(closed+" "+strings.Repeat("?3", 30)+"? ", 30) + closed
	var tangled Table
	require.NoError(t, tangled.State().Read(boardtest.Position(t, 1050, lattice)))
	require.ErrorIs(t, new(Table).Copy(&tangled), frontier.ErrTooWide)
}
