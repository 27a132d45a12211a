package chart

import (
	"errors"
	"fmt"

	"github.com/sweeplab/sweeplab/harness"
)

var errNoScores = errors.New("it needs a solver with games on every board")

func ranking(s *harness.Summary, t typesetter) (*figure, error) {
	var f forest
	for _, standing := range s.Standings {
		if !standing.Scored {
			continue
		}
		row := forestRow{t.label(standing.Label, labelWidth), []harness.Estimate{standing.Score}}
		if standing.AdjustedScore != nil {
			row.estimates = append(row.estimates, *standing.AdjustedScore)
		}
		f.rows = append(f.rows, row)
	}
	if len(f.rows) == 0 {
		return nil, errNoScores
	}
	notes := []string{"Bars and brackets are 95% intervals.", sampleSize(s)}
	notes = append(notes, leftOut(len(s.Standings)-len(f.rows), "solver", "without games on every board")...)
	return &figure{[]block{f.block(t, scoreTitle(s))}, notes}, nil
}

func differences(s *harness.Summary, t typesetter) (*figure, error) {
	f := forest{zeroLine: true}
	for _, c := range s.Comparisons {
		if c.Score == nil {
			continue
		}
		row := forestRow{t.label(c.Label, labelWidth), []harness.Estimate{c.Score.Estimate}}
		if s.Baseline == "" {
			row.label = versus(row.label, t.label(c.Against, labelWidth))
		}
		if c.AdjustedScore != nil {
			row.estimates = append(row.estimates, c.AdjustedScore.Estimate)
		}
		f.rows = append(f.rows, row)
	}
	if len(f.rows) == 0 {
		return nil, errors.New("it needs two solvers that played the same games on every board")
	}
	against := "that of the next in the ranking"
	if s.Baseline != "" {
		against = "that of " + t.label(s.Baseline, pageWidth/2)
	}
	notes := []string{
		fmt.Sprintf("Each solver’s score minus %s, on the games that both played.", against),
		"Bars and brackets are 95% intervals, not corrected for the number of comparisons.", sampleSize(s),
	}
	notes = append(notes, leftOut(len(s.Comparisons)-len(f.rows), "pair", "without shared games on every board")...)
	return &figure{[]block{f.block(t, fmt.Sprintf("Difference in score (points out of %g)", s.MaxScore))}, notes}, nil
}

func versus(label, against string) string {
	if oneLine := label + " − " + against; textWidth(oneLine) <= labelWidth && textHeight(oneLine) == lineHeight {
		return oneLine
	}
	return label + "\n− " + against
}
