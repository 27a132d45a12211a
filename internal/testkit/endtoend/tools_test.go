//go:build tools

package endtoend

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
)

func TestWebShowsItsFileOutsideTheCheckout(t *testing.T) {
	t.Parallel()
	cmd := exec.CommandContext(t.Context(), "sweeplab", "web", "first.mine", "--no-open")
	cmd.Dir = t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(cmd.Dir, "first.mine"), []byte("5x4x5\nHHHHH\nH1HHH\nH3HHH\nHHHHH\n"), 0o666))
	out, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() })
	address, err := bufio.NewReader(out).ReadString('\n')
	require.NoError(t, err)
	require.Regexp(t, `^http://127\.0\.0\.1:\d+/\n$`, address)
	programtest.Visit(t, strings.TrimSpace(address)).AwaitText("#summary", "360")
}

func TestJavaExample(t *testing.T) {
	programtest.NeedJDK(t)
	assertSound(t, root+"examples/java", "sweeplab", "java:starter.Stroj_Starter")
}
