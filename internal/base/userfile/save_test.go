package userfile_test

import (
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/internal/base/userfile"
)

func TestOldFileIsNeverWrittenToEvenThroughALink(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs links and Unix permissions")
	}
	dir := t.TempDir()
	path, link := filepath.Join(dir, "file"), filepath.Join(dir, "link")
	require.NoError(t, os.WriteFile(path, []byte("old"), 0o600))
	require.NoError(t, os.Symlink("file", link))
	reader, err := os.Open(path)
	require.NoError(t, err)
	t.Cleanup(func() { _ = reader.Close() })

	require.NoError(t, userfile.Write(link, []byte("new")))

	old, err := io.ReadAll(reader)
	require.NoError(t, err)
	assert.Equal(t, "old", string(old))
	saved, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, "new", string(saved))
	info, err := os.Stat(path)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode())
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	require.Len(t, entries, 2, "no draft is left")
	assert.Equal(t, os.ModeSymlink, entries[1].Type())
}

func TestAStreamCountsOnlyIfItEndsWell(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "file")
	require.NoError(t, userfile.Write(path, []byte("old")))
	err := userfile.Stream(path, func(draft *os.File) error {
		assert.True(t, userfile.IsDraft(filepath.Base(draft.Name()), path))
		_, err := draft.WriteString("half")
		require.NoError(t, err)
		return io.ErrUnexpectedEOF
	})
	require.ErrorIs(t, err, io.ErrUnexpectedEOF)
	saved, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, "old", string(saved))
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, entries, 1, "no draft is left")
}

func TestAProbeFindsWhatCannotBeSavedAndLeavesNothing(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "file")
	require.NoError(t, userfile.Write(file, []byte("old")))
	require.NoError(t, userfile.Probe(file))
	require.NoError(t, userfile.Probe(filepath.Join(dir, "new")))
	require.NoError(t, userfile.ProbeFolder(filepath.Join(dir, "new", "deep")))
	require.ErrorIs(t, userfile.Probe(filepath.Join(dir, "new", "file")), os.ErrNotExist)
	require.ErrorContains(t, userfile.ProbeFolder(filepath.Join(file, "deep")), "cannot write to")
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, entries, 1)
}

func TestOnlyTheFilesOwnDraftsAreRemoved(t *testing.T) {
	dir := t.TempDir()
	stays := map[string]bool{"run.json": true, "notes.tmp": true, ".plot.svg.ABC.tmp": true, "run.json.tmp": true, ".run.json.ABC.tmp": false}
	for name := range stays {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), nil, 0o666))
	}
	userfile.RemoveDrafts(filepath.Join(dir, "run.json"))
	for name, want := range stays {
		_, err := os.Stat(filepath.Join(dir, name))
		assert.Equal(t, want, err == nil, name)
	}
}
