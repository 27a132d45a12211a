package analyser

import (
	"errors"
	"fmt"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/board/boardfile"
	"github.com/sweeplab/sweeplab/internal/base/lists"
)

// A position is as the page edits it, which no layout need fit.
type position struct {
	Width  int `json:"width"`
	Height int `json:"height"`
	Mines  int `json:"mines"`
	// Cells has a digit, H or F for each.
	Cells string `json:"cells"`
	// Start is a rule that guarantees a closed cell, or empty.
	Start string `json:"start"`
}

func positionOf(marked boardfile.Marked) position {
	size := marked.Position.Size()
	cells := []byte(strings.NewReplacer("\n", "", "?", "H").Replace(marked.Position.String()))
	for _, flag := range marked.Flags {
		cells[size.Index(flag)] = 'F'
	}
	p := position{Width: size.Width, Height: size.Height, Mines: size.Mines, Cells: string(cells)}
	if start := marked.Position.Start(); len(marked.Position.Guaranteed()) > 0 {
		start.Any = false
		p.Start = start.String()
	}
	return p
}

func (p position) marked() (marked boardfile.Marked, err error) {
	size := board.Size{Height: p.Height, Width: p.Width, Mines: p.Mines}
	if min(p.Width, p.Height) < 1 || max(p.Width, p.Height) > board.MaxSide {
		return marked, fmt.Errorf("a board of %d columns and %d rows is out of range: use sides from 1 to %d", p.Width, p.Height, board.MaxSide)
	} else if len(p.Cells) != p.Width*p.Height || strings.Trim(p.Cells, "012345678HF") != "" {
		return marked, errors.New("the cells are not those of the board")
	}
	rows := make([][]int, p.Height)
	for cell := range size.Cells() {
		number := board.Closed
		if symbol := p.Cells[size.Index(cell)]; symbol == 'F' {
			marked.Flags = append(marked.Flags, cell)
		} else if symbol != 'H' {
			number = int(symbol - '0')
		}
		rows[cell.Row] = append(rows[cell.Row], number)
	}
	marked.Position, err = board.NewPosition(rows, p.Mines)
	if err != nil || p.Start == "" {
		return marked, err
	}
	start, err := board.ParseStart(p.Start)
	if err == nil {
		marked.Position, err = marked.Position.WithStart(start)
	}
	return marked, err
}

func indices(size board.Size, cells []board.Cell) []int { return lists.Map(cells, size.Index) }

func cellAt(size board.Size, i int) (board.Cell, error) {
	if i < 0 || i >= size.Height*size.Width {
		return board.Cell{}, fmt.Errorf("board %v has no cell %d", size, i)
	}
	return board.Cell{Row: i / size.Width, Col: i % size.Width}, nil
}
