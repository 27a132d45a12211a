package source

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
)

// clicksByPlaying lets the referee count: zeros first, and then what is still closed.
func clicksByPlaying(layout board.Layout) int {
	var zeros, numbers []board.Cell
	for cell := range layout.Size().Cells() {
		switch {
		case layout.Mine(cell):
		case slices.ContainsFunc(slices.Collect(layout.Size().Neighbours(cell)), layout.Mine):
			numbers = append(numbers, cell)
		default:
			zeros = append(zeros, cell)
		}
	}
	var game board.Game
	game.Reset(layout, board.Start{Rule: board.None})
	game.Open(append(zeros, numbers...)...)
	return game.Moves()
}

func TestThreeBVIsTheFewestClicks(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for seed := range int64(400) {
		for _, layout := range []board.Layout{boardtest.Small(t, random, 40), boardtest.Deal(board.Presets()[seed%4], seed)} {
			require.Equal(t, clicksByPlaying(layout), threeBV(layout), layout.String())
		}
	}
}

func TestParseRange(t *testing.T) {
	for text, want := range map[string]Range{"7": {7, 7}, "3..9": {3, 9}, "3..": {3, math.MaxInt}, "..9": {0, 9}} {
		got, err := ParseRange(text)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
	for _, text := range []string{"", "..", "9..3", "3-9", "-3", "3.5", "3...9", "99999999999999999999"} {
		_, err := ParseRange(text)
		assert.Error(t, err, text)
	}
}

func TestSeriesKeepsEverySeedInTheRange(t *testing.T) {
	for _, name := range []string{"1", "noguess:1"} {
		b, err := Parse(name, nil, "")
		require.NoError(t, err)
		series, kept := Series{Board: b, Seed: 5, Range: Range{12, 15}}, 0
		for seed := int64(5); kept < 20; seed++ {
			layout, err := b.Layout(0, seed)
			require.NoError(t, err)
			if clicks := clicksByPlaying(layout); 12 <= clicks && clicks <= 15 {
				pick, err := series.Next(t.Context())
				require.NoError(t, err)
				require.Equal(t, layout, pick.Layout)
				kept++
			}
		}
	}
}

func TestAnInterruptEndsTheSearch(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := (&Series{Board: board.Presets()[2], Seed: 1, Range: Range{1, 1}}).Next(ctx)
	assert.ErrorIs(t, err, context.Canceled)
}
