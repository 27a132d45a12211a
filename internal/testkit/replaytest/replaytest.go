// Package replaytest plays games for the tests of replays.
package replaytest

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/insight/replay"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
	"github.com/sweeplab/sweeplab/solver/bot"
	"github.com/sweeplab/sweeplab/solver/builtin"
)

// Search returns a search of one board, with built-in solvers, and no clock. All are spelled as in flags.
func Search(tb testing.TB, name, rule string, solvers ...string) *replay.Search {
	tb.Helper()
	b := boardtest.Board(tb, name, rule)
	search := &replay.Search{Plan: harness.Plan{Boards: []board.Board{b}}, Boards: []int{0}}
	for i, text := range solvers {
		entrant, err := experiment.Catalogue(builtin.All()).Entrant(text, bot.Options{})
		require.NoError(tb, err)
		search.Plan.Entrants, search.Entrants = append(search.Plan.Entrants, entrant), append(search.Entrants, i)
	}
	return search
}

// Timeline plays one game of each solver.
func Timeline(tb testing.TB, name, rule string, seed int64, solvers ...string) *replay.Timeline {
	tb.Helper()
	search := Search(tb, name, rule, solvers...)
	search.Pick(seed)
	selection, err := replay.Replayer{Search: search, Entrants: search.Plan.Entrants}.Selection(tb.Context())
	require.NoError(tb, err)
	return selection.Timelines[0]
}
