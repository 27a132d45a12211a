package board

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sweeplab/sweeplab/internal/engine/grid"
)

// Closed is the number of a cell that is not open.
const Closed = -1

// offBoard fills the border, where it stops cascades. It stays below Closed
// however many mines are counted into it.
const offBoard = -64

// Position is what a player sees. It holds no way to the layout and no way to
// change the game. A game's position is a live view: it follows the game, into
// the next one too. The zero Position is not usable.
type Position struct{ view *view }

type view struct {
	size    Size
	start   Start
	shape   grid.Shape
	numbers []int8       // by index: 0 to 8, Closed, or less on the border
	opened  []grid.Index // in the order of opening
	game    uint64       // how many games the view has begun
}

// NewPosition returns a position with no start guarantee from its rows of
// numbers, each 0 to 8 or Closed. It does not check that a layout fits them.
func NewPosition(rows [][]int, mines int) (Position, error) {
	if len(rows) == 0 {
		return Position{}, errors.New("a position needs at least one row")
	}
	size := Size{Height: len(rows), Width: len(rows[0]), Mines: mines}
	if err := size.check(); err != nil {
		return Position{}, err
	}
	v := &view{size: size, start: noStart, shape: size.shape()}
	v.numbers = slices.Repeat([]int8{offBoard}, v.shape.Len())
	v.opened = make([]grid.Index, 0, size.SafeCells())
	for row, numbers := range rows {
		if len(numbers) != size.Width {
			return Position{}, fmt.Errorf("row %d has length %d, but row 0 has length %d", row, len(numbers), size.Width)
		}
		for col, number := range numbers {
			if number < Closed || number > 8 {
				return Position{}, fmt.Errorf("cell %v shows %d: use 0 to 8, or Closed", Cell{row, col}, number)
			}
			i := v.shape.Index(row, col)
			v.numbers[i] = int8(number)
			if number != Closed {
				v.opened = append(v.opened, i)
			}
		}
	}
	return Position{v}, nil
}

// Size returns the sides and the number of mines.
func (p Position) Size() Size { return p.view.size }

// Start returns what is guaranteed. A start with Any loses it with the first
// move, and takes that move's cell.
func (p Position) Start() Start { return p.view.start }

// WithStart returns a copy of the position, which follows no game, under a start rule. A start with Any keeps to its recommended cell.
func (p Position) WithStart(start Start) (Position, error) {
	if p.view == nil {
		return Position{}, errors.New("there is no position: get one from NewPosition or a Game that has begun")
	}
	start, err := start.on(p.view.size)
	if err != nil && start.Rule != Contest { // whose limits are for dealing
		return Position{}, err
	}
	v := *p.view
	v.start, v.numbers, v.opened = start, slices.Clone(v.numbers), slices.Clone(v.opened)
	v.start.Any = false
	return Position{&v}, nil
}

// Guaranteed returns the closed cells that are safe by the start rule. If there are none, the rule no longer matters.
func (p Position) Guaranteed() (cells []Cell) {
	width := p.view.size.Width
	for _, n := range p.view.start.appendGuaranteed(nil, p.view.size) {
		if cell := (Cell{n / width, n % width}); p.Number(cell) == Closed {
			cells = append(cells, cell)
		}
	}
	return cells
}

// ForcedCell returns the cell to open in place of a first click that was to be safe
// anywhere, on a board whose [Source] can keep only the recommended cell safe. It is for
// people and policies, who click as they like. A solver reads that cell from Start.
func (p Position) ForcedCell() (cell Cell, forced bool) {
	return p.view.start.Cell, p.view.start.forced && p.Opened() == 0
}

// Game changes whenever a live view moves on to the next game, or its start to another
// cell, so that whatever keeps work from turn to turn can tell. The number means nothing else.
func (p Position) Game() uint64 { return p.view.game }

// Number returns how many mines touch an open cell. It returns Closed for any
// other cell, on the board or off it.
func (p Position) Number(c Cell) int {
	if !p.view.shape.Contains(c.Row, c.Col) {
		return Closed
	}
	return int(p.view.numbers[p.view.shape.Index(c.Row, c.Col)])
}

// Opened returns the number of open cells.
func (p Position) Opened() int { return len(p.view.opened) }

// Revealed returns the n-th cell to have opened, and its number, for n from 0
// to Opened()−1. It lets a solver read only what is new since its last turn.
func (p Position) Revealed(n int) (Cell, int) {
	v := p.view
	i := v.opened[n]
	row, col := v.shape.Cell(i)
	return Cell{row, col}, int(v.numbers[i])
}

// String draws the position in digits, with ? for a closed cell and a newline
// after each row.
func (p Position) String() string {
	return draw(p.view.size, func(c Cell) byte { return "?012345678"[p.Number(c)+1] })
}
