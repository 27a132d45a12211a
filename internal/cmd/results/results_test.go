package main

import (
	"context"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab"
	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	cardcli "github.com/sweeplab/sweeplab/internal/cards/cli"
	"github.com/sweeplab/sweeplab/internal/store/stats"
	"github.com/sweeplab/sweeplab/internal/store/tally"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
	"github.com/sweeplab/sweeplab/solver/bot"
	"github.com/sweeplab/sweeplab/solver/builtin"
	"github.com/sweeplab/sweeplab/solver/search"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"sweeplab": func() { sweeplab.Main() },
		"cardlab":  func() { os.Exit(cardcli.Execute()) },
	})
}

// useCommand lets a test run a command outside the checkout. Linking takes seconds,
// so without the tag tools it is the one that TestMain provides.
func useCommand(t *testing.T, name string) {
	t.Helper()
	program := name
	if programtest.Tools {
		t.Setenv("GOFLAGS", os.Getenv("GOFLAGS")+" -buildvcs=false")
		built, err := build(t.Context(), t.TempDir(), name)
		require.NoError(t, err)
		program = built
	}
	original := build
	t.Cleanup(func() { build = original })
	build = func(context.Context, string, string) (string, error) { return program, nil }
}

func TestEveryStudyLoadsAndCanBeVerified(t *testing.T) {
	t.Chdir("../../..")
	studies, _, err := choose(nil)
	require.NoError(t, err)
	for _, s := range studies {
		loaded, err := experiment.Load(s.experiment(), builtin.All(), 1, bot.Options{})
		require.NoError(t, err)
		assert.Zero(t, loaded.Plan.Clock, "%s: a clock makes verify inconclusive", s)
		assert.NotEmpty(t, loaded.Plan.Title, s)
		assert.NotEmpty(t, loaded.Outputs, s)
	}
	_, _, err = choose([]string{"lader"})
	assert.ErrorContains(t, err, "nearest: ladder")
}

func TestPSEQMeetsItsPublishedRates(t *testing.T) {
	t.Chdir("../../..")
	summary, err := harness.Summarize(t.Context(), []harness.Input{{Path: "results/pseq-published"}}, "")
	require.NoError(t, err)
	rates, err := tally.ReadPublished(t.Context(), "experiments/pseq-published.published.csv")
	require.NoError(t, err)
	require.Len(t, rates, len(summary.Boards))
	for b, rate := range rates {
		require.Equal(t, rate.Board.String(), summary.Boards[b].String())
		ours := summary.Find(harness.Key{Measure: harness.WinRate, Solver: "pseq", Board: b})
		standardError := math.Sqrt(rate.Percent * (100 - rate.Percent) / float64(ours.Games))
		assert.InDelta(t, rate.Percent, 100*ours.Value, 3*standardError, rate.Board.String())
	}
}

const tinyStudy = `title = 'Tiny'
games = 20
boards = [1]
solvers = ['csp', 'prob', 'random']
table = [{name = 'results', file = 'results.md', published = 'theirs.csv', solver = ['prob', 'csp']}]
plot = [{name = 'ranking', file = 'order.svg', board = 1, measure = 'win_rate', width = 3}]`

func readText(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func TestAStudyIsPlayedAndPublished(t *testing.T) {
	useCommand(t, "sweeplab")
	root := t.TempDir()
	require.NoError(t, os.CopyFS(root, fstest.MapFS{
		"experiments/tiny.toml":  {Data: []byte(tinyStudy)},
		"experiments/theirs.csv": {Data: []byte("solver,board,start,win_percent,source\nTheirs,1,contest,96,a book\n")},
		"results/tiny/stale.svg": {},
	}))
	t.Chdir(root)
	read := func(name string) string { return readText(t, "results/tiny/"+name) }

	require.NoError(t, regenerate(t.Context(), []string{"tiny"}, false))
	page := read("README.md")
	assert.Contains(t, page, "# Tiny\n")
	assert.Contains(t, page, "a book")
	assert.NotContains(t, page, "| random")
	assert.Contains(t, page, "(order.svg)\n\nBars are 95% intervals.")
	assert.Equal(t, readText(t, "runs/tiny/order.svg"), read("order.svg"), "it draws what run does")
	assert.Contains(t, page, readText(t, "runs/tiny/results.md"))
	assert.Contains(t, read("run.json"), `"sweeplab run experiments/tiny.toml -o runs/tiny"`)
	assert.NotContains(t, page+read("run.json"), filepath.Base(filepath.Dir(root)))
	assert.NoFileExists(t, "results/tiny/stale.svg")

	require.NoError(t, regenerate(t.Context(), []string{"tiny"}, false))
	assert.Equal(t, page, read("README.md"), "even the times are the same, as nothing is played again")
}

func TestThePagesAreThoseOfTheStoredGames(t *testing.T) {
	t.Chdir("../../..")
	studies, _, err := choose(nil)
	require.NoError(t, err)
	renderers := map[string]func(context.Context) (files, error){"leaderboard": renderLeaderboard}
	for _, s := range studies {
		renderers[string(s)] = s.render
	}
	for name, render := range renderers {
		want, err := render(t.Context())
		require.NoError(t, err)
		assert.Equal(t, string(want["README.md"]), readText(t, "results/"+name+"/README.md"), "run: go run ./internal/cmd/results -stored")
	}
}

func TestNoPublishedStudyIsOutdated(t *testing.T) {
	t.Chdir("../../..")
	studies, _, err := choose(nil)
	require.NoError(t, err)
	for _, s := range studies {
		run, err := harness.Open(s.results())
		require.NoError(t, err)
		for _, e := range run.Plan.Entrants {
			strategy, err := experiment.Catalogue(builtin.All()).Strategy(e.Strategy.Name, bot.Options{})
			require.NoError(t, err)
			assert.Equal(t, strategy.Revision, e.Strategy.Revision, "%s is outdated for %s", s, e.Label)
		}
	}
}

func TestSearchWinsTheSameLayoutsWhereItMayChooseASafeCell(t *testing.T) {
	none, safe := boardtest.Board(t, "1x10_5", "none"), boardtest.Board(t, "1x10_5", "safe")
	entrant := harness.Entrant{Strategy: search.Strategy(), Settings: map[string]string{"objective": "win"}}
	want := 0
	for layout := range everyLayout(none.Size(), none.Start()) {
		record, err := harness.Play(t.Context(), harness.Match{Entrant: entrant, Layout: layout, Start: none.Start()})
		require.NoError(t, err)
		want += int(stats.OneIf(record.Outcome == board.Win))
	}
	assert.Equal(t, 24, want, "perfect play wins 19.05% of the 126 layouts that spare (0, 2)")
	for _, b := range []board.Board{none, safe} {
		got, err := searchWins(t.Context(), b)
		require.NoError(t, err)
		assert.Equal(t, want, got, b.Start())
	}
}

func TestCardsAreChosenByNameOrWithAllTheRest(t *testing.T) {
	t.Chdir("../../..")
	studies, others, err := choose(nil)
	require.NoError(t, err)
	assert.Contains(t, others, "cards")
	assert.Contains(t, studies, study("ladder"))

	studies, others, err = choose([]string{"cards"})
	require.NoError(t, err)
	assert.Contains(t, others, "cards")
	assert.Empty(t, studies)

	_, others, err = choose([]string{"ladder"})
	require.NoError(t, err)
	assert.Empty(t, others)
}

func TestRegenerateATournament(t *testing.T) {
	useCommand(t, "cardlab")
	t.Chdir(t.TempDir())
	original := tournaments
	t.Cleanup(func() { tournaments = original })

	tournaments = []string{"tarok tournament dumb random -n 2 -s 7"}
	require.NoError(t, publish(t.Context(), "cards", renderCards))
	tournaments = []string{"tarok tournament nobody"}
	require.Error(t, publish(t.Context(), "cards", renderCards))
	page := readText(t, "results/cards/tarok.md")
	assert.Regexp(t, `\| dumb +\|`, page, "a failure leaves the page as it was")
	assert.Contains(t, page, "`cardlab tarok tournament dumb random -n 2 -s 7 --format markdown`")
}
