package board

import (
	"math/rand/v2"

	"github.com/sweeplab/sweeplab/internal/base/rng"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
)

// Scratch space of these sizes holds any preset, and stays on the stack.
const (
	presetCells = 720
	presetBytes = 112
)

// deal draws the layout of a seed uniformly.
func (b Board) deal(seed int64) Layout {
	var scratch [presetBytes]byte
	mines := mineSet(append(scratch[:0], make([]byte, mineSetLen(b.size))...))
	if b.start.Rule == Contest {
		b.dealAsJava(seed, mines)
	} else {
		b.dealWithPCG(seed, mines)
	}
	return Layout{size: b.size, mines: string(mines)}
}

// dealAsJava mines the first cells of Collections.shuffle(eligible, new Random(seed)).
// The shuffle settles the list from its end, so its last steps only reorder
// the mines and can be left out.
func (b Board) dealAsJava(seed int64, mines mineSet) {
	var scratch [presetCells]grid.Index
	cells := append(scratch[:0], b.eligible...)
	random := rng.NewJava(seed)
	for last := len(cells) - 1; last >= b.size.Mines; last-- {
		cells[random.Below(last+1)] = cells[last]
	}
	for _, cell := range cells[:b.size.Mines] {
		mines.add(cell)
	}
}

// dealWithPCG uses Floyd's sampling, which draws once for each mine.
func (b Board) dealWithPCG(seed int64, mines mineSet) {
	// A run's boards share their games' seeds, and must not share layouts.
	stream := rng.Hash(uint64(b.size.Height), uint64(b.size.Width), uint64(b.size.Mines),
		uint64(b.start.Rule), uint64(b.start.Cell.Row), uint64(b.start.Cell.Col))
	random := rand.New(rand.NewPCG(rng.Hash(uint64(seed)), stream))
	var spared []int // places in b.eligible
	if b.start.Any {
		spared = b.start.appendGuaranteed(make([]int, 0, 9), b.size)
	}
	nth := func(n int) grid.Index {
		for _, place := range spared {
			n += grid.One(n >= place)
		}
		return b.eligible[n]
	}
	count := len(b.eligible) - len(spared)
	for last := count - b.size.Mines; last < count; last++ {
		cell := nth(random.IntN(last + 1))
		if mines.has(cell) {
			cell = nth(last)
		}
		mines.add(cell)
	}
}
