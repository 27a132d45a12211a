package endgame

import (
	"math"
	"math/bits"
	"slices"

	"github.com/sweeplab/sweeplab/internal/engine/grid"
)

// askEvery is the work between two calls of Stop.
const askEvery = 1 << 16

// Options says what to play for, and how hard to look.
type Options struct {
	// Score plays for the most cells opened, rather than for the win.
	Score bool
	// Work bounds the search, in faces looked at: about two nanoseconds each.
	Work int
	// Stop, if set, is asked now and then whether to give up.
	Stop func() bool
}

// Result is the best move found.
type Result struct {
	Cell grid.Index
	// Loss is the chance to lose, or the expected number of safe cells left closed.
	Loss float64
	// Proved says that no way to play does better. Otherwise the work ran out, and
	// the move is the best of those that were followed to the end.
	Proved bool
	// Work is what the search spent.
	Work int
}

// Solver keeps its memory from one puzzle to the next. Its results do not depend on earlier ones.
type Solver struct {
	puzzle  *Puzzle
	options Options
	work    int
	askAt   int // the work at which to ask Stop again
	memory  memory
	// roaming is set by Rank, whose puzzles may have thousands of cells.
	roaming bool

	// Stacks, of which each call uses the top.
	layouts []int32
	guesses []guess
}

// A guess is a cell that is a mine in so many layouts of a set. The same list
// also carries the cells that are safe and still have something to show.
type guess struct {
	cell, mines int32
	shows       face // all its faces
}

// informs reports whether the cell can show more than one number.
func (g guess) informs() bool { numbers := g.shows &^ mineFace; return numbers&(numbers-1) != 0 }

// Solve returns the best first move. It reports false if the work ran out
// before any move had been followed to the end. The puzzle needs a cell that can be safe.
func (s *Solver) Solve(puzzle *Puzzle, options Options) (Result, bool) {
	s.memory.forget(options.Work)
	s.roaming = false
	return s.solve(puzzle, options)
}

// solve leaves all layouts and all cells at the bottom of their stacks.
func (s *Solver) solve(puzzle *Puzzle, options Options) (Result, bool) {
	s.puzzle, s.options, s.work, s.askAt = puzzle, options, 0, askEvery
	s.layouts, s.guesses = s.layouts[:0], s.guesses[:0]
	for n := range puzzle.keys {
		s.layouts = append(s.layouts, int32(n))
	}
	for c := range puzzle.cells {
		s.guesses = append(s.guesses, guess{cell: int32(c)})
	}
	all, cells := s.layouts, s.guesses
	var loss int
	var cell int32
	if safe := slices.IndexFunc(cells, func(g guess) bool { return s.look(all, g.cell).mines == 0 }); safe >= 0 {
		if cell, loss = int32(safe), s.leastLoss(all, cells, math.MaxInt); s.exhausted() {
			cell = -1
		}
	} else {
		guesses, _ := s.survey(all, cells)
		cell, loss = s.bestGuess(all, guesses, math.MaxInt)
	}
	if cell < 0 {
		return Result{Work: s.work}, false
	}
	return Result{puzzle.cells[cell], float64(loss) / float64(len(all)), !s.exhausted(), s.work}, true
}

func (s *Solver) exhausted() bool { return s.work > s.options.Work }

// look sums up what a cell shows in a set of layouts.
func (s *Solver) look(set []int32, cell int32) guess {
	faces, g := s.puzzle.faces[cell], guess{cell: cell}
	for _, layout := range set {
		shown := faces[layout]
		g.shows |= shown
		g.mines += int32(shown >> mineShift)
	}
	s.work += len(set) + 4
	return g
}

// survey pushes the cells that are uncertain in the set. If it meets a safe cell
// that can show several numbers, it returns that alone, as free.
func (s *Solver) survey(set []int32, cells []guess) (guesses []guess, free bool) {
	top := len(s.guesses)
	for _, c := range cells {
		switch g := s.look(set, c.cell); {
		case g.mines == 0 && g.informs():
			s.guesses = append(s.guesses[:top], g)
			return s.guesses[top:], true
		case g.mines > 0 && g.shows != mineFace:
			s.guesses = append(s.guesses, g)
		}
	}
	return s.guesses[top:], false
}

// leastLoss returns the least loss of a set if that is below the limit, and
// otherwise a number from the limit up to that loss. Cells must hold all that
// are not the same throughout the set.
func (s *Solver) leastLoss(set []int32, cells []guess, limit int) int {
	if len(set) == 1 {
		return 0
	}
	var key uint64
	for _, layout := range set {
		key += s.puzzle.keys[layout]
	}
	s.work += len(set) + 40
	if loss, exact := s.memory.recall(key); exact || loss >= limit {
		return loss
	}
	if s.work >= s.askAt && s.options.Stop != nil {
		if s.askAt = s.work + askEvery; s.options.Stop() {
			s.options.Work = 0
		}
	}
	if s.exhausted() {
		return limit
	}
	top := len(s.guesses)
	var loss int
	if guesses, free := s.survey(set, cells); free {
		if s.roaming {
			cells = s.outwardsFrom(guesses[0].cell, cells)
		}
		loss = s.lossAfter(set, cells, guesses[0], limit)
	} else {
		_, loss = s.bestGuess(set, guesses, limit)
	}
	s.guesses = s.guesses[:top]
	s.memory.note(key, loss, loss < limit)
	return loss
}

// bestGuess is leastLoss for a set in which nothing is free, with the cell that
// gets it. That is −1 if no loss is below the limit.
func (s *Solver) bestGuess(set []int32, guesses []guess, limit int) (cell int32, loss int) {
	sortBySafety(guesses)
	stake := s.stake(set, guesses)
	// For the win, a guess that tells nothing can wait until all others do the same.
	// Then the player can only bet on one layout.
	skipsDead := !s.options.Score
	if skipsDead && !slices.ContainsFunc(guesses, guess.informs) {
		return guesses[0].cell, len(set) - 1
	}
	cell, best, floor := int32(-1), limit, math.MaxInt
	for n, g := range guesses {
		atOnce := int(g.mines) * stake
		if atOnce >= best {
			floor = min(floor, atOnce)
			break
		}
		if skipsDead && !g.informs() || s.dominated(set, g, guesses[:n], skipsDead) {
			continue
		}
		loss := atOnce + s.lossAfter(set, guesses, g, best-atOnce)
		if s.exhausted() {
			return cell, best
		}
		if floor = min(floor, loss); loss < best {
			cell, best = g.cell, loss
		}
	}
	return cell, floor
}

// sortBySafety is an insertion sort, since a set's order is nearly that of the set it came from.
func sortBySafety(guesses []guess) {
	for n, g := range guesses {
		for ; n > 0 && guesses[n-1].mines > g.mines; n-- {
			guesses[n] = guesses[n-1]
		}
		guesses[n] = g
	}
}

// stake returns what each layout loses if the next guess is a mine.
func (s *Solver) stake(set []int32, guesses []guess) int {
	if !s.options.Score {
		return 1
	}
	mines := 0
	for _, g := range guesses {
		mines += int(g.mines)
	}
	return len(guesses) - mines/len(set)
}

// dominated reports whether one of the safer cells is safe whenever this one is.
// Opening that one first costs nothing, and leaves this one for later.
func (s *Solver) dominated(set []int32, g guess, safer []guess, skipsDead bool) bool {
	own := s.puzzle.faces[g.cell]
next:
	for _, other := range safer {
		if skipsDead && !other.informs() {
			continue
		}
		faces := s.puzzle.faces[other.cell]
		for _, layout := range set {
			if faces[layout]&^own[layout]&mineFace != 0 {
				continue next
			}
		}
		return true
	}
	return false
}

// lossAfter is leastLoss summed over the parts into which a cell splits the layouts where it is safe.
func (s *Solver) lossAfter(set []int32, cells []guess, g guess, limit int) (loss int) {
	faces, top := s.puzzle.faces[g.cell], len(s.layouts)
	var ends [mineShift + 1]int
	for _, layout := range set {
		ends[bits.TrailingZeros16(faces[layout])&mineShift]++
	}
	var starts [mineShift + 1]int
	for number, at := 0, 0; number <= mineShift; number++ {
		starts[number], ends[number], at = at, at, at+ends[number]
	}
	s.layouts = slices.Grow(s.layouts, len(set))[:top+len(set)]
	parts := s.layouts[top:]
	for _, layout := range set {
		end := &ends[bits.TrailingZeros16(faces[layout])&mineShift]
		parts[*end] = layout
		*end++
	}
	s.work += 3*len(set) + 20
	for numbers := g.shows &^ mineFace; numbers != 0 && loss < limit; numbers &= numbers - 1 {
		number := bits.TrailingZeros16(numbers)
		loss += s.leastLoss(parts[starts[number]:ends[number]], cells, limit-loss)
	}
	s.layouts = s.layouts[:top]
	return loss
}

// memory remembers the losses of sets of layouts. A newer set takes the place of an older one.
type memory struct {
	slots []slot
	used  []slot // the part of them that this puzzle has
	era   uint32
}

type slot struct {
	key  uint64
	era  uint32
	loss uint32 // twice the loss or its lower bound, plus one if it is exact
}

// forget begins a puzzle. The room it gets depends on its budget of work alone,
// so that the work it takes does not depend on earlier puzzles.
func (m *memory) forget(work int) {
	const workPerSlot, fewest, most = 256, 1 << 8, 1 << 21
	size := 1 << bits.Len(uint(min(max(work/workPerSlot, fewest), most)-1))
	if m.era++; len(m.slots) < size || m.era == 0 {
		m.slots, m.era = make([]slot, size), 1
	}
	m.used = m.slots[:size]
}

// recall returns a set's loss, or a lower bound on it.
func (m *memory) recall(key uint64) (loss int, exact bool) {
	if s := m.used[key&uint64(len(m.used)-1)]; s.key == key && s.era == m.era {
		return int(s.loss >> 1), s.loss&1 == 1
	}
	return 0, false
}

func (m *memory) note(key uint64, loss int, exact bool) {
	if loss >= 1<<31 {
		return
	}
	s := slot{key, m.era, uint32(loss) << 1}
	if exact {
		s.loss++
	}
	m.used[key&uint64(len(m.used)-1)] = s
}
