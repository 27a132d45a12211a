package review

import (
	"slices"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/engine/frontier"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
	"github.com/sweeplab/sweeplab/internal/engine/odds"
)

// Reasoning is what it takes to decide a cell. Each sort includes those before it, and
// goes on from the cells that it has decided, but opens none.
type Reasoning int

// The sorts of reasoning, from the least.
const (
	StartRule Reasoning = iota
	OneClue
	TwoClues
	MoreClues
	MineCount
	Reasonings // their number
)

func (r Reasoning) String() string {
	return [Reasonings]string{"the start rule", "one clue at a time", "two clues at a time", "more clues at a time", "the number of mines too"}[r]
}

// easiestSafe returns a safe cell that takes the least reasoning, in a position that has one.
func easiestSafe(position board.Position) (board.Cell, Reasoning, error) {
	var table odds.Table
	least, err := reasonUntil(&table, position, (*frontier.State).HasSafe)
	if err != nil {
		return board.Cell{}, 0, err
	}
	first := table.State().AppendSafe(nil)[0]
	if position.Start().Guarantees(first) {
		least = StartRule
	}
	return first, least, nil
}

// showMine returns the least reasoning that shows a certain mine to be one.
func showMine(position board.Position, mine board.Cell) (Reasoning, error) {
	return reasonUntil(new(odds.Table), position, func(s *frontier.State) bool { return s.Status(s.Index(mine)) == frontier.Mine })
}

// reasonUntil takes each sort of reasoning as far as it goes, and returns the first that finds
// what is sought. It returns frontier.ErrTooWide if none does, which for a true thing is the only cause.
func reasonUntil(table *odds.Table, position board.Position, found func(*frontier.State) bool) (Reasoning, error) {
	state := table.State()
	steps := [Reasonings]func() error{
		OneClue:   func() error { return state.Read(position) },
		TwoClues:  func() error { return compareAllPairs(state) },
		MoreClues: func() error { _, err := state.Settle(); return err },
		MineCount: table.Weigh,
	}
	for reasoning := OneClue; reasoning < Reasonings; reasoning++ {
		for undecided := -1; undecided != state.Undecided; {
			undecided = state.Undecided
			if err := steps[reasoning](); err != nil || found(state) {
				return reasoning, err
			}
		}
	}
	return 0, frontier.ErrTooWide
}

// A clue says how many of some undecided cells are mines.
type clue struct {
	cells []grid.Index
	mines int
}

// compareAllPairs decides what any two clues imply together, and what single ones then do.
// The engine's own rule compares only clues that lie side by side.
func compareAllPairs(state *frontier.State) error {
	var clues []clue
	touching := map[grid.Index][]clue{}
	for cell := range state.Size.Cells() {
		i := state.Index(cell)
		if state.Status(i) != frontier.Open {
			continue
		}
		var c clue
		c.mines, _ = state.Needs(i)
		for around := state.Around(i, frontier.Undecided); around != 0; around &= around - 1 {
			c.cells = append(c.cells, state.First(around, i))
		}
		for _, shared := range c.cells {
			touching[shared] = append(touching[shared], c)
		}
		clues = append(clues, c)
	}
	for _, c := range clues {
		for _, shared := range c.cells {
			for _, other := range touching[shared] {
				c.compare(other, state)
			}
		}
	}
	return state.Deduce()
}

// compare applies the one rule that two clues have beyond what each says alone. If this one's surplus
// of mines fills the cells that only it touches, then the other has all its mines on the shared ones.
func (c clue) compare(other clue, state *frontier.State) {
	own := c.without(other)
	if c.mines-other.mines != len(own) {
		return
	}
	for _, i := range own {
		state.MarkMine(i)
	}
	for _, i := range other.without(c) {
		state.MarkSafe(i)
	}
}

func (c clue) without(other clue) []grid.Index {
	return slices.DeleteFunc(slices.Clone(c.cells), func(i grid.Index) bool { return slices.Contains(other.cells, i) })
}
