package harness_test

import (
	"math"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
)

func TestABadPlanIsRefusedBeforeAnythingIsWritten(t *testing.T) {
	for want, spoil := range map[string]func(*harness.Plan){
		"nothing to play":            func(p *harness.Plan) { p.Boards = nil },
		"are too many":               func(p *harness.Plan) { p.Entrants = make([]harness.Entrant, 1001) },
		"cannot play 0 games":        func(p *harness.Plan) { p.Games = 0 },
		"cannot play 9223372":        func(p *harness.Plan) { p.Games = math.MaxInt64 },
		"bad seed 0":                 func(p *harness.Plan) { p.Seed = 0 },
		"too large for 2 games":      func(p *harness.Plan) { p.Seed = math.MaxInt64 - 4 },
		"bad clock":                  func(p *harness.Plan) { p.Clock = -1 },
		"a board is empty":           func(p *harness.Plan) { p.Boards[0] = board.Board{} },
		"board 2 is listed twice":    func(p *harness.Plan) { p.Boards[0] = p.Boards[1] },
		`two solvers are called "a"`: func(p *harness.Plan) { p.Entrants[1].Label = "a" },
		"bad label":                  func(p *harness.Plan) { p.Entrants[0].Label = "two\nlines" },
		`no parameter "depth"`:       func(p *harness.Plan) { p.Entrants[0].Settings = map[string]string{"depth": "1"} },
	} {
		plan, dir := planOf(2, steady("a"), steady("b")), filepath.Join(t.TempDir(), "run")
		spoil(&plan)
		_, err := run(t.Context(), plan, harness.Options{Dir: dir})
		require.ErrorContains(t, err, want)
		assert.NoDirExists(t, dir)
	}
	_, err := run(t.Context(), planOf(1, gambling), harness.Options{Workers: -1})
	assert.ErrorContains(t, err, "cannot use -1 workers")
}

func TestTheLastSeedCanBePlayed(t *testing.T) {
	plan := planOf(2, gambling)
	plan.Seed = math.MaxInt64 - 5
	records, err := run(t.Context(), plan, harness.Options{})
	require.NoError(t, err)
	assert.Equal(t, int64(math.MaxInt64), records[3].Seed)
	assert.Zero(t, plan.NextSeed())
}

func TestNextSeedSkipsOnlyTheSeedsThatCountUp(t *testing.T) {
	plan, custom := planOf(10, gambling), parse(t, "9x9_10", board.Start{})
	plan.Boards = append(plan.Boards, custom)
	assert.EqualValues(t, 41, plan.NextSeed())
	plan.Boards = []board.Board{custom}
	assert.EqualValues(t, 2, plan.NextSeed())
	plan.Seed = math.MaxInt64
	require.NoError(t, plan.Check())
	assert.Zero(t, plan.NextSeed())
}
