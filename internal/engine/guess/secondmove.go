package guess

import (
	"math"
	"slices"

	"github.com/sweeplab/sweeplab/internal/engine/grid"
)

const (
	// An outcome is followed if it is this likely, and has at most so many leads.
	worthFollowing, fewLeads = 0.03, 3
	// So many guesses are looked at for the second move, and for the third.
	secondGuesses, thirdGuesses = 2, 1
)

// following returns the ranker for the position in r.after.
func (r *Ranker) following() *Ranker {
	if r.next == nil {
		r.next = new(Ranker)
	}
	r.next.Model, r.next.budget = r.Model, r.budget
	return r.next
}

func isFollowed(chance float64, lead leadSummary) bool {
	return chance >= worthFollowing && lead.count <= fewLeads
}

// lookTwoAhead is lookAhead, and also surveys each outcome and looks at the move after it.
func (r *Ranker) lookTwoAhead(c *Candidate) error {
	next, x := r.following(), c.Features
	*c.Change = Traits{}
	return r.lookAhead(c.Cell, 1, x, func(chance float64, lead leadSummary) error {
		if r.after.State().Undecided == 0 {
			return nil
		}
		traits, err := next.Traits(&r.after)
		if err != nil {
			return err
		}
		for t := range traits {
			c.Change[t] += float64(chance * (traits[t] - r.traits[t]))
		}
		if err := r.budget.charge(next.SurveyCost()); err != nil || !isFollowed(chance, lead) {
			return err
		}
		if lead.count > 0 {
			return next.followLeads(lead, chance, x)
		}
		gain, err := next.guessGain(secondGuesses, chance)
		x.add(guessed, chance, 1)
		x.add(nextGuessGain, chance, gain)
		return err
	})
}

// followLeads adds the features of the position's best two leads, given its chance.
func (r *Ranker) followLeads(lead leadSummary, chance float64, x *Features) error {
	var own Features
	err := r.lookAhead(lead.best, chance, &own, func(share float64, then leadSummary) error {
		return r.followThirdMove(then, float64(chance*share), x)
	})
	if err != nil {
		return err
	}
	gain := r.rate(OneMove, 1, &own) - 1
	x.add(led, chance, 1)
	x.add(ledOnce, chance, flag(lead.count == 1))
	x.add(leadGain, chance, gain)
	x.add(leadLeads, chance, own[leads])
	if lead.count > 1 {
		other, err := r.leadGain(lead.second, chance)
		if err != nil {
			return err
		}
		x.add(otherLed, chance, 1)
		x.add(otherLeadGain, chance, other)
		gain = max(gain, other)
	}
	x.add(betterLeadGain, chance, gain)
	return nil
}

// followThirdMove adds the features of the position in r.after, given its chance.
func (r *Ranker) followThirdMove(lead leadSummary, chance float64, x *Features) error {
	if r.after.State().Undecided == 0 || !isFollowed(chance, lead) {
		return nil
	}
	next := r.following()
	if err := next.surveyForLeads(&r.after); err != nil {
		return err
	}
	if err := r.budget.charge(next.SurveyCost()); err != nil {
		return err
	}
	if lead.count > 0 {
		gain, err := next.leadGain(lead.best, chance)
		x.add(thenLed, chance, 1)
		x.add(thenLeadGain, chance, gain)
		return err
	}
	next.mapSunkRisks()
	gain, err := next.guessGain(thirdGuesses, chance)
	x.add(thenGuessed, chance, 1)
	x.add(thenGuessGain, chance, gain)
	return err
}

// leadGain returns what a lead is worth beyond surviving an ordinary guess.
func (r *Ranker) leadGain(i grid.Index, reached float64) (float64, error) {
	var x Features
	err := r.lookAhead(i, reached, &x, nil)
	return r.rate(OneMove, 1, &x) - 1, err
}

// guessGain returns what the best of a few guesses is worth beyond what the lowest risk suggests.
func (r *Ranker) guessGain(few int, reached float64) (float64, error) {
	best, candidates := math.Inf(-1), r.unsortedCandidates()
	for range min(len(candidates), few) {
		c := slices.MinFunc(candidates, byValue)
		candidates = slices.DeleteFunc(candidates, func(other Candidate) bool { return other.Cell == c.Cell })
		if err := r.lookAhead(c.Cell, reached, c.Features, nil); err != nil {
			return 0, err
		}
		best = max(best, r.rate(OneMove, c.Safety, c.Features))
	}
	return best - 1 + r.lowest, nil
}
