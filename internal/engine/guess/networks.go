package guess

import (
	"slices"

	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/engine/network"
	"github.com/sweeplab/sweeplab/internal/engine/odds"
)

// inputNames are those of Inputs.
func inputNames(stage Stage) []string {
	names := slices.Concat(featureNames[:stage.Features()], []string{"safety"}, traitNames[:])
	if stage == TwoMoves {
		names = append(names, lists.Map(traitNames[:], changeName)...)
	}
	return names
}

func changeName(trait string) string { return "change in " + trait }

// Inputs returns what a stage's correction sees of a candidate that it has rated. They last until the next call.
func (r *Ranker) Inputs(stage Stage, c *Candidate) []float64 {
	r.inputs = append(r.inputs[:0], c.Features[:stage.Features()]...)
	r.inputs = append(append(r.inputs, c.Safety), r.traits[:]...)
	if stage == TwoMoves {
		r.inputs = append(r.inputs, c.Change[:]...)
	}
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
