package guess

import (
	"math"

	"github.com/sweeplab/sweeplab/internal/engine/frontier"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
)

// A trait is one figure about a position as a whole. Counts are saturated, so that
// every trait stays between 0 and about 1 on a board of any size.
type trait int

const (
	constant trait = iota // 1
	undecidedDensity
	interiorRisk
	begun         // rises with the open cells, quickly
	advanced      // and slowly
	someUndecided // the same for the undecided cells
	manyUndecided
	someInterior // and for the interior
	muchInterior
	interiorCorners

	lowestRisk // outside minor regions
	secondLowestRisk
	nearSafeGroups
	groupCount
	frontierDoubt // the sum of its variances
	frontierCells
	boundaryCells
	componentCount

	rigidComponents // with a fixed number of mines, but not sealed
	sealedComponents
	sealedLoss  // the sum of their chances to be guessed wrong
	sealedShare // of the safe cells left
	twinRisk    // of the pairs that nothing can tell apart
	pairRisk    // the sunk risk of all pairs
	boxRisk     // and of all boxes

	regionCount
	largestShare // of the safe cells left, in one region
	typicalShare // the root of the sum of the regions' squared shares

	noLead
	safeCount
	safeShare // of the safe cells left
	leadsStall
	leadsStallRisk

	mainLeads       // the leads outside minor regions
	mainLeadsInward // those of them that touch the interior
	mainInterior    // sums of their features
	mainShowNone
	mainClear // showsNone, times neighbourCount
	mainCover
	mainNearlyCover
	mainSpread
	mainStall // about the chance that none of them leads on

	traitCount
)

// Traits describes one position.
type Traits [traitCount]float64

// traitNames are for the files of weights.
var traitNames = [traitCount]string{
	"constant", "undecidedDensity", "interiorRisk", "begun", "advanced", "someUndecided", "manyUndecided",
	"someInterior", "muchInterior", "interiorCorners", "lowestRisk", "secondLowestRisk", "nearSafeGroups", "groupCount",
	"frontierDoubt", "frontierCells", "boundaryCells", "componentCount", "rigidComponents", "sealedComponents", "sealedLoss",
	"sealedShare", "twinRisk", "pairRisk", "boxRisk", "regionCount", "largestShare", "typicalShare",
	"noLead", "safeCount", "safeShare", "leadsStall", "leadsStallRisk", "mainLeads", "mainLeadsInward",
	"mainInterior", "mainShowNone", "mainClear", "mainCover", "mainNearlyCover", "mainSpread", "mainStall",
}

// describe returns the traits of the position surveyed last, which must have an undecided cell.
func (t *survey) describe() (x Traits) {
	state := t.state
	interior, risk := t.table.Interior()
	opened, undecided := float64(state.Opened()), float64(state.Undecided)
	x[constant], x[undecidedDensity], x[interiorRisk] = 1, float64(state.MinesLeft)/undecided, float64(risk*flag(interior > 0))
	x[begun], x[advanced] = saturate(opened, 10), saturate(opened, 200)
	x[someUndecided], x[manyUndecided] = saturate(undecided, 40), saturate(undecided, 300)
	x[someInterior], x[muchInterior] = saturate(float64(interior), 20), saturate(float64(interior), 300)
	for _, i := range corners(state.Shape) {
		x[interiorCorners] += float64(flag(state.Status(i) == frontier.Undecided && !state.OnFrontier(i)) / 4)
	}
	x[lowestRisk], x[secondLowestRisk], x[nearSafeGroups] = t.lowest, t.second, saturate(t.nearSafe, 2)
	x[groupCount], x[frontierDoubt] = saturate(t.groups, 20), saturate(t.doubt, 10)
	x[frontierCells], x[boundaryCells] = saturate(undecided-float64(interior), 50), saturate(float64(len(t.boundary)), 100)
	x[componentCount] = saturate(float64(len(state.Components)), 3)
	t.describeTraps(&x)
	t.describeRegions(&x)
	t.describeLeads(&x)
	return x
}

func corners(shape grid.Shape) [4]grid.Index {
	bottom, right := shape.Height-1, shape.Width-1
	return [...]grid.Index{shape.Index(0, 0), shape.Index(0, right), shape.Index(bottom, 0), shape.Index(bottom, right)}
}

// describeTraps is for the guesses that cannot be avoided, or may turn out so.
func (t *survey) describeTraps(x *Traits) {
	for _, c := range t.state.Components {
		switch {
		case t.region(c.Cells[0]).sealed():
			x[sealedComponents]++
			x[sealedLoss] += 1 - 1/c.Solutions[0].Float64()
			x[sealedShare] += float64(len(c.Cells)-c.Fewest) / max(t.safeLeft, 1)
		case len(c.Solutions) == 1:
			x[rigidComponents]++
		}
		for _, group := range c.Groups {
			if i, ok := t.twins(c.CellsOf(group)); ok {
				x[twinRisk] += t.blocked[i]
			}
		}
	}
	for _, i := range t.boundary {
		x[pairRisk] += t.sunk.pair[i]
		x[boxRisk] += t.sunk.box[i]
	}
	for _, f := range [...]trait{rigidComponents, sealedComponents, sealedLoss, twinRisk, pairRisk, boxRisk} {
		x[f] = saturate(x[f], 4)
	}
}

func (t *survey) describeRegions(x *Traits) {
	for label, r := range t.regions {
		if share := r.safe / max(t.safeLeft, 1); int(r.parent) == label {
			x[regionCount]++
			x[largestShare], x[typicalShare] = max(x[largestShare], share), x[typicalShare]+float64(share*share)
		}
	}
	x[regionCount], x[typicalShare] = saturate(x[regionCount], 3), math.Sqrt(x[typicalShare])
}

func (t *survey) describeLeads(x *Traits) {
	state, lead := t.state, leadsOf(t.table)
	safe := float64(state.SafeCount())
	x[noLead], x[safeCount], x[safeShare] = flag(lead.count == 0), saturate(safe, 3), safe/max(safe+t.safeLeft, 1)
	x[leadsStall], x[leadsStallRisk], x[mainStall] = lead.stall, float64(lead.stall*t.lowest), 1
	var f Features
	for i := range state.Safe {
		around := state.Around(i, frontier.Undecided)
		if around == 0 || t.minor(t.region(state.First(around, i))) {
			continue
		}
		t.localFeatures(i, 0, t.region(state.First(around, i)), &f)
		x[mainLeadsInward] += 1 - f[noInteriorNeighbour]
		x[mainInterior] += f[interiorNeighbours]
		x[mainShowNone] += f[showsNone]
		x[mainClear] += float64(f[showsNone] * f[neighbourCount])
		x[mainCover] += f[coversClue]
		x[mainNearlyCover] += f[nearlyCoversClue]
		x[mainSpread] += f[numberSpread]
		x[mainStall] *= (1 - max(f[showsNone], f[coversClue])) * (1 - float64(f[showsAll]/2)) * (1 - float64(f[nearlyCoversClue]/2))
		if x[mainLeads]++; x[mainLeads] == plentyOfLeads {
			break
		}
	}
	for f := mainLeads; f < mainStall; f++ {
		x[f] = saturate(x[f], 1)
	}
}
