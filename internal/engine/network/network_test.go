package network

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestValueFileAndScale(t *testing.T) {
	n := Network{
		Inputs: []Input{{Direct: 0.5, Hidden: [Units]float64{0: 1, Units - 1: -1}}, {Direct: -1, Hidden: [Units]float64{0: 2, Units - 1: 1}}},
		Output: [Units]float64{0: 3, Units - 1: 10},
	}
	assert.InDelta(t, 0.5-0.25+3*1.5, n.At([]float64{1, 0.25}), 1e-12, "the last unit is off")
	assert.InDelta(t, 0.5-2+3*5+10*1, n.At([]float64{1, 2}), 1e-12)

	read, err := Parse(n.JSON([]string{"a", "b"}), []string{"b", "new", "a"})
	require.NoError(t, err)
	read.Scale(2)
	assert.InDelta(t, 2*n.At([]float64{1, 2}), read.At([]float64{2, 7, 1}), 1e-12, "inputs go by their names")
}

func TestSquashFollowsTheLogisticFunction(t *testing.T) {
	for x := -50.0; x <= 50; x += 0.25 {
		assert.InDelta(t, 1/(1+math.Exp(-x)), Squash(x), 0.04)
		assert.Less(t, Squash(x), Squash(x+0.25))
	}
}
