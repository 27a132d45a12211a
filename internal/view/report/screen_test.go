package report

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/harness"
)

// screenOf returns the lines of the first screen, which must fit.
func screenOf(t *testing.T, v *View) []string {
	t.Helper()
	text, err := v.Screen("Add --full")
	require.NoError(t, err)
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	assert.LessOrEqual(t, len(lines), 30, text)
	for _, line := range lines {
		assert.LessOrEqual(t, ansi.StringWidth(line), 80, text)
	}
	assert.Contains(t, text, "--full")
	assert.NotContains(t, text, "\x1b")
	return lines
}

// crowd has solvers in falling order on the contest's boards.
func crowd(n int, pattern string) (streaks []streak) {
	for i := range n {
		for _, preset := range []string{"1", "2", "3", "4"} {
			streaks = append(streaks, streak{fmt.Sprintf(pattern, i), preset, "contest", 1, 45 - i, 50, 9})
		}
	}
	return streaks
}

// burdened has many boards, a long title and every caveat.
func burdened(t *testing.T, n int, pattern string) *harness.Summary {
	streaks := crowd(n, pattern)
	for i := range n {
		for mines := range 20 - min(i, 1)*(i+1)/n { // the last of several misses a board
			streaks = append(streaks, streak{fmt.Sprintf(pattern, i), fmt.Sprintf("100x100_%d", 1000+mines), "safe", 1, 0, 1 + i%2, 9})
		}
	}
	s := summed(t, streaks...)
	s.Title, s.Test = strings.Repeat("長い題 ", 40), &harness.Test{Alpha: 0.05}
	s.Sources = []harness.Provenance{{Run: &harness.RunInfo{Plan: harness.Plan{Shard: harness.Shard{Index: 1, Count: 2}}}}}
	for i := range s.Standings {
		s.Standings[i].Assisted = new(true)
	}
	for i, f := range s.Figures {
		if slices.Contains([]harness.Measure{harness.Forfeits, harness.Clocked, harness.Estimated}, f.Measure) {
			s.Figures[i].Value = 1e6
		}
	}
	s.Measure = harness.Score
	return s
}

func TestTheScreenAlwaysFitsAndKeepsItsCaveats(t *testing.T) {
	for _, pattern := range []string{"s%d", strings.Repeat("long ", 18) + "%d" + strings.Repeat("x", 99), "%d" + strings.Repeat("掃雷é", 20)} {
		for _, n := range []int{1, 2, 12} {
			screenOf(t, All(summed(t, crowd(n, pattern)...)))
			s := burdened(t, n, pattern)
			s.Title = "\x1b[2J👩‍🔬" + s.Title
			text := strings.Join(screenOf(t, All(s)), " ")
			for _, caveat := range []string{"clock touched", "estimated", "referee did", "Unfinished", "Shard", "sequential", "Not shown"} {
				assert.Contains(t, text, caveat)
			}
		}
	}
}

func TestTheScreenSaysWhatItLeavesOut(t *testing.T) {
	lines := screenOf(t, All(summed(t, crowd(40, "s%d")...)))
	rows := slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return strings.Count(line, "±") < 5 })
	assert.GreaterOrEqual(t, len(lines), 29)
	assert.Contains(t, lines, fmt.Sprintf("Not shown: the last %d solvers.", 40-len(rows)))
}

func TestTheScreenKeepsLabelsWholeOrDistinct(t *testing.T) {
	text := strings.Join(screenOf(t, All(summed(t, crowd(3, "search:objective=win,effort=%d")...))), "\n")
	assert.Regexp(t, ` search:objective=win,effort=0 +\*13\.5`, text)
	text = strings.Join(screenOf(t, All(summed(t, crowd(3, "search:effort=%d")...))), "\n")
	assert.Regexp(t, `Games won \(%\)\n(?s:.*) search:effort=0( +\*90\S+){5}\n`, text)
	text = strings.Join(screenOf(t, All(summed(t, crowd(10, "search:objective=win,effort=%d,without=endgame,trust=4")...))), "\n")
	assert.Regexp(t, ` sear\S+trust=4 #2 `, text)
}

func TestTheScreenEndsInTheVerdict(t *testing.T) {
	last := func(streaks ...streak) string {
		text := strings.Join(screenOf(t, All(summed(t, streaks...))), "\n")
		return strings.ReplaceAll(text[strings.LastIndex(text, "\n\n")+2:], "\n", " ")
	}
	assert.Equal(t, "a has a win rate of 50.00% (95% interval 43.14–56.86) on Board 1, start safe.", last(winning("a", 100)))
	assert.Regexp(t, `^5%s is best: it leads b by 25.00 `, last(winning("5%s", 150), winning("b", 100)))
	assert.Regexp(t, `^s0 has a score of 13.5\d\d out of 15 \(95% interval .*\) on 4 boards, start contest.$`, last(crowd(1, "s%d")...))
}
