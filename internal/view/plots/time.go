package plots

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/plot"

	"github.com/sweeplab/sweeplab/harness"
)

func strengthAgainstTime(s *harness.Summary, t typesetter) (*figure, error) {
	m := measureOf(s)
	timed := slices.DeleteFunc(m.ranked(s), func(standing harness.Standing) bool { return standing.Seconds == nil })
	if len(timed) == 0 {
		return nil, errors.New("it needs a solver with timed games on every board")
	}
	notes := []string{"A round is one game on each board.", barsNote, sampleSize(s)}
	if len(timed) > namedStyles {
		timed = unbeatenFirst(timed)
	}
	points := make([][]point, len(timed))
	for rank, standing := range timed {
		points[rank] = []point{{*standing.Seconds, m.of(standing)[0]}}
	}
	xs, ys := coordinates(points)
	p := newPanel("", "Time per round", m.title)
	fitLog(&p.X, xs, duration)
	fitLinear(&p.Y, ys)
	p.Add(newGrid())
	addSeries(p, dots, points)
	notes = append(notes, leftOut(len(s.Standings)-len(timed), "solver", "without timed games on every board")...)
	return &figure{[]block{grid([]*plot.Plot{p}, newLegend(t, dots, labels(timed)))}, notes}, nil
}

// unbeatenFirst brings forward those that are faster than every stronger one,
// so that the legend names them.
func unbeatenFirst(ranked []harness.Standing) []harness.Standing {
	var unbeaten, rest []harness.Standing
	fastest := math.Inf(1)
	for _, standing := range ranked {
		if standing.Seconds.Value < fastest {
			unbeaten, fastest = append(unbeaten, standing), standing.Seconds.Value
		} else {
			rest = append(rest, standing)
		}
	}
	return append(unbeaten, rest...)
}

func duration(seconds float64) string {
	switch {
	case seconds >= 1:
		return brief(seconds) + " s"
	case seconds >= 1e-3:
		return brief(seconds*1e3) + " ms"
	default:
		return brief(seconds*1e6) + " µs"
	}
}
