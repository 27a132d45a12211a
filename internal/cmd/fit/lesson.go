package main

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/engine/network"
)

// A lesson is rows of inputs that a network learns from together: one position, or its guesses.
type lesson struct {
	inputs  []float32 // row after row
	targets []float64
	weight  float64

	// A guess is rated as linear + safety·network.
	linear, safeties []float64
	context          guess.Context
}

func (l *lesson) add(inputs []float64, target float64) {
	for _, x := range inputs {
		l.inputs = append(l.inputs, float32(x))
	}
	l.targets = append(l.targets, target)
}

func (l *lesson) width() int { return len(l.inputs) / len(l.targets) }

func (l *lesson) row(n int) []float64 {
	return widen(l.inputs[n*l.width():][:l.width()])
}

// rateLinearly sets the guesses' linear ratings.
func (l *lesson) rateLinearly(model *guess.Model, stage guess.Stage) {
	l.linear = l.linear[:0]
	for n, safety := range l.safeties {
		var x guess.Features
		copy(x[:stage.Features()], l.row(n)) // with which the inputs begin
		l.linear = append(l.linear, model.LinearRating(stage, &l.context, safety, &x))
	}
}

// A loss returns a lesson's loss, and turns the network's values into the slopes to descend.
type loss func(l *lesson, values []float64) float64

// prospectLoss is the squared error. Its slope is that of logistic regression,
// which has the same optimum and does not vanish near 0 and 1.
func prospectLoss(l *lesson, values []float64) float64 {
	miss := network.Squash(values[0]) - l.targets[0]
	values[0] = l.weight * miss
	return l.weight * miss * miss
}

// ratingLoss is the ratings' squared error, but for a level that is the same for all guesses.
func ratingLoss(l *lesson, values []float64) float64 {
	floats.Mul(values, l.safeties)
	floats.Add(values, l.linear)
	floats.Sub(values, l.targets)
	floats.AddConst(-stat.Mean(values, nil), values)
	squares := floats.Dot(values, values)
	floats.Mul(values, l.safeties)
	floats.Scale(l.weight, values)
	return l.weight * squares
}

// shortlistLoss is the cross-entropy between the softmax of the targets and that of the ratings.
// A shortlist must not miss the best guess, and this cares little for the order of poor ones.
func shortlistLoss(l *lesson, values []float64) float64 {
	floats.Mul(values, l.safeties)
	floats.Add(values, l.linear)
	wanted := slices.Clone(l.targets)
	logSoftmax(values)
	logSoftmax(wanted)
	entropy := 0.0
	for n, logChance := range values {
		entropy -= math.Exp(wanted[n]) * logChance
		values[n] = l.weight * l.safeties[n] * (math.Exp(logChance) - math.Exp(wanted[n]))
	}
	return l.weight * entropy
}

func logSoftmax(ratings []float64) {
	const temperature = 0.01
	floats.Scale(1/temperature, ratings)
	floats.AddConst(-floats.LogSumExp(ratings), ratings)
}

// mean returns a network's mean loss on lessons.
func (f loss) mean(net *network.Network, lessons []lesson) (mean float64) {
	for _, l := range lessons {
		values := make([]float64, len(l.targets))
		for n := range values {
			values[n] = net.At(l.row(n))
		}
		mean += f(&l, values) / float64(len(lessons))
	}
	return mean
}
