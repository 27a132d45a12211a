// Package noguess deals layouts that deduction alone can clear.
//
// It draws layouts uniformly, and keeps the first that exact deduction clears
// from the start cell, so every no-guess layout is as likely as any other.
// Opening a proved cell never takes a proof away. Whether a layout can be
// cleared therefore does not depend on the order of the deductions, and neither
// does the layout of a seed.
package source

import (
	"errors"
	"fmt"
	"sync"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/solver/prob"
)

// Budget is the work, counted in mines drawn, after which Deal gives up.
const Budget = 100_000_000

// These prices keep the budget at a few seconds on boards of every size. They
// have no say in which layout is found.
const (
	drawPrice    = 4   // for a layout, beyond its mines
	gamePrice    = 100 // for playing it
	openingPrice = 25  // for each cell that the game opens
)

// errTooDense says that the budget ran out before a layout was found.
var errTooDense = errors.New("no layout that needs no guess")

// checkNoGuess refuses a board that has no start cell to deduce from.
func checkNoGuess(b board.Board) error {
	if b.Start().Rule == board.None {
		return errors.New("a no-guess board needs a safe cell to start from: use start contest, safe@ROW,COL or opening@ROW,COL")
	}
	return nil
}

// dealNoGuess returns a layout of b's size that keeps b's guarantee, and that can be
// cleared from the start cell by opening only cells that the clues and the mine
// count prove safe. The layout depends on the size, the start and the seed
// alone, and will never change. Deal is safe for concurrent use.
func dealNoGuess(b board.Board, seed int64) (board.Layout, error) {
	layout, _, err := DealCounted(b, seed, Budget)
	return layout, err
}

// DealCounted is Deal with a budget of the caller's, and also returns the work
// that it did. A unit of work is about the drawing of one mine.
func DealCounted(b board.Board, seed, budget int64) (layout board.Layout, work int64, err error) {
	if err := checkNoGuess(b); err != nil {
		return board.Layout{}, 0, err
	}
	p := provers.Get().(*prover) //nolint:forcetypeassert // the pool holds nothing else
	defer provers.Put(p)
	size, drawn := b.Size(), 0
	for p.draft.reset(size, b.Start(), seed); work < budget; drawn++ {
		p.draft.next()
		if work += drawPrice + int64(size.Mines); p.draft.hasTwin() {
			continue
		}
		// To pass over a layout that defeats the engine would tie the result to the engine's limits.
		layout, opened, err := p.deduce()
		if err != nil {
			return board.Layout{}, work, fmt.Errorf("no-guess board %v, seed %d: %w: use fewer mines, or another seed", b, seed, err)
		}
		if work += gamePrice + int64(size.Mines+openingPrice*opened); opened == size.SafeCells() {
			return layout, work, nil
		}
	}
	return board.Layout{}, work, fmt.Errorf("board %v, seed %d: found %w among the %d that the budget allows: use fewer mines, or a smaller board",
		b, seed, errTooDense, drawn)
}

// prover is the memory that one Deal leaves to the next.
type prover struct {
	draft  draft
	game   board.Game
	engine prob.Engine
}

var provers = sync.Pool{New: func() any { return new(prover) }}

// deduce opens the draft's proved cells until none is left, and returns how many cells are then open.
func (p *prover) deduce() (layout board.Layout, opened int, err error) {
	if layout, err = p.draft.layout(); err != nil {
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
