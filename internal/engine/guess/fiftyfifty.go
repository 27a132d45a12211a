package guess

import (
	"slices"

	"github.com/sweeplab/sweeplab/internal/engine/frontier"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
)

// fiftyFifty looks for a guess that no later clue can make safer. A player who
// wants the win takes it at once, since it costs nothing and its number may help.
func (c *Chooser) fiftyFifty() (grid.Index, bool) {
	for _, component := range c.Ranker.state.Components {
		for _, group := range component.Groups {
			if i, ok := c.Ranker.twins(component.CellsOf(group)); ok {
				return i, true
			}
		}
		if len(component.Solutions) == 1 && component.Solutions[0].Float64() == 2 && c.looksAlikeBothWays(component) {
			return component.Cells[0], true
		}
	}
	return 0, false
}

// twins looks, in a group, for two cells that hold at most one mine and that no
// other cell can ever tell apart. They are both safe, or a 50/50.
func (t *survey) twins(group []grid.Index) (grid.Index, bool) {
	state := t.state
	if len(group) < 2 || !t.atMostOneMine(group[0]) {
		return 0, false
	}
	seesOnly := func(a, b grid.Index) bool {
		for cells := state.Around(a, frontier.Undecided); cells != 0; cells &= cells - 1 {
			if neighbour := state.First(cells, a); neighbour != b && !state.Shape.Touch(neighbour, b) {
				return true
			}
		}
		return false
	}
	for n, a := range group {
		for _, b := range group[:n] {
			if !seesOnly(a, b) && !seesOnly(b, a) {
				return b, true
			}
		}
	}
	return 0, false
}

func (t *survey) atMostOneMine(i grid.Index) bool {
	state := t.state
	for clues := state.Around(i, frontier.Open); clues != 0; clues &= clues - 1 {
		if mines, _ := state.Needs(state.First(clues, i)); mines == 1 {
			return true
		}
	}
	return false
}

// looksAlikeBothWays reports whether every cell outside a component of two
// solutions sees as many mines in the one as in the other.
func (c *Chooser) looksAlikeBothWays(component *frontier.Component) bool {
	state, alike := c.Ranker.state, true
	mined := c.blankLayout()
	// Each cell is a mine in exactly one of the two, so a neighbour must see half of its cells mined.
	component.Each(component.Fewest, mined, func() bool {
		for _, i := range component.Cells {
			for cells := state.Around(i, frontier.Undecided); cells != 0 && alike; cells &= cells - 1 {
				neighbour, balance := state.First(cells, i), 0
				if slices.Contains(component.Cells, neighbour) {
					continue
				}
				for _, seen := range component.Cells {
					if state.Shape.Touch(neighbour, seen) {
						balance += 2*int(mined[seen]) - 1
					}
				}
				alike = balance == 0
			}
		}
		return alike
	})
	return alike
}

func (c *Chooser) blankLayout() []uint8 {
	c.mined = append(c.mined[:0], make([]uint8, c.Ranker.state.Shape.Len())...)
	return c.mined
}
