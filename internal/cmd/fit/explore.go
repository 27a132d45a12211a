package main

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/engine/odds"
	"github.com/sweeplab/sweeplab/internal/engine/playout"
	"github.com/sweeplab/sweeplab/solver/csp"
	"github.com/sweeplab/sweeplab/solver/prob"
)

// examples are what one game teaches.
type examples struct {
	samples []sample
	lessons []lesson
}

// explorer plays games, and stops to study their positions.
type explorer struct {
	objective
	part     part
	seed     int64
	game     board.Game
	engine   prob.Engine
	chooser  *guess.Chooser
	playouts *playout.Player
	random   *rand.Rand
	found    examples
}

// Do plays games by their numbers, which go round the boards.
func (e *explorer) Do(ctx context.Context, first int64, games []examples) (int, error) {
	for n := range games {
		err := e.explore(first + int64(n))
		games[n] = e.found
		// A position too tangled to count ends its game's examples.
		if err != nil && !errors.Is(err, csp.ErrTooWide) || ctx.Err() != nil {
			return n, errors.Join(err, ctx.Err())
		}
	}
	return len(games), nil
}

func (*explorer) Close() {}

func (e *explorer) explore(game int64) error {
	b := e.boards[game%int64(len(e.boards))]
	e.random, e.found = rand.New(rand.NewPCG(uint64(e.seed), uint64(game))), examples{}
	e.game.Deal(b, b.Seed(e.seed, game))
	for outcome := board.Playing; outcome == board.Playing; {
		cells, err := e.move()
		if err != nil {
			return err
		}
		outcome = e.game.Open(cells...)
	}
	return nil
}

// move returns the next cells to open.
func (e *explorer) move() ([]board.Cell, error) {
	// A prospect is needed at guesses, and at horizons, which mostly come while cells are safe.
	const safeTurnsStudied = 0.2
	safe, err := e.engine.Safe(e.game.Position())
	if err != nil || len(safe) > 0 && (e.part != prospect || e.random.Float64() > safeTurnsStudied) {
		return safe, err
	}
	known, err := e.engine.Odds(e.game.Position())
	if err != nil {
		return nil, err
	}
	table := (*odds.Ref)(known).Table()
	if !table.Exact() {
		return nil, csp.ErrTooWide
	}
	if len(safe) > 0 {
		return safe, e.studyProspect(table, table.State().Index(safe[0]))
	}
	choice, err := e.chooser.Choose(table, math.MaxInt, 0) // whose budget the study goes on spending
	switch {
	case err != nil:
	case e.part == prospect:
		err = e.studyProspect(table, choice.Cell)
	case !choice.Exact && table.Layouts() > e.endgameLayouts:
		choice.Cell, err = e.studyGuesses(table)
	}
	return []board.Cell{table.State().Cell(choice.Cell)}, err
}

// studyProspect learns from whole playouts what a position is worth.
func (e *explorer) studyProspect(table *odds.Table, move grid.Index) error {
	if table.State().Undecided == 0 {
		return nil
	}
	traits, errTraits := e.chooser.Ranker.Traits(table)
	var worth [1]float64
	_, err := e.playouts.Play(table, []grid.Index{move}, e.random.Uint64(), worth[:])
	if err := cmp.Or(errTraits, err); err != nil {
		return err
	}
	lost, _ := e.playouts.Bounds(table, move)
	l := lesson{weight: 1}
	l.add(traits[:], (worth[0]-lost)/(1-lost))
	e.found.lessons = append(e.found.lessons, l)
	return nil
}

const (
	// The best few by the static rating get a lookahead, with some drawn from those after them.
	bestRated, othersRated, othersFrom = 12, 2, 24
	// The best few of those that are within reach are played out, on each of some layouts.
	bestTried, reach, layoutsTried = 5, 0.07, 10
	// The playouts are as long and as careful as those of the top effort.
	carefulCells, horizonCells = 3, 56
)

// studyGuesses learns how a position's guesses compare, and returns the best.
//
// The static stage learns to foretell the rating after one move, which has no
// noise. All else learns from short playouts.
func (e *explorer) studyGuesses(table *odds.Table) (grid.Index, error) {
	ranker := &e.chooser.Ranker
	candidates := ranker.Candidates()
	rest := candidates[min(len(candidates), bestRated):min(len(candidates), othersFrom)]
	e.random.Shuffle(len(rest), reflect.Swapper(rest))
	candidates, err := ranker.Rate(guess.OneMove, candidates[:min(len(candidates), bestRated+othersRated)])
	if err != nil {
		return 0, err
	}
	oneAhead := slices.Clone(candidates)
	candidates = slices.DeleteFunc(candidates[:min(len(candidates), bestTried)], func(c guess.Candidate) bool { return c.Value < oneAhead[0].Value-reach })
	if len(candidates) == 1 {
		return candidates[0].Cell, nil
	}
	candidates, err = ranker.Rate(guess.TwoMoves, candidates)
	if err != nil {
		return 0, err
	}
	values, stake, err := e.playouts.Values(table, candidates, guess.Playouts{Careful: carefulCells, Horizon: horizonCells}, layoutsTried, e.random.Uint64())
	if err != nil {
		return 0, err
	}
	if e.part != correction {
		e.found.samples = append(e.found.samples, newSample(guess.TwoMoves, ranker.Context, stake, candidates, values),
			newSample(guess.Static, ranker.Context, stake, oneAhead, lists.Map(oneAhead, func(c guess.Candidate) float64 { return c.Value })))
		return candidates[0].Cell, nil
	}
	l := lesson{weight: stake}
	for n := range candidates {
		c := &candidates[n]
		inputs := ranker.Inputs(c)
		l.add(inputs, values[n]-c.Value+c.Safety*ranker.Model.Correction.At(inputs))
		l.safeties = append(l.safeties, c.Safety)
	}
	e.found.lessons = append(e.found.lessons, l)
	return candidates[0].Cell, nil
}
