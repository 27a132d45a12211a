package endtoend

import (
	"context"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
)

func digestOf(t *testing.T, dir string) string {
	t.Helper()
	run, err := harness.Open(dir)
	require.NoError(t, err)
	require.NoError(t, run.Read(t.Context(), nil))
	require.NotEmpty(t, run.Digest)
	return run.Digest
}

// killUntilFinished kills the run at random moments, later and later, until it
// finishes first. It counts the kills that came after the run had changed its rows.
func killUntilFinished(t *testing.T, random *rand.Rand, dir string, args []string) (kills int) {
	t.Helper()
	size := func() (bytes int64) {
		for _, path := range []string{"games.csv", "extending/games.csv"} {
			if info, err := os.Stat(filepath.Join(dir, path)); err == nil {
				bytes += info.Size()
			}
		}
		return bytes
	}
	for patience := 20 * time.Millisecond; ; patience += patience / 16 {
		before := size()
		ctx, cancel := context.WithTimeout(t.Context(), time.Duration(random.Int64N(int64(patience))))
		cmd := exec.CommandContext(ctx, "sweeplab", append(args, "-o", dir)...) // killed as by kill -9
		message, err := cmd.CombinedOutput()
		killed := ctx.Err() != nil
		cancel()
		if err == nil {
			return kills
		}
		require.True(t, killed, "%v: %s", err, message)
		require.NotContains(t, strings.ReplaceAll(string(message), "sweeplab: resumed", ""), "sweeplab:") // a kill may follow that last line
		if size() != before {
			kills++
		}
	}
}

func TestARunKilledAtRandomMomentsHasTheDigestOfAnUnbrokenOne(t *testing.T) {
	// The second plan extends the first, so that kills also hit the rewriting of its rows.
	plans := [][]string{
		strings.Fields("run --board 1 --board 2 -t 0 --solver prob -n 2000"),
		strings.Fields("run --board 1 --board 2 -t 0 --solver csp --solver prob -n 2500"),
	}
	var digests []string
	for _, args := range plans {
		dir := t.TempDir()
		output(t, "", "", "sweeplab", append(args, "-o", dir)...)
		digests = append(digests, digestOf(t, dir))
	}
	random := rand.New(rand.NewPCG(3, 4))
	for kills, runs := 0, 0; kills < programtest.Size(4, 20); runs++ {
		require.Less(t, runs, 100, "the runs end too soon to be killed")
		dir := t.TempDir()
		for i, args := range plans {
			kills += killUntilFinished(t, random, dir, args)
			require.Equal(t, digests[i], digestOf(t, dir))
		}
	}
}
