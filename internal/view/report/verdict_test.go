package report

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/view/table"
)

// A streak is a solver's games on one board: from the first seed on, it wins so many and loses the rest.
type streak struct {
	solver, board, start string
	first, wins, games   int
	opened               int // in a game that is lost
}

// summed returns the summary of a file with the streaks' games.
func summed(t *testing.T, streaks ...streak) *harness.Summary {
	t.Helper()
	var text strings.Builder
	text.WriteString("solver,board,start,seed,outcome,opened\n")
	for _, s := range streaks {
		for n := range s.games {
			result := fmt.Sprint("mine,", s.opened)
			if n < s.wins {
				result = fmt.Sprint("win,", map[string]int{"1": 71, "2": 216, "3": 381, "4": 540, "9x9_10": 71}[s.board])
			}
			fmt.Fprintf(&text, "%q,%s,%s,%d,%s\n", s.solver, s.board, s.start, s.first+n, result)
		}
	}
	summary, err := harness.Summarize(t.Context(), []harness.Input{{Path: "games.csv", Text: text.String()}}, "")
	require.NoError(t, err)
	return summary
}

func winning(solver string, wins int) streak { return streak{solver, "1", "safe", 1, wins, 200, 1} }

func tableOf(t *testing.T, v *View, name string) table.Table {
	t.Helper()
	found, err := v.Table(name)
	require.NoError(t, err)
	return found
}

func rankColumn(t *testing.T, s *harness.Summary) string {
	return strings.Join(lists.Map(tableOf(t, All(s), "results").Sections[0], func(row table.Row) string { return row[0] + " " + row[1] }), ", ")
}

func TestRanksClaimOnlyWhatTheTestsShow(t *testing.T) {
	apart := []streak{winning("a", 180), winning("b", 150), winning("c", 120)}
	for _, c := range []struct {
		streaks                 []streak
		tiedWithA               string
		ranks, note, conclusion string
	}{
		{apart, "", "1 a, 2 b, 3 c", "", "a is best: it leads b by 15.00 percentage points (95% interval +9."},
		{[]streak{winning("a", 152), winning("b", 151), winning("c", 150)}, "", "=1 a, =1 b, =1 c", "are tied", "a, b and c tie for first"},
		{[]streak{winning("a", 158), winning("b", 154), winning("c", 150)}, "", "=1 a, =1† b, 3† c", "not told apart: b and c.", "a and b tie for first"},
		{apart, "c", "1† a, 2 b, 3† c", "not told apart: a and c.", "not shown to be better than c."},
		{
			[]streak{{"a", "1", "safe", 1, 400, 400, 1}, winning("b", 150), {"c", "1", "safe", 201, 100, 200, 1}},
			"", "1 a, 2† b, 3† c", "not tested against each other: b and c.", "a is best",
		},
		{
			[]streak{winning("a", 100), {"a", "1", "safe", 201, 800, 800, 1}, winning("b", 150)},
			"", "1† a, 2† b", "reversed", "not shown to be better than b.",
		},
	} {
		s := summed(t, c.streaks...)
		if c.tiedWithA != "" { // as when the two share few games
			s.Standing("a").Verdicts[c.tiedWithA], s.Standing(c.tiedWithA).Verdicts["a"] = harness.Undecided, harness.Undecided
		}
		assert.Equal(t, c.ranks, rankColumn(t, s))
		assert.Contains(t, strings.Join(tableOf(t, All(s), "results").Notes, " "), c.note)
		text := strings.Join(screenOf(t, All(s)), " ")
		assert.Contains(t, text, c.note)
		assert.Contains(t, text, c.conclusion)
	}
}

// One solver wins more often, and the other opens more.
func TestTheScoreLeadsOnlyInTheContest(t *testing.T) {
	for _, c := range []struct{ board, start, ranks, placedBy string }{
		{"1", "contest", "1 opener, 2 winner", "score"},
		{"1", "safe", "1 winner, 2 opener", "mean_win_rate"},
		{"9x9_10", "contest", "1 winner, 2 opener", "mean_win_rate"},
	} {
		s := summed(t, streak{"winner", c.board, c.start, 1, 120, 200, 9}, streak{"opener", c.board, c.start, 1, 80, 200, 70})
		assert.Equal(t, c.ranks, rankColumn(t, s))
		first := s.Standings[0].Label
		assert.Equal(t, first, tableOf(t, All(s), "differences").Sections[0][0][0])
		d := All(s).JSON()
		assert.Equal(t, []any{c.placedBy, first, 1, 1}, []any{d.PlacedBy, d.Solvers[0].Label, *d.Solvers[0].Rank, *d.Solvers[0].Place})
	}
}

func TestTheScoreOrdersThoseThatWinAlike(t *testing.T) {
	s := summed(t, streak{"a", "1", "safe", 1, 0, 20, 9}, streak{"b", "1", "safe", 1, 0, 20, 70})
	assert.Equal(t, "=1 b, =1 a", rankColumn(t, s))
}

func TestOtherStartRulesAreNamedAsTheCauseOfNoPairs(t *testing.T) {
	v := All(summed(t, winning("a", 150), streak{"b", "1", "contest", 1, 180, 200, 9}))
	assert.True(t, slices.ContainsFunc(v.Caveats(), func(note string) bool {
		return strings.Contains(note, "start rules differ") && strings.Contains(note, "a (safe)") && strings.Contains(note, "b (contest)")
	}), v.Caveats())
	assert.Contains(t, v.Verdict, "no ranking")
}
