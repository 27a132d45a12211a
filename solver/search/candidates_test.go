package search_test

import (
	"context"
	"fmt"
	"log"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/board/boardfile"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/engine/playout"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/prob"
	"github.com/sweeplab/sweeplab/solver/search"
)

func ExampleCandidates() {
	text := "9x9x10\n1HHHHHHHH\n" + strings.Repeat("HHHHHHHHH\n", 8)
	marked, err := boardfile.ReadPosition(strings.NewReader(text), "corner.mine", boardfile.PositionOptions{})
	if err != nil {
		log.Fatal(err)
	}
	odds, err := prob.Analyze(marked.Position)
	if err != nil {
		log.Fatal(err)
	}
	candidates, err := search.Candidates(odds, map[string]string{"objective": "win"})
	if err != nil {
		log.Fatal(err)
	}
	first := candidates[0]
	fmt.Printf("a corner: %v, risk %.3f\n", first.Cell.Row%8 == 0 && first.Cell.Col%8 == 0, first.Risk)
	// Output: a corner: true, risk 0.117
}

func ExampleVariant() {
	// This variant takes a safer cell where that is rated nearly as high.
	timid := search.Variant("timid", 1, func(turn prob.Turn, candidates []search.Candidate) board.Cell {
		chosen := candidates[0]
		for _, c := range candidates {
			if c.Risk < chosen.Risk && c.Rating > candidates[0].Rating-turn.Settings.Float("slack") {
				chosen = c
			}
		}
		return chosen.Cell
	}, solver.Float("slack", "the rating to give up for safety", 0.01, 0, 1))

	plan := harness.Plan{Boards: board.Presets()[:1], Entrants: []harness.Entrant{{Strategy: timid}}, Games: 20, Seed: 1}
	summary, err := harness.Run(context.Background(), plan, harness.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(summary.Standings[0].Label, "wins most games:", summary.Find(harness.Key{Measure: harness.WinRate, Solver: "timid"}).Value > 0.5)
	// Output: timid wins most games: true
}

func TestAVariantThatOverrulesNothingPlaysTheGamesOfSearch(t *testing.T) {
	var whatIf prob.WhatIf
	games := func(strategy solver.Strategy) (cells []string) {
		plan := harness.Plan{
			Boards: []board.Board{boardtest.Board(t, "12x12_32", "safe")}, Games: programtest.Size[int64](12, 40), Seed: 1,
			Entrants: []harness.Entrant{{Strategy: strategy, Settings: map[string]string{"objective": "win"}}},
		}
		_, err := harness.Run(t.Context(), plan, harness.Options{Workers: 1, Moves: new(true), Watch: func(records []harness.Record) error {
			for _, r := range records {
				cells = append(cells, r.Cells)
			}
			return nil
		}})
		require.NoError(t, err)
		return cells
	}
	want := games(search.Strategy())
	assert.Equal(t, want, games(search.Variant("same", 1, func(turn prob.Turn, candidates []search.Candidate) board.Cell {
		for n, c := range candidates {
			assert.Equal(t, turn.Odds.Mine(c.Cell), c.Risk)
			assert.Equal(t, n, slices.IndexFunc(candidates, func(other search.Candidate) bool { return other.Cell == c.Cell }))
			_, _, err := whatIf.Suppose(turn.Odds, c.Cell, 1)
			assert.NoError(t, err)
		}
		if turn.Position.Opened() == 1 {
			alone, err := search.Candidates(turn.Odds, map[string]string{"objective": "win"})
			assert.NoError(t, err)
			assert.Equal(t, candidates, alone)
		}
		return candidates[0].Cell
	})))
	assert.NotEqual(t, want, games(search.Variant("last", 1, func(_ prob.Turn, candidates []search.Candidate) board.Cell {
		return candidates[len(candidates)-1].Cell
	})))
}

func TestCandidatesNeedAGuessAndGoodSettings(t *testing.T) {
	odds, err := prob.Analyze(boardtest.Position(t, 1, "1???"))
	require.NoError(t, err)
	_, err = search.Candidates(odds, nil)
	assert.ErrorContains(t, err, "needs no guess")
	_, err = search.Candidates(odds, map[string]string{"effort": "99"})
	assert.ErrorContains(t, err, "bad value")
	_, err = search.Candidates(nil, nil)
	assert.ErrorContains(t, err, "there are no odds")
}

func TestSeveralIdeasCanBeLeftOutInAnyOrder(t *testing.T) {
	settings, err := search.Strategy().Configure(map[string]string{"without": "sunk+endgame"})
	require.NoError(t, err)
	assert.Equal(t, "endgame+sunk", settings.Choice("without"))
	for _, bad := range []string{"", "sunk+", "sunk+sunk", "nothing+sunk", "sunk+luck"} {
		_, err := search.Strategy().Configure(map[string]string{"without": bad})
		assert.ErrorContains(t, err, "joined by +", bad)
	}
	for _, one := range []string{"without=endgame", "without=lookahead"} {
		assert.True(t, partsWithin(t, 500, "without=endgame+lookahead", one), one)
	}
}

// BenchmarkVariant sets a variant that overrules nothing beside search, on the same games in turns.
func BenchmarkVariant(b *testing.B) {
	strategies := []solver.Strategy{search.Variant("same", 1, func(_ prob.Turn, c []search.Candidate) board.Cell { return c[0].Cell }), search.Strategy()}
	var spent [2]time.Duration
	for turn := 0; b.Loop(); turn++ {
		for _, side := range [2]int{turn % 2, 1 - turn%2} {
			plan := harness.Plan{Boards: board.Presets()[2:3], Entrants: []harness.Entrant{{Strategy: strategies[side]}}, Games: 20, Seed: int64(1 + 80*turn)}
			playout.Forget()
			began := time.Now()
			_, err := harness.Run(b.Context(), plan, harness.Options{Workers: 1})
			require.NoError(b, err)
			spent[side] += time.Since(began)
		}
	}
	b.ReportMetric(float64(spent[0])/float64(spent[1]), "public/internal")
}

func TestAVariantNeedsAFunction(t *testing.T) {
	variant := search.Variant("idle", 1, nil)
	settings, err := variant.Configure(nil)
	require.NoError(t, err)
	_, err = variant.New(context.Background(), settings)
	assert.ErrorContains(t, err, "no choose function")
}
