package search

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/engine/odds"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/prob"
)

// Candidate is a guess that search has considered. In a list of them its own choice is the first, and
// the others follow as it ranks them. Playouts may have put the first ahead of a higher rating.
type Candidate struct {
	Cell board.Cell
	Risk float64
	// Rating is the cell's safety, corrected for what opening it leads to. Only differences within a position
	// mean anything, and they are about as large as the differences in risk that they are worth.
	Rating float64
	// Exact marks a guess that was shown to be as good as any. It is then the only candidate, and rated by its safety alone.
	Exact bool
}

func candidatesOf(table *odds.Table, choice guess.Choice) []Candidate {
	risk := table.Risk(choice.Cell)
	candidates := []Candidate{{Cell: table.State().Cell(choice.Cell), Risk: risk, Rating: 1 - risk, Exact: choice.Exact}}
	for _, c := range choice.Rated {
		if c.Cell == choice.Cell {
			candidates[0].Rating = c.Value
		} else {
			candidates = append(candidates, Candidate{Cell: table.State().Cell(c.Cell), Risk: table.Risk(c.Cell), Rating: c.Value})
		}
	}
	return candidates
}

// Candidates returns those of one position, in which no cell may be certainly safe. The settings are those
// of search, such as {"objective": "win"}. To follow whole games, use a [Variant].
func Candidates(known *prob.Odds, settings map[string]string) ([]Candidate, error) {
	configured, err := Strategy().Configure(settings)
	if err != nil {
		return nil, err
	}
	table, err := (*odds.Ref)(known).Exact()
	if err != nil {
		return nil, err
	} else if table.State().HasSafe() || table.State().Undecided == 0 {
		return nil, errors.New("the position needs no guess, since a cell is certainly safe or the game is won")
	}
	guesser, err := newGuesser(configured)
	if err == nil {
		table, err = table.Tidied(new(odds.Table))
	}
	if err != nil {
		return nil, err
	}
	choice, err := guesser.Rate(table, 0)
	if err != nil {
		return nil, err
	}
	return candidatesOf(table, choice), nil
}

// Variant returns a strategy that plays as search does, but has choose make each guess, given the candidates. One
// that always takes the first plays search's very games. It has search's parameters, and then any that are given.
// It begins where search does. Workers call choose at the same time. The revision covers only your own part, so raise it when search's rises.
func Variant(name string, revision int, choose func(prob.Turn, []Candidate) board.Cell, params ...solver.Param) solver.Strategy {
	return solver.Strategy{
		Name: name, Summary: "search, with some of its guesses overruled", Revision: revision, Params: slices.Concat(Strategy().Params, params),
		New: func(_ context.Context, settings solver.Settings) (solver.Solver, error) {
			if choose == nil {
				return nil, errors.New("it has no choose function")
			}
			s, err := newSearcher(settings)
			random := rand.New(&s.source)
			s.overrule = func(turn solver.Turn, known *prob.Odds, candidates []Candidate) board.Cell {
				return choose(prob.Turn{Position: turn.Position, Odds: known, Rand: random, Left: turn.Left, Settings: settings}, candidates)
			}
			return s, err
		},
	}
}
