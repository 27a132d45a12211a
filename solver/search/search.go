package search

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/awake"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/engine/odds"
	"github.com/sweeplab/sweeplab/internal/engine/playout"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/prob"
)

// Strategy returns the strategy called search.
func Strategy() solver.Strategy {
	return solver.Strategy{
		Name:     "search",
		Summary:  "guesses by lookahead, playouts and exact endgames, for the score or for the win",
		Revision: 4,
		Params: []solver.Param{
			solver.Choice("objective", "what to play for: the most cells opened, or the win", "score", "win"),
			solver.Int("effort", "the budget of work", guess.DefaultEffort, 0, guess.MaxEffort),
			solver.Float("trust", "how far the fitted ratings count against plain safety", 1, 0, 4),
			solver.Subset("without", "the ideas to leave out", "nothing", guess.Ideas()...),
		},
		New: func(_ context.Context, settings solver.Settings) (solver.Solver, error) { return newSearcher(settings) },
	}
}

type searcher struct {
	engine  prob.Engine
	guesser *playout.Guesser
	choice  [1]board.Cell
	// A [Variant] has the last word on each guess, and random numbers for it.
	overrule func(solver.Turn, *prob.Odds, []Candidate) board.Cell
	source   rand.PCG
}

func newSearcher(settings solver.Settings) (*searcher, error) {
	guesser, err := newGuesser(settings)
	return &searcher{guesser: guesser}, err
}

func newGuesser(settings solver.Settings) (*playout.Guesser, error) {
	return playout.NewGuesser(guess.Config{
		Objective: guess.Objective(settings.Choice("objective")), Effort: settings.Int("effort"),
		Trust: settings.Float("trust"), Without: settings.Choice("without"),
	})
}

func (s *searcher) Begin(game solver.Game) error {
	s.source.Seed(uint64(game.Random), 0)
	s.engine.Reset()
	s.guesser.Begin()
	return nil
}

func (s *searcher) Choose(turn solver.Turn) (solver.Answer, error) {
	if turn.Position.Start().Any {
		cell, hurried, err := s.guesser.FirstCell(turn.Position, deadline(turn.Left))
		s.choice[0] = cell
		return solver.Answer{Cells: s.choice[:], Hurried: hurried}, err
	}
	safe, err := s.engine.Safe(turn.Position)
	if err != nil || len(safe) > 0 {
		return solver.Answer{Cells: safe}, err
	}
	known, err := s.engine.Odds(turn.Position)
	if err != nil {
		return solver.Answer{}, err
	}
	table := (*odds.Ref)(known).Table()
	choose := s.guesser.Choose
	if s.overrule != nil {
		choose = s.guesser.Rate
	}
	choice, err := choose(table, deadline(turn.Left))
	if err != nil {
		return solver.Answer{}, err
	}
	s.choice[0] = table.State().Cell(choice.Cell)
	if s.overrule != nil {
		s.choice[0] = s.overrule(turn, known, candidatesOf(table, choice))
	}
	return solver.Answer{Cells: s.choice[:], Hurried: choice.Hurried, Estimated: !table.Exact()}, nil
}

// deadline returns when a search has to stop for the clock's sake. The last fifth
// of a second is kept for plain moves, and for the machine's hiccups.
func deadline(left time.Duration) time.Duration {
	const reserve = 200 * time.Millisecond
	if left == solver.NoClock {
		return 0
	}
	return awake.After(max(left-reserve, left/16) / guess.Share)
}

func (*searcher) End(solver.Result) error { return nil }
