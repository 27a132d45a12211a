package runfolder

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestRowsAreWholeAcrossSyncs(t *testing.T) {
	path := filepath.Join(t.TempDir(), GamesFile)
	require.NoError(t, os.WriteFile(path, []byte("kept\ntor"), 0o666))
	f, err := openRowFile(path, int64(len("kept\n")))
	require.NoError(t, err)
	want, rows := []byte("kept\n"), bytes.Repeat([]byte("row\n"), syncEvery/6)
	for range 5 {
		require.NoError(t, f.append(rows))
		want = append(want, rows...)
	}
	require.NoError(t, f.close())
	got, err := os.ReadFile(path)
	require.NoError(t, err)
	require.True(t, bytes.Equal(want, got))
}

func TestAFailedSyncIsReported(t *testing.T) {
	for name, next := range map[string]func(*rowFile) error{
		"by the next sync": func(f *rowFile) error {
			defer func() { _ = f.close() }()
			return f.append(make([]byte, syncEvery))
		},
		"at the end": (*rowFile).close,
	} {
		f, err := openRowFile(filepath.Join(t.TempDir(), GamesFile), 0)
		require.NoError(t, err)
		<-f.synced
		f.synced <- io.ErrShortWrite
		require.ErrorIs(t, next(f), io.ErrShortWrite, name)
	}
}
