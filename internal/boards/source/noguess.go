package source

import (
	"fmt"
	"math/rand/v2"
	"sync"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/rng"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
	"github.com/sweeplab/sweeplab/solver/prob"
)

// noGuessBudget is the work, counted in mines drawn, after which the search for a layout gives up.
const noGuessBudget = 100_000_000

// These prices keep the budget at a few seconds on boards of every size. They
// have no say in which layout is found.
const (
	drawPrice    = 4   // for a layout, beyond its mines
	gamePrice    = 100 // for playing it
	openingPrice = 25  // for each cell that the game opens
)

// noGuess deals those of a board's layouts that can be cleared from the start cell by
// opening only cells that the clues and the mine count prove safe.
//
// It draws layouts uniformly, and keeps the first that exact deduction clears,
// so every no-guess layout is as likely as any other. Opening a proved cell never
// takes a proof away, so the order of the deductions does not matter. A layout
// depends on the size, the start and the seed alone, and will never change.
type noGuess struct{ all board.Board }

func (n noGuess) Name() string { return noGuessPrefix + n.all.Name() }

func (n noGuess) Layout(_, seed int64) (board.Layout, error) {
	layout, _, err := dealNoGuess(n.all, seed, noGuessBudget)
	return layout, err
}

// dealNoGuess also returns the work that it did.
func dealNoGuess(b board.Board, seed, budget int64) (layout board.Layout, work int64, err error) {
	p := provers.Get().(*prover) //nolint:forcetypeassert // the pool holds nothing else
	defer provers.Put(p)
	size, drawn := b.Size(), 0
	for p.draft.reset(size, b.Start(), seed); work < budget; drawn++ {
		p.draft.next()
		work += drawPrice + int64(size.Mines)
		if p.draft.hasTwin() {
			continue
		}
		// To pass over a layout that defeats the engine would tie the result to the engine's limits.
		layout, opened, err := p.deduce()
		if err != nil {
			return board.Layout{}, work, fmt.Errorf("no-guess board %v, seed %d: %w: use fewer mines, or another seed", b, seed, err)
		}
		work += gamePrice + int64(size.Mines+openingPrice*opened)
		if opened == size.SafeCells() {
			return layout, work, nil
		}
	}
	return board.Layout{}, work, fmt.Errorf("board %v, seed %d: found no layout that needs no guess among the %d that the budget allows: use fewer mines, or a smaller board",
		b, seed, drawn)
}

// prover is the memory that one deal leaves to the next.
type prover struct {
	draft  draft
	game   board.Game
	engine prob.Engine
}

var provers = sync.Pool{New: func() any { return new(prover) }}

// deduce opens the draft's proved cells until none is left, and returns how many cells are then open.
func (p *prover) deduce() (layout board.Layout, opened int, err error) {
	layout, err = p.draft.layout()
	if err != nil {
		return layout, 0, err
	}
	p.game.Reset(layout, p.draft.start)
	p.engine.Reset()
	position := p.game.Position()
	for {
		safe, err := p.engine.Safe(position)
		if err != nil || len(safe) == 0 || p.game.Open(safe...) != board.Playing {
			return layout, position.Opened(), err
		}
	}
}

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

// hasTwin rejects half of all expert layouts without playing them. Two layouts
// are twins if every cell that is safe in both shows the same number in both.
// No clue tells them apart, so each needs a guess. It looks only for the two
// commonest ways to make a twin, in which the mines * move to the cells o, and
// each # is a mine or off the board:
//
//	# . . #      # . . #
//	# * o #      . * o .
//	# . . #      . o * .
//	             # . . #
func (d *draft) hasTwin() bool {
	const right = 1
	down := d.shape.Stride()
	for _, i := range d.mines {
		if d.slides(i, right, down) || d.slides(i, -right, down) || d.slides(i, down, right) || d.slides(i, -down, right) ||
			d.crosses(i, right, down) || d.crosses(i, -right, down) {
			return true
		}
	}
	return false
}

// slides reports whether the mine at i can take one step along, unseen.
func (d *draft) slides(i, along, across grid.Index) bool {
	behind, beyond := i-along, i+2*along
	return d.cells[i+along] == vacant &&
		d.mute(behind-across) && d.mute(behind) && d.mute(behind+across) &&
		d.mute(beyond-across) && d.mute(beyond) && d.mute(beyond+across)
}

// crosses reports whether the mine at i, and one diagonal to it, can take the
// other diagonal of their square, unseen.
func (d *draft) crosses(i, along, across grid.Index) bool {
	behind, beyond := i-along, i+2*along
	return d.cells[i+along+across] == mine && d.cells[i+along] == vacant && d.cells[i+across] == vacant &&
		d.mute(behind-across) && d.mute(behind+2*across) && d.mute(beyond-across) && d.mute(beyond+2*across)
}

// mute reports whether a cell never shows a number.
func (d *draft) mute(i grid.Index) bool { return d.cells[i] >= mine }
