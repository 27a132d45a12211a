package guess

import (
	"math"

	"github.com/sweeplab/sweeplab/internal/engine/frontier"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
)

// Some layouts come in pairs that no clue can tell apart, and one of each pair is
// lost whatever the player does. Where a guess would die on such a layout, that
// part of its risk is sunk, and should not count against it.

// sunkRisk is a cell's sunk risk by its part in the 50/50s that may lie ahead: one
// of a pair, in the wall of mines that would hide a pair, or in or around a box.
type sunkRisk struct{ pair, wall, box float64 }

// mapSunkRisks estimates them from single cells' risks.
func (t *survey) mapSunkRisks() {
	state, down := t.state, t.state.Shape.Stride()
	t.sunk = append(t.sunk[:0], make([]sunkRisk, state.Shape.Len())...)
	for _, a := range t.boundary {
		for _, step := range [...]struct{ along, across grid.Index }{{1, down}, {down, 1}, {-1, down}, {-down, 1}} {
			// A pair of two cells on the boundary is met from both ends.
			b := a + step.along
			if state.Status(b) == frontier.Undecided && (b > a || state.CountAround(b, frontier.Undecided) == 8) {
				t.addPair(a, b, step.across)
			}
		}
		if state.Status(a+1)&state.Status(a+down)&state.Status(a+down+1) == frontier.Undecided {
			t.addBox(a, down)
		}
	}
}

// addPair is for two cells side by side. Only the three cells beyond each end see one and not the other.
func (t *survey) addPair(a, b, across grid.Index) {
	before, after := a+a-b, b+b-a
	if t.blocked[before] == 0 || t.blocked[after] == 0 { // as it mostly is
		return
	}
	walls := [...]grid.Index{before - across, before, before + across, after - across, after, after + across}
	if walled := t.allWalls(walls[:]); walled > 0 {
		lost := float64(walled * t.oneOfTwo(a))
		t.sunk[a].pair += lost
		t.sunk[b].pair += lost
		for _, i := range walls {
			t.sunk[i].wall += lost
		}
	}
}

// addBox is for a block of 2 × 2. Only the cells off its corners can tell its diagonals apart.
func (t *survey) addBox(corner, down grid.Index) {
	walls := [...]grid.Index{corner - down - 1, corner - down + 2, corner + 2*down - 1, corner + 2*down + 2}
	if walled := t.allWalls(walls[:]); walled > 0 {
		cells, spread := [...]grid.Index{corner, corner + down + 1, corner + 1, corner + down}, 1.0
		for _, i := range cells {
			spread = float64(spread * t.oneOfTwo(i))
		}
		lost := float64(walled * math.Sqrt(spread))
		for n := range cells {
			t.sunk[cells[n]].box += lost
			t.sunk[walls[n]].box += lost
		}
	}
}

func (t *survey) allWalls(cells []grid.Index) float64 {
	chance := 1.0
	for _, i := range cells {
		chance = float64(chance * t.blocked[i])
	}
	return chance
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
