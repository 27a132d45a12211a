package report

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
	"github.com/sweeplab/sweeplab/internal/view/table"
	"github.com/sweeplab/sweeplab/solver/builtin"
)

func between(low, value, high float64) harness.Estimate {
	return harness.Estimate{Value: value, Low: low, High: high}
}

// mixed is an audited run of two solvers that tie, beside a file with no games on one of the boards.
// Its figures are then set by hand, so that each can be known wherever it is shown.
func mixed(t *testing.T) *View {
	dir := t.TempDir()
	_, err := harness.Run(t.Context(), harness.Plan{
		Title: "Study", Boards: board.Presets()[1:3], Games: 100, Seed: 1, Audit: true,
		Entrants: []harness.Entrant{{Label: "=a", Strategy: builtin.Prob()}, {Label: "twin", Strategy: builtin.Prob()}},
	}, harness.Options{Dir: dir})
	require.NoError(t, err)
	s, err := harness.Summarize(t.Context(), []harness.Input{{Path: dir}, {Path: "far.csv", Text: "board,seed,won,opened\n2,7777,0,9\n"}}, "")
	require.NoError(t, err)
	s.Measure = harness.Score
	estimates := map[harness.Measure]harness.Estimate{
		harness.Score: between(2.8, 3, 3.2), harness.Score.Adjusted(): between(3, 3.1, 3.2), harness.Opened: between(0.7, 0.75, 0.8),
		harness.WinRate: between(0.4, 0.5, 0.61), harness.WinRate.Adjusted(): between(0.44, 0.45, 0.46), harness.Opened.Adjusted(): between(-0.3, -0.1, 0.1),
		harness.Seconds: between(0.0011, 0.0012, math.Inf(1)), harness.Forfeits: {Value: 1e6}, harness.Clocked: {Value: 3},
		harness.Guesses: between(1, 2, 3), harness.NeedlessGuesses: between(0, 0.5, 1),
		harness.CertainMines: between(0, 0.01, 0.02), harness.WonWithoutGuess: between(0.1, 0.2, 0.3),
	}
	for i, f := range s.Figures {
		switch {
		case f.Against == "" && f.Solver != "far":
			f.Estimate, f.Noisier = estimates[f.Measure], f.Solver == "twin" && f.Measure != f.Measure.Plain()
		case f.Against != "":
			f.Estimate, f.P, f.Holm, f.Needed = between(-0.039, -0.02, -0.001), 0.04, 0.08, 31_234
		}
		s.Figures[i] = f
	}
	s.Sources = []harness.Provenance{
		{Path: "out", Rows: 80_000, Run: &harness.RunInfo{Command: "sweeplab run", Version: "v1", Machine: "abacus", Plan: harness.Plan{
			Boards: s.Boards, Games: 90_000, Seed: 5, Clock: 2500 * time.Millisecond, Shard: harness.Shard{Index: 2, Count: 3},
		}}},
		{Path: "far.csv", Rows: 8, Repeated: 1},
	}
	return All(s)
}

func TestTables(t *testing.T) {
	tables := mixed(t).Tables()
	require.Equal(t, TableNames(), lists.Map(tables, func(t table.Table) string { return t.Name }))
	assert.Equal(t, "Study: score out of 6, and safe cells opened (%), start contest; 1 to 100 games a board", tables[0].Title)
	assert.Equal(t, table.Row{"=1", "=a", "*3.00±0.21"}, tables[0].Sections[0][0][:3])
	assert.Equal(t, table.Row{"–", "far", "–"}, tables[0].Sections[0][2][:3])
	assert.Subset(t, tables[0].Notes, []string{
		"Unfinished: these are only the 80,000 games played so far.",
		"Shard 2/3 holds only its share of a run's games.",
		"Not ranked, without games on every board: far.",
		"Games forfeited, not lost to a mine: =a (2,000,000), twin (2,000,000).",
		"Games that the clock touched: =a (6), twin (6).",
		"The figures rest on different numbers of games.",
	})
	assert.Regexp(t, "Not compared, for they share no games: twin and far", tables[0].Notes)
	assert.Equal(t, table.Section{{"All", "=a", "twin", "100", "+0.020", "+0.001 to +0.039", "0.0400", "0.0800", "undecided", "32,000"}}, tables[1].Sections[0])
	assert.Equal(t, table.Row{"Board 2", "=a", "twin", "100", "+2.00", "+0.10 to +3.90"}, tables[1].Sections[1][0][:6])
	assert.Equal(t, table.Row{"=a", "100", "3.000", "2.800–3.200", "3.100", "3.000–3.200"}, tables[2].Sections[0][0][:6])
	assert.Equal(t, table.Section{
		{"Board 3", "=a", "100", "50.00%", "40.00–61.00", "45.00%", "44.00–46.00", "75.00%", "70.00–80.00", "1,000,000", "1.20 ms", "1.10–∞"},
		{"Board 3", "twin", "100", "50.00%", "40.00–61.00", "–", "–", "75.00%", "70.00–80.00", "1,000,000", "1.20 ms", "1.10–∞"},
	}, tables[3].Sections[1])
	assert.Equal(t, table.Row{"2.000", "1.000–3.000", "0.500", "0.000–1.000", "1.00%", "0.00–2.00", "20.00%", "10.00–30.00"}, tables[4].Sections[0][0][3:])
	assert.Subset(t, tables[4].Notes, []string{
		"90,000 games per solver and board, seed 5, clock 2.5 s a game. Next unused seed: 360005.",
		"Command: sweeplab run",
		"Timed on: abacus",
		"Left out of far.csv: 1 game counted already.",
	})
}

func TestALoneSolverOnOneBoardHasNoClutter(t *testing.T) {
	tables := All(summed(t, winning("a", 100))).Tables()
	assert.Equal(t, "Win rate (%) on Board 1, start safe; 200 games a board", tables[0].Title)
	assert.Equal(t, table.Section{{"a", "50±7"}}, tables[0].Sections[0])
	assert.Empty(t, tables[0].Notes)
	assert.Equal(t, table.Row{"Solver", "Won", "95% interval", "Opened", "95% interval"}, tables[len(tables)-1].Headings())
}

func csvOf(t *testing.T, v *View) string {
	var text strings.Builder
	require.NoError(t, table.WriteCSV(&text, v.Tidy()))
	return text.String()
}

func TestTidy(t *testing.T) {
	text := csvOf(t, mixed(t))
	assert.Subset(t, strings.Split(text, "\n"), []string{
		"metric,solver,against,board,start,games,value,low,high,p,holm_p,verdict,games_needed,note",
		"score,'=a,,all,,100,3,2.8,3.2,,,,,",
		"place,twin,,all,,100,1,,,,,,,",
		"seconds,twin,,3,contest,100,0.0012,0.0011,,,,,,",
		"forfeits,twin,,3,contest,100,1000000,,,,,,,",
		"adjusted_opened,twin,,3,contest,100,0,0,0.1,,,,,",
		"adjusted_score_difference,'=a,twin,all,,100,0.02,0.001,0.039,0.04,0.08,undecided,31234,",
		"mean_win_rate_difference,'=a,twin,all,,100,0.02,0.001,0.039,0.04,0.08,undecided,31234,",
		"win_rate_difference,'=a,twin,2,contest,100,0.02,0.001,0.039,0.04,0.08,undecided,31234,",
		"caveat,,,,,,,,,,,,,Shard 2/3 holds only its share of a run's games.",
	})
	assert.NotRegexp(t, "score,far|forfeits,far|far,,3", text)
}

func TestJSON(t *testing.T) {
	is := func(want string, value any) {
		t.Helper()
		text, err := json.Marshal(value)
		require.NoError(t, err)
		assert.JSONEq(t, want, string(text))
	}
	d := mixed(t).JSON()
	is(`{"value": 0.0012, "low": 0.0011, "high": null}`, d.Solvers[0].Boards[0].Seconds)
	is(`{"board": "3", "start": "contest", "games": 0, "forfeits": null, "clocked": 0, "estimated": 0,
		"win_rate": null, "opened": null, "seconds": null, "audit": null}`, d.Solvers[2].Boards[1])
	is(`{"value": 0.02, "low": 0.001, "high": 0.039, "games": 100, "p": 0.04, "holm_p": 0.08,
		"verdict": "undecided", "games_needed": 31234}`, d.Comparisons[0].Score)
	is(`[{"path": "out", "rows": 80000, "repeated": 0, "run": {"command": "sweeplab run", "version": "v1", "machine": "abacus",
		"finished": false, "digest": null, "games": 90000, "seed": 5, "next_seed": 360005, "clock_seconds": 2.5, "audit": false, "shard": "2/3",
		"stopped_by_test": false}},
		{"path": "far.csv", "rows": 8, "repeated": 1, "run": null}]`, d.Sources)
}

func TestATimeSuitsItsUnit(t *testing.T) {
	for want, seconds := range map[string]harness.Estimate{
		"0.00 µs (0.00–0.00)": {},
		"12.3 µs (12.0–12.6)": between(12e-6, 12.3e-6, 12.6e-6),
		"950 µs (900–1000)":   between(900e-6, 950e-6, 1e-3),
		"5.00 s (0.00–∞)":     between(0, 5, math.Inf(1)),
	} {
		assert.Equal(t, want, Spell(&harness.Figure{Key: harness.Key{Measure: harness.Seconds}, Estimate: seconds}))
	}
}

func TestDigitsGoAsFarAsTheIntervalWarrants(t *testing.T) {
	for want, games := range map[string]int{"50±10": 100, "50.0±3.1": 1000, "50.0±0.7": 20_000} {
		s := summed(t, streak{"a", "1", "safe", 1, games / 2, games, 1})
		assert.Equal(t, want, tableOf(t, All(s), "results").Sections[0][0][1])
	}
}

// threeOnTwo has b level with a on one board and well behind on the other, and c last on both.
func threeOnTwo(t *testing.T) *View {
	return All(summed(t, winning("a", 150), winning("b", 152), winning("c", 100),
		streak{"a", "2", "safe", 1, 120, 200, 1}, streak{"b", "2", "safe", 1, 60, 200, 1}, streak{"c", "2", "safe", 1, 50, 200, 1}))
}

func selected(t *testing.T, v *View, wanted experiment.Selection) *View {
	t.Helper()
	part, err := v.Select(t.Context(), wanted)
	require.NoError(t, err)
	return part
}

func TestBoldIsTheBestOfAColumnAndThoseNotToldFromIt(t *testing.T) {
	results := tableOf(t, threeOnTwo(t), "results")
	assert.Equal(t, table.Row{"Rank", "Solver", "All", "Board 1", "Board 2"}, results.Headings())
	bold := lists.Map(results.Sections[0], func(row table.Row) []bool {
		return lists.Map(row[2:], func(cell string) bool { return strings.HasPrefix(cell, table.Best) })
	})
	assert.Equal(t, [][]bool{{true, true, true}, {false, true, false}, {false, false, false}}, bold)
	assert.Regexp(t, `start safe; 200 games a board.*Bold: `, results.Title+results.Legend)
}

func TestManyBoardsTurnTheResultsRound(t *testing.T) {
	var streaks []streak
	for _, mines := range "123456789" {
		streaks = append(streaks, streak{"a", "20x20_1" + string(mines), "safe", 1, 0, 5, 1})
	}
	results := tableOf(t, All(summed(t, streaks...)), "results")
	assert.Equal(t, table.Row{"Board", "a"}, results.Headings())
	assert.Len(t, slices.Concat(results.Sections...), 1+len(streaks))
}

func TestSelectingChangesNoFigure(t *testing.T) {
	whole := threeOnTwo(t)
	part := selected(t, whole, experiment.Selection{Solvers: []string{"b", "c"}, Boards: []string{"16x16_40"}})
	text := csvOf(t, part)
	assert.Subset(t, strings.Split(csvOf(t, whole), "\n"), strings.Split(text, "\n"), "Holm's p-values are among them")
	assert.Contains(t, text, "win_rate_difference,b,c,2,safe,200,0.05,")
	assert.NotRegexp(t, `,a,|,1,safe,`, text)

	results := tableOf(t, selected(t, whole, experiment.Selection{Solvers: []string{"c", "a", "c"}, Boards: []string{"2", "1"}}), "results")
	assert.Equal(t, table.Row{"Solver", "All", "Board 2", "Board 1"}, results.Headings())
	assert.Equal(t, []string{"c", "a"}, lists.Map(results.Sections[0], func(row table.Row) string { return row[0] }))
}

func TestPublishedRatesStandOnlyUnderTheirBoardAndStart(t *testing.T) {
	path := filepath.Join(t.TempDir(), "theirs.csv")
	require.NoError(t, os.WriteFile(path, []byte(`solver,board,start,win_percent,source,games
X,9x9_10,safe,91.5,First paper,
X,intermediate,safe,50,First paper,1000
X,1,opening,97.1,First paper,
Y,2,safe,99,Second paper,
`), 0o666))
	v := selected(t, threeOnTwo(t), experiment.Selection{Published: path})
	results := tableOf(t, v, "results")
	assert.Equal(t, table.Section{{"", "X (a)", "–", "91.5", "50.0±3.1"}, {"", "Y (b)", "–", "–", "99"}}, results.Sections[1])
	assert.Equal(t, tableOf(t, threeOnTwo(t), "results").Sections[0], results.Sections[0])
	assert.Regexp(t, `\(a\).* not paired.*First paper.*\(b\).*Second paper.*left out.*X on 1, start opening`, results.Notes)
	assert.Contains(t, csvOf(t, v), "\npublished_win_rate,X,,1,safe,,0.915,,,,,,,First paper\n")
	assert.Len(t, v.JSON().Published, 3)

	_, err := v.Select(t.Context(), experiment.Selection{Published: path, Measure: "score"})
	assert.ErrorContains(t, err, "published rates are win rates")
}
