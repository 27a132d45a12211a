package harness_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/harness"
)

func shardOf(plan harness.Plan, index, count int) harness.Plan {
	plan.Shard = harness.Shard{Index: index, Count: count}
	return plan
}

func shardsOf(t *testing.T, plan harness.Plan, count int) (dirs []string) {
	t.Helper()
	for i := range count {
		dirs = append(dirs, finished(t, shardOf(plan, i+1, count)))
	}
	return dirs
}

func TestMergedShardsAreTheUnbrokenRun(t *testing.T) {
	t.Parallel()
	audited := gamble(11, "a", "b")
	audited.Audit = true
	// The longest shard is more than a merge reads at once.
	for count, plan := range map[int]harness.Plan{1: gamble(150, strings.Repeat("a", 1000)), 3: gamble(700, "a", "b"), 11: audited} {
		shards, dir := shardsOf(t, plan, count), t.TempDir()
		slices.Reverse(shards)
		require.NoError(t, harness.Merge(t.Context(), append(shards, dir), dir))
		assertSameRun(t, finished(t, plan), dir)

		merged := contents(t, dir)
		require.NoError(t, harness.Merge(t.Context(), append(shards, dir), dir))
		assert.Equal(t, merged, contents(t, dir), "repeated")

		rewrite(t, dir, "run.json", replacing(readDigest(t, dir), ""))
		rewrite(t, dir, "games.csv", func(text string) string { return text[:len(text)/2] })
		require.NoError(t, harness.Merge(t.Context(), shards, dir))
		assert.Equal(t, merged, contents(t, dir), "resumed")
	}
}

func TestExtendedShardsMergeOverTheEarlierMerge(t *testing.T) {
	shards, dir := shardsOf(t, gamble(10, "a"), 3), t.TempDir()
	require.NoError(t, harness.Merge(t.Context(), shards, dir))
	for _, plan := range []harness.Plan{gamble(14, "a"), gamble(16, "x", "a")} {
		for i, shard := range shards {
			playInto(t, shard, shardOf(plan, i+1, 3))
		}
		require.NoError(t, harness.Merge(t.Context(), shards, dir))
		assertSameRun(t, finished(t, plan), dir)
	}
}

func TestAMergedRunHasTheCommandOfTheWhole(t *testing.T) {
	for command, want := range map[string]string{
		`sweeplab run a.toml --shard 1/1 -o 'it'\''s here' -n 2`:   `sweeplab run a.toml -n 2`,
		`sweeplab run '--out=a b' --shard=1/1 --solver 'x -o y=z'`: `sweeplab run --solver 'x -o y=z'`,
		`sweeplab run -os1 --shard 1/1 -n2`:                        `sweeplab run -n2`,
		`sweeplab run --title -o --shard 1/1 -o=s1 '-oa b'`:        `sweeplab run --title -o`,
	} {
		shard, dir := t.TempDir(), t.TempDir()
		_, err := harness.Run(t.Context(), shardOf(gamble(2, "a"), 1, 1), harness.Options{Dir: shard, Command: command})
		require.NoError(t, err)
		require.NoError(t, harness.Merge(t.Context(), []string{shard}, dir))
		assert.Contains(t, readFile(t, dir, "run.json"), `"command": "`+want+`"`)
	}
}

func TestMergeNamesWhatIsWrongAndWritesNothing(t *testing.T) {
	plan, reseeded := gamble(2000, "a"), gamble(2000, "a")
	reseeded.Seed = 9
	s, unfinished := shardsOf(t, plan, 5), t.TempDir()
	interrupt(t, unfinished, shardOf(plan, 1, 5), 1)
	twin, edited, whole := copyOf(t, s[1]), copyOf(t, s[0]), finished(t, gamble(1, "a"))
	rewrite(t, edited, "games.csv", setField(3, 6, "30"))
	foreign := func(plan harness.Plan, count int) []string {
		return append(s[1:5:5], finished(t, shardOf(plan, 1, count)))
	}
	odd := foreign(reseeded, 5)
	for message, dirs := range map[string][]string{
		"missing of 5 shards: 1,3-5:":                        {s[1]},
		"shard 2/5 is repeated, in " + s[1] + " and " + twin: append(s[:5:5], twin),
		"unfinished of 5 shards: 1; missing of 5 shards: 5:": {unfinished, s[1], s[2], s[3]},
		odd[4] + " is foreign: its seed is 9, not 1":         odd,
		"is foreign: it is shard 1/9, not shard 1/5":         foreign(plan, 9),
		"is foreign: it has 10 games a board, not 2000":      foreign(gamble(10, "a"), 5),
		"is foreign: it has 2 solvers, not 1":                foreign(gamble(2000, "a", "b"), 5),
		whole + " is a whole run, not a shard":               append(s[:5:5], whole),
		filepath.Join(edited, "games.csv") + ": damaged":     append(s[1:5:5], edited),
		"cannot merge: nowhere does not exist":               {"nowhere"},
	} {
		dir := filepath.Join(t.TempDir(), "merged")
		require.ErrorContains(t, harness.Merge(t.Context(), dirs, dir), message)
		assert.NoDirExists(t, dir)
	}
	before := contents(t, s[0])
	require.ErrorContains(t, harness.Merge(t.Context(), s, s[0]), "it is shard 1/5, not a whole run")
	assert.Equal(t, before, contents(t, s[0]))
}
