package guess

import (
	"github.com/sweeplab/sweeplab/internal/engine/network"
)

// Context describes a position as a whole: a constant, the density of the
// undecided cells, how near the end is, and how near the start.
type Context [4]float64

func (t *survey) context() Context {
	density := float64(t.state.MinesLeft) / float64(t.state.Undecided)
	// The weights were fitted within these densities, and are not stretched beyond them.
	return Context{1, float64(10 * (min(max(density, 0.12), 0.34) - 0.23)), 1 - saturate(t.safeLeft, 40), 1 - saturate(float64(t.state.Opened()), 25)}
}

// Linear rates guesses. At each stage, a feature's weight is the dot product of
// its entry and the position's context.
type Linear [Stages][featureCount]Context

// Model is what has been fitted for one objective.
type Model struct {
	Linear Linear
	// Correction is added to the last stage's sum, given [Ranker.Inputs].
	Correction network.Network
	// Prospect values a position, given its traits, on the scale that network.Squash takes.
	Prospect network.Network
}

// scale multiplies every weight of the ratings.
func (m *Model) scale(factor float64) {
	for stage := range m.Linear {
		for f := range m.Linear[stage] {
			for c := range m.Linear[stage][f] {
				m.Linear[stage][f][c] *= factor
			}
		}
	}
	m.Correction.Scale(factor)
}

// forget zeroes the ratings' weights of some features, and of the change in some traits.
func (m *Model) forget(features []feature, traits ...trait) {
	for _, f := range features {
		m.Correction.Inputs[f] = network.Input{}
		for stage := range m.Linear {
			m.Linear[stage][f] = Context{}
		}
	}
	for _, t := range traits {
		m.Correction.Inputs[int(featureCount)+int(traitCount+t)] = network.Input{}
	}
}

// weights returns a stage's weights in a context.
func (m *Model) weights(stage Stage, context *Context) (weights Features) {
	for f := range stageEnds[stage] {
		for c, x := range context {
			weights[f] += float64(m.Linear[stage][f][c] * x)
		}
	}
	return weights
}

// rate returns a guess's value, on a scale on which surviving an ordinary one is worth about 1.
func rate(safety float64, x *Features, weights []float64) float64 {
	sum := 1.0
	for f, weight := range weights {
		sum += float64(weight * x[f])
	}
	return float64(safety * sum)
}
