package main

import (
	"errors"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/engine/network"
)

// A ridge regression finds the weights by which a guess's columns add up to its target.
type ridge struct {
	columns int
	// row fills in a guess's columns, and returns its target.
	row func(l *lesson, n int, columns []float64) float64
	// penalty is given a column's variance among the guesses of a position.
	penalty func(column int, variance float64) float64
}

func (r ridge) solve(lessons []lesson) ([]float64, error) {
	gram, moments := mat.NewSymDense(r.columns, nil), mat.NewVecDense(r.columns, nil)
	total := 0.0
	for _, l := range lessons {
		rows, targets := r.centred(&l)
		for n, target := range targets {
			gram.SymRankOne(gram, l.weight, rows.RowView(n))
			moments.AddScaledVec(moments, l.weight*target, rows.RowView(n))
			total += l.weight
		}
	}
	for i := range r.columns {
		gram.SetSym(i, i, gram.At(i, i)+r.penalty(i, gram.At(i, i)/total))
	}
	var factors mat.Cholesky
	if !factors.Factorize(gram) {
		return nil, errors.New("the regression has no solution")
	}
	var weights mat.VecDense
	err := factors.SolveVecTo(&weights, moments)
	return weights.RawVector().Data, err
}

// centred takes out the mean of a position's guesses, since only differences between them
// matter, and with it all that makes the position as a whole good or bad.
func (r ridge) centred(l *lesson) (rows *mat.Dense, targets []float64) {
	rows, mean := mat.NewDense(len(l.targets), r.columns, nil), make([]float64, r.columns)
	for n := range l.targets {
		targets = append(targets, r.row(l, n, rows.RawRowView(n)))
		floats.AddScaled(mean, 1/float64(len(l.targets)), rows.RawRowView(n))
	}
	for n := range l.targets {
		floats.Sub(rows.RawRowView(n), mean)
	}
	return rows, targets
}

// fitLinear sets a stage's linear weights, for a rating of safety·(1 + weights·features).
func fitLinear(model *guess.Linear, stage guess.Stage, lessons []lesson) error {
	const contexts = len(guess.Context{})
	// These are from cross-validation. A weight's dependence on the context is held tighter.
	const plainPenalty, contextPenalty = 0.5, 60
	weights, err := ridge{
		columns: stage.Features() * contexts,
		row: func(l *lesson, n int, columns []float64) float64 {
			for f, x := range l.row(n)[:stage.Features()] {
				floats.ScaleTo(columns[f*contexts:][:contexts], l.safeties[n]*x, l.context[:])
			}
			return l.targets[n] - l.safeties[n]
		},
		penalty: func(column int, _ float64) float64 {
			if column%contexts > 0 {
				return contextPenalty
			}
			return plainPenalty
		},
	}.solve(lessons)
	for i, weight := range weights {
		model[stage][i/contexts][i%contexts] = weight
	}
	return err
}

// adjust changes only a correction's direct weights, which takes far fewer lessons than to train it.
func adjust(correction *network.Network, lessons []lesson) error {
	changes, err := ridge{
		columns: len(correction.Direct),
		row: func(l *lesson, n int, columns []float64) float64 {
			floats.ScaleTo(columns, l.safeties[n], l.row(n))
			return l.targets[n] - l.linear[n] - l.safeties[n]*correction.At(l.row(n))
		},
		penalty: func(_ int, variance float64) float64 { return 1000 * (variance + 1e-6) },
	}.solve(lessons)
	if err == nil {
		correction.Direct = floats.AddTo(changes, changes, correction.Direct)
	}
	return err
}
