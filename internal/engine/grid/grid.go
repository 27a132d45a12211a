// Package grid numbers a board's cells so that a cell's eight neighbours lie
// at fixed offsets. A border of unused indices surrounds the board, so no loop
// over neighbours tests for an edge.
package grid

import (
	"math/bits"
	"slices"
)

// Index locates a cell, or a piece of the border, in a slice of Shape.Len items.
type Index = int32

// Shape maps rows and columns to indices. Rows are a power of two apart, which
// makes the way back a shift and a mask.
type Shape struct {
	Height, Width int
	stride        Index
	shift         uint8
}

// NewShape returns the shape of a board with the given sides.
func NewShape(height, width int) Shape {
	shift := uint8(bits.Len(uint(width)))
	return Shape{Height: height, Width: width, stride: 1 << shift, shift: shift}
}

// Len is the length of a slice that holds the board and its border, with room
// to read four bytes from any cell's neighbour.
func (s Shape) Len() int { return (s.Height+2)<<s.shift + 4 }

// Stride is the distance between a cell and the one below it.
func (s Shape) Stride() Index { return s.stride }

// Contains reports whether the cell is on the board.
func (s Shape) Contains(row, col int) bool {
	return uint(row) < uint(s.Height) && uint(col) < uint(s.Width)
}

// Index returns the index of a cell on the board. Indices rise in row-major order.
func (s Shape) Index(row, col int) Index { return Index(row+1)*s.stride + Index(col+1) }

// Cell is the inverse of Index.
func (s Shape) Cell(i Index) (row, col int) {
	return int(i>>(s.shift&31)) - 1, int(i&(s.Stride()-1)) - 1
}

// Around returns the offsets of a cell's neighbours in row-major order.
func (s Shape) Around() [8]Index {
	down := s.Stride()
	return [8]Index{-down - 1, -down, -down + 1, -1, 1, down - 1, down, down + 1}
}

// Fill returns a slice of Len items that holds inside on the board and border around it.
func Fill[T any](s Shape, inside, border T) []T {
	cells := make([]T, s.Len())
	for i := range cells {
		cells[i] = border
		if s.Contains(s.Cell(Index(i))) {
			cells[i] = inside
		}
	}
	return cells
}

// Fit returns cells if it has at least Len items, and otherwise a new slice that has.
func Fit[T any](s Shape, cells []T) []T {
	if len(cells) < s.Len() {
		return make([]T, s.Len())
	}
	return cells
}

// Touch reports whether two cells are neighbours, or the same.
func (s Shape) Touch(a, b Index) bool {
	rowA, colA := s.Cell(a)
	rowB, colB := s.Cell(b)
	return uint(rowA-rowB+1) <= 2 && uint(colA-colB+1) <= 2
}

// One is 1 if yes, and otherwise 0. It compiles to no branch, which pays where
// the answer is unpredictable.
func One(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

// strideMask is above every stride. Masking with it proves to the compiler that
// a block's rows are in range.
const strideMask = 1<<10 - 1

const blockLen = 2*strideMask + 4

// Rows returns the three rows of the block around a cell. Each starts in the
// column to the cell's left, and has a fourth byte so that it can be read as
// one word. The slice must come from Copy; all three cost one bounds check.
func Rows[T int8 | uint8](s Shape, cells []T, centre Index) (above, beside, below *[4]T) {
	stride, first := int(s.stride&strideMask), int(centre-s.stride-1)
	block := (*[blockLen]T)(cells[first : first+blockLen])
	return (*[4]T)(block[:]), (*[4]T)(block[stride:]), (*[4]T)(block[2*stride:])
}

// Copy returns a copy of a board's cells in the memory of into, with the spare
// capacity that Rows needs.
func Copy[T int8 | uint8](into, cells []T) []T {
	return append(slices.Grow(into[:0], len(cells)+blockLen), cells...)
}

// Cache keeps something for each of the last few shapes, since a run goes round
// its boards game by game. The zero value is empty.
type Cache[T any] struct {
	shapes []Shape
	values []T
}

// Get returns the value for a shape, which it builds if it has none.
func (c *Cache[T]) Get(shape Shape, build func(Shape) T) T {
	const most = 16
	i := slices.Index(c.shapes, shape)
	if i < 0 {
		i = len(c.shapes) % most
		c.shapes, c.values = append(c.shapes[:i], shape), append(c.values[:i], build(shape))
	}
	return c.values[i]
}
