package source

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/prob"
)

func next(t *testing.T, d *draft) board.Layout {
	t.Helper()
	d.next()
	layout, err := d.layout()
	require.NoError(t, err)
	return layout
}

// allLayouts lists the layouts of a small board.
func allLayouts(b board.Board) []boardtest.Mines {
	var game board.Game
	game.Reset(boardtest.Deal(b, 1), b.Start())
	return boardtest.Layouts(game.Position())
}

// deducible opens any cell that is safe in all layouts which fit the numbers
// seen, and reports whether that clears the board. It shares no code with the engine.
func deducible(size board.Size, truth boardtest.Mines, layouts []boardtest.Mines) bool {
	layouts = slices.Clone(layouts)
	for before := 0; len(layouts) != before; {
		before = len(layouts)
		var doubtful boardtest.Mines
		for _, layout := range layouts {
			doubtful |= layout
		}
		for cell := range size.Cells() {
			if doubtful&boardtest.Bit(size, cell) == 0 {
				around := boardtest.Around(size, cell)
				layouts = slices.DeleteFunc(layouts, func(l boardtest.Mines) bool { return (l & around).Count() != (truth & around).Count() })
			}
		}
	}
	return len(layouts) == 1
}

func TestDealKeepsTheFirstLayoutThatBruteForceCanClear(t *testing.T) {
	for _, b := range []board.Board{
		boardtest.Board(t, "4x5_3", "contest"), boardtest.Board(t, "4x5_4", "opening@0,0"), boardtest.Board(t, "4x4_4", "safe@0,0"), boardtest.Board(t, "5x4_3", "opening@1,0"),
		boardtest.Board(t, "3x5_3", "safe@1,2"), boardtest.Board(t, "2x8_3", "safe@1,7"), boardtest.Board(t, "1x9_2", "safe@0,4"), boardtest.Board(t, "7x1_2", "opening@0,0"),
	} {
		var d draft
		layouts, rejected := allLayouts(b), 0
		for seed := range int64(60) {
			d.reset(b.Size(), b.Start(), seed)
			want := next(t, &d)
			for ; !deducible(b.Size(), boardtest.MinesOf(want), layouts); rejected++ {
				want = next(t, &d)
			}
			got, err := noGuess{b}.Layout(0, seed)
			require.NoError(t, err)
			require.Equal(t, want.String(), got.String(), "%v, seed %d", b, seed)
		}
		assert.Positive(t, rejected, b)
	}
}

func TestEveryNoGuessLayoutIsEquallyLikely(t *testing.T) {
	const each = 40
	b := boardtest.Board(t, "3x4_3", "safe@0,0")
	layouts, counts := allLayouts(b), map[boardtest.Mines]float64{}
	clearable := slices.DeleteFunc(slices.Clone(layouts), func(l boardtest.Mines) bool { return !deducible(b.Size(), l, layouts) })
	for seed := range int64(each * len(clearable)) {
		layout, err := noGuess{b}.Layout(0, seed)
		require.NoError(t, err)
		counts[boardtest.MinesOf(layout)]++
	}
	require.Len(t, counts, len(clearable))
	chiSquared := 0.0
	for _, layout := range clearable {
		chiSquared += (counts[layout] - each) * (counts[layout] - each) / each
	}
	assert.Less(t, chiSquared, distuv.ChiSquared{K: float64(len(clearable) - 1)}.Quantile(0.999))
}

func TestSpottedTwinsNeedAGuess(t *testing.T) {
	const layouts = 600
	b := boardtest.Board(t, "3", "opening@3,3")
	var p prover
	p.draft.reset(b.Size(), b.Start(), 1)
	spotted := 0
	for range layouts {
		if p.draft.next(); p.draft.hasTwin() {
			spotted++
			layout, opened, err := p.deduce()
			require.NoError(t, err)
			require.Less(t, opened, b.Size().SafeCells(), layout.String())
		}
	}
	assert.InDelta(t, layouts/2, spotted, layouts/10)
}

func TestProbWinsWithoutAGuess(t *testing.T) {
	b := boardtest.Board(t, "3", "contest")
	player := prob.NewSolver(func(turn prob.Turn) board.Cell {
		require.FailNow(t, "a guess", "in\n%v", turn.Position)
		return board.Cell{}
	})
	var game board.Game
	for n := range int64(200) {
		layout, err := noGuess{b}.Layout(0, b.Seed(1, n))
		require.NoError(t, err)
		game.Reset(layout, b.Start())
		require.NoError(t, player.Begin(solver.Game{}))
		outcome := board.Playing
		for outcome == board.Playing {
			answer, err := player.Choose(solver.Turn{Position: game.Position()})
			require.NoError(t, err)
			outcome = game.Open(answer.Cells...)
		}
		require.Equal(t, board.Win, outcome)
	}
}

func TestLayoutsNeverChange(t *testing.T) {
	for _, c := range []struct{ name, start, digest string }{
		{"1", "contest", "76f49850cda0ae23"},
		{"3", "contest", "bc7c3e9e14c1c31e"},
		{"16x30_99", "opening@3,3", "94be789305638fec"},
		{"16x30_99", "safe@0,0", "b85779f19c5e9b8f"},
		{"9x9_22", "opening@4,4", "457462d71c7c9251"},
	} {
		digest := sha256.New()
		for seed := range int64(20) {
			layout, err := noGuess{boardtest.Board(t, c.name, c.start)}.Layout(0, seed+1)
			require.NoError(t, err)
			fmt.Fprint(digest, layout)
		}
		assert.Equal(t, c.digest, fmt.Sprintf("%.8x", digest.Sum(nil)), c)
	}
}

func TestBoardsWithNothingToDeduce(t *testing.T) {
	for _, b := range []board.Board{boardtest.Board(t, "1x1_0", "safe@0,0"), boardtest.Board(t, "3x3_8", "safe@1,1"), boardtest.Board(t, "5x5_16", "opening@2,2"), boardtest.Board(t, "6x6_0", "safe@2,2")} {
		layout, err := noGuess{b}.Layout(0, 1)
		require.NoError(t, err)
		assert.Equal(t, boardtest.Deal(b, 1), layout, "%v has one layout", b)
	}
}

func TestRefusals(t *testing.T) {
	_, err := ParseSeeded("noguess:1", &board.Start{Rule: board.None})
	require.ErrorContains(t, err, "needs a safe cell to start from")

	_, work, err := dealNoGuess(boardtest.Board(t, "2x2_1", "safe@0,0"), 7, 5000)
	require.ErrorContains(t, err, "found no layout that needs no guess")
	require.ErrorContains(t, err, "among the 1000 that the budget allows: use fewer mines")
	assert.EqualValues(t, 5000, work)
}

func BenchmarkDeal(b *testing.B) {
	for _, source := range []board.Board{boardtest.Board(b, "3", "contest"), boardtest.Board(b, "16x30_99", "opening@3,3"), boardtest.Board(b, "16x30_99", "safe@0,0"), boardtest.Board(b, "4", "contest")} {
		b.Run(source.String(), func(b *testing.B) {
			for game := int64(0); b.Loop(); game++ {
				_, err := noGuess{source}.Layout(0, source.Seed(1, game))
				require.NoError(b, err)
			}
		})
	}
}
