package source_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/boards/source"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
)

func TestSharedGamesAreThoseWithTheSameLayout(t *testing.T) {
	const games = 5
	b, first := board.Presets()[1], map[board.Layout]bool{}
	for game := range int64(games) {
		first[boardtest.Deal(b, b.Seed(1, game))] = true
	}
	for offset := range int64(30) {
		for _, seed := range []int64{1 + offset, 1<<48 - 15 + offset} {
			var want int64
			for game := range int64(games) {
				if first[boardtest.Deal(b, b.Seed(seed, game))] {
					want++
				}
			}
			assert.Equal(t, want, source.SharedGames([]board.Board{b}, games, 1, seed), seed)
		}
	}
}
