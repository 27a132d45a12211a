package frontier

import (
	"math/rand/v2"

	"github.com/sweeplab/sweeplab/internal/engine/bigfloat"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
)

// Solutions are traced from the diagram's end, where the counts of paths say
// which edges lead back to its start with the right number of mines.

// pathsTo returns the number of ways to reach a node with so many mines.
func (c *Component) pathsTo(node int32, mines int) bigfloat.Float {
	s := c.spans[node]
	if mines < int(s.fewest) || mines > int(s.most) {
		return bigfloat.Float{}
	}
	at := int(s.at) + mines - int(s.fewest)
	if c.plain() {
		return bigfloat.New(c.paths[at])
	}
	return c.countWide()[at]
}

// Each calls visit for every solution of a counted component that has so many mines, with mined[i] set
// to 1 or 0 for each of its cells. Like the functions below, it stops and returns false once visit does.
func (c *Component) Each(mines int, mined []uint8, visit func() bool) bool {
	return c.trace(len(c.Groups)-1, c.nodes-1, mines, mined, visit)
}

func (c *Component) trace(group int, node int32, mines int, mined []uint8, visit func() bool) bool {
	if group < 0 {
		return visit()
	}
	for _, e := range c.edgesOf(group) {
		left := mines - int(e.mines)
		if e.to != node || c.pathsTo(e.from, left).IsZero() {
			continue
		}
		if !EachPlacement(c.CellsOf(c.Groups[group]), int(e.mines), mined, func() bool { return c.trace(group-1, e.from, left, mined, visit) }) {
			return false
		}
	}
	return true
}

// EachPlacement calls visit for every way to put so many mines on the cells.
func EachPlacement(cells []grid.Index, mines int, mined []uint8, visit func() bool) bool {
	if mines == 0 || mines == len(cells) {
		for _, i := range cells {
			mined[i] = uint8(min(mines, 1))
		}
		return visit()
	}
	mined[cells[0]] = 0
	if !EachPlacement(cells[1:], mines, mined, visit) {
		return false
	}
	mined[cells[0]] = 1
	return EachPlacement(cells[1:], mines-1, mined, visit)
}

// Draw sets mined for the cells of a counted component to one of its solutions
// with so many mines, each as likely as any other.
func (c *Component) Draw(random *rand.Rand, mines int, mined []uint8) {
	node := c.nodes - 1
	for n := len(c.Groups) - 1; n >= 0; n-- {
		group, edges := c.Groups[n], c.edgesOf(n)
		e := edges[bigfloat.Draw(random, len(edges), func(k int) bigfloat.Float {
			if edges[k].to != node {
				return bigfloat.Float{}
			}
			return c.pathsTo(edges[k].from, mines-int(edges[k].mines)).Mul(bigfloat.New(placements[group.size][edges[k].mines]))
		})]
		DrawPlacement(random, c.CellsOf(group), int(e.mines), mined)
		node, mines = e.from, mines-int(e.mines)
	}
}

// DrawPlacement puts so many mines on the cells, in any way as likely as any other.
func DrawPlacement(random *rand.Rand, cells []grid.Index, mines int, mined []uint8) {
	for n, i := range cells {
		mined[i] = uint8(grid.One(random.IntN(len(cells)-n) < mines))
		mines -= int(mined[i])
	}
}
