package terminal

import (
	"strconv"

	"github.com/sweeplab/sweeplab/board"
)

// The window holds a heading and a ruler, the board, and then the messages and keys.
const (
	linesAbove, linesBelow = 3, 5
	minWidth, minHeight    = 44, linesAbove + linesBelow + 4
	widePitch, narrowPitch = 3, 2
	lookahead              = 2 // cells kept in sight beyond the cursor
)

// span is the part of the rows, or of the columns, that is in sight.
type span struct{ first, shown, all int }

func (s span) end() int { return s.first + s.shown }

func (s span) holds(n int) bool { return s.first <= n && n < s.end() }

func (s span) nearest(n int) int { return min(max(n, s.first), s.end()-1) }

func (s *span) scroll(by int) { s.first = min(max(s.first+by, 0), s.all-s.shown) }

// follow scrolls as little as will bring n, and the cells next to it, into sight.
func (s *span) follow(n int) {
	margin := min(lookahead, (s.shown-1)/2)
	s.scroll(min(n-margin-s.first, 0) + max(n+margin+1-s.end(), 0))
}

// viewport places a board, or as much of it as fits, in a window.
type viewport struct {
	width, height int // of the window
	rows, cols    span
	margin        int // characters to the left of the cells
	pitch         int // characters in a cell
}

// newViewport narrows the cells if that lets the whole width be seen.
func newViewport(size board.Size, width, height int) viewport {
	v := viewport{width: width, height: height}
	v.margin = len(strconv.Itoa(size.Height-1)) + 2
	room := width - v.margin - 1
	v.pitch = widePitch
	if size.Width*widePitch > room && size.Width*narrowPitch <= room {
		v.pitch = narrowPitch
	}
	v.rows.all, v.rows.shown = size.Height, min(max(height-linesAbove-linesBelow, 1), size.Height)
	v.cols.all, v.cols.shown = size.Width, min(max(room/v.pitch, 1), size.Width)
	return v
}

func (v *viewport) tooSmall() bool { return v.width < minWidth || v.height < minHeight }

func (v *viewport) scroll(rows, cols int) {
	v.rows.scroll(rows)
	v.cols.scroll(cols)
}

func (v *viewport) follow(cell board.Cell) {
	v.rows.follow(cell.Row)
	v.cols.follow(cell.Col)
}

// centre scrolls a cell to the middle, unless it is in sight.
func (v *viewport) centre(cell board.Cell) {
	if !v.rows.holds(cell.Row) || !v.cols.holds(cell.Col) {
		v.scroll(cell.Row-v.rows.first-v.rows.shown/2, cell.Col-v.cols.first-v.cols.shown/2)
	}
}

// cellAt returns the cell that is drawn at a character of the window.
func (v *viewport) cellAt(x, y int) (board.Cell, bool) {
	cell := board.Cell{Row: v.rows.first + y - linesAbove, Col: v.cols.first + (x-v.margin)/v.pitch}
	return cell, x >= v.margin && v.rows.holds(cell.Row) && v.cols.holds(cell.Col)
}
