package value

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"sync"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/rng"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/engine/odds"
	"github.com/sweeplab/sweeplab/internal/engine/playout"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/prob"
)

// Playouts estimates the values of moves by playing each to the end, on the same layouts drawn from
// those that fit. The zero value plays for the win, with quick guesses that are nearly those of search.
//
// A game seldom ends on a mine. At a guess with a risk of 20% it counts as 20% lost, and goes
// on as if the cell were safe. That gives the same mean with a smaller error. Only a guess that would
// leave it 90% lost or more takes its real risk, so a value near 0 needs many layouts.
type Playouts struct {
	Objective Objective
	// Layouts is how many each move is played on, from 2; by default 100.
	Layouts int
	// Seed picks them.
	Seed uint64
	// Guess, if set, makes the guesses after the move, as in a [prob.Strategy]. Its turns have the Settings.
	Guess    func(prob.Turn) board.Cell
	Settings solver.Settings
}

// A player is the memory of one estimate.
type player struct {
	*playout.Player
	tidy odds.Table
}

var players = map[Objective]*sync.Pool{Win: {}, Score: {}}

// Values returns the moves on some closed cells in their order, or for none on all in row-major
// order. It fails with [prob.ErrTooWide] if any of the games becomes too tangled to count.
func (p Playouts) Values(known *prob.Odds, cells ...board.Cell) ([]Move, error) {
	table, err := tableOf(known, p.Objective)
	if err != nil {
		return nil, err
	}
	p.Objective, p.Layouts = cmp.Or(p.Objective, Win), cmp.Or(p.Layouts, 100)
	if p.Layouts < 2 {
		return nil, fmt.Errorf("%d layouts give no error: use 2 or more", p.Layouts)
	}
	firsts, err := closedCells(table.State(), cells)
	if err != nil {
		return nil, err
	}
	pl, reused := players[p.Objective].Get().(*player)
	if !reused {
		pl = new(player)
		pl.Player, err = playout.New(guess.At(guess.Objective(p.Objective), 0))
	}
	if err == nil {
		table, err = table.Tidied(&pl.tidy)
	}
	if err != nil {
		return nil, err
	}
	pl.GuessBy(p.guesser(known))
	moves, err := p.play(pl, table, firsts)
	players[p.Objective].Put(pl)
	return moves, err
}

func (p Playouts) play(pl *player, table *odds.Table, firsts []grid.Index) ([]Move, error) {
	worths, values, leads := make([]float64, len(firsts)), make([]mean, len(firsts)), make([]mean, len(firsts))
	for layout := range p.Layouts {
		if _, err := pl.Play(table, firsts, rng.Hash(p.Seed, uint64(layout)), worths); err != nil {
			return nil, err
		}
		for n, worth := range worths {
			values[n].add(worth)
			leads[n].add(worth - worths[0])
		}
	}
	moves := make([]Move, len(firsts))
	for n, i := range firsts {
		moves[n] = Move{Cell: table.State().Cell(i), Value: values[n].value, Error: values[n].standardError(), LeadError: leads[n].standardError()}
	}
	return moves, nil
}

// guesser returns the caller's way to guess as a player takes it, or nil.
func (p Playouts) guesser(root *prob.Odds) func(*odds.Table) (board.Cell, error) {
	if p.Guess == nil {
		return nil
	}
	random := rand.New(rand.NewPCG(p.Seed, 0))
	return func(table *odds.Table) (board.Cell, error) {
		defer table.Outdate()
		cell := p.Guess(prob.Turn{Position: table.Position(), Odds: (*prob.Odds)(table.Ref()), Rand: random, Left: solver.NoClock, Settings: p.Settings})
		_, err := (*odds.Ref)(root).Exact() // the guess may have used their engine or WhatIf again
		return cell, err
	}
}

// mean is Welford's running mean and variance. No product is fused with a sum, so it has the same bits everywhere.
type mean struct{ count, value, scatter float64 }

func (m *mean) add(x float64) {
	m.count++
	step := x - m.value
	m.value += step / m.count
	m.scatter += float64(step * (x - m.value))
}

func (m *mean) standardError() float64 { return math.Sqrt(m.scatter / (m.count * (m.count - 1))) }
