package guess

import (
	"slices"

	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/engine/network"
	"github.com/sweeplab/sweeplab/internal/engine/odds"
)

// inputNames are those of Inputs.
var inputNames = slices.Concat(featureNames[:], traitNames[:],
	lists.Map(traitNames[:], func(name string) string { return "change in " + name }), []string{"safety"})

// Inputs returns what the model's correction sees of a candidate that has had
// a second move of lookahead. They last until the next call.
func (r *Ranker) Inputs(c *Candidate) []float64 {
	r.inputs = append(append(append(append(r.inputs[:0], c.Features[:]...), r.traits[:]...), c.Change[:]...), c.Safety)
	return r.inputs
}

// Prospect surveys an exact table with an undecided cell, and returns the model's estimate:
// the chance to win, or the share that will be opened of the safe cells still closed.
func (r *Ranker) Prospect(table *odds.Table) (float64, error) {
	traits, err := r.Traits(table)
	return network.Squash(r.Model.Prospect.At(traits[:])), err
}

// Traits surveys an exact table with an undecided cell, and describes it.
func (r *Ranker) Traits(table *odds.Table) (Traits, error) {
	if err := r.Survey(table); err != nil {
		return Traits{}, err
	}
	return r.describe(), nil
}
