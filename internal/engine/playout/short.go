package playout

import (
	"math"

	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/base/rng"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/engine/odds"
)

const (
	// A guess brings a short playout as much nearer its horizon as so many cells do, for it costs as much.
	cellsPerGuess = 5
	// Where so few cells lie beyond the horizon, the game is played to its end.
	fewCells = 8
	// carefulEffort is that of the guesses just after the first. Their positions come up again
	// and again, so a quick guess's mistake there would not average out.
	carefulEffort = 1
)

// short is what the short playouts from one position share.
type short struct {
	// The open cells at which a game ends, and below which its guesses are careful.
	horizon, carefulBelow int
	careful               *guess.Chooser
	guesses               map[uint64]riskedCell // the careful ones, by what the game has shown
}

// shorten prepares short playouts. It returns the stake, which is the ratings'
// unit: what it is worth to survive the best rated guess.
func (p *Player) shorten(root *odds.Table, best guess.Candidate, plan guess.Playouts) (stake float64, err error) {
	state := root.State()
	p.short.horizon, p.short.carefulBelow = state.Opened()+plan.Horizon, state.Opened()+plan.Careful
	if p.short.horizon+fewCells > state.Size.SafeCells() {
		p.short.horizon = math.MaxInt
	}
	clear(p.short.guesses)
	prospect, err := p.chooser.Ranker.Prospect(root)
	return (1 - p.worthIfLost(state)) * prospect / best.Safety, err
}

// Values returns what rated guesses are worth in short playouts on so many layouts,
// in the ratings' unit, and that stake.
func (p *Player) Values(root *odds.Table, rated []guess.Candidate, plan guess.Playouts, layouts int, seed uint64) (values []float64, stake float64, err error) {
	if stake, err = p.shorten(root, rated[0], plan); err != nil {
		return nil, 0, err
	}
	cells := lists.Map(rated, func(c guess.Candidate) grid.Index { return c.Cell })
	values, worths := make([]float64, len(cells)), make([]float64, len(cells))
	for layout := range layouts {
		p.playWithin(gameWork*len(cells), root, cells, rng.Hash(seed, uint64(layout)), worths)
		for n, worth := range worths {
			values[n] += (worth - p.worthIfLost(root.State())) / stake / float64(layouts)
		}
	}
	return values, stake, nil
}

// estimateRest returns what the game is worth from its horizon on.
func (p *Player) estimateRest() (float64, error) {
	state, ranker := p.table.State(), &p.chooser.Ranker
	if err := p.work.Weigh(&p.table); err != nil || state.Undecided == 0 {
		return 1, err
	}
	prospect, err := ranker.Prospect(&p.table)
	p.work.Spend(ranker.SurveyCost())
	lost := p.worthIfLost(state)
	return lost + float64((1-lost)*prospect), err
}

func (p *Player) recall() (known riskedCell, ok bool) {
	if p.table.State().Opened() < p.short.carefulBelow {
		known, ok = p.short.guesses[p.shown]
	}
	return known, ok
}

func (p *Player) guessCarefully() (known riskedCell, err error) {
	known, ok := p.recall()
	if !ok {
		if known, err = p.guessWith(p.short.careful); err == nil {
			p.short.guesses[p.shown] = known
		}
	}
	return known, err
}
