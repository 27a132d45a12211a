package analyser

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnyFirstClickOnANoGuessBoardOpensTheRecommendedCell(t *testing.T) {
	for start, recommended := range map[string]int{"": 0, "opening": 2*9 + 2} {
		for click := range 81 {
			g := game{Board: "noguess:beginner", Start: start, Seed: strconv.Itoa(click + 1)}
			before, err := play(t.Context(), g)
			require.NoError(t, err)
			assert.True(t, before.Forced)
			assert.Equal(t, recommended, before.Guaranteed)

			g.Actions = []int{click}
			after, err := play(t.Context(), g)
			require.NoError(t, err)
			assert.NotEqual(t, "mine", after.Outcome)
			assert.NotEqual(t, byte('H'), after.Position.Cells[recommended])
		}
	}
}

func TestOtherFirstClicksOpenTheirOwnCell(t *testing.T) {
	for _, g := range []game{
		{Board: "beginner"}, {Board: "beginner", Start: "safe@0,0"}, {Board: "noguess:1"}, {Board: "noguess:1", Start: "safe@4,4"},
	} {
		g.Seed, g.Actions = "1", []int{80}
		round, _, err := g.replay(t.Context())
		require.NoError(t, err)
		assert.Equal(t, 80, round.Size().Index(round.Last), g)
	}
}

func TestEvilIsDealtWithAnyFirstClickSafe(t *testing.T) {
	s, err := play(t.Context(), game{Board: "evil", Seed: "1"})
	require.NoError(t, err)
	assert.Equal(t, []int{30, 20, 130, -1}, []int{s.Position.Width, s.Position.Height, s.Position.Mines, s.Guaranteed})
}
