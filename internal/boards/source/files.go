package source

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/board/boardfile"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
)

const maxName = 1000 // bytes

// File is a layout, and the name that it has in its folder.
type File struct {
	Name   string
	Layout board.Layout
}

// List is a board's layouts from files, one for each game. It is immutable.
type List struct {
	name   string
	files  []File
	hash   string
	mixed  bool // the layouts differ in size
	origin string
}

// NewList returns the list with a board's name, file:PATH. It keeps the slice.
func NewList(name string, files []File) (*List, error) {
	if len(name) > maxName || !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl) {
		return nil, fmt.Errorf("bad board %.60q: use a path that is one line of text, at most %d bytes long", name, maxName)
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("board %s has no layout: give a layout file, or a folder with some directly in it", name)
	}
	l, hash := &List{name: name, files: files}, sha256.New()
	for _, file := range files {
		l.mixed = l.mixed || file.Layout.Size() != files[0].Layout.Size()
		hash.Write([]byte(file.Layout.String() + "\n"))
	}
	l.hash = hex.EncodeToString(hash.Sum(nil))
	return l, nil
}

// ListOf returns nil unless the board is from files.
func ListOf(b board.Board) *List {
	list, _ := b.Source().(*List)
	return list
}

// Name returns the board's name.
func (l *List) Name() string { return l.name }

// Origin returns the file or folder that was read, or "" for the layouts that a run keeps.
func (l *List) Origin() string { return l.origin }

// Len returns the number of layouts.
func (l *List) Len() int64 { return int64(len(l.files)) }

// File returns the file of a game, which must be below Len.
func (l *List) File(game int64) File { return l.files[game] }

// Hash is the SHA-256 of the layouts in + and -, each followed by an empty line.
func (l *List) Hash() string { return l.hash }

// Layout returns a game's layout, which its seed has no say in.
func (l *List) Layout(game, _ int64) (board.Layout, error) {
	if game < 0 || game >= l.Len() {
		return board.Layout{}, fmt.Errorf("board %s has no game %d: use 0 to %d", l.name, game, l.Len()-1)
	}
	return l.files[game].Layout, nil
}

// Renamed returns the same layouts under another name.
func (l *List) Renamed(name string) *List {
	renamed := *l
	renamed.name = name
	return &renamed
}

// After returns the list without the layouts of so many games.
func (l *List) After(games int64) (*List, error) {
	return NewList(l.name, l.files[min(games, l.Len()):])
}

// Board returns the board of these layouts, if all keep the start's guarantee.
// Its size is that of the first.
func (l *List) Board(start board.Start) (board.Board, error) {
	var first, b board.Board
	for i, file := range l.files {
		var err error
		if size := file.Layout.Size(); size != b.Size() {
			b, err = board.New(size, start)
		}
		if err == nil {
			err = checkGuarantee(file.Layout, b.Start())
		}
		if err != nil {
			return board.Board{}, FileError{fmt.Errorf("%s: %w", l.Path(i), err)}
		}
		if i == 0 {
			first = b
			if start.Any { // one cell for all, though the sizes may recommend others
				start = board.Start{Rule: start.Rule, Cell: b.Start().Cell}
			}
		}
	}
	return first.WithSource(l), nil
}

// Path names a game's file as the user would.
func (l *List) Path(i int) string {
	path := strings.TrimPrefix(l.name, filePrefix)
	if len(l.files) == 1 && strings.HasSuffix(path, l.files[i].Name) {
		return path
	}
	return strings.TrimSuffix(path, "/") + "/" + l.files[i].Name
}

func checkGuarantee(layout board.Layout, start board.Start) error {
	for _, cell := range slices.AppendSeq([]board.Cell{start.Cell}, layout.Size().Neighbours(start.Cell)) {
		if layout.Mine(cell) && start.Guarantees(cell) {
			return fmt.Errorf("cell %v holds a mine, but start %v says it is safe: use another rule, such as none", cell, start)
		}
	}
	return nil
}

// ChangeFrom names the first layout that is not as it was, in words that follow
// the name of the earlier board. It returns "" if there is none.
func (l *List) ChangeFrom(was *List) string {
	if l.hash == was.hash {
		return ""
	}
	i := 0
	for i < min(len(l.files), len(was.files)) && l.files[i].Layout == was.files[i].Layout {
		i++
	}
	changed := was.files
	if i == len(changed) {
		changed = l.files
	}
	return fmt.Sprintf("has other layouts, from %s on", changed[i].Name)
}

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
		cells += layout.Size().Height * layout.Size().Width
		if cells > maxCells {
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
