package main

import (
	"math"
	"math/rand/v2"
	"reflect"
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

// The settings of AdamW (Loshchilov and Hutter, 2019), from validation.
const (
	epochs, batch       = 10, 256
	learningRate, decay = 0.006, 0.1
)

// trainer fits a network to inputs that are shifted to mean 0 and scaled to deviation 1.
// The first input must always be 1, and stays so.
type trainer struct {
	net, slope, momentum, power network.Network
	means, scales               []float64
	unit                        float64 // of the network's value
	rows                        [][]float64
	hidden                      [][network.Units]float64
	values                      []float64
}

// train returns a network for targets of about the unit's size.
func train(lessons []lesson, unit float64) network.Network {
	random, t := rand.New(rand.NewPCG(1, 1)), newTrainer(lessons, unit)
	for i := range t.net.Inputs {
		for u := range network.Units {
			t.net.Inputs[i].Hidden[u] = random.NormFloat64() / math.Sqrt(float64(3*len(t.means)))
			t.net.Output[u] = random.NormFloat64() / 100
		}
	}
	step, steps := 0, epochs*((len(lessons)+batch-1)/batch)
	for range epochs {
		random.Shuffle(len(lessons), reflect.Swapper(lessons))
		for some := range slices.Chunk(lessons, batch) {
			for n := range some {
				t.learn(&some[n])
			}
			step++
			done := float64(step) / float64(steps)
			t.step(learningRate*min(10*done, 1-done), step)
		}
	}
	return t.forPlainInputs()
}

func newTrainer(lessons []lesson, unit float64) *trainer {
	width := len(lessons[0].inputs) / len(lessons[0].targets)
	t := &trainer{means: make([]float64, width), scales: make([]float64, width), unit: unit}
	for _, n := range []*network.Network{&t.net, &t.slope, &t.momentum, &t.power} {
		n.Inputs = make([]network.Input, width)
	}
	t.scales[0] = 1
	for i := 1; i < width; i++ {
		// Each lesson's first row is sample enough.
		column := lists.Map(lessons, func(l lesson) float64 { return float64(l.inputs[i]) })
		mean, deviation := stat.PopMeanStdDev(column, nil)
		t.means[i], t.scales[i] = mean, 1/(deviation+1e-3)
	}
	return t
}

// learn adds a lesson's slopes to the batch's.
func (t *trainer) learn(l *lesson) {
	t.values = t.values[:0]
	for n := range l.targets {
		if n == len(t.rows) {
			t.rows, t.hidden = append(t.rows, make([]float64, len(t.means))), append(t.hidden, [network.Units]float64{})
		}
		for i, x := range l.inputs[n*len(t.means):][:len(t.means)] {
			t.rows[n][i] = (float64(x) - t.means[i]) * t.scales[i]
		}
		t.values = append(t.values, t.unit*t.net.Forward(t.rows[n], &t.hidden[n]))
	}
	l.misses(t.values)
	for n, miss := range t.values {
		var back [network.Units]float64
		for u, value := range t.hidden[n] {
			t.slope.Output[u] += miss * value
			if value > 0 {
				back[u] = miss * t.net.Output[u]
			}
		}
		for i, x := range t.rows[n] {
			t.slope.Inputs[i].Direct += miss * x
			floats.AddScaled(t.slope.Inputs[i].Hidden[:], x, back[:])
		}
	}
}

// step moves each weight against its slope, and begins a new batch.
func (t *trainer) step(rate float64, step int) {
	const momentumKept, powerKept = 0.9, 0.999
	powerSeen := 1 - math.Pow(powerKept, float64(step))
	move := func(weight, slope, momentum, power *float64) {
		*momentum += (1 - momentumKept) * (*slope - *momentum)
		*power += (1 - powerKept) * (*slope**slope - *power)
		*weight -= rate * (*momentum/(math.Sqrt(*power/powerSeen)+1e-9) + decay**weight)
		*slope = 0
	}
	for u := range network.Units {
		move(&t.net.Output[u], &t.slope.Output[u], &t.momentum.Output[u], &t.power.Output[u])
	}
	for i := range t.net.Inputs {
		weight, slope, momentum, power := &t.net.Inputs[i], &t.slope.Inputs[i], &t.momentum.Inputs[i], &t.power.Inputs[i]
		move(&weight.Direct, &slope.Direct, &momentum.Direct, &power.Direct)
		for u := range network.Units {
			move(&weight.Hidden[u], &slope.Hidden[u], &momentum.Hidden[u], &power.Hidden[u])
		}
	}
}

// forPlainInputs folds the shifts, the scales and the unit into the weights.
func (t *trainer) forPlainInputs() network.Network {
	bias := &t.net.Inputs[0]
	for i := range t.net.Inputs {
		in := &t.net.Inputs[i]
		in.Direct *= t.scales[i]
		floats.Scale(t.scales[i], in.Hidden[:])
		bias.Direct -= t.means[i] * in.Direct
		floats.AddScaled(bias.Hidden[:], -t.means[i], in.Hidden[:])
	}
	t.net.Scale(t.unit)
	return t.net
}
