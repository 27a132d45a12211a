//go:build linux || darwin

package harness_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/harness"
)

// limited calls do with a resource of the whole process limited. The test must not be parallel.
func limited(t *testing.T, resource int, most uint64, do func() error) error {
	t.Helper()
	var usual syscall.Rlimit
	require.NoError(t, syscall.Getrlimit(resource, &usual))
	require.NoError(t, syscall.Setrlimit(resource, &syscall.Rlimit{Cur: most, Max: usual.Max}))
	defer func() { require.NoError(t, syscall.Setrlimit(resource, &usual)) }()
	return do()
}

// inChild reports whether the test has a process of its own. If not, it runs the
// test in one, where a limit on the size of files cannot harm go test's own.
func inChild(t *testing.T) bool {
	t.Helper()
	const marker = "SWEEPLAB_TEST_CHILD"
	if os.Getenv(marker) != "" {
		return true
	}
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), marker+"=1")
	output, _ := cmd.CombinedOutput()
	assert.Contains(t, string(output), "--- PASS: "+t.Name())
	return false
}

func TestAFailedWriteLosesNoRow(t *testing.T) {
	if !inChild(t) {
		return
	}
	fill := func(dir string, plan harness.Plan, room uint64) {
		err := limited(t, syscall.RLIMIT_FSIZE, room, func() error {
			_, err := harness.Run(t.Context(), plan, harness.Options{Dir: dir})
			return err
		})
		require.ErrorIs(t, err, syscall.EFBIG)
		require.ErrorContains(t, err, "run the same command again")
	}
	plan, dir := gamble(200, "a"), t.TempDir()
	fill(dir, plan, 100) // not even run.json fits
	fill(dir, plan, 5000)
	kept := int64(strings.Count(readFile(t, dir, "games.csv"), "\n") - 1)
	assert.Greater(t, kept, int64(100))
	assert.Equal(t, plan.Rows()-kept, playInto(t, dir, plan))
	assertSameRun(t, finished(t, plan), dir)

	before := contents(t, dir)
	fill(dir, gamble(300, "a"), 100)
	fill(dir, gamble(200, "x", "a"), 5000)
	assert.Subset(t, contents(t, dir), before)
	assert.Less(t, playInto(t, dir, gamble(200, "x", "a")), plan.Rows())
	assertSameRun(t, finished(t, gamble(200, "x", "a")), dir)
}

func TestMergeTakesMoreShardsThanFilesCanBeOpen(t *testing.T) {
	plan, dir := gamble(100, "a"), t.TempDir()
	shards := shardsOf(t, plan, 60)
	require.NoError(t, limited(t, syscall.RLIMIT_NOFILE, 40, func() error { return harness.Merge(t.Context(), shards, dir) }))
	assertSameRun(t, finished(t, plan), dir)
}

func TestAForeignFileMayComeThroughAPipe(t *testing.T) {
	path := filepath.Join(t.TempDir(), "games.csv")
	require.NoError(t, syscall.Mkfifo(path, 0o666))
	written := make(chan error)
	go func() { written <- os.WriteFile(path, []byte("board,seed,won,opened\n1,1,1,71\n1,5,0,10\n"), 0o666) }()
	summary, err := harness.Summarize(t.Context(), []harness.Input{{Path: path}}, "")
	require.NoError(t, err)
	require.NoError(t, <-written)
	assert.EqualValues(t, 2, figure(summary, 0, harness.WinRate, 0).Games)
}
