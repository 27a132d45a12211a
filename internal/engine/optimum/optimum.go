// Package optimum proves how many of a small board's layouts perfect play wins.
//
// It searches as package endgame does, over sets of layouts, but is built for millions
// of them on at most 64 cells. A layout is one word, and a set loses
//
//	min over cells of (layouts with a mine there) + Σ (loss of each part that the cell's number leaves)
//
// Certainly safe cells are always opened first, since that costs nothing. What is left
// depends only on the undecided cells and on what the clues still need of them. So positions
// that differ otherwise, or are mirror images, are searched once.
//
//	optimum.go   the first cell, the limits and the result
//	geometry.go  cells as bits, symmetries, and a position's key
//	search.go    the search, with bounds
//	table.go     what is known of the positions so far
package optimum

import (
	"context"
	"errors"
	"fmt"
	"math/bits"
	"time"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/english"
)

// The largest boards that are tried.
const (
	MaxCells   = 64
	MaxLayouts = 20_000_000
)

// Options are a proof's budget.
type Options struct {
	// Memory bounds the table of positions, in bytes. With less, the proof only takes longer.
	Memory int64
	// Time is when to settle for bounds, or 0 for never.
	Time time.Duration
	// Progress, if set, is called several times a second.
	Progress func(Progress)
}

// Progress says how far a proof has got.
type Progress struct {
	// Done counts the first cells that are settled, of All that are no mirror images.
	Done, All int
	Positions int64
}

// Result is the best first cell that was found, and what perfect play wins after it.
type Result struct {
	First         board.Cell
	Wins, Layouts int
	// Proved says that no other first cell does better. None has a win rate above AtMost.
	Proved bool
	AtMost float64
	// Positions counts those that were searched.
	Positions int64
}

// Rate returns the share of the layouts that are won.
func (r Result) Rate() float64 { return float64(r.Wins) / float64(r.Layouts) }

// ErrNoTime says that not even one first cell was followed to the end.
var ErrNoTime = errors.New("the time ran out before any first cell was settled")

// Check reports why a board is not tried.
func Check(b board.Board) error {
	size := b.Size()
	cells := size.Height * size.Width
	if !b.Uniform() {
		return fmt.Errorf("board %s has only some of the layouts of its size: give the size alone", b.Name())
	} else if cells > MaxCells {
		return fmt.Errorf("board %v has %d cells, too many to solve: use at most %d", size, cells, MaxCells)
	}
	g := newGeometry(size)
	for _, first := range g.firstCells(b.Start()) {
		free := cells - bits.OnesCount64(g.guaranteed(b.Start(), first))
		if free >= size.Mines && combin.GeneralizedBinomial(float64(free), float64(size.Mines)) > MaxLayouts {
			return fmt.Errorf("board %v has over %s layouts, too many to solve: use fewer mines or cells", size, english.Number(MaxLayouts))
		}
	}
	return nil
}

// Solve finds the best play. Of first cells that are equally good, it names the first in row-major order.
func Solve(ctx context.Context, b board.Board, options Options) (Result, error) {
	if err := Check(b); err != nil {
		return Result{}, err
	}
	s := &search{geometry: newGeometry(b.Size()), table: newTable(options.Memory)}
	firsts, began := s.firstCells(b.Start()), time.Now()
	done, best := 0, Result{Layouts: 1}
	s.shouldStop = func() bool {
		if options.Progress != nil {
			options.Progress(Progress{done, len(firsts), s.positions})
		}
		return ctx.Err() != nil || options.Time > 0 && time.Since(began) > options.Time
	}
	for ; done < len(firsts) && ctx.Err() == nil && (best.Wins > 0 || !s.stopped); done++ {
		first := firsts[done]
		guaranteed := s.guaranteed(b.Start(), first)
		set, all := s.layouts(guaranteed|1<<first), s.count(guaranteed)
		// With this many losses or more, the cell is no better than the best so far.
		limit := len(set) - int(int64(best.Wins)*int64(all)/int64(best.Layouts))
		loss, exact := s.lossAfter(position{layouts: set, undecided: s.all}, first, limit)
		if wins := len(set) - loss; exact && loss < limit {
			best.First, best.Wins, best.Layouts = s.cell(first), wins, all
		} else if loss < limit {
			best.AtMost = max(best.AtMost, float64(wins)/float64(all))
		}
	}
	if ctx.Err() != nil {
		return Result{}, context.Cause(ctx)
	} else if best.Wins == 0 {
		return Result{}, ErrNoTime
	}
	best.Proved, best.AtMost, best.Positions = best.AtMost == 0, max(best.AtMost, best.Rate()), s.positions
	return best, nil
}
