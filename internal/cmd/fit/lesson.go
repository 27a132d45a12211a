package main

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/engine/network"
)

// A lesson is rows of inputs that a network learns from together.
type lesson struct {
	inputs  []float32 // row after row
	targets []float64
	// safeties is nil for one position's prospect. Otherwise the rows are a position's guesses, whose
	// targets safety·network should match but for a level that is the same for all.
	safeties []float64
	weight   float64
}

func (l *lesson) add(inputs []float64, target float64) {
	for _, x := range inputs {
		l.inputs = append(l.inputs, float32(x))
	}
	l.targets = append(l.targets, target)
}

// misses returns the lesson's squared error, and turns the network's values into the slopes to descend.
// A prospect's is that of logistic regression, which has the same optimum and does not vanish near 0 and 1.
func (l *lesson) misses(values []float64) (loss float64) {
	if l.safeties == nil {
		miss := network.Squash(values[0]) - l.targets[0]
		values[0] = l.weight * miss
		return l.weight * miss * miss
	}
	floats.Mul(values, l.safeties)
	floats.Sub(values, l.targets)
	floats.AddConst(-stat.Mean(values, nil), values)
	loss = l.weight * floats.Dot(values, values)
	floats.Mul(values, l.safeties)
	floats.Scale(l.weight, values)
	return loss
}

// meanLoss is that of a network on lessons.
func meanLoss(net *network.Network, lessons []lesson) (loss float64) {
	for _, l := range lessons {
		var values []float64
		for row := range slices.Chunk(l.inputs, len(net.Inputs)) {
			values = append(values, net.At(lists.Map(row, func(x float32) float64 { return float64(x) })))
		}
		loss += l.misses(values) / float64(len(lessons))
	}
	return loss
}
