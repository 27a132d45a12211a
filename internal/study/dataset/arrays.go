package dataset

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/solver/prob"
)

// AppendView appends a position as learned agents see it: an int8 for each cell
// in row-major order, −1 if it is closed.
func AppendView(array []byte, position board.Position) []byte {
	size, first := position.Size(), len(array)
	array = slices.Grow(array, size.Height*size.Width)[:first+size.Height*size.Width]
	view := array[first:]
	for i := range view {
		view[i] = 0xff
	}
	UpdateView(view, position, 0)
	return array
}

// UpdateView brings a view up to date that shows only the first few cells to have opened.
func UpdateView(view []byte, position board.Position, shown int) {
	width := position.Size().Width
	for n := shown; n < position.Opened(); n++ {
		cell, number := position.Revealed(n)
		view[cell.Row*width+cell.Col] = byte(number)
	}
}

// AppendRisks appends each cell's chance of a mine as a float32.
func AppendRisks(array []byte, size board.Size, odds *prob.Odds) []byte {
	for cell := range size.Cells() {
		risk := odds.Mine(cell)
		rounded := float32(risk)
		if 0 < risk && risk < 1 { // only a certainty reads 0 or 1
			rounded = min(max(rounded, math.SmallestNonzeroFloat32), 1-0x1p-24)
		}
		array = binary.LittleEndian.AppendUint32(array, math.Float32bits(rounded))
	}
	return array
}
