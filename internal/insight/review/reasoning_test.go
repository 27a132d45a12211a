package review

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
)

func indexOf(position board.Position, c board.Cell) int { return c.Row*position.Size().Width + c.Col }

// leastByBruteForce returns for each cell the least reasoning that shows it to be safe, or a mine, and
// Reasonings if none does. It knows no rule, but tries every way to fill the cells that some clues touch.
func leastByBruteForce(position board.Position) (safeBy, mineBy []Reasoning) {
	type count struct {
		cells boardtest.Mines
		mines int
	}
	size := position.Size()
	var closed, safe, mines boardtest.Mines
	var clues []count
	for cell := range size.Cells() {
		if number := position.Number(cell); number != board.Closed {
			clues = append(clues, count{boardtest.Around(size, cell), number})
			continue
		}
		closed |= boardtest.Bit(size, cell)
		if position.Start().Guarantees(cell) {
			safe |= boardtest.Bit(size, cell)
		}
	}
	decide := func(counts []count) {
		var free, ever boardtest.Mines
		for _, c := range counts {
			free |= c.cells & closed &^ safe &^ mines
		}
		always := free
		for tried := free; ; tried = (tried - 1) & free {
			if !slices.ContainsFunc(counts, func(c count) bool { return ((tried | mines) & c.cells).Count() != c.mines }) {
				ever |= tried
				always &= tried
			}
			if tried == 0 {
				break
			}
		}
		safe |= free &^ ever
		mines |= always
	}
	groups := [Reasonings][][]count{MoreClues: {clues}, MineCount: {append(slices.Clone(clues), count{closed, size.Mines})}}
	for n, c := range clues {
		groups[OneClue] = append(groups[OneClue], []count{c})
		for _, other := range clues[:n+1] {
			groups[TwoClues] = append(groups[TwoClues], []count{c, other})
		}
	}
	safeBy = slices.Repeat([]Reasoning{Reasonings}, size.Height*size.Width)
	mineBy = slices.Clone(safeBy)
	for reasoning := range Reasonings {
		for known := ^boardtest.Mines(0); known != safe|mines; {
			known = safe | mines
			for _, group := range groups[reasoning] {
				decide(group)
			}
		}
		for n := range safeBy {
			if safe>>n&1 == 1 {
				safeBy[n] = min(safeBy[n], reasoning)
			}
			if mines>>n&1 == 1 {
				mineBy[n] = min(mineBy[n], reasoning)
			}
		}
	}
	return safeBy, mineBy
}

func TestTheLeastReasoningIsThatOfBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(25, 1))
	var safeSeen, minesSeen [Reasonings]int
	for range 400 {
		for position := range boardtest.Positions(random, boardtest.Small(t, random, 18)) {
			safe, mines := leastByBruteForce(position)
			if want := slices.Min(safe); want < Reasonings {
				cell, got, err := easiestSafe(position)
				require.NoError(t, err)
				require.Equal(t, want, got, position)
				require.Equal(t, want, safe[indexOf(position, cell)], "%v in\n%v", cell, position)
				safeSeen[want]++
			}
			for cell := range position.Size().Cells() {
				if want := mines[indexOf(position, cell)]; want < Reasonings {
					got, err := showMine(position, cell)
					require.NoError(t, err)
					require.Equal(t, want, got, "%v in\n%v", cell, position)
					minesSeen[want]++
				}
			}
		}
	}
	assert.GreaterOrEqual(t, slices.Min(safeSeen[OneClue:]), 5, safeSeen)
	assert.GreaterOrEqual(t, slices.Min(minesSeen[OneClue:]), 5, minesSeen)
}
