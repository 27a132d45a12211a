package guess

const (
	// An outcome is followed if it is this likely, and has at most so many leads.
	worthFollowing, fewLeads = 0.03, 3
	// nextGuesses is how many of the next guesses are looked at.
	nextGuesses = 3
)

// lookTwoAhead is lookAhead, and also surveys each outcome and looks at the move after it.
func (r *Ranker) lookTwoAhead(c *Candidate) error {
	if r.next == nil {
		r.next = new(Ranker)
	}
	next := r.next
	next.Model, next.budget, *c.Change = r.Model, r.budget, Traits{}
	return r.lookAhead(c.Cell, c.Features, func(chance float64, lead leadSummary) error {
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
		if err := r.budget.charge(next.SurveyCost()); err != nil || chance < worthFollowing || lead.count > fewLeads {
			return err
		}
		add := func(f feature, value float64) { c.Features[f] += float64(chance * value) }
		if lead.count > 0 {
			return next.followLead(lead, add)
		}
		return next.followGuess(add)
	})
}

func (r *Ranker) followLead(lead leadSummary, add func(feature, float64)) error {
	var x Features
	if err := r.lookAhead(lead.best, &x, nil); err != nil {
		return err
	}
	add(led, 1)
	add(ledOnce, flag(lead.count == 1))
	add(leadGain, r.rate(OneMove, 1, &x)-1)
	add(leadLeads, x[leads])
	return nil
}

func (r *Ranker) followGuess(add func(feature, float64)) error {
	candidates := r.Candidates()
	candidates = candidates[:min(len(candidates), nextGuesses)]
	if _, err := r.Rate(OneMove, candidates); err != nil {
		return err
	}
	add(guessed, 1)
	add(nextGuessGain, candidates[0].Value-1+r.lowest)
	return nil
}
