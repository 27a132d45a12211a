package board_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
)

func TestDealsMatchTheOriginalReferee(t *testing.T) {
	text, err := os.ReadFile("testdata/referee-layouts.txt")
	require.NoError(t, err)
	for entry := range strings.SplitSeq(strings.TrimSpace(strings.ReplaceAll(string(text), "\r", "")), "\n\n") {
		title, want, _ := strings.Cut(entry, "\n")
		var name string
		var seed int64
		_, err := fmt.Sscanf(title, "board %s seed %d", &name, &seed)
		require.NoError(t, err, title)
		assert.Equal(t, want+"\n", boardtest.Deal(boardtest.Board(t, name, "contest"), seed).String(), title)
	}
}

// Stored runs name their games by seed, so these values hold for good.
func TestOtherDealsAndTheirSeedsNeverChange(t *testing.T) {
	for rule, want := range map[string]string{
		"none":        "+--+++--\n+-------\n----++--\n",
		"safe@0,0":    "-+------\n---++---\n+-+--+-+\n",
		"opening@1,2": "+----++-\n-------+\n----+-++\n",
	} {
		assert.Equal(t, want, boardtest.Deal(boardtest.Board(t, "3x8_7", rule), 42).String(), rule)
	}
	for _, b := range []board.Board{boardtest.Board(t, "9x9_10", "contest"), boardtest.Board(t, "1", "none")} {
		assert.Equal(t, []int64{6791897765849424159, 7637366413335392800, 7235116703822611637}, []int64{b.Seed(1, 0), b.Seed(1, 1), b.Seed(2, 0)})
	}
}

func TestEveryAllowedLayoutAndNoOtherIsEquallyLikely(t *testing.T) {
	for _, c := range []struct {
		name, rule string
		minable    string // + where a mine may lie
		layouts    int
	}{
		{"4x4_2", "contest", "++++\n+---\n+---\n+---\n", 21},
		{"2x3_3", "none", "+++\n+++\n", 20},
		{"2x3_2", "safe@1,2", "+++\n++-\n", 10},
		{"3x4_3", "opening@0,1", "---+\n---+\n++++\n", 20},
	} {
		const each = 500
		b, seen := boardtest.Board(t, c.name, c.rule), map[board.Layout]float64{}
		for game := range each * c.layouts {
			seen[boardtest.Deal(b, b.Seed(1, int64(game)))]++
		}
		require.Len(t, seen, c.layouts, b)
		var chiSquare float64
		for layout, n := range seen {
			chiSquare += (n - each) * (n - each) / each
			drawn := layout.String()
			assert.Equal(t, b.Size().Mines, strings.Count(drawn, "+"), b)
			for i := range drawn {
				assert.False(t, drawn[i] == '+' && c.minable[i] != '+', "%v dealt\n%s", b, drawn)
			}
		}
		assert.Less(t, chiSquare, distuv.ChiSquared{K: float64(c.layouts - 1)}.Quantile(0.999), b)
	}
}

func TestAFullBoardLeavesOnlyTheGuaranteedCells(t *testing.T) {
	assert.Equal(t, "+--\n+--\n+++\n", boardtest.Deal(boardtest.Board(t, "3x3_5", "opening@0,2"), 1).String())
	layout := boardtest.Deal(boardtest.Board(t, "256x256_65535", "safe@255,255"), 1)
	assert.Equal(t, 65535, strings.Count(layout.String(), "+"))
	assert.False(t, layout.Mine(board.Cell{255, 255}))
}

func TestAKeptLayoutNeverChanges(t *testing.T) {
	var game board.Game
	b := board.Presets()[3]
	kept := boardtest.Deal(b, 1)
	drawn := kept.String()
	for seed := range int64(10) {
		game.Reset(boardtest.Deal(b, seed+1), b.Start())
		game.Open(b.Start().Cell)
	}
	assert.Equal(t, drawn, kept.String())
	assert.Equal(t, boardtest.Deal(b, 1), kept)
}

func BenchmarkDeal(b *testing.B) {
	for _, source := range append(board.Presets(), boardtest.Board(b, "3", "safe@0,0")) {
		b.Run(source.String(), func(b *testing.B) {
			b.ReportAllocs()
			for seed := int64(1); b.Loop(); seed++ {
				boardtest.Deal(source, seed)
			}
		})
	}
}
