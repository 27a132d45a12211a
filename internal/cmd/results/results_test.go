package main

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/run/experiment"
	"github.com/sweeplab/sweeplab/internal/run/spec"
	"github.com/sweeplab/sweeplab/internal/run/stats"
	"github.com/sweeplab/sweeplab/solver/bot"
	"github.com/sweeplab/sweeplab/solver/builtin"
	"github.com/sweeplab/sweeplab/solver/search"
)

func TestEveryStudyLoadsAndCanBeVerified(t *testing.T) {
	t.Chdir("../../..")
	studies, _, err := choose(nil)
	require.NoError(t, err)
	for _, s := range studies {
		loaded, err := experiment.Load(s.experiment(), builtin.All(), 1, bot.Options{})
		require.NoError(t, err)
		assert.Zero(t, loaded.Plan.Clock, "%s: a clock makes verify inconclusive", s)
		assert.NotEmpty(t, loaded.Plan.Title, s)

		rates, err := readPublished(s.published())
		require.NoError(t, err)
		if len(rates) > 0 {
			loaded.Plan.Games = 1
			summary, err := harness.Run(t.Context(), loaded.Plan, harness.Options{})
			require.NoError(t, err)
			_, err = publishedTable(summary, rates)
			assert.NoError(t, err, s)
		}
	}
	_, _, err = choose([]string{"lader"})
	assert.ErrorContains(t, err, "nearest: ladder")
}

func TestDifferenceInStandardErrors(t *testing.T) {
	summary := &harness.Summary{Boards: board.Presets()[:1], Standings: []harness.Standing{{
		Label: "a", Boards: []harness.BoardResult{{Games: 10_000, WinRate: harness.Estimate{Value: 0.49}}},
	}}}
	beside, err := publishedTable(summary, []publishedRate{{solver: "a", board: "1", start: "contest", percent: 50}})
	require.NoError(t, err)
	assert.EqualValues(t, []string{"-1.000", "-2.0"}, beside.Sections[0][0][6:])

	summary.Standings[0].Boards[0].Audit = &harness.AuditResult{WinRate: &harness.Estimate{Value: 0.502, Low: 0.499, High: 0.505}}
	beside, err = publishedTable(summary, []publishedRate{{solver: "a", board: "1", start: "contest", percent: 50}})
	require.NoError(t, err)
	assert.Len(t, beside.Columns, 10)
	assert.EqualValues(t, []string{"+0.200", "-0.100 to +0.500"}, beside.Sections[0][0][8:])

	_, err = publishedTable(summary, []publishedRate{{solver: "a", board: "1", start: "none", percent: 50}})
	assert.ErrorContains(t, err, "no games of a on board 1 with start none")
}

func TestRegenerate(t *testing.T) {
	root := t.TempDir()
	t.Setenv("GOFLAGS", os.Getenv("GOFLAGS")+" -buildvcs=false")
	program, err := build(t.Context(), root, "sweeplab")
	require.NoError(t, err)
	require.NoError(t, os.CopyFS(root, fstest.MapFS{
		"experiments/tiny.toml":          {Data: []byte("title = 'Tiny'\ngames = 20\nboards = [1]\nsolvers = ['csp', 'prob']")},
		"experiments/tiny.published.csv": {Data: []byte(publishedHeader + "\nprob,1,contest,96,a book\n")},
		"results/tiny/stale.svg":         {},
	}))
	t.Chdir(root)
	read := func(name string) string {
		text, err := os.ReadFile(filepath.Join("results/tiny", name))
		require.NoError(t, err)
		return string(text)
	}

	require.NoError(t, study("tiny").play(t.Context(), program))
	require.NoError(t, study("tiny").publish(t.Context()))
	page := read("README.md")
	assert.Contains(t, page, "# Tiny\n")
	assert.Contains(t, page, "from a book")
	assert.Contains(t, page, "(ranking.svg)")
	assert.Contains(t, read("ranking.svg"), "<svg")
	assert.Contains(t, read("run.json"), `"sweeplab run experiments/tiny.toml -o runs/tiny"`)
	assert.NotContains(t, page+read("run.json"), filepath.Base(filepath.Dir(root)))
	assert.NoFileExists(t, "results/tiny/stale.svg")

	require.NoError(t, study("tiny").play(t.Context(), program))
	require.NoError(t, study("tiny").publish(t.Context()))
	assert.Equal(t, page, read("README.md"), "even the times are the same, as nothing is played again")
}

func TestThePublishedTablesAreThoseOfTheStoredGames(t *testing.T) {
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
		page, err := os.ReadFile(filepath.Join("results", name, "README.md"))
		require.NoError(t, err)
		assert.Equal(t, string(want["README.md"]), strings.ReplaceAll(string(page), "\r\n", "\n"), "run: go run ./internal/cmd/results -stored")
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
			strategy, err := spec.Catalogue(builtin.All()).Strategy(e.Strategy.Name, bot.Options{})
			require.NoError(t, err)
			assert.Equal(t, strategy.Revision, e.Strategy.Revision, "%s is outdated for %s", s, e.Label)
		}
	}
}

func TestRememberedGuessesWinWhatSearchDoes(t *testing.T) {
	size := board.Size{Height: 3, Width: 4, Mines: 3}
	entrant := harness.Entrant{Strategy: search.Strategy(), Settings: map[string]string{"objective": "win"}}
	for _, start := range []board.Start{{Rule: board.None}, {Rule: board.Safe}} {
		want := 0
		for layout := range everyLayout(size, start) {
			record, err := harness.Play(t.Context(), harness.Match{Entrant: entrant, Layout: layout, Start: start})
			require.NoError(t, err)
			want += int(stats.OneIf(record.Outcome == board.Win))
		}
		got, err := searchWins(size, start)
		require.NoError(t, err)
		assert.Equal(t, want, got, start)
		assert.Positive(t, got)
	}
}
