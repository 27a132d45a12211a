package analysis

import (
	"context"
	"math"
	"slices"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/engine/endgame"
	"github.com/sweeplab/sweeplab/internal/engine/frontier"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/store/stats"
)

// DefaultProve is the number of layouts up to which the best move is proved, unless more is asked for.
const DefaultProve = 2000

// A proof's work is counted as package endgame counts it.
const (
	// workPerLayout is over ten times what the hardest position known needs.
	workPerLayout = 1 << 20
	mostFaces     = 1 << 26 // cells times layouts, which bounds the memory
	// Many larger positions are easy, so they get a short try.
	tryBeyond, tryWork, tryFaces = 10, 1 << 22, 1 << 19
)

func (a *Analysis) provedMoves(ctx context.Context, q Question) []Move {
	puzzle, options, ok := a.puzzle(ctx, q)
	if !ok {
		return nil
	}
	safe, hasSafe := a.firstSafe()
	if hasSafe {
		q.Moves = 1
	}
	ranking := []endgame.Result{{}} // with nothing undecided, nothing is lost
	if a.state.Undecided > 0 {
		ranking = new(endgame.Solver).Rank(puzzle, options, q.Moves)
	}
	return lists.Map(ranking, func(r endgame.Result) Move {
		if hasSafe {
			r.Cell = safe
		}
		move := a.provedMove(q.Objective, r.Cell, r.Loss)
		move.Optimal = r.Loss == ranking[0].Loss
		return move
	})
}

// Prove returns the values of some closed cells under perfect play, or nothing if the position is too large.
func (a *Analysis) Prove(ctx context.Context, q Question, cells ...board.Cell) []Move {
	puzzle, options, ok := a.puzzle(ctx, q)
	if !ok {
		return nil
	}
	firsts, losses := lists.Map(cells, a.state.Index), make([]float64, len(cells))
	if a.state.Undecided > 0 {
		losses = new(endgame.Solver).LossesAfter(puzzle, options, firsts)
	}
	stake := 1.0
	if q.Objective == guess.Score {
		stake = float64(a.state.Size.SafeCells() - a.Position.Opened())
	}
	var moves []Move
	for n, after := range losses {
		moves = append(moves, a.provedMove(q.Objective, firsts[n], min(stake, float64(stake*a.table.Risk(firsts[n]))+after)))
	}
	return moves
}

func (a *Analysis) provedMove(objective guess.Objective, i grid.Index, loss float64) Move {
	value := 1 - loss
	if objective == guess.Score {
		value = 1 - loss/float64(a.state.Size.SafeCells())
	}
	return Move{Cell: a.state.Cell(i), Risk: a.table.Risk(i), Value: stats.Interval{Value: value, Low: value, High: value}, Proved: true}
}

// puzzle lists the layouts, unless the position is too large to search.
func (a *Analysis) puzzle(ctx context.Context, q Question) (_ *endgame.Puzzle, _ endgame.Options, ok bool) {
	options := endgame.Options{Score: q.Objective == guess.Score, Stop: func() bool { return ctx.Err() != nil }}
	if !a.Exact || a.state.Undecided == 0 {
		return nil, options, a.Exact
	}
	telling := slices.DeleteFunc(a.having(frontier.Safe), func(i grid.Index) bool { return a.state.Around(i, frontier.Undecided) == 0 })
	cells := slices.Concat(telling, a.having(frontier.Undecided))
	slices.Sort(cells)
	layouts := math.Round(a.table.Layouts())
	switch faces := layouts * float64(len(cells)); {
	case layouts <= float64(q.Prove) && faces <= mostFaces:
		options.Work = workPerLayout * min(q.Prove, math.MaxInt/2/workPerLayout)
	case layouts <= tryBeyond*float64(q.Prove) && faces <= tryFaces:
		options.Work = tryWork
	default:
		return nil, options, false
	}
	var puzzle endgame.Puzzle
	puzzle.Reset(a.state.Shape, cells)
	a.table.EachLayout(puzzle.Add)
	return &puzzle, options, true
}
