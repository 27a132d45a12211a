package harness_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/solver/builtin"
)

const keptLayout = "+---\n--+-\n---+\n"

func planOn(b board.Board) harness.Plan {
	return harness.Plan{Boards: []board.Board{b}, Entrants: []harness.Entrant{{Strategy: builtin.All()[0]}}, Games: 1, Seed: 1}
}

// runOnFile returns the run.json of a run on keptLayout.
func runOnFile(t *testing.T) (path, text string) {
	t.Helper()
	dir := t.TempDir()
	layout := filepath.Join(dir, "a.txt")
	require.NoError(t, os.WriteFile(layout, []byte(keptLayout), 0o666))
	b, err := harness.ParseBoard("file:"+layout, board.Start{Rule: board.None})
	require.NoError(t, err)
	_, err = harness.Run(t.Context(), planOn(b), harness.Options{Dir: dir})
	require.NoError(t, err)
	require.NoError(t, os.Remove(layout))
	path = filepath.Join(dir, "run.json")
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return path, string(data)
}

func TestARunKeepsItsLayoutsAsDocumented(t *testing.T) {
	path, text := runOnFile(t)
	assert.Contains(t, text, `"mines": "8210"`)
	assert.Contains(t, text, fmt.Sprintf(`"sha256": "%x"`, sha256.Sum256([]byte(keptLayout+"\n"))))
	run, err := harness.Open(path)
	require.NoError(t, err)
	layout, err := run.Plan.Boards[0].Layout(0, 1)
	require.NoError(t, err)
	assert.Equal(t, keptLayout, layout.String())
	_, err = run.Plan.Boards[0].Layout(1, 1)
	assert.ErrorContains(t, err, "has no game 1")
}

func TestDamageToTheKeptLayoutsIsFound(t *testing.T) {
	path, text := runOnFile(t)
	for _, c := range [][3]string{
		{`"8210"`, `"4210"`, "do not have its sha256"},
		{`"8210"`, `"82"`, `layout "a.txt": its mines do not go with its sides`},
		{`"8210"`, `"fff0"`, "needs a safe cell"},
		{`"height": 3`, `"height": -3`, "do not go with its sides"},
		{`"layouts"`, `"other"`, "has no layout"},
		{`"games": 1`, `"games": 2`, "has layouts for 1"},
		{`"none"`, `"safe@0,0"`, "holds a mine"},
	} {
		require.NoError(t, os.WriteFile(path, []byte(strings.Replace(text, c[0], c[1], 1)), 0o666))
		_, err := harness.Open(path)
		assert.ErrorContains(t, err, c[2])
	}
}

type ownSource struct{ board.Source }

func (ownSource) Name() string { return "own" }

func TestAPlanRefusesASourceThatItCannotRecord(t *testing.T) {
	assert.ErrorContains(t, planOn(board.Presets()[0].WithSource(ownSource{})).Check(), "cannot record the source of board own")
}
