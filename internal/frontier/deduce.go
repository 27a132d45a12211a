package frontier

import (
	"slices"

	"github.com/sweeplab/sweeplab/internal/grid"
)

// open marks a cell as open, and reports false if it was known to be a mine.
func (s *State) open(i grid.Index) bool {
	was := s.status[i]
	s.status[i] = Open
	if was == Undecided {
		s.Undecided--
		s.lowerAround(i, s.needSafe)
	}
	return was != Mine
}

// addClue takes in the number of an open cell.
func (s *State) addClue(i grid.Index, number int) {
	mines, safe := s.needMines[i]+int8(number)-closedBias, s.needSafe[i]-int8(number)-closedBias
	s.needMines[i], s.needSafe[i] = mines, safe
	switch {
	case mines|safe == 0:
	case min(mines, safe) <= 0:
		s.ready = append(s.ready, i)
	default:
		s.loose = append(s.loose, i)
	}
}

// MarkSafe records that a cell is safe, if it was undecided. Call Deduce to draw the consequences.
func (s *State) MarkSafe(i grid.Index) {
	if s.status[i] == Undecided {
		s.status[i] = Safe
		s.Undecided--
		s.safe = append(s.safe, i)
		s.lowerAround(i, s.needSafe)
	}
}

// MarkMine records that a cell is a mine, if it was undecided. Call Deduce to draw the consequences.
func (s *State) MarkMine(i grid.Index) {
	if s.status[i] == Undecided {
		s.status[i] = Mine
		s.Undecided--
		s.MinesLeft--
		s.lowerAround(i, s.needMines)
	}
}

// lowerAround takes one from a need of each neighbour, and queues the clues
// whose need that meets. Which ones do is unpredictable, so every neighbour is
// written to the queue, and only they advance its end.
func (s *State) lowerAround(centre grid.Index, needs []int8) {
	queued := len(s.ready)
	s.ready = slices.Grow(s.ready, 8)
	slots, met := (*[8]grid.Index)(s.ready[queued:queued+8]), 0
	lower := func(i grid.Index) {
		need := needs[i] - 1
		needs[i] = need
		slots[met&7] = i
		met += one(need == 0)
	}
	above, below := centre-s.Shape.Stride(), centre+s.Shape.Stride()
	lower(above - 1)
	lower(above)
	lower(above + 1)
	lower(centre - 1)
	lower(centre + 1)
	lower(below - 1)
	lower(below)
	lower(below + 1)
	s.ready = s.ready[:queued+met]
}

// one compiles to no branch.
func one(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

// Deduce applies the two single-clue rules until neither decides a cell: a clue
// that needs no mine has only safe neighbours left, and one that needs no safe
// cell has only mines.
func (s *State) Deduce() error {
	for next := 0; next < len(s.ready); next++ { //nolint:intrange // the queue grows
		clue := s.ready[next]
		switch mines, safe := s.needMines[clue], s.needSafe[clue]; {
		case mines|safe == 0:
		case mines|safe < 0:
			return s.brokenAt(clue)
		case mines == 0:
			s.decideAround(clue, Safe)
		default:
			s.decideAround(clue, Mine)
		}
	}
	s.ready = s.ready[:0]
	if s.MinesLeft < 0 || s.MinesLeft > s.Undecided {
		return s.WrongMineCount()
	}
	return nil
}

func (s *State) decideAround(centre grid.Index, status Status) {
	for cells := s.Around(centre, Undecided); cells != 0; cells &= cells - 1 {
		if i := s.offsets.first(cells, centre); status == Safe {
			s.MarkSafe(i)
		} else {
			s.MarkMine(i)
		}
	}
}
