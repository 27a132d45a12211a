package harness

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/store/tally"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/builtin"
)

// A checksum tells only of accidents, so these forgeries have a good one.
type forgery struct {
	Sums   tally.Tally
	Blocks []string
}

func TestVerifyFindsWhatWasForgedInACondensedRun(t *testing.T) {
	plan, whole := Plan{Boards: board.Presets()[:1], Entrants: []Entrant{{Strategy: builtin.Random()}}, Games: 50, Seed: 1}, t.TempDir()
	_, err := Run(t.Context(), plan, Options{Dir: whole})
	require.NoError(t, err)
	run, err := Open(whole)
	require.NoError(t, err)
	verify := func(sample int64, forge func(*forgery)) error {
		dir := t.TempDir()
		require.NoError(t, run.Condense(t.Context(), dir))
		small, err := Open(dir)
		require.NoError(t, err)
		c, err := small.run.ReadCondensed()
		require.NoError(t, err)
		forged := forgery{Blocks: c.Blocks}
		require.NoError(t, json.Unmarshal(c.Sums, &forged.Sums))
		forge(&forged)
		c.Sums, err = json.Marshal(forged.Sums)
		require.NoError(t, err)
		require.NoError(t, small.run.WriteCondensed(dir, c))
		_, err = small.Verify(t.Context(), VerifyOptions{Strategies: []solver.Strategy{builtin.Random()}, Sample: sample})
		return err
	}
	assert.NoError(t, verify(0, func(*forgery) {}))
	assert.ErrorContains(t, verify(0, func(c *forgery) { c.Sums.Solvers[0].Counts[0].Wins++ }), "not the sums")
	assert.ErrorContains(t, verify(0, func(c *forgery) { c.Sums.Solvers[0].Counts = nil }), "damaged")
	assert.ErrorContains(t, verify(50, func(c *forgery) { c.Blocks[3] = c.Blocks[4] }), "block that begins with solver random on board 1 with seed 13")
}
