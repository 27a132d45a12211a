package process_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/internal/base/process"
)

func TestDescendantsEndWithTheChild(t *testing.T) {
	for name, script := range map[string]string{
		"in a session of its own": `setsid sh -c 'echo $$; exec sleep 60' & wait`,
		"orphaned":                `(sleep 60 & echo $!); read -r _; read -r _`,
	} {
		p, err := process.Start(t.Context(), process.Config{Args: []string{"sh", "-c", script}})
		require.NoError(t, err)
		pid, err := p.Ask([]byte("\n"), time.Minute)
		require.NoError(t, err)
		alive := func() bool {
			stat, err := os.ReadFile("/proc/" + string(pid) + "/stat")
			return err == nil && !strings.Contains(string(stat), ") Z ")
		}
		require.True(t, alive(), name)
		p.Kill()
		require.Eventually(t, func() bool { return !alive() }, 20*time.Second, time.Millisecond, name)
	}
}
