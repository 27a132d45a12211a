// Package network is a neural network that is small enough to evaluate in a few
// microseconds. Its results have the same bits on every processor.
package network

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/lists"
)

// Network passes its inputs through layers of rectified units. Its value is a weighted
// sum of the last layer's units and of the inputs themselves. For a bias, keep one input at 1.
type Network struct {
	Direct []float64 // by input
	Layers []Layer
	Output []float64 // by unit of the last layer
}

// A Layer has, for each value that enters it, a weight for each of its units.
// Their number is a multiple of 8, and at most 64.
type Layer [][]float64

const mostUnits = 64

// At returns the network's value, given a number for each of its inputs.
func (n *Network) At(x []float64) (value float64) {
	for i, weight := range n.Direct {
		value += float64(weight * x[i])
	}
	var units [2][mostUnits]float64
	for depth, layer := range n.Layers {
		x = layer.apply(x, &units[depth%2])
	}
	for u, weight := range n.Output {
		value += float64(weight * x[u])
	}
	return value
}

// Cost returns about the nanoseconds that At takes.
func (n *Network) Cost() (cost int) {
	for _, layer := range n.Layers {
		cost += len(layer) * len(layer[0]) / 2
	}
	return cost
}

func (l Layer) apply(x []float64, units *[mostUnits]float64) []float64 {
	x, width := x[:len(l)], len(l[0])
	// Eight sums at a time stay in registers.
	for u := 0; u < width; u += 8 {
		var a, b, c, d, e, f, g, h float64
		for i, v := range x {
			if v == 0 { // which is common, among flags and rectified units
				continue
			}
			w := (*[8]float64)(l[i][u:])
			a, b, c, d = a+float64(w[0]*v), b+float64(w[1]*v), c+float64(w[2]*v), d+float64(w[3]*v)
			e, f, g, h = e+float64(w[4]*v), f+float64(w[5]*v), g+float64(w[6]*v), h+float64(w[7]*v)
		}
		*(*[8]float64)(units[u:]) = [8]float64{a, b, c, d, e, f, g, h}
	}
	for u, sum := range units[:width] {
		units[u] = max(0, sum)
	}
	return units[:width]
}

// Squash maps all numbers to those between 0 and 1, much as the logistic
// function does, but with no exponential, whose last bits vary by processor.
func Squash(x float64) float64 { return 0.5 + float64(x/math.Sqrt(4+float64(x*x))/2) }

// Scaled returns a network with so many times the value.
func (n Network) Scaled(factor float64) Network {
	scale := func(weight float64) float64 { return weight * factor }
	return Network{lists.Map(n.Direct, scale), n.Layers, lists.Map(n.Output, scale)}
}

// Ignoring returns a network for which an input is always 0.
func (n Network) Ignoring(input int) Network {
	n.Direct, n.Layers = slices.Clone(n.Direct), slices.Clone(n.Layers)
	first := slices.Clone(n.Layers[0])
	n.Direct[input], first[input] = 0, make([]float64, len(first[0]))
	n.Layers[0] = first
	return n
}

// These stand among the inputs' names in a file.
const outputName = "output"

func unitName(depth, unit int) string { return fmt.Sprintf("layer %d, unit %d", depth+1, unit+1) }

// Parse reads what [Network.JSON] wrote. An input that the file lacks has no weight, but it must have the first.
func Parse(text []byte, names []string) (Network, error) {
	var rows map[string][]float64
	if err := json.Unmarshal(text, &rows); err != nil {
		return Network{}, err
	}
	n := Network{Layers: make([]Layer, 1), Output: rows[outputName]}
	for _, name := range names {
		row := make([]float64, len(rows[names[0]]))
		copy(row, rows[name])
		n.Direct, n.Layers[0] = append(n.Direct, row[0]), append(n.Layers[0], row[1:])
	}
	for depth := 0; rows[unitName(depth, 0)] != nil; depth++ {
		var next Layer
		for unit := range n.Layers[depth][0] {
			next = append(next, rows[unitName(depth, unit)])
		}
		n.Layers = append(n.Layers, next)
	}
	return n, nil
}

// JSON returns the network with a line for each named input: its direct weight, and then the first
// layer's. Each unit that feeds another layer has a line too.
func (n *Network) JSON(names []string) []byte {
	line := func(name string, weights []float64) string {
		numbers := lists.Map(weights, func(w float64) string { return strconv.FormatFloat(w, 'g', 5, 64) })
		return fmt.Sprintf("  %q: [%s]", name, strings.Join(numbers, ","))
	}
	lines := []string{line(outputName, n.Output)}
	for i, weights := range n.Layers[0] {
		lines = append(lines, line(names[i], append([]float64{n.Direct[i]}, weights...)))
	}
	for depth, layer := range n.Layers[1:] {
		for unit, weights := range layer {
			lines = append(lines, line(unitName(depth, unit), weights))
		}
	}
	return []byte("{\n" + strings.Join(lines, ",\n") + "\n}\n")
}
