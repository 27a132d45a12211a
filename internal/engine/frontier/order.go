package frontier

import (
	"math"
	"slices"

	"github.com/sweeplab/sweeplab/internal/engine/grid"
)

// A sweep's cost is exponential in the number of clues that it has begun and not
// finished, so the order of the groups decides the worst case.

// orderFrom starts at a clue, and always finishes the begun clue with the fewest
// groups left, the oldest among equals. That follows a frontier along its length.
func (g *graph) orderFrom(first int) {
	for n := range g.clues {
		g.clues[n].groupsLeft = g.clues[n].groups.n
	}
	g.order, g.begun = g.order[:0], g.begun[:0]
	g.orders++
	for clue := &g.clues[first]; clue != nil; clue = g.nearestDone() {
		for _, id := range clue.groups.all() {
			if group := &g.groups[id]; group.ordered != g.orders {
				group.ordered = g.orders
				g.take(id)
			}
		}
	}
}

func (g *graph) take(group int32) {
	g.order = append(g.order, group)
	for _, id := range g.groups[group].clues.all() {
		clue := &g.clues[id]
		if clue.groupsLeft == clue.groups.n {
			g.begun = append(g.begun, id)
		}
		clue.groupsLeft--
	}
}

// nearestDone returns the clue to finish next, or nil. It drops finished clues from the list.
func (g *graph) nearestDone() *graphClue {
	const finished = math.MaxUint8
	best, fewest, kept := int32(0), uint8(finished), 0
	for _, id := range g.begun {
		left := g.clues[id].groupsLeft - 1 // which wraps round to finished
		g.begun[kept] = id
		kept += grid.One(left != finished)
		if left < fewest {
			best, fewest = id, left
		}
	}
	if g.begun = g.begun[:kept]; kept == 0 {
		return nil
	}
	return &g.clues[best]
}

// orderWell takes the most promising of several orders: from clues all over the
// component, and straight across the board, which suits a field of clues.
func (g *graph) orderWell(shape grid.Shape) {
	const starts = 16
	g.statuses = g.statuses[:0] // since its order is no longer the plain one
	var best []int32
	least := math.Inf(1)
	consider := func() {
		if nodes := g.mostNodes(); best == nil || nodes < least {
			best, least = append(best[:0], g.order...), nodes
		}
	}
	for n := range starts {
		g.orderFrom(n * (len(g.clues) - 1) / (starts - 1))
		consider()
	}
	for _, normal := range [...]struct{ down, right int }{{1, 0}, {0, 1}, {1, 1}, {1, -1}} {
		place := func(group int32) int {
			row, col := shape.Cell(g.groups[group].cells.items[0])
			return (normal.down*row+normal.right*col)*shape.Len() + int(g.groups[group].cells.items[0])
		}
		slices.SortFunc(g.order, func(a, b int32) int { return place(a) - place(b) })
		consider()
	}
	g.order = append(g.order[:0], best...)
}

// mostNodes bounds the nodes of the order's diagram, as if the clues' needs were independent.
func (g *graph) mostNodes() (nodes float64) {
	swept, layer := make([]int8, len(g.clues)), 1.0
	for _, id := range g.order {
		group := &g.groups[id]
		for _, n := range group.clues.all() {
			clue := &g.clues[n]
			possibleNeeds := func() float64 {
				return float64(1 + min(clue.mines, clue.safe, swept[n], clue.mines+clue.safe-swept[n]))
			}
			layer /= possibleNeeds()
			swept[n] += int8(group.cells.n)
			layer = float64(layer * possibleNeeds())
		}
		nodes += layer
	}
	return nodes
}
