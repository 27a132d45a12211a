package herc

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
)

func TestThePythonExamplePlaysItsMostValuableCard(t *testing.T) {
	programtest.NeedPython(t)
	var played []string
	game := Game{Deal: Shuffled(1)(), Watch: func(turn Turn) { played = append(played, turn.Card.String()) }}
	for seat, name := range []string{"exec:python3 ../../../examples/herc/highest.py", "first", "first", "first"} {
		entrant, err := ParseBot(t.Context(), name, Options{})
		require.NoError(t, err)
		game.Players[seat], err = entrant.New(t.Context())
		require.NoError(t, err)
		t.Cleanup(game.Players[seat].Close)
	}
	result, err := game.play(t.Context())
	require.NoError(t, err)
	require.Nil(t, result.Forfeit)
	assert.Equal(t, "aA", played[0])
}
