// Package value says what a move is worth, to a solver that looks further than the risk.
//
// A move's value is what the game is worth if its cell is opened next: the chance to win, or for
// the score the expected final share of the safe cells opened. Late in a game, where the layouts
// are few, an [Endgame] finds it exactly. Before that, [Playouts] estimate it.
//
// Both take the [prob.Odds] of a position, also those that a [prob.WhatIf] has supposed. Their
// budgets are counted and not timed, so the same odds get the same answer on every machine. They
// are the code behind the strategy search and the command analyze, and are safe for concurrent
// use on different odds.
package value

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/engine/frontier"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
	"github.com/sweeplab/sweeplab/internal/engine/odds"
	"github.com/sweeplab/sweeplab/solver/prob"
)

// Objective is what to play for. The empty one is Win.
type Objective string

// The objectives, as the parameter of search spells them.
const (
	Win   Objective = "win"
	Score Objective = "score"
)

// Move is a cell and its value, from 0 to 1.
type Move struct {
	Cell  board.Cell
	Value float64
	// Error is the standard error of an estimate, and LeadError that of its difference from the first
	// move's. That is far smaller, since all are played on the same layouts. Both are 0 for an exact value.
	Error, LeadError float64
}

// tableOf checks what every question has, and returns the table behind the odds.
func tableOf(known *prob.Odds, objective Objective) (*odds.Table, error) {
	if o := cmp.Or(objective, Win); o != Win && o != Score {
		return nil, fmt.Errorf("unknown objective %q: use win or score", objective)
	}
	table, err := (*odds.Ref)(known).Exact()
	if err != nil {
		return nil, err
	}
	if state := table.State(); state.Opened() == state.Size.SafeCells() {
		return nil, errors.New("the game is won, so it has no move to value")
	}
	return table, nil
}

// closedCells returns the indices of some closed cells, or for none those of all.
func closedCells(state *frontier.State, cells []board.Cell) (indices []grid.Index, err error) {
	for _, cell := range cells {
		if !state.Size.Contains(cell) || state.Status(state.Index(cell)) == frontier.Open {
			return nil, fmt.Errorf("%v is no move: give a closed cell of board %v", cell, state.Size)
		}
		indices = append(indices, state.Index(cell))
	}
	if len(cells) > 0 {
		return indices, nil
	}
	for cell := range state.Size.Cells() {
		if i := state.Index(cell); state.Status(i) != frontier.Open {
			indices = append(indices, i)
		}
	}
	return indices, nil
}
