package main

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/engine/odds"
	"github.com/sweeplab/sweeplab/internal/engine/playout"
	"github.com/sweeplab/sweeplab/solver/csp"
	"github.com/sweeplab/sweeplab/solver/prob"
)

// examples are what games teach, by stage. Those of prospects stand first.
type examples [guess.Stages][]lesson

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
	weight   float64 // of the position that is being studied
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
		err = e.studyGuesses(table)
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
	e.found[0] = append(e.found[0], l)
	return nil
}

const (
	// So many of the best guesses by the static rating get a lookahead.
	lookedAt = 28
	// Guesses are played out on so many layouts.
	layoutsTried = 16
	// The playouts are as long as those of the top effort, and their first guesses are careful.
	carefulCells, horizonCells = 3, 56
	// Positions with less at stake are only sometimes studied.
	fullStake = 0.3
)

// These of the guesses that got a lookahead get a second move, and playouts.
var (
	lookedFurtherAt = guess.Shortlist{Most: 10, Reach: 0.05}
	tried           = guess.Shortlist{Most: 5, Reach: 0.05}
)

// studyGuesses learns how a position's guesses compare.
func (e *explorer) studyGuesses(table *odds.Table) error {
	ranker := &e.chooser.Ranker
	prospect, err := ranker.Prospect(table)
	stake := prospect * (1 - playout.WorthIfLost(e.goal, table.State())) / (1 - table.LowestRisk())
	chance := min(1, math.Sqrt(stake/fullStake))
	if err != nil || e.random.Float64() > chance {
		return err
	}
	e.weight = stake / chance
	rated, err := ranker.Rate(guess.Static, ranker.Candidates())
	if err != nil {
		return err
	}
	rated, err = ranker.Rate(guess.OneMove, rated[:min(len(rated), lookedAt)])
	if err != nil {
		return err
	}
	switch e.part {
	case shortlists:
		return e.foretell(rated)
	case lookahead:
		e.note(guess.Static, rated, valuesOf(rated))
		return e.playOut(table, guess.OneMove, rated)
	}
	return e.playOut(table, guess.TwoMoves, rated)
}

func valuesOf(rated []guess.Candidate) []float64 {
	return lists.Map(rated, func(c guess.Candidate) float64 { return c.Value })
}

// foretell learns what the last stage makes of the guesses, which has no noise. Those that do not get there count as worth nothing.
func (e *explorer) foretell(rated []guess.Candidate) error {
	further, err := e.chooser.Ranker.Rate(guess.TwoMoves, lookedFurtherAt.Of(rated))
	if err != nil {
		return err
	}
	targets := make([]float64, len(rated))
	copy(targets, valuesOf(further))
	e.note(guess.Static, rated, targets)
	e.note(guess.OneMove, rated, targets)
	return nil
}

// playOut learns what the best few guesses are worth in short playouts.
func (e *explorer) playOut(table *odds.Table, stage guess.Stage, rated []guess.Candidate) error {
	rated = tried.Of(rated)
	if len(rated) == 1 {
		return nil
	}
	rated, err := e.chooser.Ranker.Rate(stage, rated)
	if err != nil {
		return err
	}
	plan := guess.Playouts{Careful: carefulCells, Horizon: horizonCells}
	if e.part == careful {
		plan.Careful = plan.Horizon
	}
	targets, _, err := e.playouts.Values(table, rated, plan, layoutsTried, e.random.Uint64())
	if err == nil {
		e.note(stage, rated, targets)
	}
	return err
}

func (e *explorer) note(stage guess.Stage, rated []guess.Candidate, targets []float64) {
	ranker := &e.chooser.Ranker
	l := lesson{weight: e.weight, context: ranker.Context}
	for n := range rated {
		l.add(ranker.Inputs(stage, &rated[n]), targets[n])
		l.safeties = append(l.safeties, rated[n].Safety)
	}
	e.found[stage] = append(e.found[stage], l)
}
