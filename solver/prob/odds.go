package prob

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/engine/frontier"
	"github.com/sweeplab/sweeplab/internal/engine/odds"
)

// The errors of a position that no layout fits, and of one too tangled to count. They are those of package csp.
var (
	ErrNoSolution = frontier.ErrNoSolution
	ErrTooWide    = frontier.ErrTooWide
)

// Analyze returns the odds of one position. What its start rule guarantees counts as known.
func Analyze(position board.Position) (*Odds, error) { return new(Engine).Odds(position) }

// Engine follows one game at a time, and reuses its work from turn to turn.
// Given any position but the live view of that game, it starts afresh.
// The zero value is ready to use. It must not be copied after use.
type Engine struct {
	table odds.Table
	// weighed says that the table is up to date, for a position with this many open cells.
	weighed   bool
	weighedAt int
	safe      []board.Cell
}

// Reset forgets the game, which recovers from an error.
func (e *Engine) Reset() {
	e.table.State().Reset()
	e.table.Outdate()
	e.weighed = false
}

func (e *Engine) read(position board.Position) error {
	if position == (board.Position{}) {
		return errors.New("there is no position: get one from board.NewPosition, a Game that has begun or a Turn")
	}
	state := e.table.State()
	if e.weighed && (e.weighedAt != position.Opened() || !state.Follows(position)) {
		e.table.Outdate()
		e.weighed = false
	}
	return state.Read(position)
}

// Safe returns closed cells that are certainly safe, the guaranteed one first.
// It tries the cheapest proofs first and stops at the first that work, so it
// may not return all safe cells, but returns none only if there is none or the
// odds are not exact. The slice lasts until the next call.
//
// It may stop before it notices that no layout fits: [Engine.Odds] checks further.
func (e *Engine) Safe(position board.Position) ([]board.Cell, error) {
	state := e.table.State()
	err := e.read(position)
	if err == nil && !e.weighed {
		err = state.Prove()
	}
	if err == nil && !state.HasSafe() {
		_, err = e.Odds(position)
	}
	if err != nil {
		return nil, err
	}
	e.safe = state.AppendSafe(e.safe[:0])
	return e.safe, nil
}

// Mine returns what Odds(position).Mine(cell) would, but [ErrTooWide] in place of
// an estimate. It is much faster for a cell that single clues show to be safe.
func (e *Engine) Mine(position board.Position, cell board.Cell) (float64, error) {
	if err := e.read(position); err != nil {
		return 0, err
	}
	state := e.table.State()
	undecided := func() bool { return state.Size.Contains(cell) && state.Status(state.Index(cell)) == frontier.Undecided }
	if undecided() {
		if _, err := e.Odds(position); err != nil {
			return 0, err
		}
		if undecided() && !e.table.Exact() {
			return 0, ErrTooWide
		}
	}
	return riskOf(&e.table, cell), nil
}

// Odds returns the position's probabilities. They last until the engine is given
// another position.
func (e *Engine) Odds(position board.Position) (*Odds, error) {
	if err := e.read(position); err != nil {
		return nil, err
	}
	if !e.weighed {
		if err := e.table.WeighOrEstimate(); err != nil {
			return nil, err
		}
		e.weighed, e.weighedAt = true, position.Opened()
	}
	return (*Odds)(e.table.Ref()), nil
}

// Odds holds the mine probabilities of one position. It is opaque, and comes
// from [Analyze], an [Engine], a [WhatIf] or a [Turn]. Once it has outlasted
// its source, it is stale: whatever can return an error then does, and
// the other methods answer for whichever position the source has reached.
type Odds odds.Ref

func (o *Odds) ref() *odds.Ref     { return (*odds.Ref)(o) }
func (o *Odds) table() *odds.Table { return o.ref().Table() }

// Exact is false if the position was too tangled to count within the budget, so
// that the probabilities are estimates. A 0 or a 1 is a proof even then, but some
// certain cells may have gone unnoticed.
func (o *Odds) Exact() bool { return o.table().Exact() }

// Mine returns the probability that the cell holds a mine. It is exactly 0 or 1
// only where that is proved, and 0 for an open cell or one off the board.
func (o *Odds) Mine(c board.Cell) float64 { return riskOf(o.table(), c) }

func riskOf(table *odds.Table, c board.Cell) float64 {
	state := table.State()
	if !state.Size.Contains(c) {
		return 0
	}
	return table.Risk(state.Index(c))
}

// Safest returns the closed cells least likely to hold a mine, in row-major
// order. Probabilities within a billionth of each other tie. Certain mines are
// left out, so the slice is empty only when the game is won. It lasts until the next call.
func (o *Odds) Safest() []board.Cell { return o.table().Safest() }

// SafeCount returns the number of closed cells that are certainly safe.
func (o *Odds) SafeCount() int { return o.table().State().SafeCount() }

// UndecidedAround counts the cell's neighbours that are neither certainly safe
// nor certainly mines.
func (o *Odds) UndecidedAround(c board.Cell) int {
	state := o.table().State()
	if !state.Size.Contains(c) {
		return 0
	}
	return state.CountAround(state.Index(c), frontier.Undecided)
}

// Layouts returns the number of layouts that fit the position, to about twelve
// digits, +Inf if that is past a float64, or NaN if the odds are not exact.
func (o *Odds) Layouts() float64 { return math.Round(o.table().Layouts()) }

// Sample draws one of the layouts that fit the position, each as likely as any other.
// It returns [ErrTooWide] if the odds are not exact.
func (o *Odds) Sample(random *rand.Rand) (board.Layout, error) {
	table, err := o.ref().Exact()
	if err != nil {
		return board.Layout{}, err
	}
	if random == nil {
		return board.Layout{}, errors.New("a sample needs random numbers: give a Turn's Rand, or one from rand.New")
	}
	var sample odds.Sample
	sample.Draw(table, random, new(odds.Budget))
	return sample.Layout(table), nil
}

// EachLayout yields every layout that fits the position, once each and always in the same order. There are
// [Odds.Layouts] of them, so ask that first, or leave the loop. It ends with an error where Sample would fail.
func (o *Odds) EachLayout() iter.Seq2[board.Layout, error] {
	return func(yield func(board.Layout, error) bool) {
		var own odds.Table // since the loop's body may use the odds
		table, err := o.ref().Exact()
		if err == nil {
			err = own.Copy(table)
		}
		if err != nil {
			yield(board.Layout{}, err)
			return
		}
		for mined := range own.EachLayout {
			if !yield(own.LayoutOf(mined), nil) {
				return
			}
			if _, err := o.ref().Exact(); err != nil {
				yield(board.Layout{}, err)
				return
			}
		}
	}
}

// WhatIf answers what would follow if a cell were opened. It recounts only the
// components that the new clue changes. The zero value is ready to use, and must
// not be copied after use. To look two moves ahead, use two.
type WhatIf struct{ table odds.Table }

// Suppose returns the chance that opening the closed cell shows the number, and
// the odds that follow. Over all numbers the chances add up to that of the cell
// being safe. The odds are nil if the number cannot appear, and otherwise last
// until the next call, or until those before change. A 0 makes its neighbours
// safe, and leaves their numbers unknown.
func (w *WhatIf) Suppose(before *Odds, cell board.Cell, number int) (chance float64, after *Odds, err error) {
	table, err := before.ref().Exact()
	if err != nil {
		return 0, nil, err
	}
	state := table.State()
	if !state.Size.Contains(cell) || state.Status(state.Index(cell)) == frontier.Open {
		return 0, nil, fmt.Errorf("cannot suppose that %v is opened: it is not a closed cell", cell)
	}
	if before.ref().RestsOn(&w.table) {
		return 0, nil, errors.New("cannot build on a supposition with the WhatIf that made it: use another")
	}
	w.table.Outdate()
	chance, err = w.table.Suppose(table, state.Index(cell), number)
	if chance > 0 && err == nil {
		after = (*Odds)(w.table.RefAfter(before.ref()))
	}
	return chance, after, err
}
