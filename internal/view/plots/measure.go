package plots

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/view/report"
)

// measure is the figure that ranks: the score, or off the contest's boards the win rate.
type measure struct {
	wins  bool
	title string
}

func measureOf(s *harness.Summary) measure {
	switch {
	case !report.RanksByWins(s):
		return measure{title: fmt.Sprintf("Score (points out of %g)", s.MaxScore)}
	case len(s.Boards) > 1:
		return measure{true, "Mean win rate (%)"}
	}
	return measure{true, "Win rate (%)"}
}

// of returns a scored solver's figure as played, and then any with luck taken out.
func (m measure) of(s harness.Standing) []harness.Estimate {
	plain, adjusted, scale := s.Score, s.AdjustedScore, 1.0
	if m.wins {
		plain, adjusted, scale = s.Overall.WinRate, s.Overall.AdjustedWinRate, 100
	}
	if adjusted == nil {
		return []harness.Estimate{scaled(plain, scale)}
	}
	return []harness.Estimate{scaled(plain, scale), scaled(*adjusted, scale)}
}

// ranked returns the scored solvers, the best as played first.
func (m measure) ranked(s *harness.Summary) []harness.Standing {
	scored := slices.DeleteFunc(slices.Clone(s.Standings), func(standing harness.Standing) bool { return !standing.Scored })
	if m.wins {
		slices.SortStableFunc(scored, func(a, b harness.Standing) int { return cmp.Compare(b.Overall.WinRate.Value, a.Overall.WinRate.Value) })
	}
	return scored
}

func scaled(e harness.Estimate, by float64) harness.Estimate {
	return harness.Estimate{Value: by * e.Value, Low: by * e.Low, High: by * e.High}
}
