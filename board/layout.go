package board

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/rng"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
)

// Layout says where the mines are. It is immutable, and layouts with the same
// sides and mines are ==.
type Layout struct {
	size  Size
	mines string // a mineSet
}

// mineSet has one bit for each grid index.
type mineSet []byte

func mineSetLen(size Size) int { return (size.shape().Len() + 63) / 64 * 8 }

func (s mineSet) add(i grid.Index)      { s[i>>3] |= 1 << (i & 7) }
func (s mineSet) has(i grid.Index) bool { return s[i>>3]&(1<<(i&7)) != 0 }

// NewLayout returns the layout with the given sides and mines.
func NewLayout(height, width int, mines []Cell) (Layout, error) {
	size := Size{Height: height, Width: width, Mines: len(mines)}
	if err := size.check(); err != nil {
		return Layout{}, err
	}
	set, shape := make(mineSet, mineSetLen(size)), size.shape()
	for _, mine := range mines {
		if !size.Contains(mine) {
			return Layout{}, fmt.Errorf("the mine at %v is off board %v", mine, size)
		}
		i := shape.Index(mine.Row, mine.Col)
		if set.has(i) {
			return Layout{}, fmt.Errorf("the mine at %v is listed twice", mine)
		}
		set.add(i)
	}
	return Layout{size: size, mines: string(set)}, nil
}

// Size returns the sides and the number of mines.
func (l Layout) Size() Size { return l.size }

// Mine reports whether the cell is on the board and holds a mine.
func (l Layout) Mine(c Cell) bool {
	return l.size.Contains(c) && mineSet(l.mines).has(l.size.shape().Index(c.Row, c.Col))
}

// String draws the layout as the contest's files do: + for a mine, - for a
// safe cell, and a newline after each row.
func (l Layout) String() string {
	return draw(l.size, func(c Cell) byte {
		if l.Mine(c) {
			return '+'
		}
		return '-'
	})
}

func draw(size Size, symbol func(Cell) byte) string {
	var text strings.Builder
	text.Grow(size.Height * (size.Width + 1))
	for cell := range size.Cells() {
		text.WriteByte(symbol(cell))
		if cell.Col == size.Width-1 {
			text.WriteByte('\n')
		}
	}
	return text.String()
}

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
