package source_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/boards/source"
)

func parse(t *testing.T, name, dir string) board.Board {
	t.Helper()
	b, err := source.Parse(name, nil, dir)
	require.NoError(t, err)
	return b
}

func folder(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666))
	}
	return dir
}

func TestAFolderIsReadInByteOrderWithoutWhatLiesBesideItsLayouts(t *testing.T) {
	dir := folder(t, map[string]string{
		"2.txt": "-+", "10.mbf": "\x02\x01\x00\x01\x00\x00", "Z": "--", "a": "-",
		".DS_Store": "?", "Thumbs.db": "?", "desktop.ini": "?", "2.txt~": "?", "LICENSE": "?", "readme.txt": "?", "study.toml": "?",
	})
	list := source.ListOf(parse(t, "file:.", dir))
	var read []string
	for game := range list.Len() {
		read = append(read, list.File(game).Name+" "+list.File(game).Layout.String())
	}
	assert.Equal(t, []string{"10.mbf +-\n", "2.txt -+\n", "Z --\n", "a -\n"}, read)
}

func TestAFolderOfTooManyCellsIsRefused(t *testing.T) {
	files := make(map[string]string)
	for i := range 50_000_000/(255*255) + 1 {
		files[fmt.Sprint(i, ".mbf")] = "\xff\xff\x00\x00"
	}
	_, err := source.Parse("file:"+folder(t, files), nil, "")
	assert.ErrorContains(t, err, "more than 50000000 cells")
}

func TestTheDefaultGamesAreThoseThatTheFilesAllow(t *testing.T) {
	three := parse(t, "file:.", folder(t, map[string]string{"a": "-", "b": "-", "c": "-"}))
	preset := parse(t, "1", "")
	assert.EqualValues(t, 3, source.DefaultGames([]board.Board{three}, 2))
	assert.EqualValues(t, 2, source.DefaultGames([]board.Board{three, preset}, 2))
	assert.EqualValues(t, 3, source.DefaultGames([]board.Board{three, preset}, 9))
}

func TestANoGuessPresetIsACustomBoard(t *testing.T) {
	b := parse(t, "noguess:3", "")
	assert.Equal(t, "noguess:3", b.Name())
	assert.Equal(t, "16x30_99", source.Size(b))
	assert.Equal(t, 1, b.Weight())
	assert.Equal(t, parse(t, "16x30_99", "").Seed(5, 7), b.Seed(5, 7))
}
