//go:build tools && !js

package main

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/board/boardfile"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/insight/analysis"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
	"github.com/sweeplab/sweeplab/solver/builtin"
)

// BenchmarkEdit times a key's press until the frame after the new odds are on the board.
func BenchmarkEdit(b *testing.B) {
	large := boardtest.Board(b, "100x100_1600", "opening@50,50")
	record, err := harness.Play(b.Context(), harness.Match{Entrant: harness.Entrant{Strategy: builtin.All()[1]}, Layout: boardtest.Deal(large, 1), Start: large.Start(), Transcribe: true})
	require.NoError(b, err)
	var game board.Game
	game.Reset(boardtest.Deal(large, 1), large.Start())
	for _, answer := range record.Transcript.Answers[:len(record.Transcript.Answers)/2] {
		game.Open(answer...)
	}
	var halfPlayed strings.Builder
	require.NoError(b, boardfile.WritePosition(&halfPlayed, boardfile.Marked{Position: game.Position()}))
	for _, engine := range []string{"server", "site"} {
		for _, position := range [][2]string{{"expert", expert(b)}, {"100x100", halfPlayed.String()}} {
			b.Run(engine+"/"+position[0], func(b *testing.B) {
				p := visit(b, programtest.Screen{Width: 1280, Height: 800}, engine)
				p.give("", position[1])
				p.requireShown(position[1])
				// The flags follow a Gray code, since the page keeps the odds of positions that it has just shown.
				cells := untouched(read(b, position[1]).Position)
				var times []float64
				for b.Loop() {
					p.run(fmt.Sprintf(timeAnEdit, cell(cells[bits.TrailingZeros(uint(len(times)+1))])))
					p.Await("window.took")
					times = append(times, programtest.Eval[float64](p.Page, "window.took"))
				}
				slices.Sort(times)
				b.ReportMetric(times[len(times)/2], "median-ms")
				b.ReportMetric(times[len(times)*19/20], "p95-ms")
				b.ReportMetric(0, "ns/op")
			})
		}
	}
}

// untouched returns the closed cells that touch no clue.
func untouched(position board.Position) (cells []int) {
	for c := range position.Size().Cells() {
		if position.Number(c) == board.Closed && !analysis.TouchesClue(position, c) {
			cells = append(cells, position.Size().Index(c))
		}
	}
	return cells
}

// timeAnEdit flags a cell or takes its flag away, once the engine has had time to start on the moves.
const timeAnEdit = `window.took = 0, setTimeout(() => {
	const began = performance.now(), summary = document.querySelector("#summary");
	document.querySelector(%q).dispatchEvent(new MouseEvent("contextmenu", {bubbles: true}));
	new MutationObserver((_, observer) => {
		if (summary.ariaBusy === "true") return;
		observer.disconnect();
		requestAnimationFrame(() => setTimeout(() => window.took = performance.now() - began));
	}).observe(summary, {attributes: true});
}, 400)`
