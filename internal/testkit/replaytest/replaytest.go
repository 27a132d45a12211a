// Package replaytest plays games for the tests of replays.
package replaytest

import (
	"context"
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
	selection, err := search.Selection(tb.Context(), func(_ context.Context, r harness.Record) (board.Transcript, []string, error) {
		return *Play(tb, name, rule, seed, solvers[r.Entrant]).Transcript, nil, nil
	})
	require.NoError(tb, err)
	return selection.Timelines[0]
}

// Play plays one game, and transcribes it.
func Play(tb testing.TB, name, rule string, seed int64, solver string) harness.Record {
	tb.Helper()
	plan := Search(tb, name, rule, solver).Plan
	b := plan.Boards[0]
	record, err := harness.Play(tb.Context(), harness.Match{Entrant: plan.Entrants[0], Layout: boardtest.Deal(b, seed), Start: b.Start(), Seed: seed, Transcribe: true})
	require.NoError(tb, err)
	return record
}

// Games returns a function that hands over a plan's records, with their transcripts.
func Games(plan harness.Plan) func(context.Context, func([]harness.Record) error) error {
	return func(ctx context.Context, take func([]harness.Record) error) error {
		_, err := harness.Run(ctx, plan, harness.Options{Transcribe: true, Watch: take})
		return err
	}
}
