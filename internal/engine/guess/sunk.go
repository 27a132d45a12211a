package guess

import (
	"math"

	"github.com/sweeplab/sweeplab/internal/engine/frontier"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
)

// Some layouts come in pairs that no clue can tell apart, and one of each pair is
// lost whatever the player does. Where a guess would die on such a layout, that
// part of its risk is sunk, and should not count against it.

// sunkRisks has each cell's sunk risk, by index and by its part in the 50/50s that may lie
// ahead: one of a pair, in or around a box, or in the wall of mines that would hide a pair.
type sunkRisks struct {
	pair, box, wall []float64
	pairs           []pair // for mapWalls
}

// A pair is two cells side by side. Only the three cells beyond each end see one and not the other.
type pair struct {
	before, after, across grid.Index
	lost                  float64
}

// mapSunkRisks estimates them from single cells' risks, but for the walls'.
func (t *survey) mapSunkRisks() {
	const (
		left, right  frontier.Window = 0x000007, 0x070000
		above, below                 = 0x010101, 0x040404
		square                       = 0x060400 // the rest of the block of 2 × 2 that a cell begins
	)
	state, down := t.state, t.state.Shape.Stride()
	t.sunk.pair, t.sunk.box, t.sunk.pairs = t.zeros(t.sunk.pair), t.zeros(t.sunk.box), t.sunk.pairs[:0]
	for _, a := range t.boundary {
		undecided := state.Around(a, frontier.Undecided)
		numbered := state.Around(a, frontier.Open) | state.Around(a, frontier.Safe) // and so in no wall
		if undecided&right&^above&^below|numbered&left == right&^above&^below {
			t.addPair(a, a+1, down)
		}
		if undecided&below&^left&^right|numbered&above == below&^left&^right {
			t.addPair(a, a+down, 1)
		}
		// A pair of two cells on the boundary has been met from its other end.
		if undecided&left == left && numbered&right == 0 && state.CountAround(a-1, frontier.Undecided) == 8 {
			t.addPair(a, a-1, down)
		}
		if undecided&above == above && numbered&below == 0 && state.CountAround(a-down, frontier.Undecided) == 8 {
			t.addPair(a, a-down, 1)
		}
		if undecided&square|numbered&left&above == square {
			t.addBox(a, down)
		}
	}
}

func (t *survey) zeros(cells []float64) []float64 {
	return append(cells[:0], make([]float64, t.state.Shape.Len())...)
}

func (t *survey) addPair(a, b, across grid.Index) {
	before, after, blocked := a+a-b, b+b-a, t.blocked
	walled := blocked[before-across] * blocked[before] * blocked[before+across] * blocked[after-across] * blocked[after] * blocked[after+across]
	if walled > 0 {
		lost := float64(walled * t.oneOfTwo(a))
		t.sunk.pair[a] += lost
		t.sunk.pair[b] += lost
		t.sunk.pairs = append(t.sunk.pairs, pair{before, after, across, lost})
	}
}

// mapWalls is apart, since most positions are only described and have no cell rated.
func (t *survey) mapWalls() {
	t.sunk.wall = t.zeros(t.sunk.wall)
	wall := t.sunk.wall
	for _, p := range t.sunk.pairs {
		for _, end := range [...]grid.Index{p.before, p.after} {
			wall[end-p.across] += p.lost
			wall[end] += p.lost
			wall[end+p.across] += p.lost
		}
	}
}

// addBox is for a block of 2 × 2. Only the cells off its corners can tell its diagonals apart.
func (t *survey) addBox(corner, down grid.Index) {
	walls, blocked, box := [...]grid.Index{corner - down - 1, corner - down + 2, corner + 2*down - 1, corner + 2*down + 2}, t.blocked, t.sunk.box
	if walled := blocked[walls[0]] * blocked[walls[1]] * blocked[walls[2]] * blocked[walls[3]]; walled > 0 {
		cells, spread := [...]grid.Index{corner, corner + down + 1, corner + 1, corner + down}, 1.0
		for _, i := range cells {
			spread = float64(spread * t.oneOfTwo(i))
		}
		lost := float64(walled * math.Sqrt(spread))
		for n := range cells {
			box[cells[n]] += lost
			box[walls[n]] += lost
		}
	}
}

// oneOfTwo estimates the chance that a cell is a mine and its twin, which touches the same clues, is not.
func (t *survey) oneOfTwo(i grid.Index) float64 {
	risk := t.blocked[i]
	for clues := t.state.Around(i, frontier.Open); clues != 0; clues &= clues - 1 {
		if mines, safe := t.state.Needs(t.state.First(clues, i)); mines == 1 {
			return risk
		} else if safe == 1 {
			return 1 - risk
		}
	}
	return float64(risk * (1 - risk))
}
