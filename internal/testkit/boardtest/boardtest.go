// Package boardtest gives tests positions, and the truth about them by brute force.
package boardtest

import (
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
)

// Board reads a board and its start rule as the flags spell them.
func Board(tb testing.TB, name, rule string) board.Board {
	tb.Helper()
	start, err := board.ParseStart(rule)
	require.NoError(tb, err)
	b, err := board.Parse(name, start)
	require.NoError(tb, err)
	return b
}

// Position reads rows that are set apart by white space or slashes. A digit is
// an open cell, and anything else a closed one.
func Position(tb testing.TB, mines int, text string) board.Position {
	tb.Helper()
	var rows [][]int
	for line := range strings.FieldsSeq(strings.ReplaceAll(text, "/", " ")) {
		row := slices.Repeat([]int{board.Closed}, len(line))
		for col, symbol := range line {
			if '0' <= symbol && symbol <= '8' {
				row[col] = int(symbol - '0')
			}
		}
		rows = append(rows, row)
	}
	position, err := board.NewPosition(rows, mines)
	require.NoError(tb, err)
	return position
}

// Small deals a board of at most maxCells cells, of any shape and density.
func Small(tb testing.TB, random *rand.Rand, maxCells int) board.Layout {
	tb.Helper()
	height := 1 + random.IntN(5)
	width := max(2, maxCells/height-random.IntN(3))
	b, err := board.New(board.Size{Height: height, Width: width, Mines: 1 + random.IntN(height*width/2)}, board.Start{Rule: board.None})
	require.NoError(tb, err)
	return Deal(b, 1+random.Int64N(1<<40))
}

// Deal returns the layout of a seed on a uniform board, where that cannot fail.
func Deal(b board.Board, seed int64) board.Layout {
	layout, _ := b.Layout(0, seed)
	return layout
}

// SafeCells lists the layout's safe cells in a random order.
func SafeCells(random *rand.Rand, layout board.Layout) []board.Cell {
	cells := slices.DeleteFunc(slices.Collect(layout.Size().Cells()), layout.Mine)
	random.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
	return cells
}

// Positions opens the layout's safe cells in a random order, and yields the live
// position after each move that does not end the game.
func Positions(random *rand.Rand, layout board.Layout) iter.Seq[board.Position] {
	return func(yield func(board.Position) bool) {
		var game board.Game
		game.Reset(layout, board.Start{Rule: board.None})
		position := game.Position()
		for _, cell := range SafeCells(random, layout) {
			if position.Number(cell) == board.Closed && game.Open(cell) == board.Playing && !yield(position) {
				return
			}
		}
	}
}

// Midgame returns a position of a Small board after a few safe moves, not yet won.
func Midgame(tb testing.TB, random *rand.Rand, maxCells int) board.Position {
	tb.Helper()
	for {
		var game board.Game
		layout := Small(tb, random, maxCells)
		game.Reset(layout, board.Start{Rule: board.None})
		cells := SafeCells(random, layout)
		if game.Open(cells[:1+random.IntN((len(cells)+1)/2)]...) == board.Playing {
			return game.Position()
		}
	}
}

// With returns a copy of the position in which one more cell shows a number.
func With(tb testing.TB, position board.Position, cell board.Cell, number int) board.Position {
	tb.Helper()
	text := []byte(position.String())
	text[cell.Row*(position.Size().Width+1)+cell.Col] = byte('0' + number)
	return Position(tb, position.Size().Mines, string(text))
}

// Mines is a set of the cells of a board with at most 64, in row-major order.
type Mines uint64

// Bit returns the set that holds one cell.
func Bit(size board.Size, c board.Cell) Mines { return 1 << (c.Row*size.Width + c.Col) }

// Around returns the set of a cell's neighbours.
func Around(size board.Size, c board.Cell) (set Mines) {
	for next := range size.Neighbours(c) {
		set |= Bit(size, next)
	}
	return set
}

// MinesOf returns a small layout as a set.
func MinesOf(layout board.Layout) (set Mines) {
	for cell := range layout.Size().Cells() {
		if layout.Mine(cell) {
			set |= Bit(layout.Size(), cell)
		}
	}
	return set
}
