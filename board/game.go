package board

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"slices"

	"github.com/sweeplab/sweeplab/internal/engine/grid"
)

// Game applies the rules of opening to one layout at a time. Call Reset, ResetTo or Deal before
// anything else; each reuses the memory of the game before.
type Game struct {
	// The view is an allocation of its own, so no pointer leads from it to the mines.
	view    *view
	hidden  []int8       // by index: a safe cell's number, at least mined for a mine, negative on the border
	spare   []int8       // the same, of a layout that is yet to be checked
	zeros   []grid.Index // the cascade's queue
	outcome Outcome
	moves   int
	blanks  grid.Cache[blankGame]
	layout  Layout
	// While the view's start has Any, the layout is still to be dealt from these.
	board Board
	seed  int64
}

// blankGame is what the view's numbers and hidden hold on an empty board.
type blankGame struct{ numbers, hidden []int8 }

func newBlankGame(shape grid.Shape) blankGame {
	return blankGame{grid.Fill[int8](shape, Closed, offBoard), grid.Fill[int8](shape, 0, offBoard)}
}

const mined = 16

// Reset begins a game on the layout. The start is what the player is told, and
// should be that of the Board that dealt it; a layout from elsewhere has the
// rule None. A start with Any keeps to its Cell, since this layout is dealt already.
func (g *Game) Reset(layout Layout, start Start) {
	start.Any = false
	switch start.Rule {
	case None:
		start = noStart
	case Contest:
		start.Cell = layout.size.Centre()
	}
	g.clear(layout.size, start)
	g.layMines(layout)
}

// ResetTo goes on from a position, on a layout that fits it, such as one that was sampled. Moves count from there.
// It fails, and leaves the game as it was, if the layout has another size or contradicts what the position shows.
func (g *Game) ResetTo(position Position, layout Layout) error {
	from := position.view
	if from == nil || from.size != layout.size {
		return fmt.Errorf("a layout of board %v does not fit a position of another size: give one with the same sides and mines", layout.size)
	}
	for _, cell := range position.Guaranteed() {
		if layout.Mine(cell) {
			return fmt.Errorf("the layout has a mine on %v, which the start rule keeps safe", cell)
		}
	}
	g.spare = grid.Copy(g.spare, g.blanks.Get(from.shape, newBlankGame).hidden)
	countMines(layout, from.shape, g.spare)
	for n, i := range from.opened {
		if g.spare[i] != from.numbers[i] {
			cell, number := position.Revealed(n)
			return fmt.Errorf("the layout does not fit the %d at %v", number, cell)
		}
	}
	opened := from.opened // which clearing leaves as they are, even if the position is this game's
	g.clear(from.size, from.start)
	g.layout, g.hidden, g.spare = layout, g.spare, g.hidden
	v := g.view
	v.start.Any, v.opened = false, append(v.opened, opened...)
	for _, i := range opened {
		v.numbers[i] = g.hidden[i]
	}
	if len(opened) == v.size.SafeCells() {
		g.outcome = Win
	}
	return nil
}

// Deal begins the game of a seed on a board without a [Source]. Under a start
// with Any the mines are laid when the first cell is opened, as safe@R,C or
// opening@R,C would lay them for that cell, which is the position's start from then on.
func (g *Game) Deal(b Board, seed int64) {
	if !b.start.Any {
		g.Reset(b.deal(seed), b.start)
		return
	}
	g.clear(b.size, b.start)
	g.board, g.seed = b, seed
}

func (g *Game) dealAround(first Cell) {
	v := g.view
	if first != v.start.Cell {
		v.game++ // what was deduced from the recommended cell no longer holds
	}
	v.start, g.board.start.Cell = Start{Rule: v.start.Rule, Cell: first}, first
	g.layMines(g.board.deal(g.seed))
}

func (g *Game) clear(size Size, start Start) {
	if g.view == nil {
		g.view = new(view)
	}
	v := g.view
	v.game++
	v.shape = size.shape()
	blank := g.blanks.Get(v.shape, newBlankGame)
	v.size, v.start, v.opened = size, start, slices.Grow(v.opened[:0], v.shape.Len())
	g.zeros = grid.Fit(v.shape, g.zeros)
	v.numbers = grid.Copy(v.numbers, blank.numbers)
	g.hidden = grid.Copy(g.hidden, blank.hidden)
	g.outcome, g.moves = Playing, 0
}

func (g *Game) layMines(layout Layout) {
	g.layout = layout
	countMines(layout, g.view.shape, g.hidden)
}

// countMines turns a blank board's hidden numbers into a layout's.
func countMines(layout Layout, shape grid.Shape, hidden []int8) {
	for at := 0; at < len(layout.mines); at += 8 {
		for word := binary.LittleEndian.Uint64([]byte(layout.mines[at : at+8])); word != 0; word &= word - 1 {
			above, beside, below := grid.Rows(shape, hidden, grid.Index(at*8+bits.TrailingZeros64(word)))
			above[0], above[1], above[2] = above[0]+1, above[1]+1, above[2]+1
			beside[0], beside[1], beside[2] = beside[0]+1, beside[1]+mined, beside[2]+1
			below[0], below[1], below[2] = below[0]+1, below[1]+1, below[2]+1
		}
	}
}

// Position returns the player's view of the game.
func (g *Game) Position() Position { return Position{g.view} }

// Layout returns where the mines are, or if they are not laid yet, where they
// would be for the recommended cell.
func (g *Game) Layout() Layout {
	if g.view.start.Any {
		return g.board.deal(g.seed)
	}
	return g.layout
}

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
	if v.start.Any && len(legal) > 0 {
		g.dealAround(legal[0])
	}
	for _, cell := range legal {
		i := v.shape.Index(cell.Row, cell.Col)
		if v.numbers[i] != Closed {
			continue
		}
		if watch != nil {
			watch(cell)
		}
		g.moves++
		g.outcome = g.uncover(i)
		if g.outcome != Playing {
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
		g.cascade(i)
	}
	if len(v.opened) == v.size.SafeCells() {
		return Win
	}
	return Playing
}

// cascade spreads from a 0 that has just opened, breadth first.
func (g *Game) cascade(zero grid.Index) {
	v := g.view
	numbers, shape := v.numbers, v.shape
	hidden := g.hidden[:len(numbers)]
	opened, zeros := v.opened[:len(numbers)], g.zeros[:len(numbers)]
	openedEnd, zerosEnd := len(v.opened), 1
	zeros[0] = zero
	for next := 0; next < zerosEnd; next++ {
		corner := zeros[next] - shape.Stride() - 1
		above, beside, below := grid.Rows(shape, numbers, zeros[next])
		for closed := closedIn(above) | closedIn(beside)<<4 | closedIn(below)<<8; closed != 0; closed &= closed - 1 {
			at := grid.Index(bits.TrailingZeros32(closed))
			i := corner + at>>2*shape.Stride() + at&3
			number := hidden[i]
			numbers[i], opened[openedEnd], zeros[zerosEnd] = number, i, i
			openedEnd++
			zerosEnd += grid.One(number == 0)
		}
	}
	v.opened = opened[:openedEnd]
}

// closedIn has a bit for each of the first three numbers that is Closed. Only that
// has the bit 0x20, and the product moves the three next to each other.
func closedIn(numbers *[4]int8) uint32 {
	word := uint32(uint8(numbers[0])) | uint32(uint8(numbers[1]))<<8 | uint32(uint8(numbers[2]))<<16 | uint32(uint8(numbers[3]))<<24
	return word & 0x202020 * 0x4081 >> 19 & 7
}

// Outcome is how a game ended.
type Outcome uint8

// The contest's five outcomes, and one for a solver that broke.
const (
	Playing  Outcome = iota // the game has not ended
	Win                     // every safe cell is open
	Mine                    // the chosen cell holds a mine
	Invalid                 // the chosen cell is off the board, or none was chosen
	Reopened                // the chosen cell was already open
	Timeout                 // the choices together took longer than the limit
	Crash                   // the solver panicked, failed, exited or answered nonsense
)

var outcomeNames = [...]string{"playing", "win", "mine", "invalid", "reopened", "timeout", "crash"}

// String returns the outcome's name in lower case.
func (o Outcome) String() string {
	if o > Crash {
		return fmt.Sprintf("Outcome(%d)", o)
	}
	return outcomeNames[o]
}

// Forfeit reports whether the game was lost to a fault rather than to a mine.
func (o Outcome) Forfeit() bool { return o > Mine }

// ParseOutcome reads the name of a finished game's outcome.
func ParseOutcome(name string) (Outcome, error) {
	for o := Win; o <= Crash; o++ {
		if name == outcomeNames[o] {
			return o, nil
		}
	}
	return Playing, fmt.Errorf("unknown outcome %q: use win, mine, invalid, reopened, timeout or crash", name)
}
