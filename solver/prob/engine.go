package prob

import (
	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/engine/frontier"
	"github.com/sweeplab/sweeplab/internal/engine/odds"
	"github.com/sweeplab/sweeplab/solver/csp"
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
	e.weighed = false
}

func (e *Engine) read(position board.Position) error {
	state := e.table.State()
	e.weighed = e.weighed && e.weighedAt == position.Opened() && state.Follows(position)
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
	if err == nil {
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

// Mine returns what Odds(position).Mine(cell) would, but [csp.ErrTooWide] in place of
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
			return 0, csp.ErrTooWide
		}
	}
	return (*Odds)(&e.table).Mine(cell), nil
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
	return (*Odds)(&e.table), nil
}
