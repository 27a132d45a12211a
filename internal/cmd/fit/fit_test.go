package main

import (
	"bytes"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/engine/network"
)

func inputsWith(x float64) []float64 {
	features := guess.Features{0: 1, 2: x}
	return features[:guess.Static.Features()]
}

// planted returns positions whose three guesses have one feature that matters, and a level of their own.
func planted(count int, worth func(x float64, context guess.Context) float64) []lesson {
	random, lessons := rand.New(rand.NewPCG(1, 1)), make([]lesson, count)
	for n := range lessons {
		l, level := &lessons[n], random.NormFloat64()
		l.weight, l.context = 1, guess.Context{1, 4 * random.NormFloat64()}
		for range 3 {
			x, safety := 10+5*random.NormFloat64(), 0.9+random.Float64()/10
			l.add(inputsWith(x), level+safety*(1+worth(x, l.context)))
			l.safeties = append(l.safeties, safety)
		}
		l.linear = l.safeties
	}
	return lessons
}

func TestRegressionFindsAPlantedWeightDespiteEachPositionsOwnLevel(t *testing.T) {
	var model guess.Linear
	lessons := planted(3000, func(x float64, context guess.Context) float64 { return (0.3 - 0.1*context[1]) * x })
	require.NoError(t, fitLinear(&model, guess.Static, lessons))
	assert.InDeltaSlice(t, []float64{0.3, -0.1, 0, 0}, model[guess.Static][2][:], 0.001)
}

func TestTrainingFindsAPlantedBendDespiteEachPositionsOwnLevel(t *testing.T) {
	bend := func(x float64, _ guess.Context) float64 { return math.Abs(x-10) / 100 }
	for _, r := range []recipe{lastStageRecipe, shortlistRecipe} {
		r.epochs, r.batch = 4, 16
		net := r.train(planted(4000, bend))
		for _, x := range []float64{2, 6, 14, 18} {
			assert.InDelta(t, bend(x, guess.Context{})-0.02, net.At(inputsWith(x))-net.At(inputsWith(12)), 0.004)
		}
	}
}

func TestAdjustingFindsAPlantedSlope(t *testing.T) {
	inputs := len(inputsWith(0))
	net := network.Network{Direct: make([]float64, inputs)}
	net.Direct[2] = 0.01
	require.NoError(t, adjust(&net, planted(10_000, func(x float64, _ guess.Context) float64 { return 0.02 * x })))
	assert.InDelta(t, 0.02, net.Direct[2], 0.001)
}

func TestAFitChangesOnlyItsPart(t *testing.T) {
	before, err := guess.LoadModel("win")
	require.NoError(t, err)
	for fitted, want := range map[part][]string{
		prospect: {"prospect.json"}, lookahead: {"linear.json"}, lastStage: {"linear.json", "two-moves.json"},
		careful: {"two-moves.json"}, shortlists: {"static.json", "one-move.json"},
	} {
		after, err := fit(t.Context(), "win", fitted, 8, 1)
		require.NoError(t, err)
		changed, old := after.Files(), before.Files()
		maps.DeleteFunc(changed, func(name string, text []byte) bool { return bytes.Equal(text, old[name]) })
		assert.ElementsMatch(t, want, slices.Collect(maps.Keys(changed)), fitted)
	}
}
