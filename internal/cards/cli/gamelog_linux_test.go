package cli

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAFullDiskLeavesWholeGames(t *testing.T) {
	game := strings.Repeat("a move\n", 1000)
	for kept, replace := range map[string]bool{"old\n": false, "": true} {
		path := filepath.Join(t.TempDir(), "log")
		require.NoError(t, os.WriteFile(path, []byte("old\n"), 0o666))
		log, err := openLog(path, replace)
		require.NoError(t, err)

		var usual syscall.Rlimit
		require.NoError(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
		require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: uint64(len(game)) * 5 / 2, Max: usual.Max}))
		for range 3 {
			_, err = io.WriteString(log, game)
		}
		require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))

		require.ErrorIs(t, err, syscall.EFBIG)
		require.NoError(t, log.Close())
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, kept+game+game, string(text))
	}
}
