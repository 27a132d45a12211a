package board

import (
	"encoding/binary"
	"math/bits"

	"github.com/sweeplab/sweeplab/internal/grid"
)

// Game applies the rules of opening to one layout at a time. Call Reset before
// anything else; it reuses the memory of the game before.
type Game struct {
	// The view is an allocation of its own, so no pointer leads from it to the mines.
	view    *view
	hidden  []int8 // by index: a safe cell's number, at least mined for a mine, negative on the border
	outcome Outcome
	moves   int
	blanks  grid.Cache[blankGame]
}

// blankGame is what the view's numbers and hidden hold on an empty board.
type blankGame struct{ numbers, hidden []int8 }

func newBlankGame(shape grid.Shape) blankGame {
	return blankGame{grid.Fill[int8](shape, Closed, offBoard), grid.Fill[int8](shape, 0, hiddenBorder)}
}

const (
	mined        = 16
	hiddenBorder = -64 // stays negative however many mines touch it
)

// Reset begins a game on the layout. The start is what the player is told, and
// should be that of the Board that dealt it; a layout from elsewhere has the
// rule None.
func (g *Game) Reset(layout Layout, start Start) {
	if g.view == nil {
		g.view = new(view)
	}
	switch start.Rule {
	case None:
		start = noStart
	case Contest:
		start.Cell = layout.size.Centre()
	}
	v := g.view
	v.shape = layout.size.shape()
	blank := g.blanks.Get(v.shape, newBlankGame)
	v.size, v.start, v.opened = layout.size, start, v.opened[:0]
	v.numbers = append(v.numbers[:0], blank.numbers...)
	g.hidden = append(g.hidden[:0], blank.hidden...)
	g.outcome, g.moves = Playing, 0
	g.layMines(layout)
}

func (g *Game) layMines(layout Layout) {
	stride := int(g.view.shape.Stride())
	for at := 0; at < len(layout.mines); at += 8 {
		for word := binary.LittleEndian.Uint64([]byte(layout.mines[at : at+8])); word != 0; word &= word - 1 {
			i := at*8 + bits.TrailingZeros64(word)
			above, beside, below := (*[3]int8)(g.hidden[i-stride-1:]), (*[3]int8)(g.hidden[i-1:]), (*[3]int8)(g.hidden[i+stride-1:])
			above[0], above[1], above[2] = above[0]+1, above[1]+1, above[2]+1
			beside[0], beside[1], beside[2] = beside[0]+1, beside[1]+mined, beside[2]+1
			below[0], below[1], below[2] = below[0]+1, below[1]+1, below[2]+1
		}
	}
}

// Position returns the player's view of the game.
func (g *Game) Position() Position { return Position{g.view} }

// Moves counts the cells chosen so far, the fatal one included. Skipped cells
// and cascades do not count.
func (g *Game) Moves() int { return g.moves }

// Open plays one answer and returns the outcome, which is Playing until the
// game ends. The cells are opened in order, and one that an earlier cell of
// the same answer uncovered is skipped. An empty answer is Invalid.
func (g *Game) Open(cells ...Cell) Outcome { return g.OpenWatched(cells, nil) }

// OpenWatched is Open with a function, if not nil, that is shown each closed
// cell just before it is opened.
func (g *Game) OpenWatched(cells []Cell, watch func(Cell)) Outcome {
	if g.outcome != Playing {
		return g.outcome
	}
	legal, fault := g.legalPrefix(cells)
	v := g.view
	for _, cell := range legal {
		i := v.shape.Index(cell.Row, cell.Col)
		if v.numbers[i] != Closed {
			continue
		}
		if watch != nil {
			watch(cell)
		}
		g.moves++
		if g.outcome = g.uncover(i); g.outcome != Playing {
			return g.outcome
		}
	}
	if fault != Playing {
		g.moves++
		g.outcome = fault
	}
	return g.outcome
}

// legalPrefix returns the cells before the first illegal one, and its fault.
func (g *Game) legalPrefix(cells []Cell) ([]Cell, Outcome) {
	if len(cells) == 0 {
		return nil, Invalid
	}
	v := g.view
	for n, cell := range cells {
		if !v.shape.Contains(cell.Row, cell.Col) {
			return cells[:n], Invalid
		}
		if v.numbers[v.shape.Index(cell.Row, cell.Col)] != Closed {
			return cells[:n], Reopened
		}
	}
	return cells, Playing
}

// uncover opens a closed cell, and the neighbours of every 0 that appears.
func (g *Game) uncover(i grid.Index) Outcome {
	v, number := g.view, g.hidden[i]
	if number >= mined {
		return Mine
	}
	v.numbers[i] = number
	v.opened = append(v.opened, i)
	if number == 0 {
		g.cascade()
	}
	if len(v.opened) == v.size.SafeCells() {
		return Win
	}
	return Playing
}

// cascade spreads from the last cell opened. The list of open cells is its queue.
func (g *Game) cascade() {
	numbers, hidden, opened := g.view.numbers, g.hidden, g.view.opened
	around := g.view.shape.Around()
	for next := len(opened) - 1; next < len(opened); next++ {
		zero := opened[next]
		if numbers[zero] != 0 {
			continue
		}
		for _, offset := range &around {
			if i := zero + offset; numbers[i] == Closed {
				numbers[i] = hidden[i]
				opened = append(opened, i)
			}
		}
	}
	g.view.opened = opened
}
