package optimum

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
)

const ample = 1 << 28

func parse(t testing.TB, name, rule string) board.Board {
	start, err := board.ParseStart(rule)
	require.NoError(t, err)
	b, err := board.Parse(name, start)
	require.NoError(t, err)
	return b
}

// bruteForce returns the best win rate after each first cell, in row-major order.
func bruteForce(b board.Board) (rates []float64) {
	size, start := b.Size(), b.Start()
	losses := func(start board.Start) []float64 {
		var game board.Game
		game.Reset(boardtest.Deal(b, 1), start)
		return boardtest.Losses(game.Position(), false)
	}
	if !start.Any {
		for _, loss := range losses(start) {
			rates = append(rates, 1-loss)
		}
		return rates
	}
	for cell := range size.Cells() {
		rates = append(rates, 1-losses(board.Start{Rule: start.Rule, Cell: cell})[len(rates)])
	}
	return rates
}

func TestEqualsBruteForce(t *testing.T) {
	solved := 0
	for _, sides := range [][2]int{{1, 1}, {1, 2}, {1, 7}, {2, 2}, {2, 3}, {4, 2}, {3, 3}, {2, 5}} {
		for mines := range sides[0] * sides[1] {
			for _, rule := range []string{"none", "safe", "opening", "safe@0,1", "opening@0,0"} {
				start, err := board.ParseStart(rule)
				require.NoError(t, err)
				b, err := board.New(board.Size{Height: sides[0], Width: sides[1], Mines: mines}, start)
				if err != nil {
					continue
				}
				rates := bruteForce(b)
				for _, memory := range []int64{0, ample} {
					found, err := Solve(t.Context(), b, Options{Memory: memory})
					require.NoError(t, err, b)
					assert.True(t, found.Proved, b)
					for _, rate := range rates {
						assert.LessOrEqual(t, rate, found.Rate()+1e-12, b)
					}
					assert.InDelta(t, rates[found.First.Row*sides[1]+found.First.Col], found.Rate(), 1e-12, b)
				}
				solved++
			}
		}
	}
	assert.Greater(t, solved, 150)
}

// The first is from Code Golf's question 34276. The others are what package endgame proves, which shares no code with this one.
func TestKnownOptima(t *testing.T) {
	found, err := Solve(t.Context(), parse(t, "4x4_4", "none"), Options{Memory: ample})
	require.NoError(t, err)
	assert.Equal(t, []int{961, 1820}, []int{found.Wins, found.Layouts})

	for name, percent := range map[string]float64{"4x4_2": 85, "5x5_3": 78.174, "5x5_4": 65.107, "6x6_4": 85.032} {
		found, err := Solve(t.Context(), parse(t, name, "none"), Options{Memory: ample})
		require.NoError(t, err)
		assert.InDelta(t, percent, 100*found.Rate(), 0.0005, name)
	}
}

func TestBoundsHoldWheneverTheSearchStops(t *testing.T) {
	b := parse(t, "4x5_5", "safe")
	truth, err := Solve(t.Context(), b, Options{Memory: ample})
	require.NoError(t, err)
	_, err = Solve(t.Context(), b, Options{Memory: ample, Time: time.Nanosecond})
	require.ErrorIs(t, err, ErrNoTime)

	const allowed = time.Minute
	synctest.Test(t, func(t *testing.T) {
		bounds, err := Solve(t.Context(), b, Options{Memory: ample, Time: allowed, Progress: func(p Progress) {
			if p.Done > 0 {
				time.Sleep(2 * allowed)
			}
		}})
		require.NoError(t, err)
		assert.False(t, bounds.Proved)
		assert.LessOrEqual(t, bounds.Wins, truth.Wins)
		assert.Greater(t, bounds.AtMost, truth.Rate())
		assert.Less(t, bounds.AtMost, 1.0)
	})
}

func TestRefusals(t *testing.T) {
	assert.ErrorContains(t, Check(parse(t, "9x9_1", "none")), "81 cells")
	assert.ErrorContains(t, Check(parse(t, "8x8_10", "safe")), "over 20,000,000 layouts")

	ctx, cancel := context.WithCancel(t.Context())
	_, err := Solve(ctx, parse(t, "5x5_7", "none"), Options{Progress: func(Progress) { cancel() }})
	assert.ErrorIs(t, err, context.Canceled)
}

func BenchmarkSolve(b *testing.B) {
	for _, name := range []string{"4x4_7", "5x5_5", "6x6_5"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				found, err := Solve(b.Context(), parse(b, name, "none"), Options{Memory: 1 << 31})
				require.NoError(b, err)
				b.ReportMetric(float64(found.Positions), "positions")
			}
		})
	}
}
