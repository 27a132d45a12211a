package analysis

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/engine/frontier"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
	"github.com/sweeplab/sweeplab/internal/engine/odds"
)

const (
	deadSamples = 12
	deadWork    = odds.Second / 2
)

// A suspect is a cell that may be dead, and the numbers it is known to show, as bits.
type suspect struct {
	cell  grid.Index
	shows uint16
}

// Dead returns the uncertain cells that show the same number whenever they are
// safe, in row-major order. It reports false if there may be more.
func (a *Analysis) Dead() (dead []board.Cell, complete bool) {
	if !a.Exact {
		return nil, false
	}
	work := odds.Budget(deadWork)
	var after odds.Table
	complete = true
	for _, s := range a.suspects(&work) {
		isDead, known := a.showsOneNumber(s, &after, &work)
		complete = complete && known
		if isDead {
			dead = append(dead, a.state.Cell(s.cell))
		}
	}
	return dead, complete
}

// suspects leaves out the cells that a few layouts show to be alive, which is nearly all.
func (a *Analysis) suspects(work *odds.Budget) []suspect {
	var suspects []suspect
	for _, i := range a.having(frontier.Undecided) {
		suspects = append(suspects, suspect{cell: i})
	}
	interior, random := slices.Collect(a.state.Interior), rand.New(rand.NewPCG(1, 1))
	var layout odds.Sample
	for n := 0; n < deadSamples && len(suspects) > 0 && !work.Spent(); n++ {
		layout.Draw(&a.table, random, work)
		inside := 0
		for _, i := range interior {
			inside += grid.One(layout.Mine(i))
		}
		left := suspects[:0]
		for _, s := range suspects {
			safe := !layout.Mine(s.cell)
			if safe {
				s.shows |= 1 << layout.Number(s.cell)
			}
			if bits.OnesCount16(s.shows) < 2 && !a.seesInteriorShift(s.cell, safe, len(interior), inside) {
				left = append(left, s)
			}
		}
		suspects = left
	}
	return suspects
}

// seesInteriorShift reports whether the cell's number changes when the mines of
// a layout's interior, which may lie anywhere in it, are moved about.
func (a *Analysis) seesInteriorShift(i grid.Index, safe bool, interior, mines int) bool {
	if !a.state.OnFrontier(i) {
		interior-- // it can be kept safe while the others move
	} else if !safe {
		return false
	}
	near := 0
	for cells := a.state.Around(i, frontier.Undecided); cells != 0; cells &= cells - 1 {
		if !a.state.OnFrontier(a.state.First(cells, i)) {
			near++
		}
	}
	return 0 < near && near < interior && 0 < mines && mines < interior
}

func (a *Analysis) showsOneNumber(s suspect, after *odds.Table, work *odds.Budget) (dead, known bool) {
	mines, undecided := a.state.CountAround(s.cell, frontier.Mine), a.state.CountAround(s.cell, frontier.Undecided)
	for number := mines; undecided > 0 && number <= mines+undecided; number++ {
		if s.shows>>number&1 == 1 {
			continue
		}
		if work.Spent() {
			return false, false
		}
		chance, err := after.Suppose(&a.table, s.cell, number)
		work.Spend(a.table.Cost())
		if work.PayForTangle(err) != nil {
			return false, false
		}
		if chance > 0 && s.shows != 0 {
			return false, true
		}
		if chance > 0 {
			s.shows = 1 << number
		}
	}
	return true, true
}

const fiftyFiftyWork = odds.Second / 2

// FiftyFifties returns the unavoidable 50/50s, each as its cells in row-major order.
// In every layout the mines of one lie on one half of its cells or on the other,
// and no other cell that may be safe can tell which. It reports false if there may be more.
func (a *Analysis) FiftyFifties() (found [][]board.Cell, complete bool) {
	if !a.Exact {
		return nil, false
	}
	even := slices.DeleteFunc(a.having(frontier.Undecided), func(i grid.Index) bool {
		return math.Abs(a.table.Risk(i)-0.5) > odds.Tolerance
	})
	work, tried := odds.Budget(fiftyFiftyWork), map[grid.Index]bool{}
	var ifMine, ifSafe odds.Table
	triedInterior := false
	for n, i := range even {
		// Interior cells are interchangeable, so one stands for all.
		inside := !a.state.OnFrontier(i)
		if tried[i] || inside && triedInterior {
			continue
		}
		triedInterior = triedInterior || inside
		if work.Spent() || a.assume(&ifMine, i, frontier.Mine, &work) != nil || a.assume(&ifSafe, i, frontier.Safe, &work) != nil {
			return found, false
		}
		var linked []grid.Index
		for _, other := range even[n:] {
			if ifMine.State().Status(other)|ifSafe.State().Status(other) == frontier.Mine|frontier.Safe {
				linked, tried[other] = append(linked, other), true
			}
		}
		if a.looksAlikeBothWays(linked, ifMine.State()) {
			found = append(found, a.cells(linked))
		}
	}
	return found, true
}

// assume makes after the table that follows if an undecided cell is a mine, or safe.
func (a *Analysis) assume(after *odds.Table, i grid.Index, status frontier.Status, work *odds.Budget) error {
	after.State().Branch(a.state)
	mark(after.State(), i, status)
	if err := after.State().Deduce(); err != nil {
		return err
	}
	return work.Weigh(after)
}

// mark decides a cell, and reports false if it had been decided the other way.
func mark(state *frontier.State, i grid.Index, status frontier.Status) bool {
	if status == frontier.Mine {
		state.MarkMine(i)
	} else {
		state.MarkSafe(i)
	}
	return state.Status(i) == status
}

// looksAlikeBothWays reports whether the mine count, and each other cell that
// may be safe, sees as many mines on the linked cells one way as the other.
func (a *Analysis) looksAlikeBothWays(linked []grid.Index, oneWay *frontier.State) bool {
	total, seen := 0, map[grid.Index]int{}
	for _, i := range linked {
		change := 1
		if oneWay.Status(i) == frontier.Mine {
			change = -1
		}
		total += change
		for _, offset := range a.state.Shape.Around() {
			seen[i+offset] += change
		}
	}
	for _, i := range linked {
		delete(seen, i)
	}
	for neighbour, change := range seen {
		if change != 0 && a.state.Status(neighbour)&^frontier.Mine != 0 {
			return false
		}
	}
	return total == 0
}
