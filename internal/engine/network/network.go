// Package network is a neural network with one hidden layer, small enough to
// evaluate in a few microseconds. Its results have the same bits on every processor.
package network

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/lists"
)

// Units is the size of the hidden layer.
const Units = 32

// Network is Σ Direct·input + Σ Output·max(0, Σ Hidden·input). For a bias, keep one input at 1.
type Network struct {
	Inputs []Input
	Output [Units]float64
}

// Input is the weights of one input.
type Input struct {
	Direct float64
	Hidden [Units]float64
}

// At returns the network's value, given a number for each of its inputs.
func (n *Network) At(x []float64) float64 {
	var hidden [Units]float64
	return n.Forward(x, &hidden)
}

// Forward is At, and leaves the units' values in hidden.
func (n *Network) Forward(x []float64, hidden *[Units]float64) (value float64) {
	x = x[:len(n.Inputs)]
	for i := range x {
		value += float64(n.Inputs[i].Direct * x[i])
	}
	// Eight sums at a time stay in registers.
	for u := 0; u < Units; u += 8 {
		var a, b, c, d, e, f, g, h float64
		for i, v := range x {
			w := (*[8]float64)(n.Inputs[i].Hidden[u:])
			a, b, c, d = a+float64(w[0]*v), b+float64(w[1]*v), c+float64(w[2]*v), d+float64(w[3]*v)
			e, f, g, h = e+float64(w[4]*v), f+float64(w[5]*v), g+float64(w[6]*v), h+float64(w[7]*v)
		}
		*(*[8]float64)(hidden[u:]) = [8]float64{a, b, c, d, e, f, g, h}
	}
	for u, sum := range hidden {
		hidden[u] = max(0, sum)
		value += float64(n.Output[u] * hidden[u])
	}
	return value
}

// Squash maps all numbers to those between 0 and 1, much as the logistic
// function does, but with no exponential, whose last bits vary by processor.
func Squash(x float64) float64 { return 0.5 + float64(x/math.Sqrt(4+float64(x*x))/2) }

// Scale multiplies the network's value.
func (n *Network) Scale(factor float64) {
	for i := range n.Inputs {
		n.Inputs[i].Direct *= factor
	}
	for u := range n.Output {
		n.Output[u] *= factor
	}
}

// outputName stands among the inputs' names in a file.
const outputName = "output"

// Parse reads what [Network.JSON] wrote. An input that the file lacks has no weight.
func Parse(text []byte, names []string) (Network, error) {
	var rows map[string][1 + Units]float64
	err := json.Unmarshal(text, &rows)
	input := func(name string) Input {
		row := rows[name]
		return Input{row[0], [Units]float64(row[1:])}
	}
	return Network{lists.Map(names, input), input(outputName).Hidden}, err
}

// JSON returns the network with a line for each named input: its direct weight, and then the units'.
func (n *Network) JSON(names []string) []byte {
	line := func(name string, in Input) string {
		weights := lists.Map(append([]float64{in.Direct}, in.Hidden[:]...), func(w float64) string { return strconv.FormatFloat(w, 'g', 5, 64) })
		return fmt.Sprintf("  %q: [%s]", name, strings.Join(weights, ","))
	}
	lines := []string{line(outputName, Input{Hidden: n.Output})}
	for i, in := range n.Inputs {
		lines = append(lines, line(names[i], in))
	}
	return []byte("{\n" + strings.Join(lines, ",\n") + "\n}\n")
}
