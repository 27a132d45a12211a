package frontier

import (
	"math"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/sweeplab/sweeplab/internal/grid"
	"github.com/sweeplab/sweeplab/internal/wide"
)

// maxTerms bounds the counts that one component may hold.
const maxTerms = 1 << 23

// Component is a part of the frontier that shares no clue with the rest. Its
// solutions are the paths through its diagram, from the first node to the last.
type Component struct {
	Cells  []grid.Index // group after group
	Groups []Group      // in the order of the sweep
	// After Count, Solutions[k] is the number of solutions with Fewest+k mines.
	Fewest    int
	Solutions []wide.Float

	clues       []clueState
	safe, mines []grid.Index // the cells that are the same in every solution
	nodes       int32
	edges       []edge       // group after group
	spans       []span       // by node
	paths       []wide.Float // the ways to reach each node, by their number of mines
	rigidRisks  []float64    // by group, once WeighRigid has found them
	owner       *State       // which may reuse the memory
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

// span places a node's counts, one for each number of mines from fewest to most.
type span struct{ fewest, most, at int32 }

func (s span) of(terms []wide.Float) []wide.Float { return terms[s.at : s.at+s.most-s.fewest+1] }

// placements[size][mines] is the number of ways to put mines in a group.
var placements = func() (table [9][9]wide.Float) {
	for size := range table {
		for mines := range size + 1 {
			table[size][mines] = wide.New(float64(combin.Binomial(size, mines)))
		}
	}
	return table
}()

func (c *Component) reset() {
	c.Cells, c.Groups, c.Solutions = c.Cells[:0], c.Groups[:0], nil
	c.clues, c.safe, c.mines, c.edges = c.clues[:0], c.safe[:0], c.mines[:0], c.edges[:0]
	c.nodes, c.rigidRisks = 1, c.rigidRisks[:0]
}

func (c *Component) solvable() bool { return c.nodes > 0 }

// Cost returns about the nanoseconds that a counted component takes to weigh.
func (c *Component) Cost() int { return 30*len(c.edges) + 10*len(c.paths) }

// CellsOf returns the cells of one of the component's groups.
func (c *Component) CellsOf(g Group) []grid.Index { return c.Cells[g.first : g.first+int32(g.size)] }

func (c *Component) edgesOf(group int) []edge {
	if group == 0 {
		return c.edges[:c.Groups[0].endEdge]
	}
	return c.edges[c.Groups[group-1].endEdge:c.Groups[group].endEdge]
}

// Count fills in Fewest and Solutions, once. It is apart from the sweep because
// most components prove a cell safe, and change before anyone needs their counts.
func (c *Component) Count() error {
	if c.Solutions != nil {
		return nil
	}
	terms := c.placeSpans()
	if terms > maxTerms {
		return ErrTooWide
	}
	c.paths = wide.Zeros(c.paths, terms)
	c.paths[0] = wide.New(1)
	for n, group := range c.Groups {
		for _, e := range c.edgesOf(n) {
			wide.AddScaled(c.across(e, c.paths), placements[group.size][e.mines], c.spans[e.from].of(c.paths))
		}
	}
	last := c.spans[c.nodes-1]
	c.Fewest, c.Solutions = int(last.fewest), last.of(c.paths)
	return nil
}

// placeSpans finds each node's range of mines, and returns their total length.
func (c *Component) placeSpans() (terms int) {
	c.spans = append(c.spans[:0], span{})
	for range c.nodes - 1 {
		c.spans = append(c.spans, span{fewest: math.MaxInt32 - 1, most: -1})
	}
	for _, e := range c.edges {
		from, to := c.spans[e.from], &c.spans[e.to]
		to.fewest, to.most = min(to.fewest, from.fewest+int32(e.mines)), max(to.most, from.most+int32(e.mines))
	}
	for n := range c.spans {
		c.spans[n].at = int32(terms)
		terms += int(max(0, c.spans[n].most-c.spans[n].fewest+1))
	}
	return terms
}

// across returns the terms of an edge's end, aligned with those of its start.
func (c *Component) across(e edge, terms []wide.Float) []wide.Float {
	from, to := &c.spans[e.from], &c.spans[e.to]
	at := to.at + from.fewest + int32(e.mines) - to.fewest
	return terms[at : at+from.most-from.fewest+1]
}

// Weigher finds how likely each cell of a component is to be a mine. It keeps
// its working memory between calls.
type Weigher struct {
	completions []wide.Float // laid out as a component's paths
}

// Weigh sets risk[i] for each cell i of a counted component, given a weight for
// each of its Solutions. Some solution must have a weight above zero. A risk of
// 0 or 1 is a proof.
func (w *Weigher) Weigh(c *Component, weights []wide.Float, risk []float64) {
	w.completions = wide.Zeros(w.completions, len(c.paths))
	copy(c.spans[c.nodes-1].of(w.completions), weights)
	for n := len(c.Groups) - 1; n >= 0; n-- {
		size := c.Groups[n].size
		// The weight of one placement of each number of mines in the group.
		var byMines [9]wide.Float
		for _, e := range c.edgesOf(n) {
			from, ahead := c.spans[e.from], c.across(e, w.completions)
			wide.AddScaled(from.of(w.completions), placements[size][e.mines], ahead)
			byMines[e.mines] = byMines[e.mines].Add(wide.Dot(from.of(c.paths), ahead))
		}
		// With one cell fixed as a mine, or as safe, the group's other cells take the rest.
		others := placements[size-1][:size]
		share := wide.Share(wide.Dot(others, byMines[1:]), wide.Dot(others, byMines[:]))
		for _, i := range c.CellsOf(c.Groups[n]) {
			risk[i] = share
		}
	}
}

// WeighRigid is Weigh for a component whose solutions all have the same number
// of mines. Nothing outside it matters then, so its risks are found only once.
func (w *Weigher) WeighRigid(c *Component, risk []float64) {
	if len(c.rigidRisks) == 0 {
		w.Weigh(c, placements[0][:1], risk)
		for _, group := range c.Groups {
			c.rigidRisks = append(c.rigidRisks, risk[c.Cells[group.first]])
		}
	}
	for n, group := range c.Groups {
		for _, i := range c.CellsOf(group) {
			risk[i] = c.rigidRisks[n]
		}
	}
}
