package main

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/sweeplab/sweeplab/internal/engine/guess"
)

const contexts = len(guess.Context{})

// A sample is one position's guesses as rows of a regression. Only differences
// between them matter, so their mean is taken out, and with it all that makes
// the position as a whole good or bad.
type sample struct {
	stage   guess.Stage
	inputs  *mat.Dense // a column for each feature and context
	targets *mat.VecDense
}

// newSample is for a rating of safety·(1 + weights·features) that should match the values.
func newSample(stage guess.Stage, context guess.Context, stake float64, candidates []guess.Candidate, values []float64) sample {
	rows, columns := len(candidates), stage.Features()*contexts
	l := sample{stage, mat.NewDense(rows, columns, nil), mat.NewVecDense(rows, nil)}
	weight, mean, meanTarget := math.Sqrt(stake), make([]float64, columns), 0.0
	for n, c := range candidates {
		row := l.inputs.RawRowView(n)
		for f, x := range c.Features[:stage.Features()] {
			floats.ScaleTo(row[f*contexts:][:contexts], weight*c.Safety*x, context[:])
		}
		l.targets.SetVec(n, weight*(values[n]-c.Safety))
		floats.AddScaled(mean, 1/float64(rows), row)
		meanTarget += l.targets.AtVec(n) / float64(rows)
	}
	for n := range rows {
		floats.Sub(l.inputs.RawRowView(n), mean)
		l.targets.SetVec(n, l.targets.AtVec(n)-meanTarget)
	}
	return l
}

// regression sums up samples as normal equations.
type regression struct {
	gram    *mat.SymDense
	moments *mat.VecDense
	samples int
}

func newRegression(stage guess.Stage) *regression {
	n := stage.Features() * contexts
	return &regression{gram: mat.NewSymDense(n, nil), moments: mat.NewVecDense(n, nil)}
}

func (r *regression) add(l sample) {
	for n := range l.targets.Len() {
		row := l.inputs.RowView(n)
		r.gram.SymRankOne(r.gram, 1, row)
		r.moments.AddScaledVec(r.moments, l.targets.AtVec(n), row)
	}
	r.samples++
}

// Ridge penalties, from cross-validation. A weight's dependence on the context is held tighter.
const plainPenalty, contextPenalty = 0.5, 60

// solve sets a stage's weights, from as many of the columns as it has.
func (r *regression) solve(model *guess.Linear, stage guess.Stage) error {
	n := stage.Features() * contexts
	gram := mat.NewSymDense(n, nil)
	gram.CopySym(r.gram)
	for i := range n {
		penalty := plainPenalty
		if i%contexts > 0 {
			penalty = contextPenalty
		}
		gram.SetSym(i, i, gram.At(i, i)+penalty)
	}
	var factors mat.Cholesky
	if !factors.Factorize(gram) {
		return errors.New("the regression has no solution")
	}
	var weights mat.VecDense
	if err := factors.SolveVecTo(&weights, r.moments.SliceVec(0, n)); err != nil {
		return err
	}
	for i := range n {
		model[stage][i/contexts][i%contexts] = weights.AtVec(i)
	}
	return nil
}
