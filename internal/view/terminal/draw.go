package terminal

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/sweeplab/sweeplab/board"
)

// draw draws a position, with the rows and columns numbered, ? for a closed cell
// and an M on each of the layout's mines.
func draw(position board.Position, layout board.Layout) string {
	size := position.Size()
	margin, pitch := len(strconv.Itoa(size.Height-1)), 1+len(strconv.Itoa(size.Width-1))
	var text strings.Builder
	fmt.Fprintf(&text, "%*s |", margin, "")
	for col := range size.Width {
		fmt.Fprintf(&text, "%*d", pitch, col)
	}
	fmt.Fprintf(&text, "\n%s-+%s\n", strings.Repeat("-", margin), strings.Repeat("-", pitch*size.Width))
	for row, symbols := range strings.Fields(position.String()) {
		fmt.Fprintf(&text, "%*d |", margin, row)
		for col, symbol := range symbols {
			if layout.Mine(board.Cell{Row: row, Col: col}) {
				symbol = 'M'
			}
			fmt.Fprintf(&text, "%*c", pitch, symbol)
		}
		text.WriteByte('\n')
	}
	return text.String()
}
