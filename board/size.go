package board

import (
	"fmt"
	"iter"
	"regexp"
	"strconv"

	"github.com/sweeplab/sweeplab/internal/engine/grid"
)

// MaxSide is the greatest height or width of a board.
const MaxSide = 256

// Cell is a zero-based place on a board.
type Cell struct{ Row, Col int }

// String returns the cell as (row, column).
func (c Cell) String() string { return fmt.Sprintf("(%d, %d)", c.Row, c.Col) }

// Size is a board's sides and its number of mines.
type Size struct{ Height, Width, Mines int }

var sizePattern = regexp.MustCompile(`^(\d{1,9})[xX](\d{1,9})([_xX])(\d{1,9})$`)

var namedSizes = map[string]Size{"beginner": {9, 9, 10}, "intermediate": {16, 16, 40}, "expert": {16, 30, 99}, "evil": {20, 30, 130}}

// parseSize reads HxW_M, or as players write sizes: a name, or WxHxM.
func parseSize(text string) (Size, bool) {
	match := sizePattern.FindStringSubmatch(text)
	if match == nil {
		size, ok := namedSizes[text]
		return size, ok
	}
	size := Size{Height: digits(match[1]), Width: digits(match[2]), Mines: digits(match[4])}
	if match[3] != "_" {
		size.Height, size.Width = size.Width, size.Height
	}
	return size, true
}

// digits converts what a pattern has matched as at most nine digits.
func digits(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

// String returns the size as HxW_M.
func (s Size) String() string { return fmt.Sprintf("%dx%d_%d", s.Height, s.Width, s.Mines) }

// SafeCells is the number of cells that a win opens.
func (s Size) SafeCells() int { return s.Height*s.Width - s.Mines }

// Contains reports whether the cell is on the board.
func (s Size) Contains(c Cell) bool {
	return uint(c.Row) < uint(s.Height) && uint(c.Col) < uint(s.Width)
}

// Index returns a cell's place in row-major order.
func (s Size) Index(c Cell) int { return c.Row*s.Width + c.Col }

// Centre is the cell that the contest guarantees.
func (s Size) Centre() Cell { return Cell{s.Height / 2, s.Width / 2} }

// Cells yields every cell in row-major order.
func (s Size) Cells() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for row := range s.Height {
			for col := range s.Width {
				if !yield(Cell{row, col}) {
					return
				}
			}
		}
	}
}

// Neighbours yields the cells that touch c, in row-major order.
func (s Size) Neighbours(c Cell) iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for row := max(c.Row-1, 0); row <= min(c.Row+1, s.Height-1); row++ {
			for col := max(c.Col-1, 0); col <= min(c.Col+1, s.Width-1); col++ {
				if next := (Cell{row, col}); next != c && !yield(next) {
					return
				}
			}
		}
	}
}

func (s Size) shape() grid.Shape { return grid.NewShape(s.Height, s.Width) }

// check refuses a size that no game can have.
func (s Size) check() error {
	if min(s.Height, s.Width) < 1 || max(s.Height, s.Width) > MaxSide {
		return fmt.Errorf("a board of height %d and width %d is out of range: use sides from 1 to %d", s.Height, s.Width, MaxSide)
	}
	if s.Mines < 0 || s.SafeCells() < 1 {
		return fmt.Errorf("board %v needs a safe cell: use 0 to %d mines", s, s.Height*s.Width-1)
	}
	return nil
}
