package harness_test

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/solver"
)

func verify(t *testing.T, path string, plan harness.Plan, sample int64) (*harness.Verification, error) {
	t.Helper()
	stored, err := harness.Open(path)
	require.NoError(t, err)
	options := harness.VerifyOptions{Sample: sample}
	for _, e := range plan.Entrants {
		options.Strategies = append(options.Strategies, e.Strategy)
	}
	return stored.Verify(t.Context(), options)
}

func withoutMoves(t *testing.T, plan harness.Plan) string {
	t.Helper()
	dir := t.TempDir()
	_, err := harness.Run(t.Context(), plan, harness.Options{Dir: dir, Moves: new(false)})
	require.NoError(t, err)
	return dir
}

// forgeDigest gives run.json the digest of the rows, as the manual defines it.
func forgeDigest(t *testing.T, dir string) {
	t.Helper()
	hash := sha256.New()
	for _, row := range readRows(t, dir) {
		_, _ = fmt.Fprintln(hash, strings.Join(row[:7], ","))
	}
	if digest := fmt.Sprintf("sha256:%x", hash.Sum(nil)); digest != readDigest(t, dir) {
		rewrite(t, dir, "run.json", replacing(readDigest(t, dir), digest))
	}
}

func TestVerifyReplaysAllGamesOrASample(t *testing.T) {
	for _, plan := range []harness.Plan{gamble(19, "a", "b"), shardOf(gamble(57, "a", "b"), 2, 3)} {
		dir := finished(t, plan)
		before := contents(t, dir)
		for sample, rounds := range map[int64]int64{0: 19, 1: 1, 10: 10, 19: 19, 1e18: 19} {
			var begun counter
			watched := gamble(1, "a", "b")
			watched.Entrants[0].Strategy = begun.watching(watched.Entrants[0].Strategy)
			found, err := verify(t, dir, watched, sample)
			require.NoError(t, err)
			assert.Equal(t, &harness.Verification{RowByRow: true, Checked: 4 * rounds, Replayed: 4 * rounds}, found)
			assert.Equal(t, 2*rounds, begun.Load())
		}
		assert.Equal(t, before, contents(t, dir))
	}
}

func TestOneEditedRowFailsVerify(t *testing.T) {
	plan := gamble(50, "a")
	dir := finished(t, plan)
	rewrite(t, dir, "games.csv", setField(71, 6, "30"))
	const named = "games.csv:71: the game of solver a on board 2 with seed 138 is not possible: it is stored as"
	_, err := verify(t, dir, plan, 0)
	require.ErrorContains(t, err, named)

	without := withoutMoves(t, plan)
	rewrite(t, without, "games.csv", setField(71, 6, "30"))
	for _, sample := range []int64{0, 1} {
		_, err := verify(t, without, plan, sample)
		require.ErrorContains(t, err, "games.csv:71: solver a on board 2 with seed 138 differs: it is stored as")
		require.ErrorContains(t, err, "do not have the digest")
	}

	forgeDigest(t, dir)
	_, err = readBack(t, dir)
	require.NoError(t, err)
	_, err = verify(t, dir, plan, 0)
	require.ErrorContains(t, err, named)
	_, err = verify(t, filepath.Join(dir, "run.json"), plan, 0)
	require.ErrorContains(t, err, "run.json has the digest "+readDigest(t, finished(t, plan)))
}

func TestVerifyFindsAnEditedAuditAndARowPassedOffAsClocked(t *testing.T) {
	plan := gamble(5, "a")
	plan.Audit = true
	dir := finished(t, plan)
	_, err := verify(t, dir, plan, 0)
	require.NoError(t, err)
	clocked := copyOf(t, dir)
	rewrite(t, dir, "games.csv", setField(4, 13, "0.123"))
	_, err = verify(t, dir, plan, 0)
	require.ErrorContains(t, err, "games.csv:4: the game of solver a on board 1 with seed 5 is not possible: its audit is stored as")

	rewrite(t, clocked, "games.csv", setField(4, 8, "1"))
	_, err = verify(t, clocked, plan, 0)
	require.ErrorContains(t, err, "do not have the digest")
}

func TestRunJSONAloneIsCheckedByItsDigest(t *testing.T) {
	plan := gamble(20, "a", "b")
	plan.Audit = true
	dir := finished(t, plan)
	require.NoError(t, os.Remove(filepath.Join(dir, "games.csv")))
	for _, path := range []string{dir, filepath.Join(dir, "run.json")} {
		found, err := verify(t, path, plan, 0)
		require.NoError(t, err)
		assert.Equal(t, &harness.Verification{Replayed: 80}, found)
		_, err = verify(t, path, plan, 5)
		require.ErrorContains(t, err, "a sample needs the run's games.csv")
	}
}

func TestGamesThatTheClockTouchedProveNothing(t *testing.T) {
	calm := planOf(5, steady("a"))
	calm.Clock = time.Hour
	late := func() harness.Plan {
		plan := calm
		stubs := &stubFactory{choose: func(turn solver.Turn) (solver.Answer, error) {
			const inTheFirstGame = 49
			if turn.Position.Opened() == inTheFirstGame && turn.Position.Size().Width == 9 {
				return solver.Answer{}, solver.ErrTimeout
			}
			return reader{}.Choose(turn)
		}}
		plan.Entrants = []harness.Entrant{stubs.entrant("a")}
		return plan
	}
	for name, plans := range map[string][2]func() harness.Plan{
		"then": {late, func() harness.Plan { return calm }},
		"now":  {func() harness.Plan { return calm }, late},
	} {
		dir := finished(t, plans[0]())
		found, err := verify(t, dir, plans[1](), 0)
		require.NoError(t, err, name)
		assert.False(t, found.Inconclusive)
		assert.EqualValues(t, 1, found.Clocked)
		require.Len(t, found.FirstClocked, 1)
		assert.True(t, found.FirstClocked[0].Clocked)

		found, err = verify(t, filepath.Join(dir, "run.json"), plans[1](), 0)
		require.NoError(t, err, name)
		assert.True(t, found.Inconclusive)
		assert.EqualValues(t, 1, found.Clocked)
	}
}

func TestASolverThatNowTimesOutIsNotVerified(t *testing.T) {
	plan := planOf(5, steady("a"), steady("b"))
	dir := finished(t, plan)
	plan.Entrants[1] = inChoose(func(context.Context) error { return solver.ErrTimeout }).entrant("b")
	found, err := verify(t, dir, plan, 0)
	require.NoError(t, err)
	assert.True(t, found.Inconclusive)
	assert.Equal(t, "solver b on board 1", found.Uncompared)

	found, err = verify(t, finished(t, plan), plan, 0)
	require.NoError(t, err)
	assert.False(t, found.Inconclusive, "its timeouts repeat")
}

func TestAChangedSolverNamesTheBuildToUse(t *testing.T) {
	revised, narrowed, absent := gamble(1, "a"), gamble(1, "a"), planOf(1, harness.Entrant{})
	revised.Entrants[0].Strategy.Revision, narrowed.Entrants[0].Strategy.Params = 2, nil
	for _, test := range []struct {
		plan             harness.Plan
		version, message string
	}{
		{revised, "v1.2.3", "has revision 1, not 2: use the sweeplab that made it: go install github.com/sweeplab/sweeplab/cmd/sweeplab@v1.2.3"},
		{revised, "v1.2.3+dirty", "v1.2.3 with uncommitted changes"},
		{narrowed, "v1.2.3", "cmd/sweeplab@v1.2.3"},
		{absent, "v1.2.3", `this build has no strategy "gambler": use the build that has it`},
	} {
		dir := withoutMoves(t, gamble(1, "a"))
		rewrite(t, dir, "run.json", func(text string) string {
			text = strings.Replace(text, "own_build", "unknown", 1) // which earlier releases did not record
			return regexp.MustCompile(`"sweeplab": ".*"`).ReplaceAllString(text, `"sweeplab": "`+test.version+`"`)
		})
		_, err := verify(t, dir, test.plan, 0)
		require.ErrorContains(t, err, test.message)
	}
}

func TestAnUnfinishedRunCannotBeVerified(t *testing.T) {
	plan, dir := gamble(500, "a"), t.TempDir()
	interrupt(t, dir, plan, 1)
	_, err := verify(t, dir, plan, 0)
	require.ErrorContains(t, err, dir+" is unfinished")
}

func TestReviveRefusesAnEntrantOutsideThePlan(t *testing.T) {
	dir, plan := t.TempDir(), gamble(1, "a")
	playInto(t, dir, plan)
	stored, err := harness.Open(dir)
	require.NoError(t, err)
	for _, entrant := range []int{-1, 1} {
		_, _, err := stored.Revive(entrant, plan.Entrants[0].Strategy)
		assert.ErrorContains(t, err, "use an index from 0 to 0")
	}
}
