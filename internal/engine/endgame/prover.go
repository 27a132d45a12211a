package endgame

import (
	"math"
	"slices"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/engine/frontier"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
	"github.com/sweeplab/sweeplab/internal/engine/odds"
)

const (
	// UsualLayouts is the number up to which a position is searched, unless more is asked for.
	UsualLayouts = 2000
	// MostFaces bounds cells times layouts, and so the memory.
	MostFaces = 1 << 26
	// workPerLayout is over ten times what the hardest position known needs.
	workPerLayout = 1 << 20
)

// AmpleWork returns all that a position of so many layouts may need.
func AmpleWork(layouts int) int { return workPerLayout * min(layouts, math.MaxInt/2/workPerLayout) }

// Prover values the moves of a whole position under perfect play: as the chance to win, or the
// expected final share of safe cells opened. The zero value is ready to use, and keeps its memory.
type Prover struct {
	table  *odds.Table
	cells  []grid.Index
	puzzle Puzzle
	solver Solver
}

// Move is a cell, and what the game is worth if it is opened next.
type Move struct {
	Cell  grid.Index
	Value float64
}

// Take begins on an exact and tidy table. It returns the size of the search, for the caller to judge.
func (p *Prover) Take(table *odds.Table) (layouts, faces float64) {
	state := table.State()
	p.table, p.cells = table, slices.AppendSeq(p.cells[:0], state.EachUndecided)
	for i := range state.Safe {
		if state.Around(i, frontier.Undecided) != 0 { // or it has nothing to tell
			p.cells = append(p.cells, i)
		}
	}
	slices.Sort(p.cells)
	layouts = math.Round(table.Layouts())
	return layouts, layouts * float64(len(p.cells))
}

func (p *Prover) list() *Puzzle {
	p.puzzle.Reset(p.table.State().Shape, p.cells)
	for mined := range p.table.EachLayout {
		p.puzzle.Add(mined)
	}
	return &p.puzzle
}

// Best returns up to so many moves in order, as [Solver.Rank] does, or one if a cell
// is safe: that which was found first, and so has the simplest proof. The game must not be won.
func (p *Prover) Best(options Options, most int) (moves []Move) {
	state := p.table.State()
	safe := state.AppendSafeIndices(nil)
	if len(safe) > 0 {
		most = 1
	}
	ranking := []Result{{}} // with nothing undecided, nothing is lost
	if state.Undecided > 0 {
		ranking = p.solver.Rank(p.list(), options, most)
	}
	for _, r := range ranking {
		if len(safe) > 0 {
			r.Cell = safe[0]
		}
		moves = append(moves, Move{r.Cell, p.valueOf(options, r.Loss)})
	}
	return moves
}

// Values returns those of some clicks, or none if the work runs out. A click is
// the closed cells that are opened in one go, in order: one cell, or those of a chord.
func (p *Prover) Values(options Options, clicks [][]grid.Index) (values []float64) {
	state := p.table.State()
	losses := make([]float64, len(clicks))
	if state.Undecided > 0 {
		losses = p.solver.lossesAfter(p.list(), options, clicks)
	}
	for n, after := range losses {
		if slices.ContainsFunc(clicks[n], func(i grid.Index) bool { return state.Status(i) == frontier.Mine }) {
			after = 0
		}
		values = append(values, p.valueOf(options, p.lossAtOnce(options, clicks[n])+after))
	}
	return values
}

func (p *Prover) valueOf(options Options, loss float64) float64 {
	if options.Score {
		return 1 - loss/float64(p.table.State().Size.SafeCells())
	}
	return 1 - loss
}

// lossAtOnce returns what a click loses by its own mines.
func (p *Prover) lossAtOnce(options Options, click []grid.Index) float64 {
	state := p.table.State()
	stake := func(opened int) float64 {
		if !options.Score {
			return 1
		}
		return float64(state.Size.SafeCells() - opened)
	}
	if len(click) == 1 {
		return float64(stake(state.Opened()) * p.table.Risk(click[0]))
	}
	var (
		game          board.Game
		cells         []board.Cell
		loss, layouts float64
	)
	for _, i := range click {
		cells = append(cells, state.Cell(i))
	}
	position := p.table.Position()
	for mined := range p.table.EachLayout {
		layouts++
		_ = game.ResetTo(position, p.table.LayoutOf(mined)) // which fits
		if game.Open(cells...) == board.Mine {
			loss += stake(game.Position().Opened())
		}
	}
	return loss / layouts
}
