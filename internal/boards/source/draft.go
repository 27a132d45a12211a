package source

import (
	"math/rand/v2"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/rng"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
)

// draft is a layout that is quick to draw again and to search for twins, since
// many are thrown away before they become a board.Layout.
type draft struct {
	size     board.Size
	start    board.Start
	shape    grid.Shape
	cells    []content
	eligible []grid.Index // the cells that may hold a mine, in row-major order
	mines    []grid.Index
	random   *rand.Rand
	listed   []board.Cell
}

type content uint8

const (
	vacant     content = iota // safe in this layout
	guaranteed                // safe in every layout
	mine
	border
)

// reset begins the series of layouts that belongs to a seed.
func (d *draft) reset(size board.Size, start board.Start, seed int64) {
	if d.size != size || d.start != start {
		*d = draft{size: size, start: start, shape: grid.NewShape(size.Height, size.Width)}
		d.cells = grid.Fill(d.shape, guaranteed, border)
		for cell := range size.Cells() {
			if i := d.shape.Index(cell.Row, cell.Col); !start.Guarantees(cell) {
				d.cells[i], d.eligible = vacant, append(d.eligible, i)
			}
		}
	}
	// A run's boards share their games' seeds, and must not share layouts.
	stream := rng.Hash(uint64(size.Height), uint64(size.Width), uint64(size.Mines),
		uint64(len(d.eligible)), uint64(start.Cell.Row), uint64(start.Cell.Col))
	d.random = rand.New(rand.NewPCG(rng.Hash(uint64(seed)), stream))
}

// next draws the next layout uniformly, by Floyd's sampling.
func (d *draft) next() {
	for _, i := range d.mines {
		d.cells[i] = vacant
	}
	d.mines = d.mines[:0]
	for last := len(d.eligible) - d.size.Mines; last < len(d.eligible); last++ {
		i := d.eligible[d.random.IntN(last+1)]
		if d.cells[i] == mine {
			i = d.eligible[last]
		}
		d.cells[i], d.mines = mine, append(d.mines, i)
	}
}

func (d *draft) layout() (board.Layout, error) {
	d.listed = d.listed[:0]
	for _, i := range d.mines {
		row, col := d.shape.Cell(i)
		d.listed = append(d.listed, board.Cell{Row: row, Col: col})
	}
	return board.NewLayout(d.size.Height, d.size.Width, d.listed)
}
