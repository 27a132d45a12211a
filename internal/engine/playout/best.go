package playout

import (
	"math"
	"slices"

	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/base/rng"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/engine/odds"
)

// The figures here are in stakes: what surviving a guess is worth, which is the ratings' unit.
const (
	// What endless playouts would say of a guess's lead over another differs from what the ratings say. The
	// standard deviation of that rises from the start of a game to its end, as the position gets more particular.
	startError, endError = 0.009, 0.028
	// credit is the part of that difference which is true. The rest is the fault of quick guesses and of the horizon.
	credit = 0.75
	// The standard deviation of a pair of playouts starts at usualNoise, which counts as so many of them.
	usualNoise, usualPairs = 0.22, 8
	// lookEvery is how many layouts are played before the evidence is weighed again.
	lookEvery = 8
)

// limits says how long to go on.
type limits struct {
	guess.Playouts
	work int         // the most that may be spent
	late func() bool // the clock allows no more
}

// A rival is a guess, and what its playouts have shown against the best rated one.
type rival struct {
	cell                 grid.Index
	rated                float64 // its lead by the ratings
	played, sum, squares float64 // of its leads in the playouts

	// What is believed of its lead, and the standard deviation of what playouts could still add to that.
	lead, spread float64
	evidence     float64 // its playouts, and as many more as its rating is worth
}

// best plays out rated guesses, given with the best first, and returns the one that is expected
// to be worth most. The ratings are the prior, so a few playouts change little. A guess
// is played for as long as what may be learnt about it is worth the work.
func (p *Player) best(root *odds.Table, rated []guess.Candidate, allowed limits) (cell grid.Index, work int, err error) {
	if allowed.work <= 0 || allowed.late() {
		return rated[0].Cell, 0, nil
	}
	rated = withoutMirrorImages(rated)
	stake, err := p.shorten(root, rated[0], allowed.Playouts)
	if err != nil {
		return 0, 0, err
	}
	state := root.State()
	prior := startError + float64((endError-startError)*math.Sqrt(float64(state.Opened())/float64(state.Size.SafeCells())))
	if state.Opened() == 0 && p.short.horizon == math.MaxInt { // on so small a board the first cell is as particular as the last
		prior = endError
	}
	rivals := lists.Map(rated, func(c guess.Candidate) rival { return rival{cell: c.Cell, rated: c.Value - rated[0].Value} })
	usualWork := 2 * p.chooser.Ranker.SurveyCost() // of a playout, until some have shown it
	for layouts, games := 0, 0; ; layouts += lookEvery {
		for n := range rivals[1:] {
			rivals[1+n].believe(prior)
		}
		price := float64(work+usualPairs*usualWork) / float64(games+usualPairs) / (stake * allowed.WorkPerWin)
		playing := worthPlaying(rivals, price)
		if len(playing) == 1 || work >= allowed.work || allowed.late() {
			return leader(rivals, nil).cell, work, nil
		}
		work += p.compare(root, playing, layouts, stake, allowed.work-work, allowed.late)
		games += lookEvery * len(playing)
	}
}

// withoutMirrorImages keeps one of the guesses that have the very same rating, since no playouts would tell them apart.
func withoutMirrorImages(rated []guess.Candidate) []guess.Candidate {
	return slices.CompactFunc(slices.Clone(rated), func(a, b guess.Candidate) bool { return math.Abs(a.Value-b.Value) < odds.Tolerance })
}

// compare plays some rivals, the best rated first, on the next few layouts.
func (p *Player) compare(root *odds.Table, rivals []*rival, first int, stake float64, limit int, late func() bool) (work int) {
	cells, worths := lists.Map(rivals, func(r *rival) grid.Index { return r.cell }), make([]float64, len(rivals))
	for layout := first; layout < first+lookEvery && !late(); layout++ {
		if work += p.playWithin(limit-work, root, cells, rng.Hash(uint64(root.State().Opened()), uint64(layout)), worths); work >= limit {
			break // and these games were cut short
		}
		for n, r := range rivals {
			lead := (worths[n] - worths[0]) / stake
			r.played, r.sum, r.squares = r.played+1, r.sum+lead, r.squares+float64(lead*lead)
		}
	}
	return work
}

// believe weighs its playouts against its rating, which is off by about the prior.
func (r *rival) believe(prior float64) {
	scatter := r.squares - float64(r.sum*r.sum)/max(r.played, 1)
	noise := (scatter + usualPairs*usualNoise*usualNoise) / (r.played + usualPairs)
	r.evidence = r.played + noise/float64(prior*prior)
	r.lead = r.rated + credit*(r.sum-float64(r.played*r.rated))/r.evidence
	r.spread = credit * math.Sqrt(noise/r.evidence)
}

// leader returns the rival that is believed best, but for one.
func leader(rivals []rival, except *rival) (best *rival) {
	for n := range rivals {
		if r := &rivals[n]; r != except && (best == nil || r.lead > best.lead) {
			best = r
		}
	}
	return best
}

// worthPlaying returns the first rival, which the others are measured against, and each for
// which a playout gains more than its price. To learn much takes about as many playouts as there
// is evidence, so each is credited with that share of the gain from knowing the lead exactly.
func worthPlaying(rivals []rival, price float64) []*rival {
	playing := []*rival{&rivals[0]}
	for n := range rivals[1:] {
		r := &rivals[1+n]
		if gap := math.Abs(r.lead - leader(rivals, r).lead); r.spread*excess(gap/r.spread)/r.evidence > price {
			playing = append(playing, r)
		}
	}
	return playing
}

// excess is about the mean of max(0, x − z) for a standard normal x, and z not below 0.
func excess(z float64) float64 {
	near := max(0, 1-z/3)
	return 0.4 * near * near * near * near
}
