package frontier

import (
	"bytes"
	"math/bits"

	"github.com/sweeplab/sweeplab/internal/engine/grid"
)

// graph is one component while it is being swept: its clues, and its cells in
// groups that touch the same clues.
type graph struct {
	clues  []graphClue
	groups []graphGroup

	order  []int32 // of the groups, for the sweep
	begun  []int32 // clues of which the order has some groups, but not all
	orders uint64  // numbers each order that is made

	statuses []Status // those of the supposition that it was gathered from, if any

	visits []visit // by cell
	round  uint64  // a visit counts if it has this round's number
}

type visit struct {
	round uint64
	clue  int32 // an open cell's place in clues
}

// few holds up to eight numbers: no cell has more neighbours.
type few struct {
	items [8]int32
	n     uint8
}

func (f *few) add(item int32) {
	f.items[f.n&7] = item
	f.n++
}

func (f *few) all() []int32 { return f.items[:f.n] }

type graphClue struct {
	clueState
	groups few
	// The groups still to be ordered, the cells still to be swept, and where a state holds its need.
	groupsLeft uint8
	cellsLeft  int8
	slot       uint8
}

// clueState is a clue's needs at one moment.
type clueState struct {
	cell        grid.Index
	mines, safe int8
}

type graphGroup struct {
	cells, clues few
	// touching is the group's clues, as bits placed relative to the clue that found it.
	touching uint64
	ordered  uint64 // the last order that took it
}

func (g *graph) forgetVisits(shape grid.Shape) {
	g.visits = grid.Fit(shape, g.visits)
	g.round++
}

func (g *graph) visited(i grid.Index) bool { return g.visits[i].round == g.round }

// takeComponent makes g the component of a clue, in order. The numbers that a lookahead
// supposes for one cell mostly give the same graph, in which only the needs differ.
func (g *graph) takeComponent(s *State, seed grid.Index) {
	if bytes.Equal(g.statuses, s.status) && g.clues[0].cell == seed {
		for n := range g.clues {
			clue := &g.clues[n]
			clue.clueState, g.visits[clue.cell].round = s.clue(clue.cell), g.round
		}
		return
	}
	g.gather(s, seed)
	g.orderFrom(len(g.clues) - 1) // which lies at an end, having been gathered last
	g.statuses = g.statuses[:0]
	if s.supposed {
		g.statuses = append(g.statuses, s.status...)
	}
}

// gather collects the component of a clue, breadth first.
func (g *graph) gather(s *State, seed grid.Index) {
	g.clues, g.groups = g.clues[:0], g.groups[:0]
	g.addClue(s, seed)
	for next := 0; next < len(g.clues); next++ { //nolint:intrange // the list grows
		// Cells that touch the same clues are all found by the first of those.
		clue, firstGroup := g.clues[next].cell, len(g.groups)
		for cells := s.Around(clue, Undecided); cells != 0; cells &= cells - 1 {
			cell := s.offsets.first(cells, clue)
			if g.visited(cell) {
				continue
			}
			g.visits[cell].round = g.round
			clues := s.Around(cell, Open)
			touching := uint64(clues) << bits.TrailingZeros32(cells)
			group := firstGroup
			for group < len(g.groups) && g.groups[group].touching != touching {
				group++
			}
			if group == len(g.groups) {
				g.addGroup(s, cell, clues, touching)
			}
			g.groups[group].cells.add(cell)
		}
	}
}

func (g *graph) addClue(s *State, cell grid.Index) {
	g.visits[cell] = visit{g.round, int32(len(g.clues))}
	g.clues = append(g.clues, graphClue{})
	clue := &g.clues[len(g.clues)-1]
	clue.clueState = s.clue(cell)
}

func (g *graph) addGroup(s *State, cell grid.Index, clues Window, touching uint64) {
	id := int32(len(g.groups))
	g.groups = append(g.groups, graphGroup{})
	group := &g.groups[id]
	group.touching = touching
	for ; clues != 0; clues &= clues - 1 {
		at := s.offsets.first(clues, cell)
		if !g.visited(at) {
			g.addClue(s, at)
		}
		group.clues.add(g.visits[at].clue)
		g.clues[g.visits[at].clue].groups.add(id)
	}
}
