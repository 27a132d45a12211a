package guess

// A feature is one figure about a guess. Each stage of rating adds some.
type feature int

const (
	// Static: the cell and its surroundings, with nothing counted.
	bias           feature = iota // 1
	extraRisk                     // its risk above the lowest
	showsNone                     // about the chance that no undecided neighbour is a mine
	showsAll                      // and that all are
	neighbourCount                // undecided neighbours
	fewNeighbours                 // falls with their number
	numberSpread                  // about the standard deviation of its number
	interiorCell                  // it touches no clue
	remoteCell                    // nor does any undecided neighbour
	cornerCell
	edgeCell
	interiorNeighbours // undecided neighbours that touch no clue
	noInteriorNeighbour
	oneInteriorNeighbour
	clueCount        // clues that it touches
	sunkPair         // its sunk risk, as one of a pair
	sunkWall         // in the wall of a pair
	sunkBox          // and in or around a box
	regionShare      // its region's share of the safe cells left
	smallRegion      // falls with the region's size
	minorRegion      // the region is minor
	completesClue    // it would be a clue's last safe cell
	coversClue       // about the chance that its number and a clue inside its view clear the rest
	nearlyCoversClue // the same for a clue with one cell out of view
	smallestClue     // falls with the undecided cells of the clue that has fewest, among those it touches
	singleMineClues  // those that it touches which lack one mine
	regionSafety     // the share of its region's cells that are safe
	componentSize
	rigidComponent // which has a fixed number of mines

	// OneMove: the positions that follow, averaged over the cell's numbers. A lead is a
	// safe cell that has undecided neighbours, and so something to show.
	sameNumber     // the chance that two layouts show the same number there
	deadCell       // it can show one number only
	dominatedCell  // some other cell is safe whenever this one is
	nextRisk       // the lowest risk outside minor regions
	secondRisk     // and the next lowest
	doubtChange    // in the sum of the frontier's variances
	interiorChange // and of the interior's
	nearSafeChange // in the groups of low risk
	groupChange    // in the number of groups
	minesFound
	safeFound
	safeFoundShare  // of the safe cells left
	stuck           // there is no lead, so another guess follows
	stuckRisk       // nextRisk, when stuck
	stuckRiskRoot   // its square root
	stuckSecondRisk // secondRisk, when stuck
	oneLead
	twoLeads
	leads           // rises with their number
	leadNeighbours  // and with their undecided neighbours
	leadSpread      // and with the variance of their numbers
	stall           // about the chance that the leads lead nowhere
	stallRisk       // times nextRisk
	stallSecondRisk // times secondRisk
	stallNearSafe   // times the groups of low risk

	// TwoMoves: the move after that, averaged likewise.
	guessed        // the next move is a guess, and was looked at
	nextGuessGain  // its value above what the lowest risk suggests
	led            // the next move opens a lead, and was looked at
	ledOnce        // the only one
	leadGain       // its value
	leadLeads      // the leads that it brings
	otherLed       // there is a second lead
	otherLeadGain  // its value
	betterLeadGain // the value of the better of the two
	// And the third move, after the first lead.
	thenGuessed
	thenGuessGain
	thenLed
	thenLeadGain

	featureCount
)

// Features describes one guess.
type Features [featureCount]float64

// add takes in a feature's value in one outcome.
func (x *Features) add(f feature, chance, value float64) { x[f] += float64(chance * value) }

// Stage is a depth of rating.
type Stage int

// The stages, from the cheapest.
const (
	Static Stage = iota
	OneMove
	TwoMoves
	Stages
)

// stageEnds holds, by stage, the first feature that it does not use.
var stageEnds = [Stages]feature{sameNumber, guessed, featureCount}

// Features returns how many features the stage uses.
func (s Stage) Features() int { return int(stageEnds[s]) }

// featureNames are for the files of weights.
var featureNames = [featureCount]string{
	"bias", "extraRisk", "showsNone", "showsAll", "neighbourCount", "fewNeighbours", "numberSpread",
	"interiorCell", "remoteCell", "cornerCell", "edgeCell", "interiorNeighbours", "noInteriorNeighbour", "oneInteriorNeighbour",
	"clueCount", "sunkPair", "sunkWall", "sunkBox", "regionShare", "smallRegion", "minorRegion",
	"completesClue", "coversClue", "nearlyCoversClue", "smallestClue", "singleMineClues", "regionSafety", "componentSize",
	"rigidComponent", "sameNumber", "deadCell", "dominatedCell", "nextRisk", "secondRisk", "doubtChange",
	"interiorChange", "nearSafeChange", "groupChange", "minesFound", "safeFound", "safeFoundShare", "stuck",
	"stuckRisk", "stuckRiskRoot", "stuckSecondRisk", "oneLead", "twoLeads", "leads", "leadNeighbours",
	"leadSpread", "stall", "stallRisk", "stallSecondRisk", "stallNearSafe", "guessed", "nextGuessGain",
	"led", "ledOnce", "leadGain", "leadLeads", "otherLed", "otherLeadGain", "betterLeadGain",
	"thenGuessed", "thenGuessGain", "thenLed", "thenLeadGain",
}

func flag(yes bool) float64 {
	if yes {
		return 1
	}
	return 0
}

// saturate rises from 0 towards 1, and is a half at half.
func saturate(x, half float64) float64 { return x / (x + half) }
