package optimum

import (
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/rng"
)

// cells is a set of them, with a bit for each in row-major order. A layout is the set of its mines.
type cells = uint64

// symmetries is the number that a square has. Any other board has half, each of which then stands twice.
const symmetries = 8

// undecidedSign stands beside the numbers 0 to 8 that a clue may still need.
const undecidedSign = 9

type geometry struct {
	size   board.Size
	all    cells
	around [MaxCells]cells
	images [MaxCells][symmetries]int
	// A cell's share of the two halves of a key, by its sign and then by symmetry.
	shares [MaxCells][undecidedSign + 1][2][symmetries]uint64
}

func newGeometry(size board.Size) *geometry {
	g := &geometry{size: size}
	for c := range size.Cells() {
		i := g.index(c)
		g.all |= 1 << i
		for next := range size.Neighbours(c) {
			g.around[i] |= 1 << g.index(next)
		}
		for symmetry := range symmetries {
			image := g.index(mirrored(size, c, symmetry))
			g.images[i][symmetry] = image
			for sign := range g.shares[i] {
				for half := range g.shares[i][sign] {
					g.shares[i][sign][half][symmetry] = rng.Hash(uint64(image), uint64(sign), uint64(half))
				}
			}
		}
	}
	return g
}

func mirrored(size board.Size, c board.Cell, symmetry int) board.Cell {
	if symmetry&1 != 0 {
		c.Row = size.Height - 1 - c.Row
	}
	if symmetry&2 != 0 {
		c.Col = size.Width - 1 - c.Col
	}
	if symmetry&4 != 0 && size.Height == size.Width {
		c.Row, c.Col = c.Col, c.Row
	}
	return c
}

func (g *geometry) index(c board.Cell) int { return c.Row*g.size.Width + c.Col }

func (g *geometry) cell(i int) board.Cell {
	return board.Cell{Row: i / g.size.Width, Col: i % g.size.Width}
}

// firstCells returns those that may be the best to open first, but no mirror images.
func (g *geometry) firstCells(start board.Start) (firsts []int) {
	if start.Rule != board.None && !start.Any {
		return []int{g.index(start.Cell)}
	}
	for i := range bits.Len64(g.all) {
		if i == slices.Min(g.images[i][:]) {
			firsts = append(firsts, i)
		}
	}
	return firsts
}

// guaranteed returns the cells without mines in a game that begins at first.
func (g *geometry) guaranteed(start board.Start, first int) (safe cells) {
	start.Cell = g.cell(first)
	for c := range g.size.Cells() {
		if start.Guarantees(c) {
			safe |= 1 << g.index(c)
		}
	}
	return safe
}

// count returns the number of layouts that spare some cells.
func (g *geometry) count(spared cells) int {
	free := bits.OnesCount64(g.all &^ spared)
	if free < g.size.Mines {
		return 0
	}
	return combin.Binomial(free, g.size.Mines)
}

// layouts lists them.
func (g *geometry) layouts(spared cells) []cells {
	list := make([]cells, 0, g.count(spared))
	var place func(layout, free cells, mines int)
	place = func(layout, free cells, mines int) {
		if mines == 0 {
			list = append(list, layout)
		}
		for ; mines > 0 && bits.OnesCount64(free) >= mines; free &= free - 1 {
			place(layout|free&-free, free&(free-1), mines-1)
		}
	}
	place(0, g.all&^spared, g.size.Mines)
	return list
}

// A key names a position and its mirror images. It has 128 bits, so that among
// a billion positions two share one with a chance below 1 in 10²⁰.
type key [2]uint64

// key covers the undecided cells, the mines among them, and the mines that each clue still needs of them.
func (g *geometry) key(p position) key {
	var sums [2][symmetries]uint64
	add := func(cell, sign int) {
		shares := &g.shares[cell][sign]
		for symmetry := range symmetries {
			sums[0][symmetry] += shares[0][symmetry]
			sums[1][symmetry] += shares[1][symmetry]
		}
	}
	mines, near := p.layouts[0]&p.undecided, cells(0)
	for rest := p.undecided; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros64(rest)
		add(i, undecidedSign)
		near |= g.around[i]
	}
	for clues := near & p.open; clues != 0; clues &= clues - 1 {
		i := bits.TrailingZeros64(clues)
		add(i, bits.OnesCount64(mines&g.around[i]))
	}
	least := slices.Index(sums[0][:], slices.Min(sums[0][:]))
	return key{sums[0][least], sums[1][least] + uint64(bits.OnesCount64(mines))}
}
