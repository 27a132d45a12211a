package guess

import (
	"maps"
	"slices"
	"strings"
	"time"
)

// Objective is what to play for.
type Objective string

// The objectives: the most cells opened, or the win.
const (
	Score Objective = "score"
	Win   Objective = "win"
)

// Config is the settings of the strategy search.
type Config struct {
	Objective Objective
	// Effort runs from 0 to MaxEffort.
	Effort int
	// Trust scales the fitted weights. With 0 a guess is rated by its safety alone.
	Trust float64
	// Without names the Ideas to leave out, joined by +. Any other text leaves out none.
	Without string
}

// The efforts.
const (
	DefaultEffort = 4
	MaxEffort     = len(efforts) - 1
)

// At returns the default settings but for the objective and the effort.
func At(objective Objective, effort int) Config {
	return Config{Objective: objective, Effort: effort, Trust: 1}
}

// New returns a chooser, for one goroutine.
func New(config Config) (*Chooser, error) {
	model, err := LoadModel(config.Objective)
	if err != nil {
		return nil, err
	}
	model.scale(config.Trust)
	c := &Chooser{Ranker: Ranker{Model: model}, objective: config.Objective, effort: efforts[config.Effort]}
	if config.Objective == Score { // whose endgame costs more to search, and has little left to gain
		c.layouts /= 8
	} else { // which the contest's time for a round does not bind
		c.oneAhead, c.twoAhead, c.fiftyFifties = c.oneAhead.doubled(), c.twoAhead.doubled(), true
		c.playouts.WorkPerWin *= 2
	}
	for idea := range strings.SplitSeq(config.Without, "+") {
		if leaveOut, ok := ideas[idea]; ok {
			leaveOut(c)
		}
	}
	return c, nil
}

func (s Shortlist) doubled() Shortlist { return Shortlist{2 * s.Most, 2 * s.Reach} }

// effort is one setting of the budget. Work is counted, never timed; its unit is
// what takes an ordinary core about a nanosecond.
type effort struct {
	oneAhead, twoAhead Shortlist
	layouts            int           // the most for which an endgame is searched
	endgameWork, game  time.Duration // the work of one endgame search, and of a whole game
	playouts           Playouts
}

// Playouts says how much to play the best rated guesses out. The zero value is not at all.
type Playouts struct {
	// WorkPerWin is the work that one more win is worth, or for the score one more board's cells.
	// A gain that is expected to cost more than its share of that is not looked for.
	WorkPerWin float64
	// A playout's guesses are quick once it has opened Careful cells, and it ends after about Horizon.
	Careful, Horizon int
}

const ms = time.Millisecond

var efforts = [...]effort{
	0: {Shortlist{}, Shortlist{}, 30, ms / 10, 10 * ms, Playouts{}},
	1: {Shortlist{3, 0.02}, Shortlist{}, 100, ms / 2, 20 * ms, Playouts{}},
	2: {Shortlist{8, 0.035}, Shortlist{}, 300, 2 * ms, 50 * ms, Playouts{}},
	3: {Shortlist{7, 0.03}, Shortlist{2, 0.008}, 600, 4 * ms, 100 * ms, Playouts{}},
	4: {Shortlist{10, 0.04}, Shortlist{6, 0.016}, 3000, 20 * ms, 200 * ms, Playouts{2e9, 0, 24}},
	5: {Shortlist{12, 0.05}, Shortlist{6, 0.025}, 3000, 20 * ms, 300 * ms, Playouts{8e9, 0, 32}},
	6: {Shortlist{14, 0.06}, Shortlist{6, 0.03}, 10_000, 60 * ms, 500 * ms, Playouts{2e10, 3, 40}},
	7: {Shortlist{16, 0.07}, Shortlist{7, 0.04}, 10_000, 80 * ms, 800 * ms, Playouts{5e10, 3, 48}},
	8: {Shortlist{20, 0.09}, Shortlist{9, 0.06}, 30_000, 150 * ms, 1500 * ms, Playouts{1e12, 3, 56}},
}

// ideas has the way to leave each idea out.
var ideas = map[string]func(*Chooser){
	"endgame": func(c *Chooser) { c.layouts = 0 },
	"50/50s":  func(c *Chooser) { c.fiftyFifties = false },
	"sunk":    func(c *Chooser) { c.Ranker.Model.forget([]feature{sunkPair, sunkWall, sunkBox}, pairRisk, boxRisk) },
	"regions": func(c *Chooser) {
		c.Ranker.Model.forget([]feature{regionShare, smallRegion, minorRegion, regionSafety}, regionCount, largestShare, typicalShare)
	},
	"playouts":    func(c *Chooser) { c.playouts = Playouts{} },
	"correction":  func(c *Chooser) { c.Ranker.Model.scaleCorrections(0) },
	"second-move": func(c *Chooser) { c.twoAhead.Most = 0 },
	"lookahead":   func(c *Chooser) { c.oneAhead.Most, c.twoAhead.Most = 0, 0 },
}

// Ideas returns the names of the ideas that can be left out.
func Ideas() []string { return slices.Sorted(maps.Keys(ideas)) }
