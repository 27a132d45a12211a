package prob_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
	"github.com/sweeplab/sweeplab/solver/prob"
)

func TestSamplesAreUniformOverTheLayoutsThatFit(t *testing.T) {
	const drawsEach = 20
	random := rand.New(rand.NewPCG(6, 6))
	var chiSquare, freedom float64
	for freedom < 8000 {
		position := boardtest.Midgame(t, random, 20)
		layouts := boardtest.Layouts(position)
		if len(layouts) > 200 {
			continue
		}
		odds, err := prob.Analyze(position)
		require.NoError(t, err)
		drawn := map[boardtest.Mines]float64{}
		for range drawsEach * len(layouts) {
			layout, err := odds.Sample(random)
			require.NoError(t, err)
			drawn[boardtest.MinesOf(layout)]++
		}
		for _, layout := range layouts {
			chiSquare += (drawn[layout] - drawsEach) * (drawn[layout] - drawsEach) / drawsEach
			delete(drawn, layout)
		}
		require.Empty(t, drawn, "layouts that do not fit\n%v", position)
		freedom += float64(len(layouts) - 1)
	}
	assert.InDelta(t, 0.5, distuv.ChiSquared{K: freedom}.CDF(chiSquare), 0.499)
}

func TestEachLayoutEqualsBruteForceWhateverTheLoopDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range programtest.Size(40, 200) {
		position := boardtest.Midgame(t, random, 16)
		odds, err := prob.Analyze(position)
		require.NoError(t, err)
		var got []boardtest.Mines
		for layout, err := range odds.EachLayout() {
			require.NoError(t, err)
			got = append(got, boardtest.MinesOf(layout))
			odds.Safest()
			_, _ = odds.Sample(random)
		}
		require.ElementsMatch(t, boardtest.Layouts(position), got)
	}
}

func TestALoopOverLayoutsCanBeLeftAndEndsWhenItsOddsGoStale(t *testing.T) {
	var engine prob.Engine
	odds, err := engine.Odds(boardtest.Position(t, 99, "1"+strings.Repeat("?", 29)+strings.Repeat(" "+strings.Repeat("?", 30), 15)))
	require.NoError(t, err)
	for range odds.EachLayout() {
		break
	}
	var errs []error
	for _, err := range odds.EachLayout() {
		errs = append(errs, err)
		engine.Reset()
	}
	require.Len(t, errs, 2)
	require.NoError(t, errs[0])
	require.ErrorContains(t, errs[1], "stale")
}

func TestZeroValuesGiveErrors(t *testing.T) {
	_, err := prob.Analyze(board.Position{})
	assert.ErrorContains(t, err, "there is no position")

	known, err := prob.Analyze(boardtest.Position(t, 1, "?1?"))
	require.NoError(t, err)
	_, err = known.Sample(nil)
	assert.ErrorContains(t, err, "needs random numbers")
}
