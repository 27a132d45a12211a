package handplay

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/board/boardfile"
)

func at(row, col int) board.Cell { return board.Cell{Row: row, Col: col} }

// dealOf reads rows of + and - that are set apart by slashes.
func dealOf(t *testing.T, rows string) Deal {
	t.Helper()
	layout, err := boardfile.ReadLayout(strings.NewReader(strings.ReplaceAll(rows, "/", "\n")), "rows")
	require.NoError(t, err)
	return Deal{Layout: layout, Start: board.Start{Rule: board.None}}
}

func TestSlipsDoNothing(t *testing.T) {
	r := NewRound(dealOf(t, "+---/----/+--+"))
	r.Open(at(1, 1))
	r.Open(at(1, 1)) // a 2 without flags
	r.ToggleFlag(at(1, 1))
	r.ToggleFlag(at(0, 0))
	r.Open(at(0, 0))
	r.Open(at(1, 1))  // with one flag
	r.Chord(at(0, 3)) // closed
	r.ToggleFlag(at(2, 0))
	r.ToggleFlag(at(2, 1))
	r.Open(at(1, 1)) // with three
	assert.Len(t, r.Answers, 1)
	assert.Len(t, r.Flags, 3)
	assert.Equal(t, "????\n?2??\n????\n", r.Position().String())
}

func TestChordOpensTheUnflaggedNeighbours(t *testing.T) {
	r := NewRound(dealOf(t, "+---/----/+--+"))
	r.Open(at(1, 1))
	for _, cell := range []board.Cell{at(0, 0), at(2, 0), at(0, 3)} {
		r.ToggleFlag(cell)
	}
	r.Open(at(1, 1))
	assert.Equal(t, "?100\n2211\n?11?\n", r.Position().String())
	assert.Equal(t, board.Win, r.Outcome)
	assert.NotContains(t, r.Flags, at(0, 3), "the cascade opened it")
}

func TestChordOnAWrongFlagLoses(t *testing.T) {
	r := NewRound(dealOf(t, "+---/----/+--+"))
	r.Open(at(1, 1))
	r.ToggleFlag(at(0, 0))
	r.ToggleFlag(at(2, 1))
	r.Chord(at(1, 1))
	assert.Equal(t, board.Mine, r.Outcome)
	assert.Equal(t, at(2, 0), r.Last)

	r.Open(at(2, 2))
	r.ToggleFlag(at(2, 2))
	assert.Len(t, r.Answers, 2)
	assert.Len(t, r.Flags, 2)
}
