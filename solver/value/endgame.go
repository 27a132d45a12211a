package value

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/engine/endgame"
	"github.com/sweeplab/sweeplab/internal/engine/odds"
	"github.com/sweeplab/sweeplab/solver/prob"
)

// ErrTooLarge says that a position is beyond an [Endgame]'s budget. To find that it has too many layouts costs nothing.
var ErrTooLarge = errors.New("the position is too large to search to the end")

// Endgame values moves under perfect play, by searching all the layouts that fit. The zero value plays for the win.
type Endgame struct {
	Objective Objective
	// Layouts is the most that a position may have; by default 2,000.
	Layouts int
	// Work bounds a search, in steps of about two nanoseconds; by default it is all that so many layouts may need.
	Work int
}

// A prover is the memory of one search.
type prover struct {
	endgame.Prover
	tidy odds.Table
}

var provers = sync.Pool{New: func() any { return new(prover) }}

// Best returns a move that no other beats. That takes far less work than to value every move.
func (e Endgame) Best(known *prob.Odds) (Move, error) {
	table, err := e.tableOf(known)
	if err != nil {
		return Move{}, err
	}
	var best Move
	err = e.search(table, func(p *prover, options endgame.Options) (proved bool) {
		for _, m := range p.Best(options, 1) {
			best, proved = Move{Cell: table.State().Cell(m.Cell), Value: m.Value}, true
		}
		return proved
	})
	return best, err
}

// Values returns the moves on some closed cells in their order, or for none on all in row-major order.
func (e Endgame) Values(known *prob.Odds, cells ...board.Cell) ([]Move, error) {
	table, err := e.tableOf(known)
	if err != nil {
		return nil, err
	}
	firsts, err := closedCells(table.State(), cells)
	if err != nil {
		return nil, err
	}
	var moves []Move
	err = e.search(table, func(p *prover, options endgame.Options) bool {
		for n, value := range p.Values(options, slices.Collect(slices.Chunk(firsts, 1))) {
			moves = append(moves, Move{Cell: table.State().Cell(firsts[n]), Value: value})
		}
		return moves != nil
	})
	return moves, err
}

func (e Endgame) layouts() int { return cmp.Or(e.Layouts, endgame.UsualLayouts) }

func (e Endgame) tableOf(known *prob.Odds) (*odds.Table, error) {
	table, err := tableOf(known, e.Objective)
	switch {
	case err != nil:
		return nil, err
	case e.Layouts < 0 || e.Work < 0:
		return nil, fmt.Errorf("an endgame cannot have %d layouts and %d of work: give 0 for a default, or more", e.Layouts, e.Work)
	case known.Layouts() > float64(e.layouts()):
		return nil, ErrTooLarge
	}
	return table, nil
}

// search lends a prover of the table to prove, which reports whether the work was enough.
func (e Endgame) search(table *odds.Table, prove func(*prover, endgame.Options) bool) error {
	p := provers.Get().(*prover)
	defer provers.Put(p)
	table, err := table.Tidied(&p.tidy)
	if err != nil {
		return err
	}
	options := endgame.Options{Score: e.Objective == Score, Work: cmp.Or(e.Work, endgame.AmpleWork(e.layouts()))}
	if _, faces := p.Take(table); faces > endgame.MostFaces || !prove(p, options) {
		return ErrTooLarge
	}
	return nil
}
