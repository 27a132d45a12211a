// Package userfile reads and writes users' files with care.
//
//	read.go      bytes into text, whatever saved them, and JSON that names its format
//	save.go      writing a file whole or not at all
//	paths.go     whether saving to one path would spoil another
//	harmless.go  keeping users' text text in terminals and spreadsheets
package userfile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"time"
)

// Write leaves the old file, or none, if the new one cannot be written whole, and
// no reader sees a part of it. A file keeps its permissions, and a link its target.
// A pipe or a device is written to, since it must stay one.
func Write(path string, data []byte) error {
	return Stream(path, func(file *os.File) error { _, err := file.Write(data); return err })
}

// Stream is [Write] for contents too large to hold. The file that write is given
// is a draft, which takes the path's place unless write fails.
func Stream(path string, write func(*os.File) error) error {
	written, err := stream(path, write)
	if failed, ok := errors.AsType[*fs.PathError](err); ok && failed.Path == written {
		err = failed.Err // without the name of the draft
	}
	if err != nil {
		return fmt.Errorf("cannot save %s: %w", path, err)
	}
	return nil
}

func stream(path string, write func(*os.File) error) (written string, err error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, err := os.Lstat(path)
	if err == nil && !old.Mode().IsRegular() {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o666)
		if err != nil {
			return path, err
		}
		return path, cmp.Or(write(file), file.Close())
	}
	name, draft, err := newDraft(path)
	if err != nil {
		return name, err
	}
	defer func() { _ = os.Remove(name) }() // unless it was renamed
	if old != nil {
		_ = draft.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	if err := cmp.Or(write(draft), draft.Sync(), draft.Close()); err != nil {
		return name, err
	}
	return name, errors.Unwrap(Rename(name, path)) // the cause within its *os.LinkError
}

func newDraft(path string) (name string, draft *os.File, err error) {
	name = Resolve(draftPrefix(path)+rand.Text()+".tmp", Folder(path))
	draft, err = os.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
	return name, draft, err
}

// Probe fails if [Write] could not begin. It changes nothing.
func Probe(path string) error {
	info, err := os.Stat(path)
	switch {
	case err == nil && !info.Mode().IsRegular():
		return nil // to open a pipe would end its reader's input
	case err == nil || errors.Is(err, fs.ErrNotExist):
		err = tryDraft(target(path))
	}
	if err != nil {
		return fmt.Errorf("cannot save %s: %w", path, errors.Unwrap(err))
	}
	return nil
}

// ProbeFolder fails if files could not be saved in a folder, which may have to be made first.
func ProbeFolder(dir string) error {
	existing := dir
	_, err := os.Lstat(existing)
	for errors.Is(err, fs.ErrNotExist) && filepath.Dir(existing) != existing {
		existing = filepath.Dir(existing)
		_, err = os.Lstat(existing)
	}
	if err := cmp.Or(err, tryDraft(Resolve("probe", existing))); err != nil {
		return fmt.Errorf("cannot write to %s: %w", dir, errors.Unwrap(err))
	}
	return nil
}

func tryDraft(path string) error {
	name, draft, err := newDraft(path)
	if err == nil {
		_, _ = draft.Close(), os.Remove(name) // it is empty
	}
	return err
}

// These stand for the system, which tests replace.
var (
	rename    = os.Rename
	onWindows = runtime.GOOS == "windows"
)

// isHeldOpen reports whether a rename may have failed only because another
// program, such as a virus scanner, has one of the files open for a moment.
func isHeldOpen(err error) bool {
	const accessDenied, sharingViolation = syscall.Errno(5), syscall.Errno(32)
	return onWindows && (errors.Is(err, accessDenied) || errors.Is(err, sharingViolation))
}

// Rename is [os.Rename], and has the change reach the disk before any later one.
// On Windows it waits up to two seconds for a file that is held open, as the go command does.
func Rename(from, to string) error {
	err := rename(from, to)
	for pause := time.Millisecond; isHeldOpen(err) && pause < 2*time.Second; pause *= 2 {
		time.Sleep(pause)
		err = rename(from, to)
	}
	if err != nil {
		return err
	}
	if dir, err := os.Open(filepath.Dir(to)); err == nil {
		_, _ = dir.Sync(), dir.Close() // Windows and some network file systems cannot sync a folder
	}
	return nil
}

// draftPrefix cuts a long name short, to leave room for the rest.
func draftPrefix(path string) string { return fmt.Sprintf(".%.40s.", filepath.Base(path)) }

// IsDraft reports whether a name in the path's folder is that of a draft of it.
func IsDraft(name, path string) bool {
	return strings.HasPrefix(name, draftPrefix(path)) && strings.HasSuffix(name, ".tmp")
}

// RemoveDrafts clears away what killed writers of the path have left. No other may be at work.
func RemoveDrafts(path string) {
	entries, _ := os.ReadDir(filepath.Dir(path)) // a draft that stays does no harm
	for _, entry := range entries {
		if IsDraft(entry.Name(), path) {
			_ = os.Remove(filepath.Join(filepath.Dir(path), entry.Name()))
		}
	}
}

// Create writes a new file. If the name is taken, the error is [fs.ErrExist].
func Create(path string, data []byte, mode fs.FileMode) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	err = errors.Join(err, file.Close())
	if err != nil {
		_ = os.Remove(path) // the first error is the one to report
	}
	return err
}
