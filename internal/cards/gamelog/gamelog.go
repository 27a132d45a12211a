// Package gamelog writes files that grow by whole games, so that a run which is
// stopped, or fills the disk, leaves no part of one.
package gamelog

import (
	"fmt"
	"io"
	"os"
)

// File takes one game in each write.
type File struct {
	file *os.File
	// stale is set while the file has contents that the first game replaces.
	stale bool
}

// Append opens a log that keeps its earlier games. It creates the file if need be.
func Append(path string) (*File, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return nil, cannotWrite(err)
	}
	return &File{file: file}, nil
}

// Replace opens a log that keeps its old contents only until there is a game to
// replace them with.
func Replace(path string) (*File, error) {
	f, err := Append(path)
	if err == nil {
		info, err := f.file.Stat()
		f.stale = err == nil && info.Mode().IsRegular()
	}
	return f, err
}

// Write adds all of a game, or else none of it.
func (f *File) Write(game []byte) (int, error) {
	if f.stale {
		if err := f.truncate(0); err != nil {
			return 0, cannotWrite(err)
		}
		f.stale = false
	}
	written, err := f.file.Write(game)
	switch {
	case err == nil:
		return written, nil
	case written > 0 && f.takeBack(written) != nil:
		return written, fmt.Errorf("%w, and its last game is incomplete", cannotWrite(err))
	}
	return 0, cannotWrite(err)
}

// Close closes the file.
func (f *File) Close() error { return f.file.Close() }

func (f *File) takeBack(written int) error {
	end, err := f.file.Seek(0, io.SeekCurrent)
	if err != nil {
		return err
	}
	return f.truncate(end - int64(written))
}

// truncate goes by name, since Windows cannot truncate through an appending handle.
func (f *File) truncate(size int64) error { return os.Truncate(f.file.Name(), size) }

func cannotWrite(err error) error { return fmt.Errorf("cannot write the log: %w", err) }
