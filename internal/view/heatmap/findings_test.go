package heatmap

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board/boardfile"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/insight/analysis"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
	"github.com/sweeplab/sweeplab/internal/view/table"
)

var usual = analysis.Request{Question: analysis.Question{Objective: guess.Win, Moves: 3, Prove: analysis.DefaultProve}}

// outputs returns the text and the JSON of a 50/50 beside a safe cell and a mine.
func outputs(t *testing.T, exact bool) (f *analysis.Result, text, encoded string) {
	a, err := analysis.New(boardtest.Position(t, 2, "?10?1? / ?10011"), nil)
	require.NoError(t, err)
	a.Exact = exact
	f, err = analysis.Gather(t.Context(), a, nil, usual)
	require.NoError(t, err)
	var forPeople, forPrograms strings.Builder
	require.NoError(t, WriteText(&forPeople, f, Screen{}))
	require.NoError(t, table.WriteJSON(&forPrograms, f.Document()))
	return f, forPeople.String(), forPrograms.String()
}

func TestJSON(t *testing.T) {
	_, _, encoded := outputs(t, true)
	const best = `{"row": 0, "col": 3, "risk": 0, "optimal": true, "value": 0.5, "verdict": "", "proved": true, "low": 0.5, "high": 0.5, "games": 0}`
	const pair = `[{"row": 0, "col": 0}, {"row": 1, "col": 0}]`
	assert.JSONEq(t, `{
		"height": 2, "width": 6, "mines": 2, "exact": true, "layouts": "2", "objective": "win",
		"best": `+best+`, "moves": [`+best+`], "asked": [],
		"safe": [{"row": 0, "col": 3}], "certain_mines": [{"row": 0, "col": 5}], "trusted_flags": [],
		"dead": `+pair+`, "dead_complete": true, "fifty_fifties": [`+pair+`], "fifty_fifties_complete": true,
		"proofs": [{"row": 0, "col": 3, "mine": false, "clues": [{"row": 0, "col": 2}], "flags": [], "mine_count": false, "irreducible": true}],
		"probability": [[0.5, null, null, 0, null, 1], [0.5, null, null, null, null, null]]
	}`, encoded)
}

func TestEveryOutputSaysThatProbabilitiesAreEstimates(t *testing.T) {
	f, text, encoded := outputs(t, false)
	assert.Contains(t, text, "too tangled to count, so the probabilities are estimates")
	assert.NotContains(t, text, "proved best")
	assert.Contains(t, AnalysisPicture(f).Title, "probabilities are estimates")
	var d struct {
		Exact bool
		Best  struct{ Optimal, Proved bool }
	}
	d.Exact = true
	require.NoError(t, json.Unmarshal([]byte(encoded), &d))
	assert.Zero(t, d)
}

func TestLinesBreakBetweenCells(t *testing.T) {
	assert.Equal(t, "Safe (3): (0, 1),\n  (2, 3) (4, 5).\n", wrap("Safe (3): (0, 1), (2, 3) (4, 5).", 20))
}

func BenchmarkExpertPosition(b *testing.B) {
	file, err := os.ReadFile("../../../docs/images/heatmap.mine")
	require.NoError(b, err)
	for b.Loop() {
		marked, err := boardfile.ReadPosition(bytes.NewReader(file), "heatmap.mine", boardfile.PositionOptions{})
		require.NoError(b, err)
		a, err := analysis.New(marked.Position, nil)
		require.NoError(b, err)
		_, err = analysis.Gather(b.Context(), a, nil, usual)
		require.NoError(b, err)
	}
}
