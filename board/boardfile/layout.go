// Package boardfile reads the files that hold layouts.
//
// Text may be UTF-8, or UTF-16 with a byte-order mark, with any system's line
// ends. Errors name the file, the line and the cause.
package boardfile

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/textfile"
)

// maxFileSize is many times the text of the largest board.
const maxFileSize = 1 << 20

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// ReadLayout reads a layout in the contest's format: one line for each row,
// with + for a mine and - for a safe cell. White space and empty lines are
// ignored. The name stands for r in errors.
func ReadLayout(r io.Reader, name string) (board.Layout, error) {
	text, err := textfile.Read(r, maxFileSize)
	if err != nil {
		return board.Layout{}, fmt.Errorf("%s: %w", name, err)
	}
	var rows layoutRows
	for i, line := range strings.Split(lineEnds.Replace(text), "\n") {
		if err := rows.add(line); err != nil {
			return board.Layout{}, fmt.Errorf("%s:%d: %w", name, i+1, err)
		}
	}
	if rows.height == 0 {
		return board.Layout{}, fmt.Errorf("%s: no rows: write one line of + and - for each row", name)
	}
	layout, err := board.NewLayout(rows.height, rows.width, rows.mines)
	if err != nil {
		return board.Layout{}, fmt.Errorf("%s: %w", name, err)
	}
	return layout, nil
}

// layoutRows collects a layout line by line.
type layoutRows struct {
	height, width int
	mines         []board.Cell
}

func (l *layoutRows) add(line string) error {
	width := 0
	for _, symbol := range line {
		switch {
		case unicode.IsSpace(symbol):
			continue
		case symbol == '+':
			l.mines = append(l.mines, board.Cell{Row: l.height, Col: width})
		case symbol != '-':
			return fmt.Errorf("unexpected %q: write + for a mine and - for a safe cell", symbol)
		}
		width++
	}
	switch {
	case width == 0:
		return nil
	case width > board.MaxSide || l.height == board.MaxSide:
		return fmt.Errorf("the board is too large: use at most %d rows and columns", board.MaxSide)
	case l.height > 0 && width != l.width:
		return fmt.Errorf("this row has %d cells, but the first has %d: make all rows equally long", width, l.width)
	}
	l.height, l.width = l.height+1, width
	return nil
}
