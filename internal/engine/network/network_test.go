package network

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestValueFileAndScale(t *testing.T) {
	ends := func(first, last float64) []float64 { return []float64{0: first, 15: last} }
	n := Network{Direct: []float64{0.5, -1}, Layers: []Layer{{ends(1, -1), ends(2, 1)}}, Output: ends(3, 10)}
	assert.InDelta(t, 0.5-0.25+3*1.5, n.At([]float64{1, 0.25}), 1e-12, "the last unit is off")
	assert.InDelta(t, 0.5-2+3*5+10*1, n.At([]float64{1, 2}), 1e-12)

	second := slices.Repeat(Layer{ends(0, 0)}, 16)
	second[0], second[15] = ends(1, -1), ends(2, 1)
	n.Layers = append(n.Layers, second)
	assert.InDelta(t, 0.5-2+3*(5+2), n.At([]float64{1, 2}), 1e-12)

	read, err := Parse(n.JSON([]string{"a", "b"}), []string{"b", "new", "a"})
	require.NoError(t, err)
	twice, blind := read.Scaled(2), n.Ignoring(1)
	assert.InDelta(t, 2*n.At([]float64{1, 2}), twice.At([]float64{2, 7, 1}), 1e-12, "inputs go by their names")
	assert.InDelta(t, n.At([]float64{1, 0}), blind.At([]float64{1, 2}), 1e-12)
	assert.InDelta(t, 0.5-2+3*(5+2), n.At([]float64{1, 2}), 1e-12, "the original is as it was")
}

func TestSquashFollowsTheLogisticFunction(t *testing.T) {
	for x := -50.0; x <= 50; x += 0.25 {
		assert.InDelta(t, 1/(1+math.Exp(-x)), Squash(x), 0.04)
		assert.Less(t, Squash(x), Squash(x+0.25))
	}
}
