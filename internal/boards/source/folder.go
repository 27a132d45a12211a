package source

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/board/boardfile"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
)

// Limits on a folder, whose layouts have to fit in run.json.
const (
	maxLayouts = 100_000
	maxCells   = 50_000_000
)

// FileError is a fault in the files of a board, rather than in its name.
type FileError struct{ error }

func (e FileError) Unwrap() error { return e.error }

func readList(name, dir string) (*List, error) {
	path := Path(name)
	if path == "" {
		return nil, fmt.Errorf("board %q has no path: give a layout file or a folder, as in file:boards", name)
	}
	path = userfile.Resolve(path, dir)
	files, err := readFiles(path)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("%s: %w: give the path of a layout file, or of a folder of them", failure.Path, failure.Err)
	}
	if err != nil {
		return nil, FileError{err}
	}
	list, err := NewList(name, files)
	if err != nil {
		return nil, err
	}
	list.origin = path
	return list, nil
}

func readFiles(path string) ([]File, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return readFolder(path)
	}
	layout, err := readLayout(path)
	return []File{{filepath.Base(path), layout}}, err
}

// besideLayouts matches what systems, editors and authors leave in a folder of layouts.
var besideLayouts = regexp.MustCompile(`(?i)^\.|~$|\.(md|toml)$|^(readme|licen[cs]e)(\.|$)|^(thumbs\.db|desktop\.ini)$`)

// readFolder reads the layouts directly in a folder, in the order of their names' bytes.
func readFolder(dir string) ([]File, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return e.IsDir() || besideLayouts.MatchString(e.Name()) })
	if len(entries) > maxLayouts {
		return nil, fmt.Errorf("%s has %d files: use at most %d in one folder", dir, len(entries), maxLayouts)
	}
	var files []File
	cells := 0
	for _, entry := range entries {
		path := userfile.Resolve(entry.Name(), dir)
		if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
			continue // a link to a folder, or a pipe that would never end
		}
		layout, err := readLayout(path)
		if err != nil {
			return nil, err
		}
		if cells += layout.Size().Height * layout.Size().Width; cells > maxCells {
			return nil, fmt.Errorf("the layouts in %s have more than %d cells in all: split the folder", dir, maxCells)
		}
		files = append(files, File{entry.Name(), layout})
	}
	if files == nil {
		return nil, fmt.Errorf("%s holds no layout: give a folder with layout files directly in it", dir)
	}
	return files, nil
}

func readLayout(path string) (board.Layout, error) {
	file, err := os.Open(path)
	if err != nil {
		return board.Layout{}, err
	}
	defer file.Close()
	return boardfile.ReadLayout(file, path)
}
