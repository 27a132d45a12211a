package runfolder

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/boards/source"
)

// continuable returns the run that the writer's folder holds, or nil if it has none worth keeping.
func (w *Writer) continuable() (*Run, error) {
	if !HasRun(w.dir) {
		if exists(w.dir, GamesFile) {
			return nil, fmt.Errorf("%s has a %s but no %s: restore that, or choose another folder", w.dir, GamesFile, manifestFile)
		}
		return nil, nil
	}
	old, err := Open(w.dir)
	if err != nil || !old.hasRows(1) {
		return nil, err
	}
	switch err := w.manifest.Plan.CheckExtends(old.Plan); {
	case old.IsCondensed():
		return nil, fmt.Errorf("%s is condensed, and has no games to go on from: choose another folder", w.dir)
	case err != nil && !old.HasBegun():
		return nil, nil
	case err != nil && w.Extended != nil:
		return nil, fmt.Errorf("%s is an unfinished extension, and %w: finish it with its own command, or delete it", w.dir, err)
	case err != nil:
		return nil, fmt.Errorf("%s holds another run: %w: a run can only gain games and solvers, so choose another folder", w.dir, err)
	}
	return old, nil
}

// HasBegun reports whether each solver has had a game. If not, as after a
// bot's command was mistyped, another run may take the folder.
func (run *Run) HasBegun() bool { return run.hasRows(len(run.Plan.Solvers)) }

// hasRows is false only if the run surely ended before so many rows.
func (run *Run) hasRows(count int) bool {
	if run.Digest != "" {
		return true
	}
	rows, err := run.OpenRows()
	if err != nil {
		return !errors.Is(err, fs.ErrNotExist)
	}
	defer rows.Close()
	for range count {
		_, err := rows.Next()
		if err := rows.Accept(err); err != nil {
			return !errors.Is(err, io.EOF)
		}
	}
	return true
}

// survey decides whether rows can be appended, or games.csv has to be rewritten.
func (w *Writer) survey() (err error) {
	if halfPromoted(w.home) {
		if err := promote(w.home, manifestFile); err != nil {
			return err
		}
	}
	extension := filepath.Join(w.home, extensionDir)
	for _, dir := range []string{w.home, extension} {
		userfile.RemoveDrafts(filepath.Join(dir, manifestFile))
		w.lock.Note(filepath.Join(dir, manifestFile), filepath.Join(dir, GamesFile))
	}
	if left, err := os.ReadDir(extension); err == nil && len(left) == 0 {
		_ = os.Remove(extension) // a crash left it, and it is in nobody's way
	}
	if w.Earlier, err = w.continuable(); err != nil || w.Earlier == nil {
		return err
	}
	w.manifest.Inherit(&w.Earlier.Manifest)
	if w.Earlier.canAppend(w.manifest) {
		return nil
	}
	return w.beginExtension()
}

// canAppend reports whether the stored rows begin the manifest's, and are still
// in the very bytes that were written, which a spreadsheet or git may have changed.
func (run *Run) canAppend(m *Manifest) bool {
	if len(run.Plan.Solvers) != len(m.Plan.Solvers) {
		return false
	}
	file, err := os.Open(run.GamesPath())
	if err != nil {
		return true
	}
	defer func() { _ = file.Close() }()
	header := []byte(headerRow(&run.Plan))
	found, last := make([]byte, len(header)), []byte{0}
	n, _ := io.ReadFull(file, found)
	if _, err := file.Seek(-1, io.SeekEnd); err == nil {
		_, _ = file.Read(last)
	}
	return slices.Equal(found[:n], header[:n]) && (run.Digest == "" || last[0] == '\n')
}

// Resume prepares to append after the whole rows of Earlier, given their number and their end in bytes.
func (w *Writer) Resume(rows, size int64) (err error) {
	if err := w.lock.Check(); err != nil {
		return err
	}
	if err := os.MkdirAll(w.dir, 0o777); err != nil {
		return err
	}
	defer func() { err = WithResumeAdvice(err) }()
	path := filepath.Join(w.dir, GamesFile)
	if w.Earlier == nil { // an empty run's header might not suit the new plan
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	// Only a run that gains no row keeps its digest throughout: replayed rows may differ by the clock.
	if w.Earlier == nil || w.Earlier.Plan.Games != w.manifest.Plan.Games || rows < w.Earlier.Plan.Rows() {
		if err := w.SaveManifest(); err != nil {
			return err
		}
	}
	w.lock.Forget(path)
	if err := unshare(path); err != nil {
		return err
	}
	if w.games, err = openRowFile(path, size); err != nil || size > 0 {
		return err
	}
	return w.games.append([]byte(headerRow(&w.manifest.Plan)), false)
}

// unshare gives a file contents of its own if it has other hard links, as cp -al leaves,
// or the run that those belong to would gain rows too.
func unshare(path string) error {
	if !userfile.HasHardLinks(path) {
		return nil
	}
	shared, err := os.Open(path)
	if err != nil {
		return err
	}
	return userfile.Stream(path, func(own *os.File) error {
		_, err := io.Copy(own, shared)
		return errors.Join(err, shared.Close()) // Windows replaces no open file
	})
}

// NamedAsIn returns the boards under the names that the folder's run gave them.
// Layouts that have moved are still the same board, and its rows cannot change.
func NamedAsIn(dir string, boards []board.Board) []board.Board {
	if dir == "" || source.Uniform(boards...) {
		return boards
	}
	old, err := Open(dir)
	if err != nil || !old.hasRows(1) { // opening the folder reports what is wrong with it
		return boards
	}
	boards = slices.Clone(boards)
	for i, was := range old.Plan.Boards {
		if i < len(boards) && boards[i].Key() == was.Key() {
			boards[i] = was
		}
	}
	return boards
}

// A further solver's rows belong between the stored ones, so games.csv has to be
// rewritten. The new run is an ordinary, resumable one in a subfolder. It copies
// what it can from the old run, and replaces that when it is finished.

func (w *Writer) beginExtension() (err error) {
	w.Extended, w.dir = w.Earlier, filepath.Join(w.home, extensionDir)
	if w.Earlier, err = w.continuable(); err != nil || w.Earlier == nil {
		return err
	} else if !w.Earlier.canAppend(w.manifest) {
		return fmt.Errorf("%s is an unfinished extension to the solvers %.300s: finish it with its own command, or delete it",
			w.dir, strings.Join(w.Earlier.Plan.Labels(), ", "))
	}
	w.manifest.Inherit(&w.Earlier.Manifest)
	return nil
}

// promote moves a finished extension's files, in order, into the place of the run it extends.
func promote(home string, files ...string) error {
	for _, name := range files {
		if err := userfile.Rename(filepath.Join(home, extensionDir, name), filepath.Join(home, name)); err != nil {
			return err
		}
	}
	_ = os.Remove(filepath.Join(home, extensionDir)) // it stays if it holds files of the user's
	return nil
}

// halfPromoted reports whether a crash came between promote's two renames.
func halfPromoted(home string) bool {
	m, err := ReadManifest(filepath.Join(home, extensionDir, manifestFile))
	return err == nil && m.Digest != "" && !exists(home, extensionDir, GamesFile)
}

// Inherit keeps what an earlier run in the folder knows of the same games. Their
// number was still chosen by its test, unless there are more now.
func (m *Manifest) Inherit(earlier *Manifest) {
	m.Plan.InheritAssisted(earlier.Plan)
	if m.Plan.Test == nil && m.Plan.Games == earlier.Plan.Games {
		m.Plan.Test, m.Stopped = earlier.Plan.Test, earlier.Stopped
	}
	if m.Plan.Leading == "" {
		m.Plan.Leading = earlier.Plan.Leading
	}
}
