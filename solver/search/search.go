package search

import (
	"context"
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
		Revision: 3,
		Params: []solver.Param{
			solver.Choice("objective", "what to play for: the most cells opened, or the win", "score", "win"),
			solver.Int("effort", "the budget of work", guess.DefaultEffort, 0, guess.MaxEffort),
			solver.Float("trust", "how far the fitted ratings count against plain safety", 1, 0, 4),
			solver.Choice("without", "an idea to leave out", "nothing", guess.Ideas()...),
		},
		New: newSearcher,
	}
}

type searcher struct {
	engine  prob.Engine
	guesser *playout.Guesser
	choice  [1]board.Cell
}

func newSearcher(_ context.Context, settings solver.Settings) (solver.Solver, error) {
	guesser, err := playout.NewGuesser(guess.Config{
		Objective: guess.Objective(settings.Choice("objective")), Effort: settings.Int("effort"),
		Trust: settings.Float("trust"), Without: settings.Choice("without"),
	})
	return &searcher{guesser: guesser}, err
}

func (s *searcher) Begin(solver.Game) error {
	s.engine.Reset()
	s.guesser.Begin()
	return nil
}

func (s *searcher) Choose(turn solver.Turn) (solver.Answer, error) {
	safe, err := s.engine.Safe(turn.Position)
	if err != nil || len(safe) > 0 {
		return solver.Answer{Cells: safe}, err
	}
	known, err := s.engine.Odds(turn.Position)
	if err != nil {
		return solver.Answer{}, err
	}
	table := (*odds.Table)(known)
	choice, err := s.guesser.Choose(table, deadline(turn.Left))
	if err != nil {
		return solver.Answer{}, err
	}
	s.choice[0] = table.State().Cell(choice.Cell)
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
