package printout_test

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/insight/review"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
	"github.com/sweeplab/sweeplab/internal/testkit/replaytest"
	"github.com/sweeplab/sweeplab/internal/view/printout"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/builtin"
)

// storedReview reviews so many games of each board, as they come from a file: with no run seed, and a player that cannot play.
func storedReview(t *testing.T, games ...int64) (*review.Review, error) {
	plan := harness.Plan{
		Boards:   []board.Board{boardtest.Board(t, "4x4_3", "safe@0,0"), boardtest.Board(t, "3x3_1", "none"), boardtest.Board(t, "4x4_3", "none")},
		Entrants: []harness.Entrant{{Strategy: builtin.Random()}}, Games: 20, Seed: 1,
	}
	play := replaytest.Games(plan)
	plan.Entrants, plan.Seed, plan.Games = []harness.Entrant{{Label: "<b>net", Strategy: solver.Strategy{Name: "net"}}}, 0, 1_000_000
	request := review.Request{Plan: plan, Objective: guess.Win, Listed: 2, Source: "my games.csv"}
	return review.Run(t.Context(), request, func(ctx context.Context, take func([]harness.Record) error) error {
		return play(ctx, func(records []harness.Record) error {
			return take(slices.DeleteFunc(slices.Clone(records), func(r harness.Record) bool { return r.Game >= games[r.Board] }))
		})
	}, harness.Options{})
}

func TestAReviewOfStoredGamesCountsThoseThatItWasGiven(t *testing.T) {
	_, err := storedReview(t, 0, 0, 0)
	require.ErrorContains(t, err, "no game")
	r, err := storedReview(t, 20, 0, 5)
	require.NoError(t, err)
	require.Len(t, r.ByBoard, 2)
	first, last := r.ByBoard[0], r.ByBoard[1]
	assert.InDelta(t, (first.Regret.Value+last.Regret.Value)/2, r.Total.Regret.Value, 1e-9)
	assert.InDelta(t, (float64(first.Decisions)/20+float64(last.Decisions)/5)/2, r.Total.InAGame, 1e-9)

	written := func(format string) string {
		var text strings.Builder
		require.NoError(t, printout.Review(&text, r, format))
		assert.NotContains(t, text.String(), "3x3", format)
		return text.String()
	}
	text := written("text")
	assert.Contains(t, text, "; 25 games\n")
	assert.Regexp(t, `on board 4x4_3.*, 5 games`, text)
	assert.Regexp(t, `(?m)^1: sweeplab replay 'my games.csv' --solver '<b>net' --board 4x4_3 --start \S+ -s \d+ --move \d+$`, text)
	assert.Contains(t, written("markdown"), "found by the start rule")
	assert.Regexp(t, `(?m)^safe_cell_missed,start_rule,[1-9]`, written("csv"))
	assert.Regexp(t, `<code>sweeplab review &#39;my games.csv&#39; .* -n 20 --objective win --top 2<`, written("html"))

	var parsed struct {
		Seed   *int
		Games  int
		Boards []struct{ Games int }
	}
	require.NoError(t, json.Unmarshal([]byte(written("json")), &parsed))
	assert.Nil(t, parsed.Seed)
	assert.Equal(t, 20, parsed.Games)
	assert.Equal(t, []struct{ Games int }{{20}, {5}}, parsed.Boards)

	var fragment strings.Builder
	require.NoError(t, printout.ReviewFragment(&fragment, r))
	assert.Equal(t, 2, strings.Count(fragment.String(), "<table"))
	assert.Contains(t, fragment.String(), "&lt;b&gt;net has a regret")
	assert.NotRegexp(t, "<b>net|<html", fragment.String())
}
