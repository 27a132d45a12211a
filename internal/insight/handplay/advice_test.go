package handplay

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
)

// playAtRandom opens safe cells, and chords on flags that are right two times in three.
func playAtRandom(random *rand.Rand, layout board.Layout) *Round {
	r := NewRound(Deal{Layout: layout, Start: board.Start{Rule: board.None}})
	for _, cell := range boardtest.SafeCells(random, layout) {
		clear(r.Flags)
		r.Open(cell)
		around := slices.DeleteFunc(slices.Collect(r.Size().Neighbours(cell)), func(c board.Cell) bool { return !r.closed(c) })
		if random.IntN(3) > 0 {
			around = slices.DeleteFunc(around, func(c board.Cell) bool { return !layout.Mine(c) })
		}
		if !r.Over() && random.IntN(2) == 0 {
			for _, flag := range around[:r.Position().Number(cell)] {
				r.ToggleFlag(flag)
			}
			r.Chord(cell)
		}
	}
	return r
}

func TestReviewAgreesWithBruteForce(t *testing.T) {
	random, kinds := rand.New(rand.NewPCG(1, 2)), map[string]int{}
	for range 300 {
		r := playAtRandom(random, boardtest.Small(t, random, 14))
		size, risks := r.Size(), r.Review(t.Context()).Risks
		for n, cells := range r.Answers {
			position := r.Before(n)
			layouts := boardtest.Layouts(position)
			survived := slices.DeleteFunc(slices.Clone(layouts), func(l boardtest.Mines) bool {
				return slices.ContainsFunc(cells, func(c board.Cell) bool { return l&boardtest.Bit(size, c) != 0 })
			})
			if len(survived) == len(layouts) {
				continue
			}
			least := 1.0
			for cell := range size.Cells() {
				if position.Number(cell) == board.Closed {
					least = min(least, boardtest.Share(layouts, size, cell))
				}
			}
			require.NotEmpty(t, risks, position)
			g := risks[0]
			risks = risks[1:]
			require.Equal(t, n, g.Before)
			require.InDelta(t, 1-float64(len(survived))/float64(len(layouts)), g.risk, 1e-9, position)
			require.InDelta(t, least, boardtest.Share(layouts, size, g.safest), 1e-9, position)
			require.Equal(t, least == 0, g.leastRisk == 0)
			require.Equal(t, n == r.Moves()-1 && r.Outcome == board.Mine, g.fatal)
			kinds[fmt.Sprint(g.chord, g.needless(), g.fatal)]++
		}
		require.Empty(t, risks)
	}
	assert.Len(t, kinds, 6, "only chords lose here, and every other kind should occur: %v", kinds)
}

func TestReviewInWords(t *testing.T) {
	for _, c := range []struct {
		layout string
		moves  []board.Cell
		last   string
	}{
		{"+---", []board.Cell{at(0, 0)}, "Move 1: (0, 0) lost, at a risk of 25%. No cell was safer."},
		{"+----", []board.Cell{at(0, 1), at(0, 2)}, "Move 2: (0, 2) had a risk of 50%. Needless: (0, 3) was safe."},
		{"-+---", []board.Cell{at(0, 0), at(0, 1)}, "Move 2: (0, 1) was sure to lose. A mistake: (0, 2) was safe."},
		{"+-----+", []board.Cell{at(0, 1), at(0, 2)}, "Move 2: (0, 2) had a risk of 50%. No cell was safe, but (0, 3) had only 25%."},
		{"+---/----", []board.Cell{at(0, 3), at(1, 0)}, "Move 2: (1, 0) had a risk of 50%. It was an unavoidable 50/50."},
	} {
		r := NewRound(dealOf(t, c.layout))
		for _, cell := range c.moves {
			r.Open(cell)
		}
		risks := r.Review(t.Context()).Risks
		assert.Equal(t, c.last, risks[len(risks)-1].String())
	}
}

func TestAnUnavoidableTossIsNotNeedlessWhileSafeCellsAreLeft(t *testing.T) {
	r := NewRound(dealOf(t, "+----+-/-----+-"))
	for _, cell := range []board.Cell{at(0, 2), at(1, 0)} {
		r.Open(cell)
	}
	review := r.Review(t.Context())
	require.Len(t, review.Risks, 2)
	assert.Zero(t, review.Risks[1].leastRisk, "the mine count makes the last column safe")
	assert.Equal(t, "You took no needless risk and made 2 forced guesses.", review.Summary(""))

	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	assert.Contains(t, r.Review(cancelled).Summary(""), "2 moves could not be judged.")
}
