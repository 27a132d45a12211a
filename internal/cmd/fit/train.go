package main

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas32"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/engine/network"
)

// A recipe says how to train a network. Its settings are from validation.
type recipe struct {
	loss   loss
	units  []int   // by layer
	size   float64 // of a usual value
	epochs int
	batch  int     // of lessons
	rate   float64 // at its peak
	decay  float64
}

type matrix = blas32.General

func newMatrix(rows, columns int) matrix {
	return matrix{Rows: rows, Cols: columns, Stride: columns, Data: make([]float32, rows*columns)}
}

// weights lead from some values to others, with what AdamW (Loshchilov and Hutter, 2019) keeps about them.
type weights struct{ value, slope, momentum, power matrix }

func newWeights(from, to int, deviation float64, random *rand.Rand) *weights {
	w := &weights{newMatrix(from, to), newMatrix(from, to), newMatrix(from, to), newMatrix(from, to)}
	for n := range w.value.Data {
		w.value.Data[n] = float32(deviation * random.NormFloat64())
	}
	return w
}

func (w *weights) forward(in matrix) matrix {
	out := newMatrix(in.Rows, w.value.Cols)
	blas32.Gemm(blas.NoTrans, blas.NoTrans, 1, in, w.value, 0, out)
	return out
}

// backward takes the slopes of what came out of rectified units, and returns those of the units' sums.
func (w *weights) backward(units, slopes matrix) matrix {
	back := newMatrix(units.Rows, units.Cols)
	blas32.Gemm(blas.NoTrans, blas.Trans, 1, slopes, w.value, 0, back)
	for n, unit := range units.Data {
		if unit == 0 {
			back.Data[n] = 0
		}
	}
	return back
}

// descend moves each weight against its slope, given what went in and the slopes of what came out.
func (w *weights) descend(in, slopes matrix, rate, decay float64, step int) {
	const momentumKept, powerKept = 0.9, 0.999
	blas32.Gemm(blas.Trans, blas.NoTrans, 1, in, slopes, 0, w.slope)
	powerSeen := 1 - math.Pow(powerKept, float64(step))
	for n, slope := range w.slope.Data {
		value, momentum, power := &w.value.Data[n], &w.momentum.Data[n], &w.power.Data[n]
		*momentum += (1 - momentumKept) * (slope - *momentum)
		*power += (1 - powerKept) * (slope*slope - *power)
		move := float64(*momentum) / (math.Sqrt(float64(*power)/powerSeen) + 1e-9)
		*value -= float32(rate * (move + decay*float64(*value)))
	}
}

func (w *weights) rows() network.Layer {
	return slices.Collect(slices.Chunk(widen(w.value.Data), w.value.Cols))
}

func widen(numbers []float32) []float64 {
	return lists.Map(numbers, func(x float32) float64 { return float64(x) })
}

// trainer fits a network to inputs that are shifted to mean 0 and scaled to deviation 1.
// The first input must always be 1, and stays so.
type trainer struct {
	recipe
	means, scales []float64
	direct        *weights
	layers        []*weights // and lastly the output
}

func (r recipe) train(lessons []lesson) network.Network {
	random := rand.New(rand.NewPCG(1, 1))
	t := newTrainer(r, lessons, random)
	step, steps := 0, r.epochs*((len(lessons)+r.batch-1)/r.batch)
	for range r.epochs {
		random.Shuffle(len(lessons), reflect.Swapper(lessons))
		for batch := range slices.Chunk(lessons, r.batch) {
			step++
			done := float64(step) / float64(steps)
			t.learn(batch, r.rate*min(10*done, 1-done), step)
		}
	}
	return t.forPlainInputs()
}

func newTrainer(r recipe, lessons []lesson, random *rand.Rand) *trainer {
	width := lessons[0].width()
	t := &trainer{recipe: r, means: make([]float64, width), scales: make([]float64, width), direct: newWeights(width, 1, 0, random)}
	t.scales[0] = 1
	for i := 1; i < width; i++ {
		// A row of each lesson is sample enough.
		column := lists.Map(lessons, func(l lesson) float64 { return float64(l.inputs[len(l.targets)/2*width+i]) })
		mean, deviation := stat.PopMeanStdDev(column, nil)
		t.means[i], t.scales[i] = mean, 1/(deviation+0.01)
	}
	for _, units := range r.units {
		t.layers = append(t.layers, newWeights(width, units, 1/math.Sqrt(float64(3*width)), random))
		width = units
	}
	t.layers = append(t.layers, newWeights(width, 1, 0.01, random))
	return t
}

func (t *trainer) inputsOf(batch []lesson) matrix {
	var inputs []float32
	for _, l := range batch {
		inputs = append(inputs, l.inputs...)
	}
	width := len(t.means)
	for row := range slices.Chunk(inputs, width) {
		for i, x := range row {
			row[i] = float32((float64(x) - t.means[i]) * t.scales[i])
		}
	}
	return matrix{Rows: len(inputs) / width, Cols: width, Stride: width, Data: inputs}
}

// learn takes one step.
func (t *trainer) learn(batch []lesson, rate float64, step int) {
	last := len(t.layers) - 1
	entering := []matrix{t.inputsOf(batch)} // by layer
	for depth, layer := range t.layers[:last] {
		units := layer.forward(entering[depth])
		for n, sum := range units.Data {
			units.Data[n] = max(0, sum)
		}
		entering = append(entering, units)
	}
	values := widen(t.layers[last].forward(entering[last]).Data)
	floats.Add(values, widen(t.direct.forward(entering[0]).Data))
	floats.Scale(t.size, values)

	slopes := t.slopes(batch, values)
	t.direct.descend(entering[0], slopes, rate, t.decay, step)
	for depth, layer := range slices.Backward(t.layers) {
		var before matrix
		if depth > 0 {
			before = layer.backward(entering[depth], slopes)
		}
		layer.descend(entering[depth], slopes, rate, t.decay, step)
		slopes = before
	}
}

// slopes returns those of the loss, by the network's values.
func (t *trainer) slopes(batch []lesson, values []float64) matrix {
	rest := values
	for n := range batch {
		rows := len(batch[n].targets)
		t.loss(&batch[n], rest[:rows])
		rest = rest[rows:]
	}
	slopes := newMatrix(len(values), 1)
	for n, slope := range values {
		slopes.Data[n] = float32(slope)
	}
	return slopes
}

// forPlainInputs folds the shifts, the scales and the size into the weights.
func (t *trainer) forPlainInputs() network.Network {
	last := len(t.layers) - 1
	net := network.Network{
		Direct: widen(t.direct.value.Data), Layers: lists.Map(t.layers[:last], (*weights).rows), Output: widen(t.layers[last].value.Data),
	}
	floats.Mul(net.Direct, t.scales)
	net.Direct[0] -= floats.Dot(t.means, net.Direct)
	for i, row := range net.Layers[0] {
		floats.Scale(t.scales[i], row)
		floats.AddScaled(net.Layers[0][0], -t.means[i], row)
	}
	return net.Scaled(t.size)
}
