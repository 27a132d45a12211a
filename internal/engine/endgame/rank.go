package endgame

import (
	"math"
	"slices"

	"github.com/sweeplab/sweeplab/internal/engine/grid"
)

const (
	// manyCells is where it pays to look for the next free cell near the last one.
	manyCells = 40
	// roomPerLayout sizes the memory, as the work that would fill it.
	roomPerLayout = 1 << 16
	// The runners-up may take a few times the work of the best move, and a little more.
	runnersUpShare, runnersUpExtra = 4, 1 << 25
)

// Rank returns up to most first moves in order, each with its own least loss,
// and all proved. It returns none if the work runs out before the best is
// proved, and only the best if that is a safe cell or the others cost far more.
func (s *Solver) Rank(puzzle *Puzzle, options Options, most int) []Result {
	s.memory.forget(min(options.Work, roomPerLayout*len(puzzle.keys)))
	s.roaming = len(puzzle.cells) > manyCells
	best, _ := s.solve(puzzle, options)
	if !best.Proved {
		return nil
	}
	ranking := []Result{best}
	all, cells := s.layouts[:len(puzzle.keys)], s.guesses[:len(puzzle.cells)]
	if most == 1 || slices.ContainsFunc(cells, func(g guess) bool { return s.look(all, g.cell).mines == 0 }) {
		return ranking
	}
	s.options.Work = min(options.Work, (1+runnersUpShare)*s.work+runnersUpExtra)
	guesses, _ := s.survey(all, cells)
	for _, r := range s.runnersUp(all, guesses, slices.Index(puzzle.cells, best.Cell), most-1) {
		ranking = append(ranking, Result{puzzle.cells[r.cell], float64(r.loss) / float64(len(all)), true, s.work})
	}
	return ranking
}

// lossesAfter returns the least loss after each of some clicks, but for what that click loses itself. A click is
// the cells that are opened together. It returns none if the work runs out. A cell that is not the puzzle's counts
// as safe, with nothing to tell.
func (s *Solver) lossesAfter(puzzle *Puzzle, options Options, clicks [][]grid.Index) (losses []float64) {
	if len(s.Rank(puzzle, options, 1)) == 0 {
		return nil
	}
	all, cells := s.layouts[:len(puzzle.keys)], s.guesses[:len(puzzle.cells)]
	for _, click := range clicks {
		losses = append(losses, float64(s.lossAfterAll(all, cells, click))/float64(len(all)))
	}
	if s.exhausted() {
		return nil
	}
	return losses
}

func (s *Solver) lossAfterAll(set []int32, cells []guess, click []grid.Index) (loss int) {
	if len(click) == 0 {
		return s.leastLoss(set, cells, math.MaxInt)
	}
	cell := slices.Index(s.puzzle.cells, click[0])
	if cell < 0 {
		return s.lossAfterAll(set, cells, click[1:])
	}
	g := s.look(set, int32(cell))
	if len(click) == 1 {
		return s.lossAfter(set, cells, g, math.MaxInt)
	}
	for numbers := g.shows &^ mineFace; numbers != 0; numbers &= numbers - 1 {
		shown := numbers & -numbers
		part := slices.DeleteFunc(slices.Clone(set), func(layout int32) bool { return s.puzzle.faces[cell][layout] != shown })
		loss += s.lossAfterAll(part, cells, click[1:])
	}
	return loss
}

type ranked struct {
	cell int32
	loss int
}

// runnersUp returns the best few guesses but the winner, the safer first among equals.
func (s *Solver) runnersUp(set []int32, guesses []guess, winner, most int) []ranked {
	sortBySafety(guesses)
	var ranking []ranked
	stake, limit := s.stake(set, guesses), math.MaxInt
	for _, g := range guesses {
		atOnce := int(g.mines) * stake
		if atOnce >= limit || int(g.cell) == winner {
			continue
		}
		loss := atOnce + s.lossAfter(set, guesses, g, limit-atOnce)
		if s.exhausted() {
			return nil
		}
		place, _ := slices.BinarySearchFunc(ranking, loss+1, func(r ranked, loss int) int { return r.loss - loss })
		if ranking = slices.Insert(ranking, place, ranked{g.cell, loss}); len(ranking) >= most {
			ranking, limit = ranking[:most], ranking[most-1].loss
		}
	}
	return ranking
}

// outwardsFrom pushes the cells but one, from its place in the list outwards. On
// a sparse board one free cell leads to the next for hundreds of steps, and a
// survey that began at the top each time would look at every cell for each.
func (s *Solver) outwardsFrom(cell int32, cells []guess) []guess {
	top, at := len(s.guesses), slices.IndexFunc(cells, func(g guess) bool { return g.cell == cell })
	for step := 1; step <= max(at, len(cells)-1-at); step++ {
		if at+step < len(cells) {
			s.guesses = append(s.guesses, cells[at+step])
		}
		if step <= at {
			s.guesses = append(s.guesses, cells[at-step])
		}
	}
	s.work += len(cells)
	return s.guesses[top:]
}
