package herc

import (
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAFullDiskLeavesWholeGames(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	log, err := OpenLog(path)
	require.NoError(t, err)
	defer log.Close()

	var usual syscall.Rlimit
	require.NoError(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	const twoAndAHalfGames = 10_000
	require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: twoAndAHalfGames, Max: usual.Max}))
	err = firsts(8).Play(t.Context(), log)
	require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))

	require.ErrorIs(t, err, syscall.EFBIG)
	games := strings.SplitAfter(readLog(t, "testdata/herc-log-first-seed1.txt"), ">>>\n\n")
	assert.Equal(t, games[0]+games[1], readLog(t, path))
}
