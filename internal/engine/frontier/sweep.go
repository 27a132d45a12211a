package frontier

import (
	"math"
	"math/bits"
	"slices"

	"github.com/sweeplab/sweeplab/internal/engine/grid"
)

const (
	// maxSlots is how many clues may be open at once: begun by the sweep, but not finished.
	maxSlots = 32
	noSlot   = maxSlots
	// easyEdges is what a sweep may take before a better order is worth seeking.
	easyEdges = 1 << 16
)

// A sweeper turns a component's graph into a layered diagram of its solutions.
// Each layer decides one group: its nodes are the distinct needs so far, and
// an edge puts some number of mines in the group.
type sweeper struct {
	graph     graph
	freeSlots uint32
	cellsLeft needs // of each open clue, which no need may exceed

	layer, next []needs
	// table finds a node of the next layer by its needs. It holds node numbers
	// that run on across layers and sweeps, so it never has to be cleared.
	table    []int64
	numbered int64
	alive    []bool
}

// sweep fills in the component from the graph that was gathered last, and returns
// the edges that this took. If the budget has too few, the component is Wide.
func (w *sweeper) sweep(c *Component, shape grid.Shape, budget int) (spent int) {
	g := &w.graph
	if !w.sweepInOrder(c, min(budget, easyEdges)) {
		g.orderWell(shape)
		if !w.sweepInOrder(c, budget) {
			spent = len(c.edges)
			w.giveUp(c)
			return spent
		}
	}
	if spent = len(c.edges); len(w.layer) == 0 {
		c.nodes = 0
	} else {
		w.prune(c)
	}
	return spent
}

// sweepInOrder reports false if it would take more edges, or more slots, than it has.
func (w *sweeper) sweepInOrder(c *Component, edges int) bool {
	c.reset()
	g := &w.graph
	for i := range g.clues {
		clue := &g.clues[i]
		clue.cellsLeft, clue.slot = clue.mines+clue.safe, noSlot
		c.clues = append(c.clues, clue.clueState)
	}
	w.freeSlots, w.cellsLeft, w.layer = math.MaxUint32, needs{}, append(w.layer[:0], needs{})
	for _, id := range g.order {
		if group := &g.groups[id]; len(c.edges)+len(w.layer) > edges || !w.step(c, group) {
			return false
		}
	}
	return true
}

// giveUp leaves the component with its cells and clues, and no diagram.
func (w *sweeper) giveUp(c *Component) {
	c.Cells, c.Groups = c.Cells[:0], c.Groups[:0]
	c.abandon()
	for n := range w.graph.groups {
		c.addGroup(&w.graph.groups[n].cells)
	}
}

// step adds a group's layer to the diagram. It reports false if the slots run out.
func (w *sweeper) step(c *Component, group *graphGroup) bool {
	size := group.cells.n
	var (
		fresh, perMine needs // the needs of the clues that begin here; what a mine here takes off
		finished       uint32
		merges         = true
	)
	for _, id := range group.clues.all() {
		clue := &w.graph.clues[id]
		if clue.slot == noSlot {
			if clue.slot = uint8(bits.TrailingZeros32(w.freeSlots)); clue.slot == noSlot {
				return false
			}
			w.freeSlots &= w.freeSlots - 1
			fresh = fresh.plus(units[clue.slot&31].times(clue.mines))
			w.cellsLeft = w.cellsLeft.plus(units[clue.slot&31].times(clue.cellsLeft))
			merges = false
		}
		clue.cellsLeft -= int8(size)
		finished |= uint32(grid.One(clue.cellsLeft == 0)) << (clue.slot & 31)
		perMine = perMine.plus(units[clue.slot&31])
	}
	w.freeSlots |= finished
	w.cellsLeft = w.cellsLeft.minus(perMine.times(int8(size)))

	// Which choices fit is unpredictable. So each is written, and only those that do advance the lists' ends.
	most, first := len(w.layer)*int(size+1), len(c.edges)
	c.edges, w.next = slices.Grow(c.edges, most), slices.Grow(w.next[:0], most)
	edges, next, limits, fit := c.edges[first:first+most], w.next[:most], w.cellsLeft, 0
	from := c.nodes - int32(len(w.layer))
	for _, state := range w.layer {
		state = state.plus(fresh)
		for mines := range size + 1 {
			edges[fit], next[fit] = edge{from, c.nodes + int32(fit), mines}, state
			fit += grid.One(state.within(limits))
			state = state.minus(perMine)
		}
		from++
	}
	// The need of a clue that begins here tells the group's mines, and so the node that an edge came from.
	if c.edges, w.next = c.edges[:first+fit], next[:fit]; merges && fit > 1 {
		w.merge(edges[:fit], c.nodes)
	}
	c.nodes += int32(len(w.next))
	w.layer, w.next = w.next, w.layer
	c.addGroup(&group.cells)
	return true
}

// merge leaves one node in the next layer for each distinct needs, given the edge to each and the first one's number.
func (w *sweeper) merge(edges []edge, first int32) {
	all := w.next
	shift := w.beginLayer(2 * len(all))
	for n, state := range all {
		edges[n].to = first + w.node(state, shift)
	}
	w.numbered += int64(len(w.next))
}

// beginLayer makes room for the next layer's nodes, and returns the shift that
// maps a hash to as much of the table as they need.
func (w *sweeper) beginLayer(mostNodes int) (shift uint) {
	w.next = w.next[:0]
	width := bits.Len(uint(mostNodes | 31))
	if len(w.table) < 1<<width {
		w.table = make([]int64, 1<<width)
	}
	return uint(64 - width)
}

// node returns the place in the next layer of the node with these needs, adding it if it is new.
func (w *sweeper) node(state needs, shift uint) int32 {
	const golden = 0x9E3779B97F4A7C15
	mask := uint64(math.MaxUint64) >> (shift & 63)
	for at := (state.low + state.high*golden) * golden >> (shift & 63); ; at = (at + 1) & mask {
		place := w.table[at] - w.numbered - 1
		if place < 0 {
			w.next = append(w.next, state)
			w.table[at] = w.numbered + int64(len(w.next))
			return int32(len(w.next) - 1)
		}
		if w.next[place] == state {
			return int32(place)
		}
	}
}

// prune removes the edges that lead to no solution, and notes the groups that
// are then left with no mine, or with nothing else.
func (w *sweeper) prune(c *Component) {
	w.alive = append(w.alive[:0], make([]bool, c.nodes)...)
	alive, edges := w.alive, c.edges
	alive[c.nodes-1] = true
	next, kept := len(edges)-1, len(edges) // live edges are packed towards the end
	for n := len(c.Groups) - 1; n >= 0; n-- {
		group, firstEdge := &c.Groups[n], 0
		if n > 0 {
			firstEdge = int(c.Groups[n-1].endEdge)
		}
		group.endEdge = int32(kept)
		var possible uint // a bit for each number of mines
		for ; next >= firstEdge; next-- {
			if e := edges[next]; alive[e.to] {
				alive[e.from] = true
				possible |= 1 << (e.mines & 15)
				kept--
				edges[kept] = e
			}
		}
		switch possible {
		case 1:
			c.safe = append(c.safe, c.CellsOf(*group)...)
		case 1 << group.size:
			c.mines = append(c.mines, c.CellsOf(*group)...)
		}
	}
	c.edges = slices.Delete(edges, 0, kept)
	for n := range c.Groups {
		c.Groups[n].endEdge -= int32(kept)
	}
}

// needs is the state of a partial solution: the mines that each open clue still
// needs, in slots of four bits. Partial solutions with equal needs have the
// same completions, and are merged.
type needs struct{ low, high uint64 }

// units has a 1 in each slot.
var units = func() (units [maxSlots]needs) {
	for slot := range maxSlots / 2 {
		units[slot].low, units[maxSlots/2+slot].high = 1<<(4*slot), 1<<(4*slot)
	}
	return units
}()

func (n needs) times(factor int8) needs {
	return needs{n.low * uint64(factor), n.high * uint64(factor)}
}

// guards is the top bit of every slot. No need is above 7, so it is free to catch a borrow.
const guards = 0x8888888888888888

func (n needs) plus(other needs) needs  { return needs{n.low + other.low, n.high + other.high} }
func (n needs) minus(other needs) needs { return needs{n.low - other.low, n.high - other.high} }

// within reports whether every slot is from 0 to its limit, given that none is below −8.
func (n needs) within(limits needs) bool {
	return (n.low|n.high|(limits.low-n.low)|(limits.high-n.high))&guards == 0
}

// The budget of one position bounds its time and memory, to about a second and
// 500 MB. Its components share it, and each has a little of its own, so that a
// wide one leaves the ordinary ones countable.
const (
	maxEdges, edgesPerGroup = 1 << 22, 32
	maxTerms, termsPerCell  = 1 << 23, 64
)
