package analysis

import (
	"cmp"
	"context"
	"slices"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/engine/frontier"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/engine/odds"
	"github.com/sweeplab/sweeplab/internal/engine/playout"
	"github.com/sweeplab/sweeplab/internal/store/stats"
)

// A click is the closed cells that are opened in one go, in order: one cell, or those of a chord.
// The player sees none of their numbers until all are open, so they are valued together.

// RiskOfAll returns the chance that any of some closed cells holds a mine.
func (a *Analysis) RiskOfAll(cells []board.Cell) (float64, error) {
	if !a.Exact {
		return 0, frontier.ErrTooWide
	}
	var given odds.Table // that the cells so far are safe
	state := given.State()
	state.Branch(a.state)
	safety, table := 1.0, &a.table
	for n, cell := range cells {
		i := state.Index(cell)
		safety *= 1 - table.Risk(i)
		if safety == 0 || n == len(cells)-1 {
			break
		}
		state.MarkSafe(i)
		if err := cmp.Or(state.Deduce(), given.Weigh()); err != nil {
			return 0, err
		}
		table = &given
	}
	return 1 - safety, nil
}

// ProveClicks returns the values of some clicks under perfect play, or nothing if the position is too large.
func (a *Analysis) ProveClicks(ctx context.Context, q Question, clicks ...[]board.Cell) []float64 {
	prover, options := a.prover(ctx, q)
	if prover == nil {
		return nil
	}
	return prover.Values(options, lists.Map(clicks, a.indices))
}

func (a *Analysis) indices(cells []board.Cell) []grid.Index { return lists.Map(cells, a.state.Index) }

// Cost returns what a click is worth less than the best move, and that move. Unless the
// move is proved, that is an estimate from the question's games of each, on the same layouts.
func (a *Analysis) Cost(ctx context.Context, q Question, click []board.Cell) (cost stats.Interval, best Move, err error) {
	if !a.Exact {
		return cost, best, frontier.ErrTooWide
	}
	q.Moves = 1
	if moves := a.provedMoves(ctx, q); len(moves) > 0 {
		if own := a.ProveClicks(ctx, q, click); own != nil {
			lost := max(0, moves[0].Value.Value-own[0])
			return stats.Interval{Value: lost, Low: lost, High: lost}, moves[0], nil
		}
	}
	cells, errCells := a.candidates(q.Objective, 1)
	player, err := playout.New(guess.At(q.Objective, 0))
	if err := cmp.Or(errCells, err); err != nil {
		return cost, best, err
	}
	best = Move{Cell: a.state.Cell(cells[0]), Risk: a.table.Risk(cells[0])}
	if slices.Equal(click, []board.Cell{best.Cell}) {
		return cost, best, nil
	}
	var costs stats.Sample
	clicks := [][]grid.Index{cells, a.indices(click)}
	for random, spent := newRandom(), 0; best.Games < q.Games && spent < slowWork && ctx.Err() == nil; best.Games++ {
		var worths [2]float64
		work, err := player.PlayClicks(&a.table, clicks, random.Uint64(), worths[:])
		if err != nil {
			return cost, best, err
		}
		spent += work
		costs.Add(worths[0] - worths[1])
	}
	return costs.Mean(-1, 1).Interval(), best, ctx.Err()
}
