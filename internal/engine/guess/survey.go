package guess

import (
	"github.com/sweeplab/sweeplab/internal/engine/frontier"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
	"github.com/sweeplab/sweeplab/internal/engine/odds"
)

// survey is what the rating of any cell needs to know about the whole position.
type survey struct {
	table *odds.Table
	state *frontier.State
	// blocked is, by index, the chance that a cell will never show a number: its
	// risk, and 1 on the border.
	blocked []float64
	// boundary lists the undecided cells with fewer than eight undecided neighbours,
	// and deep is one of the others, or 0.
	boundary []grid.Index
	deep     grid.Index

	componentOf []int32 // by index, for cells on the frontier
	regionOf    []int32 // and for all undecided ones
	regions     []region
	safeLeft    float64 // undecided cells that are safe
	outlook

	sunk sunkRisks
}

// A region is undecided cells that are linked by touching or by clues. Regions
// affect each other through the mine count alone.
type region struct {
	parent int32 // itself, once it has not been merged into another
	cells  int
	safe   float64 // the number of them expected to be safe
	// rigid counts its cells in components with a fixed number of mines. If that
	// is all of them the region is sealed: nothing outside can tell anything about it.
	rigid int
}

func (r *region) sealed() bool { return r.rigid == r.cells }

// take reads a tidy table.
func (t *survey) take(table *odds.Table) {
	t.table, t.state = table, table.State()
	t.safeLeft = float64(t.state.Undecided - t.state.MinesLeft)
	t.mapRisks()
	t.mapRegions()
}

func (t *survey) mapRisks() {
	shape := t.state.Shape
	t.blocked = grid.Fit(shape, t.blocked)
	_, interior := t.table.Interior()
	byStatus := [32]float64{0: 1, frontier.Undecided: interior, frontier.Mine: 1}
	statuses := t.state.Statuses()
	blocked := t.blocked[:len(statuses)]
	for i, status := range statuses {
		blocked[i] = byStatus[status&31]
	}
	t.componentOf = grid.Fit(shape, t.componentOf)
	for n, c := range t.state.Components {
		for _, i := range c.Cells {
			t.blocked[i], t.componentOf[i] = t.table.FrontierRisk(i), int32(n)
		}
	}
}

// mapRegions labels the cells in one pass, merging labels where they meet.
func (t *survey) mapRegions() {
	const (
		all     frontier.Window = 0x070507
		earlier frontier.Window = 0x010103 // the row above, and the cell to the left
	)
	state := t.state
	t.regionOf = grid.Fit(state.Shape, t.regionOf)
	t.regions, t.boundary, t.deep = t.regions[:0], t.boundary[:0], 0
	var label int32
	for i := range state.EachUndecided {
		around := state.Around(i, frontier.Undecided)
		if around == all { // its earlier neighbours are merged already, and the last cell was one
			t.deep = i
		} else {
			t.boundary = append(t.boundary, i)
			label = t.labelBeside(i, around&earlier)
		}
		t.regionOf[i] = label
		r := &t.regions[label]
		r.cells++
		r.safe += 1 - t.blocked[i]
	}
	for _, c := range state.Components {
		label := t.regionOf[c.Cells[0]]
		for _, i := range c.Cells {
			t.merge(label, t.regionOf[i])
		}
		if len(c.Solutions) == 1 {
			t.regions[label].rigid += len(c.Cells)
		}
	}
	for label := range t.regions {
		r := &t.regions[label]
		if r.parent = t.root(int32(label)); int(r.parent) != label {
			whole := &t.regions[r.parent]
			whole.cells, whole.safe, whole.rigid = whole.cells+r.cells, whole.safe+r.safe, whole.rigid+r.rigid
		}
	}
}

// labelBeside returns a cell's label, given its earlier neighbours, whose labels it merges.
func (t *survey) labelBeside(i grid.Index, earlier frontier.Window) int32 {
	const above, aboveRight frontier.Window = 0x000100, 0x010000
	if earlier == 0 {
		label := int32(len(t.regions))
		t.regions = append(t.regions, region{parent: label})
		return label
	}
	label := t.regionOf[t.state.First(earlier, i)]
	if earlier&(above|aboveRight) == aboveRight { // any others touch each other
		t.merge(label, t.regionOf[t.state.First(aboveRight, i)])
	}
	return label
}

func (t *survey) root(label int32) int32 {
	for t.regions[label].parent != label {
		label = t.regions[label].parent
	}
	return label
}

func (t *survey) merge(a, b int32) {
	if a != b {
		a, b = t.root(a), t.root(b)
		t.regions[max(a, b)].parent = min(a, b)
	}
}

// region returns the region of an undecided cell.
func (t *survey) region(i grid.Index) *region { return &t.regions[t.regions[t.regionOf[i]].parent] }
