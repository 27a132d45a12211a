package main

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/internal/engine/guess"
)

func TestRegressionFindsAPlantedWeightDespiteEachPositionsOwnLevel(t *testing.T) {
	random, r := rand.New(rand.NewPCG(1, 1)), newRegression(guess.Static)
	for range 3000 {
		level, context := 10*random.NormFloat64(), guess.Context{1, 4 * random.NormFloat64()}
		var candidates []guess.Candidate
		var values []float64
		for range 3 {
			c := guess.Candidate{Safety: 0.5 + random.Float64()/2, Features: &guess.Features{2: random.NormFloat64()}}
			candidates = append(candidates, c)
			values = append(values, level+c.Safety*(1+(0.3-0.1*context[1])*c.Features[2]))
		}
		r.add(newSample(guess.Static, context, 1, candidates, values))
	}
	var model guess.Linear
	require.NoError(t, r.solve(&model, guess.Static))
	assert.InDeltaSlice(t, []float64{0.3, -0.1, 0, 0}, model[guess.Static][2][:], 0.001)
}

func TestTrainingFindsAPlantedBendDespiteEachPositionsOwnLevel(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	lessons := make([]lesson, 20_000)
	for n := range lessons {
		l, level := &lessons[n], random.NormFloat64()
		for l.weight = 1; len(l.targets) < 2; {
			x, safety := 10+5*random.NormFloat64(), 0.5+random.Float64()/2
			l.add([]float64{1, x}, level+safety*math.Abs(x-10)/100)
			l.safeties = append(l.safeties, safety)
		}
	}
	net := train(lessons, 0.03)
	for _, x := range []float64{2, 6, 14, 18} {
		assert.InDelta(t, math.Abs(x-10)/100, net.At([]float64{1, x}), 0.003)
	}
}

func TestAFitChangesOnlyItsPart(t *testing.T) {
	before, err := guess.LoadModel("win")
	require.NoError(t, err)
	for _, fitted := range []part{lookahead, linear, prospect, correction} {
		after, err := fit(t.Context(), "win", fitted, 24, 1)
		require.NoError(t, err)
		assert.Equal(t, fitted == lookahead, before.Linear[guess.OneMove] != after.Linear[guess.OneMove])
		assert.Equal(t, fitted == linear, before.Linear[guess.Static] != after.Linear[guess.Static])
		assert.Equal(t, fitted == linear, before.Linear[guess.TwoMoves] != after.Linear[guess.TwoMoves])
		assert.Equal(t, fitted == prospect, before.Prospect.Output != after.Prospect.Output)
		assert.Equal(t, fitted == correction, before.Correction.Output != after.Correction.Output)
	}
}
