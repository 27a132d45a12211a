package frontier

import (
	"encoding/binary"

	"github.com/sweeplab/sweeplab/internal/engine/bigfloat"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
)

// Component is a part of the frontier that shares no clue with the rest. Its
// solutions are the paths through its diagram, from the first node to the last.
type Component struct {
	Cells  []grid.Index // group after group
	Groups []Group      // in the order of the sweep
	// Wide says that it is past the budget. It then has no diagram, and proves nothing.
	Wide bool
	// After Count, Solutions[k] is the number of solutions with Fewest+k mines.
	Fewest    int
	Solutions []bigfloat.Float

	clues       []clueState
	safe, mines []grid.Index // the cells that are the same in every solution
	nodes       int32
	edges       []edge           // group after group
	spans       []span           // by node
	terms       int              // the spans' total length
	paths       []float64        // the ways to reach each node, by their number of mines
	widePaths   []bigfloat.Float // the same, if they were needed past a float64
	rigidRisks  []float64        // by group, once WeighRigid has found them
	owner       *State           // which may reuse the memory
}

// Group is cells that touch the same clues, so that only their number of mines matters.
type Group struct {
	first, endEdge int32
	size           uint8
}

type edge struct {
	from, to int32
	mines    uint8
}

func (c *Component) reset() {
	c.Cells, c.Groups, c.Solutions = c.Cells[:0], c.Groups[:0], c.Solutions[:0]
	c.clues, c.safe, c.mines, c.edges = c.clues[:0], c.safe[:0], c.mines[:0], c.edges[:0]
	c.Wide, c.nodes, c.terms, c.widePaths, c.rigidRisks = false, 1, 0, c.widePaths[:0], c.rigidRisks[:0]
}

// addGroup ends a group's layer.
func (c *Component) addGroup(cells *few) {
	first := len(c.Cells)
	c.Cells = append(c.Cells, cells.items[:]...)[:first+int(cells.n)] // a fixed length is copied faster
	c.Groups = append(c.Groups, Group{first: int32(first), size: cells.n, endEdge: int32(len(c.edges))})
}

func (c *Component) abandon() {
	c.Wide = true
	c.freeDiagram()
}

func (c *Component) freeDiagram() {
	c.edges, c.spans, c.paths, c.widePaths, c.terms = nil, nil, nil, nil, 0
}

func (c *Component) solvable() bool { return c.nodes > 0 }

// AppendIdentity appends all that a counted state's futures depend on. That includes the order of its components,
// their cells and their clues, which the same position may have had otherwise, and which decides how sums are rounded.
func (s *State) AppendIdentity(text []byte) []byte {
	add := func(numbers ...int32) {
		for _, n := range numbers {
			text = binary.LittleEndian.AppendUint32(text, uint32(n))
		}
	}
	add(int32(s.Size.Height), int32(s.Size.Width), int32(s.Size.Mines), int32(len(s.Components)))
	for _, c := range s.Components {
		add(int32(len(c.Cells)), int32(len(c.clues)), int32(c.Cost()))
		add(c.Cells...)
		for _, clue := range c.clues {
			add(clue.cell<<4 | int32(clue.mines))
		}
	}
	for _, clue := range s.loose {
		add(clue.cell)
	}
	return append(text, s.status...)
}

// Cost returns about the nanoseconds that a counted component takes to weigh.
func (c *Component) Cost() int { return 30*len(c.edges) + 10*c.terms }

// SafeCount returns the number of cells that are safe in every solution.
func (c *Component) SafeCount() int { return len(c.safe) }

// CellsOf returns the cells of one of the component's groups.
func (c *Component) CellsOf(g Group) []grid.Index { return c.Cells[g.first : g.first+int32(g.size)] }

func (c *Component) edgesOf(group int) []edge {
	if group == 0 {
		return c.edges[:c.Groups[0].endEdge]
	}
	return c.edges[c.Groups[group-1].endEdge:c.Groups[group].endEdge]
}
