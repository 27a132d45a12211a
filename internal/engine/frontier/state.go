package frontier

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
)

// Status is what is known about a cell. Each value is one bit, so that Around
// can pick it out; the border has none.
type Status = uint8

// The states of a cell.
const (
	Undecided Status = 1
	Open      Status = 2
	Safe      Status = 4  // and still closed
	Mine      Status = 16 // four bits above Undecided, so that one sum counts both
)

// unmet is a need too large to be met. Closed cells start with it, so that
// deciding a cell can lower all its neighbours' needs without a test.
const unmet = 64

// State is what the clues of one position are known to imply. It follows a game
// as it goes, and its work follows what changed.
type State struct {
	Size  board.Size
	Shape grid.Shape
	// Undecided counts the cells not known to be safe or mined, and MinesLeft the mines among them.
	Undecided, MinesLeft int
	// Components is the frontier as of the last Recount.
	Components []*Component

	status []Status
	// By clue: how many of its undecided neighbours are mines, and how many are safe.
	needMines, needSafe []int8

	ready []grid.Index // clues with a need of zero, which decide their neighbours
	loose []clueState  // clues that no component holds, as they were when last looked at
	safe  []grid.Index // cells found safe, in order; some may be open by now
	fresh []newClue    // the cells being read
	read  int          // cells of the position that have been read
	// The position being followed, or the zero one, and which of its games.
	position board.Position
	game     uint64
	// supposed marks a state made by Branch, which cannot Read.
	supposed bool

	blanks  grid.Cache[*blank]
	offsets windowOffsets
	sweeper *sweeper
	spare   []*Component
}

// blank is the state of an untouched board, to copy from.
type blank struct {
	status  []Status
	needs   []int8
	offsets windowOffsets
}

func newBlank(shape grid.Shape) *blank {
	return &blank{grid.Fill(shape, Undecided, 0), grid.Fill[int8](shape, unmet, unmet), newWindowOffsets(shape)}
}

// Reset forgets the game, so that the next Read starts afresh.
func (s *State) Reset() { s.position = board.Position{} }

// Follows reports whether the position is the one last read, or a later one of
// the same game. Only then are the cells read so far the first that it lists.
func (s *State) Follows(position board.Position) bool {
	return position == s.position && position.Game() == s.game
}

func (s *State) begin(position board.Position) {
	size, start := position.Size(), position.Start()
	s.Shape = grid.NewShape(size.Height, size.Width)
	blank := s.blanks.Get(s.Shape, newBlank)
	s.offsets = blank.offsets
	s.Size, s.Undecided, s.MinesLeft = size, size.Height*size.Width, size.Mines
	s.copyCells(blank.status, blank.needs, blank.needs)
	s.read, s.position, s.game = 0, position, position.Game()
	s.dropComponents()

	if start.Rule == board.None || !size.Contains(start.Cell) {
		return
	}
	first := s.Index(start.Cell)
	s.safe = append(s.safe, first)
	if start.Rule != board.Safe {
		for cells := s.Around(first, Undecided); cells != 0; cells &= cells - 1 {
			s.safe = append(s.safe, s.First(cells, first))
		}
	}
	for _, i := range s.safe { // as MarkSafe would, with no clue to tell
		s.status[i] = Safe
	}
	s.Undecided -= len(s.safe)
}

// copyCells starts from these cells, with every list empty.
func (s *State) copyCells(status []Status, needMines, needSafe []int8) {
	s.status = grid.Copy(s.status, status)
	s.needMines, s.needSafe = grid.Copy(s.needMines, needMines), grid.Copy(s.needSafe, needSafe)
	// A clue is queued at most once for each of its needs, so ready never has to grow.
	s.ready, s.loose, s.safe = slices.Grow(s.ready[:0], 2*len(status)+8), s.loose[:0], s.safe[:0]
}

// Read takes in the cells that have opened since the last call, and applies
// the single-clue rules. It starts afresh on a position that it does not follow.
// After an error the state is of no use for that game until Reset.
func (s *State) Read(position board.Position) error {
	if !s.Follows(position) {
		s.begin(position)
	}
	// Opening all the cells before reading any number keeps the inside of a cascade off the queue.
	clues, err := s.openAll(position, s.read)
	if err != nil {
		return err
	}
	s.addClues(clues)
	s.read = position.Opened()
	return s.Deduce()
}

// Branch makes s a copy of before, in which to suppose things. The two share
// their components, so before must not change while s is in use.
func (s *State) Branch(before *State) {
	s.dropComponents()
	s.Size, s.Shape, s.offsets = before.Size, before.Shape, before.offsets
	s.Undecided, s.MinesLeft, s.read = before.Undecided, before.MinesLeft, before.read
	s.Components = append(s.Components, before.Components...)
	s.copyCells(before.status, before.needMines, before.needSafe)
	s.ready = append(s.ready, before.ready...)
	s.loose = append(s.loose, before.loose...)
	s.safe = before.AppendSafeIndices(s.safe)
	s.supposed = true
}

// Reveal opens a closed cell of a branch, and applies the single-clue rules.
func (s *State) Reveal(i grid.Index, number int) error {
	s.read++
	if !s.open(i) {
		return s.brokenAt(i)
	}
	s.addClues([]newClue{{i, int8(number)}})
	return s.Deduce()
}

// Index returns the index of a cell on the board.
func (s *State) Index(c board.Cell) grid.Index { return s.Shape.Index(c.Row, c.Col) }

// Cell is the inverse of Index.
func (s *State) Cell(i grid.Index) board.Cell {
	row, col := s.Shape.Cell(i)
	return board.Cell{Row: row, Col: col}
}

// Status returns what is known about a cell.
func (s *State) Status(i grid.Index) Status { return s.status[i] }

// Statuses returns every cell's Status, by index, for reading only.
func (s *State) Statuses() []Status { return s.status }

// Needs returns how many of an open cell's undecided neighbours are mines, and how many are safe.
func (s *State) Needs(clue grid.Index) (mines, safe int) {
	return int(s.needMines[clue]), int(s.needSafe[clue])
}

// Opened returns the number of open cells.
func (s *State) Opened() int { return s.read }

// Safe yields the closed cells known to be safe.
func (s *State) Safe(yield func(grid.Index) bool) {
	for _, i := range s.safe {
		if s.status[i] == Safe && !yield(i) {
			return
		}
	}
}

// AppendSafeIndices appends what Safe yields.
func (s *State) AppendSafeIndices(cells []grid.Index) []grid.Index {
	for i := range s.Safe {
		cells = append(cells, i)
	}
	return cells
}

// TakeSafe returns what Safe yields, which the caller must open, in exchange for the memory of spare.
func (s *State) TakeSafe(spare []grid.Index) []grid.Index {
	safe := slices.DeleteFunc(s.safe, func(i grid.Index) bool { return s.status[i] != Safe })
	s.safe = spare[:0]
	return safe
}

// HasSafe reports whether a closed cell is known to be safe.
func (s *State) HasSafe() bool { return s.SafeCount() > 0 }

// SafeCount returns the number of closed cells known to be safe.
func (s *State) SafeCount() int { return s.Size.SafeCells() - (s.Undecided - s.MinesLeft) - s.read }

// AppendSafe appends the closed cells known to be safe, in the order they were
// found. The guaranteed cell is the first.
func (s *State) AppendSafe(cells []board.Cell) []board.Cell {
	// Mostly all that were listed last time have been opened, and so the closed ones come last.
	closed := s.safe[max(0, len(s.safe)-s.SafeCount()):]
	first, status, shape, all := len(cells), s.status, s.Shape, Safe
	cells = slices.Grow(cells, len(closed))[:first+len(closed)]
	listed := cells[first:]
	for n, i := range closed {
		row, col := shape.Cell(i)
		listed[n], all = board.Cell{Row: row, Col: col}, all&status[i]
	}
	if all == 0 {
		s.safe = slices.DeleteFunc(s.safe, func(i grid.Index) bool { return status[i] != Safe })
		return s.AppendSafe(cells[:first])
	}
	s.safe = append(s.safe[:0], closed...)
	return cells
}

// eachByte has a 1 in every byte, to pick a status out of eight.
const eachByte = 0x0101010101010101

// EachUndecided yields the undecided cells in row-major order.
func (s *State) EachUndecided(yield func(grid.Index) bool) {
	for at := 0; at < len(s.status); at += 8 {
		eight := binary.LittleEndian.Uint64(s.status[at : at+8]) // grid.Copy has left room
		for eight &= eachByte * uint64(Undecided); eight != 0; eight &= eight - 1 {
			if i := at + bits.TrailingZeros64(eight)/8; i >= len(s.status) || !yield(grid.Index(i)) {
				return
			}
		}
	}
}

// Interior yields the undecided cells that touch no clue, in row-major order.
func (s *State) Interior(yield func(grid.Index) bool) {
	for i := range s.EachUndecided {
		if !s.OnFrontier(i) && !yield(i) {
			return
		}
	}
}

// MinesAndInterior returns a slice by index with 1 on the known mines, and what
// Interior yields, in the memory that it is given. Components must hold the whole frontier.
func (s *State) MinesAndInterior(mined []uint8, interior []grid.Index) ([]uint8, []grid.Index) {
	mined = append(append(mined[:0], s.status...), 0, 0, 0, 0, 0, 0, 0)
	for _, c := range s.Components {
		for _, i := range c.Cells {
			mined[i] &^= Undecided
		}
	}
	interior = interior[:0]
	for at := 0; at < len(s.status); at += 8 {
		word := binary.LittleEndian.Uint64(mined[at:])
		binary.LittleEndian.PutUint64(mined[at:], word/uint64(Mine)&eachByte)
		for word &= eachByte * uint64(Undecided); word != 0; word &= word - 1 {
			interior = append(interior, grid.Index(at+bits.TrailingZeros64(word)/8))
		}
	}
	return mined[:len(s.status)], interior
}

// ForgetMineCount leaves the clues to speak alone: from here on, Deduce finds no
// fault with the number of mines. MinesLeft and Undecided then mean nothing.
func (s *State) ForgetMineCount() {
	const plenty = 1 << 20
	s.MinesLeft, s.Undecided = plenty, 2*plenty
}

var (
	// ErrNoSolution says that no layout fits a position.
	ErrNoSolution = errors.New("the position has no solution")
	// ErrTooWide says that a component's solutions could not be counted within the budget.
	ErrTooWide = errors.New("the position is too tangled to count exactly")
)

// A lookahead supposes many positions that turn out to have no solution, so
// only one that was read is worth the cost of naming the cause.

func (s *State) brokenAt(clue grid.Index) error {
	if s.supposed {
		return ErrNoSolution
	}
	return fmt.Errorf("%w: the clue at %v cannot hold together with those around it", ErrNoSolution, s.Cell(clue))
}

// WrongMineCount returns the error for clues that fit each other but not the board's mines.
func (s *State) WrongMineCount() error {
	if s.supposed {
		return ErrNoSolution
	}
	return fmt.Errorf("%w: the clues cannot hold with a mine count of %d", ErrNoSolution, s.Size.Mines)
}
