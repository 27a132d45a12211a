package guess

import (
	"errors"
	"time"

	"github.com/sweeplab/sweeplab/internal/base/awake"
	"github.com/sweeplab/sweeplab/internal/engine/endgame"
	"github.com/sweeplab/sweeplab/internal/engine/frontier"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
	"github.com/sweeplab/sweeplab/internal/engine/odds"
)

// Shortlist says which candidates go on to a later stage: the best few, as long
// as their value is within reach of the best.
type Shortlist struct {
	Most  int
	Reach float64
}

// Of returns the shortlisted ones of candidates that are sorted, best first.
func (s Shortlist) Of(candidates []Candidate) []Candidate {
	n := 1
	for n < min(s.Most, len(candidates)) && candidates[n].Value >= candidates[0].Value-s.Reach {
		n++
	}
	return candidates[:n]
}

// corrected are the candidates whose static rating gets its correction.
var corrected = Shortlist{32, 0.15}

// Chooser picks guesses. Its choices do not depend on earlier ones.
type Chooser struct {
	Ranker Ranker

	objective Objective
	effort
	// fiftyFifties takes unavoidable 50/50s and sealed pockets at once, which suits the win.
	fiftyFifties bool

	budget  budget
	puzzle  endgame.Puzzle
	endgame endgame.Solver
	mined   []uint8
	cells   []grid.Index
	parts   []*frontier.Component
}

// Choice is a guess, and what it took.
type Choice struct {
	Cell grid.Index
	// Exact says that the guess was not rated, but shown to be as good as any.
	Exact bool
	// Work is in the nanoseconds of an ordinary core, and the same on every machine.
	Work int
	// Hurried says that the deadline cut the search short.
	Hurried bool
	// Rated has the candidates in order, unless Cell was not rated, and Rivals the first
	// of them and those that came close. They last until the next choice.
	Rated, Rivals []Candidate
}

// GameWork returns the work that a whole game may take.
func (c *Chooser) GameWork() int { return int(c.game) }

// EndgameLayouts returns the most layouts for which an endgame is searched.
func (c *Chooser) EndgameLayouts() int { return c.layouts }

// SearchEndgames sets that, and the work of one search.
func (c *Chooser) SearchEndgames(layouts, work int) {
	if c.layouts > 0 { // or the idea is left out
		c.layouts, c.endgameWork = layouts, time.Duration(work)
	}
}

// Playouts says how much a choice's rivals are to be played out.
func (c *Chooser) Playouts() Playouts { return c.playouts }

// Share is the part of a game's remaining work, and of its time, that one guess may take.
const Share = 3

// First is Choose with the work of a game's first guess, and no deadline.
func (c *Chooser) First(table *odds.Table) (Choice, error) {
	return c.Choose(table, c.GameWork()/Share, 0)
}

// Choose returns a guess for a position that has no safe cell, within about so
// much work. The deadline, a value of awake.Now or else zero, is only a last resort.
func (c *Chooser) Choose(table *odds.Table, work int, deadline time.Duration) (Choice, error) {
	c.budget = budget{limit: max(work, 1), deadline: deadline}
	c.Ranker.budget = &c.budget
	if err := c.Ranker.Survey(table); err != nil {
		return Choice{}, err
	}
	if !table.Exact() { // every method needs counts
		return Choice{Cell: table.State().Index(table.Safest()[0])}, nil
	}
	var choice Choice
	if choice.Cell, choice.Exact = c.exact(); !choice.Exact {
		rated := c.bestRated()
		choice.Cell, choice.Rated, choice.Rivals = rated[0].Cell, c.Ranker.candidates, c.twoAhead.Of(rated)
	}
	choice.Work, choice.Hurried = c.budget.spent, c.budget.hurried
	return choice, nil
}

func (c *Chooser) exact() (grid.Index, bool) {
	if c.fiftyFifties {
		if i, ok := c.fiftyFifty(); ok {
			return i, true
		}
		if i, ok := c.solvePocket(); ok {
			return i, true
		}
	}
	return c.solveEndgame()
}

// bestRated returns the candidates that got furthest, in order.
func (c *Chooser) bestRated() []Candidate {
	all := c.Ranker.Candidates()
	furthest := all
	for stage, list := range [...]Shortlist{Static: corrected, OneMove: c.oneAhead, TwoMoves: c.twoAhead} {
		few := list.Of(furthest)
		if len(few) == 1 {
			continue
		}
		bestBefore := few[0].Value
		// A stage that runs out of work, or meets a tangle, decides among those it has rated.
		rated, _ := c.Ranker.Rate(Stage(stage), few)
		if len(rated) == 0 {
			continue
		}
		// Each stage has a level of its own, so the others keep their gap to the best.
		for n := len(rated); n < len(all); n++ {
			all[n].Value += rated[0].Value - bestBefore
		}
		furthest = rated
	}
	return furthest
}

// errSpent ends a rating for which there is no work or time left.
var errSpent = errors.New("the budget is spent")

// A budget counts the work of one guess. The zero value has no limit.
type budget struct {
	spent, limit int           // as odds.Table.Cost counts
	deadline     time.Duration // of awake.Now, or 0
	hurried      bool          // the deadline has cut something short
}

func (m *budget) late() bool {
	m.hurried = m.hurried || m.deadline != 0 && awake.Now() > m.deadline
	return m.hurried
}

// charge fails if the work cannot be afforded.
func (m *budget) charge(work int) error {
	if m.limit > 0 && m.spent+work > m.limit || m.late() {
		return errSpent
	}
	m.spent += work
	return nil
}
