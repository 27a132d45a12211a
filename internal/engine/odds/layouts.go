package odds

import (
	"math/rand/v2"
	"slices"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/engine/bigfloat"
	"github.com/sweeplab/sweeplab/internal/engine/frontier"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
)

// Layouts are put together as they were counted, backwards: first how many extra
// mines the frontier has, then how many each flexible component takes of them.

// blankLayout returns a slice, by index, with 1 on the known mines. It leaves the
// undecided interior in indices.
func (t *Table) blankLayout() []uint8 {
	t.mined, t.indices = t.state.MinesAndInterior(t.mined, t.indices)
	return t.mined
}

// interiorMines returns the mines left for the undecided interior when the
// frontier has so many extra, and whether they fit.
func (t *Table) interiorMines(extra int) (mines int, fit bool) {
	mines = t.weighing.spare - extra
	if mines < 0 || mines > t.weighing.interior {
		return 0, false
	}
	return min(mines, t.interior), true
}

// EachLayout yields every layout, as a slice by index with 1 for a mine.
func (t *Table) EachLayout(yield func(mined []uint8) bool) {
	s, mined := &t.weighing, t.blankLayout()
	rigid := slices.DeleteFunc(slices.Clone(t.state.Components), func(c *frontier.Component) bool { return len(c.Solutions) > 1 })
	var flexible func(n, extra int) bool
	flexible = func(n, extra int) bool {
		if n == 0 {
			return EachRigid(rigid, mined, func() bool { return yield(mined) })
		}
		c := s.flexible[n-1]
		for own := range c.Solutions {
			if !s.split(n, extra, own).IsZero() && !c.Each(c.Fewest+own, mined, func() bool { return flexible(n-1, extra-own) }) {
				return false
			}
		}
		return true
	}
	for extra, count := range s.together[len(s.flexible)] {
		mines, fit := t.interiorMines(extra)
		if fit && !count.IsZero() && !frontier.EachPlacement(t.indices, mines, mined, func() bool { return flexible(len(s.flexible), extra) }) {
			return
		}
	}
}

// LayoutOf turns what EachLayout gives into a layout.
func (t *Table) LayoutOf(mined []uint8) board.Layout {
	size := t.state.Size
	mines := make([]board.Cell, 0, size.Mines)
	for i, mine := range mined {
		if mine == 1 {
			mines = append(mines, t.state.Cell(grid.Index(i)))
		}
	}
	layout, _ := board.NewLayout(size.Height, size.Width, mines) // the size is a position's, and the cells are its own
	return layout
}

// EachRigid calls visit for every joint solution of components that each have one number of mines.
func EachRigid(components []*frontier.Component, mined []uint8, visit func() bool) bool {
	if len(components) == 0 {
		return visit()
	}
	return components[0].Each(components[0].Fewest, mined, func() bool { return EachRigid(components[1:], mined, visit) })
}

// split counts the joint solutions of flexible[:n] with so many extra mines, of which the last component has its own.
func (s *weighing) split(n, extra, own int) bigfloat.Float {
	if before := s.together[n-1]; own <= extra && extra-own < len(before) {
		return before[extra-own].Mul(s.flexible[n-1].Solutions[own])
	}
	return bigfloat.Float{}
}

// draw returns a layout that is drawn uniformly, as a slice by index with 1 for a mine.
func (t *Table) draw(random *rand.Rand) []uint8 {
	s, mined := &t.weighing, t.blankLayout()
	joint := s.together[len(s.flexible)]
	extra := bigfloat.Draw(random, len(joint), func(extra int) bigfloat.Float {
		if mines, fit := t.interiorMines(extra); fit {
			return joint[extra].Mul(bigfloat.Binomial(t.interior, mines))
		}
		return bigfloat.Float{}
	})
	inside, _ := t.interiorMines(extra)
	frontier.DrawPlacement(random, t.indices, inside, mined)
	for n, c := range slices.Backward(s.flexible) {
		own := bigfloat.Draw(random, len(c.Solutions), func(own int) bigfloat.Float { return s.split(n+1, extra, own) })
		c.Draw(random, c.Fewest+own, mined)
		extra -= own
	}
	for _, c := range t.state.Components {
		if len(c.Solutions) == 1 {
			c.Draw(random, c.Fewest, mined)
		}
	}
	return mined
}
