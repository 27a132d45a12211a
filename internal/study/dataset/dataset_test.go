package dataset_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/study/benchmark"
	"github.com/sweeplab/sweeplab/internal/study/dataset"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
)

func TestSmallSeedsShareNoLayoutWithARunOrWithEachOther(t *testing.T) {
	expert, err := board.Parse("expert", board.Start{Rule: board.Safe, Any: true})
	require.NoError(t, err)
	const seeds, games = 10, 100
	for _, b := range []board.Board{board.Presets()[2], expert} {
		seen := map[board.Layout]bool{}
		for game := range int64(games) {
			seen[boardtest.Deal(b, b.Seed(benchmark.Seed, game))] = true
			seen[boardtest.Deal(b, game+1)] = true // an environment's first game
			for seed := range int64(seeds) {
				seen[boardtest.Deal(b, b.Seed(seed+1, game))] = true
			}
		}
		tested := len(seen)
		for game := range int64(games) {
			for seed := range int64(seeds) {
				seen[boardtest.Deal(b, b.Seed(dataset.RunSeed(seed+1), game))] = true
			}
		}
		assert.Len(t, seen, tested+seeds*games, b)
	}
}

func TestTheFileSaysWhetherItsLabelsAreExact(t *testing.T) {
	start := board.Start{Rule: board.Opening, Cell: board.Cell{Row: 2, Col: 2}}
	for name, want := range map[string]string{"6x6_4": "\n\x01", "noguess:6x6_4": "\n\x00"} {
		b, err := harness.ParseBoard(name, start)
		require.NoError(t, err)
		layout, err := b.Layout(0, 1)
		require.NoError(t, err)
		data, err := dataset.New(b, dataset.All, t.TempDir())
		require.NoError(t, err)
		t.Cleanup(data.Close)
		game := &harness.Transcript{Layout: layout, Start: start, Answers: [][]board.Cell{{start.Cell}}}
		require.NoError(t, data.Add([]harness.Record{{Transcript: game}}))

		var file bytes.Buffer
		require.NoError(t, data.Save(&file))
		archive, err := zip.NewReader(bytes.NewReader(file.Bytes()), int64(file.Len()))
		require.NoError(t, err)
		exact, err := fs.ReadFile(archive, "exact.npy")
		require.NoError(t, err)
		assert.Equal(t, want, string(exact[len(exact)-2:]), "%s: the header's end, and one row", name)
	}
}
