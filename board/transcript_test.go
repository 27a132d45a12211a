package board_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
)

func TestReplayShowsEveryMoveAsItWasPlayed(t *testing.T) {
	random, outcomes := rand.New(rand.NewPCG(1, 2)), map[board.Outcome]bool{}
	for range 500 {
		transcript := board.Transcript{Layout: boardtest.Small(t, random, 14), Start: board.Start{Rule: board.None}}
		var (
			played, replayed board.Game
			moves            []board.Move
			positions        []string
		)
		played.Reset(transcript.Layout, transcript.Start)
		for size := transcript.Layout.Size(); transcript.Outcome == board.Playing; {
			cells := make([]board.Cell, 1+random.IntN(3))
			for i := range cells {
				cells[i] = board.Cell{Row: random.IntN(size.Height), Col: random.IntN(size.Width + 1)}
			}
			earlier := len(moves)
			transcript.Outcome = played.OpenWatched(cells, func(cell board.Cell) {
				moves = append(moves, board.Move{Cell: cell, Answer: len(transcript.Answers), First: len(moves) == earlier})
				positions = append(positions, played.Position().String())
			})
			transcript.Answers = append(transcript.Answers, cells)
		}
		outcomes[transcript.Outcome] = true

		n := 0
		for move := range replayed.Replay(transcript) {
			require.Equal(t, moves[n], move)
			require.Equal(t, positions[n], replayed.Position().String())
			require.Equal(t, positions[n], transcript.After(n).String())
			n++
		}
		require.Len(t, moves, n)
		require.Equal(t, played.Moves(), replayed.Moves())
		require.Equal(t, transcript.Outcome, replayed.Open())
		require.Equal(t, played.Position().String(), transcript.After(n+1).String())
	}
	assert.Len(t, outcomes, 4, "a win, a mine and both illegal cells")
}
