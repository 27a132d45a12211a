package plots

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
)

var awkwardLabels = []string{"=1+1", "a|b", "50%_x", "<script>", "$x$", `(\)`, "Сапёр λ"}

func around(value, reach float64) harness.Estimate {
	return harness.Estimate{Value: value, Low: value - reach, High: value + reach}
}

// boards reads pairs of a size and a start rule.
func boards(t *testing.T, pairs ...string) []board.Board {
	t.Helper()
	var list []board.Board
	for _, pair := range pairs {
		name, rule, _ := strings.Cut(pair, " ")
		start, err := board.ParseStart(rule)
		require.NoError(t, err)
		b, err := board.Parse(name, start)
		require.NoError(t, err)
		list = append(list, b)
	}
	return list
}

// everyKind has the data for every plot. Solver i scores 3 − i/50 and has
// depth 2^(i mod 8) and width i/8. It wins 90% − i% − 10% × j on board j.
func everyKind(t *testing.T, labels ...string) *harness.Summary {
	t.Helper()
	s := &harness.Summary{MaxScore: 4, Boards: boards(t, "9x9_10 safe@0,0", "9x9_10 safe@0,4", "9x9_10 safe@4,0", "9x9_20 safe@0,0")}
	for i, label := range labels {
		standing := harness.Standing{
			Label: label, Strategy: "search", Scored: true,
			Settings: map[string]string{"depth": strconv.Itoa(1 << (i % 8)), "width": strconv.Itoa(i / 8), "fixed": "yes"},
			Score:    around(3-float64(i)/50, 0.01), Seconds: new(around(1e-4*float64(1+i*i%17), 1e-5)),
		}
		standing.Overall.WinRate = around(0.75-float64(i)/100, 0.01)
		for j := range s.Boards {
			won := 0.9 - float64(i)/100 - float64(j)/10
			reached := []harness.Estimate{exactly(1), around((1+won)/2, 0.01), around(won, 0.01)}
			standing.Boards = append(standing.Boards, harness.BoardResult{Games: 1000, WinRate: reached[2], Reached: reached})
		}
		s.Standings = append(s.Standings, standing)
		if i > 0 {
			s.Comparisons = append(s.Comparisons, harness.Comparison{
				Label: labels[i-1], Against: label,
				Score: &harness.Difference{Estimate: around(0.02, 0.03)}, AdjustedScore: &harness.Difference{Estimate: around(0.021, 0.005)},
			})
		}
	}
	return s
}

func crowded(t *testing.T) *harness.Summary {
	t.Helper()
	labels := make([]string, 60)
	for i := range labels {
		labels[i] = fmt.Sprintf("search:depth=%d,width=%d", 1<<(i%8), i/8)
	}
	return everyKind(t, labels...)
}

// ragged has every gap and extreme that a summary can.
func ragged(t *testing.T) *harness.Summary {
	t.Helper()
	s := everyKind(t, strings.Repeat("exec:python3 my/bots/solver.py --flag ", 20)+"end", strings.Repeat("W", 90), "扫雷 💣", "tab\tnul\x00\xff\nline", "idle")
	s.Standings[0].Seconds = &harness.Estimate{}
	s.Standings[1].Seconds = &harness.Estimate{Value: 2, High: math.Inf(1)}
	s.Standings[2].Seconds = nil
	s.Standings[2].Boards[1] = harness.BoardResult{}
	s.Standings[3].Settings["depth"] = strings.Repeat("very ", 30)
	s.Standings[4] = harness.Standing{Label: "idle", Boards: make([]harness.BoardResult, len(s.Boards))}
	s.Comparisons[0].Score.Estimate = harness.Estimate{Low: math.Inf(-1), High: math.Inf(1)}
	s.Comparisons[3] = harness.Comparison{Label: s.Standings[3].Label, Against: "idle"}
	s.Boards = append(s.Boards, board.Presets()[0])
	for i := range s.Standings {
		s.Standings[i].Boards = append(s.Standings[i].Boards, harness.BoardResult{})
	}
	return s
}
