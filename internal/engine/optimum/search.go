package optimum

import (
	"math"
	"math/bits"
	"slices"
)

// askEvery is the number of layouts looked at between two calls of shouldStop.
const askEvery = 1 << 22

// A position is the layouts that fit what the player has seen. The undecided cells include all on which they differ.
type position struct {
	layouts         []cells
	open, undecided cells
}

// An outcome is a position that a guess may lead to, once all its safe cells are open.
type outcome struct {
	position
	key key
	bound
}

type search struct {
	*geometry
	table *table

	shouldStop  func() bool
	stopped     bool // from then on, bounds stay as they are
	work, askAt int
	positions   int64

	// Stacks, of which each call uses the top.
	parts    []cells
	outcomes []outcome
	scratch  []cells
}

// lossAfter returns what the layouts in which a cell is safe lose once it is open. Unless the
// search has stopped, that is exact or else at least the limit.
func (s *search) lossAfter(p position, cell, limit int) (loss int, exact bool) {
	top, first := len(s.parts), len(s.outcomes)
	s.parts = slices.Grow(s.parts, len(p.layouts))[:top+len(p.layouts)]
	safe, n := s.parts[top:], 0
	for _, layout := range p.layouts {
		safe[n] = layout
		n += int(^layout >> cell & 1)
	}
	s.work += len(p.layouts)
	if n > 0 {
		loss = s.split(position{safe[:n], p.open | 1<<cell, p.undecided &^ (1 << cell)}, cell)
	}
	more, exact := s.raise(s.outcomes[first:], limit-loss)
	s.parts, s.outcomes = s.parts[:top], s.outcomes[:first]
	return loss + more, exact
}

// raise searches the outcomes until all are exact, or their losses reach the limit. What is
// missing is shared out by their sizes: to raise every bound a little is far cheaper than to settle one.
func (s *search) raise(outcomes []outcome, limit int) (loss int, exact bool) {
	for {
		loss = 0
		unsettled := 0
		for _, o := range outcomes {
			if loss += o.loss; !o.exact {
				unsettled += len(o.layouts)
			}
		}
		if unsettled == 0 || loss >= limit || s.stopped {
			return loss, unsettled == 0
		}
		for n := 0; n < len(outcomes) && loss < limit; n++ {
			if o := &outcomes[n]; !o.exact {
				share := int((int64(limit-loss)*int64(len(o.layouts)) + int64(unsettled) - 1) / int64(unsettled))
				before := o.loss
				o.bound = s.leastLoss(o, before+share)
				loss, unsettled = loss+o.loss-before, unsettled-len(o.layouts)
			}
		}
	}
}

// split sorts the layouts by the number of a cell that has just opened, and opens on in each
// part. It returns the losses that are known exactly, and pushes the other outcomes.
func (s *search) split(p position, cell int) (loss int) {
	around := s.around[cell]
	var ends [9]int
	for _, layout := range p.layouts {
		ends[bits.OnesCount64(layout&around)]++
	}
	var starts [9]int
	for number, at := 0, 0; number < len(ends); number++ {
		starts[number], ends[number], at = at, at, at+ends[number]
	}
	s.scratch = append(s.scratch[:0], p.layouts...)
	for _, layout := range s.scratch {
		end := &ends[bits.OnesCount64(layout&around)]
		p.layouts[*end] = layout
		*end++
	}
	for number, end := range ends {
		if part := p.layouts[starts[number]:end]; len(part) > 1 {
			loss += s.openSafe(position{part, p.open, p.undecided})
		}
	}
	return loss
}

// openSafe is split for the safe cells.
func (s *search) openSafe(p position) (loss int) {
	some, every := cells(0), s.all
	for _, layout := range p.layouts {
		some, every = some|layout, every&layout
	}
	p.undecided = some &^ every
	for safe := s.all &^ some &^ p.open; safe != 0; safe &= safe - 1 {
		cell := bits.TrailingZeros64(safe)
		if p.open |= 1 << cell; s.informs(p, cell) {
			return s.split(p, cell)
		}
	}
	if len(p.layouts) == 2 {
		return 1
	}
	o := outcome{position: p, key: s.key(p)}
	var found bool
	if o.bound, found = s.table.recall(o.key); !found {
		o.loss = s.fewestMines(p)
		s.table.note(o.key, o.bound, len(p.layouts))
	} else if o.exact {
		return o.loss
	}
	s.outcomes = append(s.outcomes, o)
	return 0
}

// informs reports whether a cell can show more than one number.
func (s *search) informs(p position, cell int) bool {
	around, shown := s.around[cell]&p.undecided, -1
	for n := 0; n < len(p.layouts) && around != 0; n++ {
		if layout := p.layouts[n]; layout>>cell&1 == 0 {
			number := bits.OnesCount64(layout & around)
			if shown >= 0 && number != shown {
				return true
			}
			shown = number
		}
	}
	return false
}

// countMines returns, for each undecided cell, the layouts with a mine there.
func countMines(p position) (counts [MaxCells]int32) {
	for _, layout := range p.layouts {
		for mines := layout & p.undecided; mines != 0; mines &= mines - 1 {
			counts[bits.TrailingZeros64(mines)%MaxCells]++
		}
	}
	return counts
}

// fewestMines returns what the safest guess loses at once.
func (s *search) fewestMines(p position) int {
	counts, fewest := countMines(p), int32(math.MaxInt32)
	for rest := p.undecided; rest != 0; rest &= rest - 1 {
		fewest = min(fewest, counts[bits.TrailingZeros64(rest)])
	}
	return int(fewest)
}

// A guess sorts by its mines, and then by its undecided neighbours, since a cell with few is the likelier to set others free.
type guess uint64

func (g guess) mines() int { return int(g >> 16) }
func (g guess) cell() int  { return int(g & 0xff) }

// leastLoss returns an outcome's exact loss if that is below the limit, and otherwise a bound of at least the limit.
func (s *search) leastLoss(o *outcome, limit int) bound {
	known := o.bound
	if newer, found := s.table.recall(o.key); found && (newer.exact || newer.loss > known.loss) {
		known = newer
	}
	if s.work >= s.askAt {
		s.askAt, s.stopped = s.work+askEvery, s.stopped || s.shouldStop()
	}
	if known.exact || known.loss >= limit || s.stopped {
		return known
	}
	s.positions++
	found := s.bestGuess(o.position, known.loss, limit)
	if s.stopped {
		return known
	}
	s.table.note(o.key, found, len(o.layouts))
	return found
}

// bestGuess is leastLoss for a position that is known to lose at least so much.
func (s *search) bestGuess(p position, atLeast, limit int) bound {
	var room [MaxCells]guess
	guesses, counts := room[:0], countMines(p)
	for rest := p.undecided; rest != 0; rest &= rest - 1 {
		cell := bits.TrailingZeros64(rest)
		guesses = append(guesses, guess(counts[cell])<<16|guess(bits.OnesCount64(s.around[cell]&p.undecided))<<8|guess(cell))
	}
	slices.Sort(guesses)
	// To bet on one layout is always possible. A guess that tells nothing can wait until that is all there is to do.
	best, tried := bound{len(p.layouts) - 1, true}, cells(0)
	for _, g := range guesses {
		switch {
		case max(g.mines(), atLeast) >= best.loss:
			return best
		case g.mines() >= limit:
			return bound{loss: g.mines()}
		}
		if !s.informs(p, g.cell()) || dominated(p, g.cell(), tried) {
			continue
		}
		tried |= 1 << g.cell()
		loss, exact := s.lossAfter(p, g.cell(), min(limit, best.loss)-g.mines())
		if loss += g.mines(); loss < best.loss {
			best = bound{loss, exact}
		}
	}
	return best
}

// dominated reports whether one of some other cells is safe whenever this one is.
// Opening that one first costs nothing, and leaves this one for later.
func dominated(p position, cell int, others cells) bool {
	for n := 0; n < len(p.layouts) && others != 0; n++ {
		if layout := p.layouts[n]; layout>>cell&1 == 0 {
			others &^= layout
		}
	}
	return others != 0
}
