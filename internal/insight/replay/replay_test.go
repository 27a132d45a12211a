package replay_test

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/board/boardfile"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/engine/judge"
	"github.com/sweeplab/sweeplab/internal/insight/replay"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
	"github.com/sweeplab/sweeplab/internal/testkit/replaytest"
)

func TestMovesAreWeighedAsBruteForceWeighsThem(t *testing.T) {
	kinds := make(map[judge.Kind]bool)
	for seed := range int64(90) {
		rule, solver := []string{"none", "safe@0,0", "opening@1,1"}[seed%3], []string{"random", "simple", "prob"}[seed/3%3]
		g := replaytest.Timeline(t, "4x4_3", rule, seed+1, solver).Games[0]
		require.Len(t, g.Moves, replaytest.Play(t, "4x4_3", rule, seed+1, solver).Moves)
		for moment, move := range g.Moves {
			position := g.After(moment)
			require.Equal(t, position.Opened(), g.Opened(moment))
			layouts, lowest := boardtest.Layouts(position), 1.0
			for cell := range position.Size().Cells() {
				if position.Number(cell) == board.Closed {
					lowest = min(lowest, boardtest.Share(layouts, position.Size(), cell))
				}
			}
			risk, kind := boardtest.Share(layouts, position.Size(), move.Cell), judge.Forced
			switch {
			case risk == 0:
				kind = judge.Safe
			case risk == 1:
				kind = judge.CertainMine
			case lowest == 0:
				kind = judge.Needless
			}
			require.Equal(t, kind, move.Kind, "seed %d, moment %d", seed+1, moment)
			require.InDelta(t, risk, move.Risk, 1e-9)
			require.InDelta(t, lowest, move.Lowest, 1e-9)
			require.Equal(t, kind != judge.Safe, g.Odds(moment) != nil)
			kinds[kind] = true
		}
	}
	assert.Len(t, kinds, 4, "the games have every kind of move that can be counted")
}

func TestEveryMomentReadsBackFromItsFile(t *testing.T) {
	g := replaytest.Timeline(t, "6x11_9", "contest", 1, "prob").Games[0]
	for moment := range g.End() + 1 {
		read, err := boardfile.ReadPosition(bytes.NewReader(replay.MineFile(g.After(moment))), "f.mine", boardfile.PositionOptions{})
		require.NoError(t, err)
		assert.Equal(t, g.Layout.Size(), read.Position.Size())
		assert.Equal(t, g.After(moment).String(), read.Position.String())
	}
}

func guessesBefore(g *replay.Game, moment int) (cells []board.Cell) {
	for _, move := range g.Moves[:moment] {
		if move.Kind != judge.Safe {
			cells = append(cells, move.Cell)
		}
	}
	return cells
}

func TestGamesShareEveryGuessUntilTheyPart(t *testing.T) {
	pairs := [][]string{{"csp", "prob"}, {"prob", "simple"}, {"pseq", "prob"}, {"random", "simple"}}
	parted, reordered := 0, 0
	for seed := range int64(400) {
		timeline := replaytest.Timeline(t, "7x7_9", "contest", seed+1, pairs[seed%4]...)
		a, b := timeline.Games[0], timeline.Games[1]
		require.Equal(t, replay.Step{}, timeline.Steps[0])
		require.Equal(t, replay.Step{a.End(), b.End()}, timeline.Steps[timeline.Last()])
		for i, at := range timeline.Steps[1:] {
			moves := replay.Step{at[0] - timeline.Steps[i][0], at[1] - timeline.Steps[i][1]}
			require.Contains(t, []replay.Step{{0, 1}, {1, 0}, {1, 1}}, moves)
		}
		if timeline.Divergence < 0 {
			require.Equal(t, guessesBefore(a, a.End()), guessesBefore(b, b.End()))
			require.Equal(t, a.Standing(), b.Standing())
			if !slices.Equal(a.Moves, b.Moves) {
				reordered++
			}
			continue
		}
		parted++
		at := timeline.Steps[timeline.Divergence]
		require.Equal(t, guessesBefore(a, at[0]), guessesBefore(b, at[1]), "seed %d", seed+1)
		require.True(t, slices.Contains(a.Guesses(), at[0]) || slices.Contains(b.Guesses(), at[1]), "seed %d: one of them guesses", seed+1)
		cellA, _ := a.Marked(at[0])
		cellB, _ := b.Marked(at[1])
		require.False(t, cellA == cellB && a.After(at[0]).String() == b.After(at[1]).String(), "seed %d: they do differ", seed+1)
	}
	assert.Greater(t, parted, 100)
	assert.Positive(t, reordered, "the order of safe moves is no parting")
}

func TestSearchFindsTheWidestGapsOfAll(t *testing.T) {
	search := replaytest.Search(t, "1", "contest", "simple", "random", "prob")
	plan := &search.Plan
	plan.Boards, plan.Games, plan.Seed = board.Presets()[:3], 40, 1
	search.Entrants, search.Boards, search.Keep = []int{2, 0}, []int{0, 1}, 12
	var all []harness.Record
	_, err := harness.Run(t.Context(), *plan, harness.Options{Transcribe: true, Watch: func(records []harness.Record) error {
		all = append(all, records...)
		return nil
	}})
	require.NoError(t, err)
	for batch := range slices.Chunk(all, 7) { // batches cut through rounds
		require.NoError(t, search.Add(batch))
	}
	selection, err := search.Selection(t.Context(), func(_ context.Context, r harness.Record) (board.Transcript, []string, error) {
		return *r.Transcript, nil, nil // no solver is asked again
	})
	require.NoError(t, err)

	var gaps []float64
	signs := make(map[int]int)
	for three := range slices.Chunk(all, 3) {
		if b := plan.Boards[three[0].Board]; three[0].Board < 2 {
			lead := float64(three[2].Opened-three[0].Opened) / float64(b.Size().SafeCells()) * float64(b.Weight())
			gaps = append(gaps, math.Abs(lead))
			signs[cmp.Compare(lead, 0)]++
		}
	}
	slices.Sort(gaps)
	require.Len(t, selection.Timelines, 12)
	for i, timeline := range selection.Timelines {
		assert.InDelta(t, gaps[len(gaps)-1-i], math.Abs(timeline.Games[0].Score-timeline.Games[1].Score), 1e-9)
		assert.Empty(t, timeline.Warnings)
	}
	assert.Equal(t, fmt.Sprintf("The widest gaps in 80 games: prob scores more in %d, and simple in %d.", signs[1], signs[-1]), selection.Note)
}

func TestNamesOfFilesStayInTheFolder(t *testing.T) {
	timeline := replaytest.Timeline(t, "1", "contest", 45, `../a\b*扫雷=prob`)
	assert.Equal(t, "board-1-seed-45-a-b-扫雷-move1.mine", timeline.FileName(0, 0))
	assert.Equal(t, "board-1-seed-45-a-b-扫雷-end.mine", timeline.FileName(0, timeline.Last()))
}

func TestTwoLabelsAreToldApart(t *testing.T) {
	long := strings.Repeat("long-", 12)
	for _, labels := range [][2]string{
		{long + "1", long + "2"}, {"1" + long, "2" + long}, {long + "1" + long, long + "2" + long}, {long, long + "more"},
		{strings.Repeat("扫雷", 20) + "甲", strings.Repeat("扫雷", 20) + "乙"}, {"a.b", "a-b"}, {"mine", "Mine"},
	} {
		timeline := replaytest.Timeline(t, "1", "contest", 45, labels[0]+"=prob", labels[1]+"=random")
		assert.NotEqual(t, strings.ToLower(timeline.FileStem(0)), strings.ToLower(timeline.FileStem(1)))
		for _, width := range []int{12, 19, replay.LabelWidth} {
			first, second := timeline.ShortLabel(0, width), timeline.ShortLabel(1, width)
			assert.NotEqual(t, first, second)
			assert.LessOrEqual(t, max(ansi.StringWidth(first), ansi.StringWidth(second)), width)
		}
	}
}

func BenchmarkExpertShow(b *testing.B) {
	for seed := int64(1); b.Loop(); seed++ {
		replaytest.Timeline(b, "3", "contest", seed, "csp", "prob")
	}
}
