package frontier

import (
	"slices"

	"github.com/sweeplab/sweeplab/internal/engine/grid"
)

// Recount brings Components up to date. It sweeps only those that have changed.
func (s *State) Recount() error {
	if s.sweeper == nil {
		s.sweeper = new(sweeper)
	}
	s.loosenChanged()

	g, kept := &s.sweeper.graph, len(s.Components)
	g.forgetVisits(s.Shape)
	budget := maxEdges
	for _, c := range s.Components {
		budget -= len(c.edges)
	}
	for _, clue := range s.loose {
		if s.needMines[clue.cell] == 0 || g.visited(clue.cell) {
			continue
		}
		g.takeComponent(s, clue.cell)
		c := s.newComponent()
		s.Components = append(s.Components, c)
		budget -= s.sweeper.sweep(c, s.Shape, max(budget, 0)+edgesPerGroup*len(g.groups))
		if !c.solvable() {
			return s.brokenAt(clue.cell)
		}
	}
	s.loose = s.loose[:0]

	// A new clue may have joined an unchanged component to a new one.
	separate := slices.DeleteFunc(s.Components[:kept], func(c *Component) bool {
		joined := g.visited(c.clues[0].cell)
		if joined {
			s.release(c)
		}
		return joined
	})
	s.Components = append(separate, s.Components[kept:]...)
	return nil
}

// loosenChanged drops the components that have changed, and keeps their clues.
func (s *State) loosenChanged() {
	s.Components = slices.DeleteFunc(s.Components, func(c *Component) bool {
		if s.unchanged(c) {
			return false
		}
		s.loose = append(s.loose, c.clues...)
		s.release(c)
		return true
	})
}

func (s *State) clue(i grid.Index) clueState { return clueState{i, s.needMines[i], s.needSafe[i]} }

// unchanged relies on needs only falling: the same needs mean the same cells.
func (s *State) unchanged(c *Component) bool {
	for _, clue := range c.clues {
		if s.clue(clue.cell) != clue {
			return false
		}
	}
	return true
}

// Prove decides every cell that the clues settle without the global mine count,
// or stops early, with Components out of date, once a closed cell is known to be safe.
func (s *State) Prove() error {
	for !s.HasSafe() {
		if s.comparePairs() {
			if err := s.Deduce(); err != nil {
				return err
			}
			continue
		}
		if decided, err := s.Settle(); err != nil || !decided {
			return err
		}
	}
	return nil
}

// Settle recounts, and decides the cells that are the same in all solutions of
// their component. If there were none, Components is up to date.
func (s *State) Settle() (decided bool, err error) {
	if err := s.Recount(); err != nil {
		return false, err
	}
	undecided := s.Undecided
	for _, c := range s.Components {
		for _, i := range c.safe {
			s.MarkSafe(i)
		}
		for _, i := range c.mines {
			s.MarkMine(i)
		}
	}
	return s.Undecided < undecided, s.Deduce()
}

func (s *State) newComponent() *Component {
	last := len(s.spare) - 1
	if last < 0 {
		return &Component{owner: s}
	}
	c := s.spare[last]
	s.spare = s.spare[:last]
	return c
}

func (s *State) release(c *Component) {
	if c.owner != s {
		return
	}
	if cap(c.edges) > easyEdges || c.terms > easyEdges { // or every spare would grow that large in time
		c.freeDiagram()
	}
	s.spare = append(s.spare, c)
}

func (s *State) dropComponents() {
	for _, c := range s.Components {
		s.release(c)
	}
	s.Components = s.Components[:0]
}
