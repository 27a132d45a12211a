package guess

import (
	"math"
	"math/bits"

	"github.com/sweeplab/sweeplab/internal/engine/frontier"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
)

// staticFeatures fills in the features of an undecided cell that need no counting.
func (t *survey) staticFeatures(i grid.Index, x *Features) {
	risk := t.blocked[i]
	in := t.region(i)
	t.localFeatures(i, risk, in, x)
	x[regionSafety] = in.safe / float64(in.cells)
	x[componentSize], x[rigidComponent] = 0, 0
	if t.state.OnFrontier(i) {
		c := t.state.Components[t.componentOf[i]]
		x[componentSize], x[rigidComponent] = saturate(float64(len(c.Cells)), 15), flag(len(c.Solutions) == 1)
	}
	x[sunkPair], x[sunkWall], x[sunkBox] = t.sunk.pair[i]/(1-risk), t.sunk.wall[i]/(1-risk), t.sunk.box[i]/(1-risk)
}

// localFeatures fills in those that need no survey of the whole board, given the cell's risk and region.
func (t *survey) localFeatures(i grid.Index, risk float64, in *region, x *Features) {
	state := t.state
	around := state.Around(i, frontier.Undecided)
	neighbours, inside := bits.OnesCount32(around), 0
	_, insideRisk := t.table.Interior()
	none, all, variance := 1.0, 1.0, 0.0
	for cells := around; cells != 0; cells &= cells - 1 {
		next := state.First(cells, i)
		r := insideRisk
		if state.OnFrontier(next) {
			r = t.table.FrontierRisk(next)
		} else {
			inside++
		}
		none, all, variance = float64(none*(1-r)), float64(all*r), variance+float64(r*(1-r))
	}
	clues := state.CountAround(i, frontier.Open)
	onBoard := neighbours + clues + state.CountAround(i, frontier.Mine)

	x[bias] = 1
	x[extraRisk] = risk - t.lowest
	x[showsNone], x[showsAll] = none, all
	x[neighbourCount] = float64(neighbours) / 8
	x[fewNeighbours] = 1 / float64(1+neighbours)
	x[numberSpread] = math.Sqrt(variance)
	x[interiorCell] = flag(clues == 0)
	x[remoteCell] = flag(clues == 0 && inside == neighbours)
	x[cornerCell], x[edgeCell] = flag(onBoard <= 3), flag(onBoard == 5)
	x[interiorNeighbours] = float64(inside) / 8
	x[noInteriorNeighbour], x[oneInteriorNeighbour] = flag(inside == 0), flag(inside == 1)
	x[clueCount] = float64(clues) / 4
	x[regionShare] = in.safe / t.safeLeft
	x[smallRegion] = 8 / (8 + in.safe)
	x[minorRegion] = flag(t.minor(in))
	t.overlaps(i, around, x)
}

// minor reports whether a region is too small to matter to the rest of the game.
func (t *survey) minor(r *region) bool { return r.safe < t.safeLeft/8 }

// overlaps rates how the cell's number would combine with each clue within two steps.
func (t *survey) overlaps(i grid.Index, around frontier.Window, x *Features) {
	state := t.state
	clear(x[completesClue : singleMineClues+1])
	row, col := state.Shape.Cell(i)
	// Windows are moved into one frame, in which this cell's is shifted by two rows and columns.
	const shift, centre = 2*8 + 2, 1 << (3*8 + 3)
	own := uint64(around) << shift
	for r := max(row-2, 0); r <= min(row+2, state.Shape.Height-1); r++ {
		for c := max(col-2, 0); c <= min(col+2, state.Shape.Width-1); c++ {
			clue := state.Shape.Index(r, c)
			mines, safe := state.Needs(clue)
			if state.Status(clue) != frontier.Open || mines == 0 {
				continue
			}
			cells := uint64(state.Around(clue, frontier.Undecided)) << (shift + 8*(c-col) + r - row)
			if cells&centre != 0 {
				x[completesClue] = max(x[completesClue], flag(safe == 1))
				x[smallestClue] = max(x[smallestClue], 1/float64(mines+safe))
				x[singleMineClues] += flag(mines == 1)
			}
			outside, rest := bits.OnesCount64(cells&^own&^centre), own&^cells
			if outside > 1 || cells&own == 0 || rest == 0 {
				continue
			}
			// If the number is only what the clue accounts for, the other neighbours are safe.
			unmined := 1.0
			for w := frontier.Window(rest >> shift); w != 0; w &= w - 1 {
				unmined = float64(unmined * (1 - t.table.Risk(state.First(w, i))))
			}
			x[coversClue+feature(outside)] = max(x[coversClue+feature(outside)], unmined)
		}
	}
}
