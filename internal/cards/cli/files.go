package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/sweeplab/sweeplab/internal/base/userfile"
)

// parseFile parses a user's text file of at most limit bytes.
func parseFile[T any](ctx context.Context, path string, limit int, parse func(string) (T, error)) (parsed T, err error) {
	file, err := os.Open(path)
	if err != nil {
		return parsed, cannotRead(path, err)
	}
	defer file.Close()
	return parseText(ctx, path, file, limit, parse)
}

// parseText parses all of an input, and puts its name before any error.
func parseText[T any](ctx context.Context, name string, in io.Reader, limit int, parse func(string) (T, error)) (parsed T, err error) {
	var text string
	err = await(ctx, func() (err error) {
		text, err = userfile.ReadText(in, limit)
		return err
	})
	if err != nil {
		return parsed, cannotRead(name, err)
	}
	parsed, err = parse(text)
	if err != nil {
		return parsed, fmt.Errorf("%s: %w", name, err)
	}
	return parsed, nil
}

func cannotRead(name string, err error) error {
	if withPath, ok := errors.AsType[*os.PathError](err); ok {
		err = withPath.Err
	}
	return fmt.Errorf("cannot read %s: %w", name, err)
}

// await returns read's error, or the context's if that ends first. A read from a
// terminal or a pipe cannot be cancelled, so it is left behind: after an error,
// do not touch what read writes to.
func await(ctx context.Context, read func() error) error {
	done := make(chan error, 1)
	go func() { done <- read() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// A gameLog is a file that takes one game in each write, so that a run which is
// stopped, or fills the disk, leaves no part of one.
type gameLog struct {
	file *os.File
	// stale is set while the file has contents that the first game replaces.
	stale bool
}

// openLog creates the file if need be. Its old contents stay, unless the first game is to replace them.
func openLog(path string, replace bool) (*gameLog, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return nil, cannotWrite(err)
	}
	info, err := file.Stat()
	return &gameLog{file: file, stale: replace && err == nil && info.Mode().IsRegular()}, nil
}

// Write adds all of a game, or else none of it.
func (f *gameLog) Write(game []byte) (int, error) {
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

func (f *gameLog) Close() error { return f.file.Close() }

func (f *gameLog) takeBack(written int) error {
	end, err := f.file.Seek(0, io.SeekCurrent)
	if err != nil {
		return err
	}
	return f.truncate(end - int64(written))
}

// truncate goes by name, since Windows cannot truncate through an appending handle.
func (f *gameLog) truncate(size int64) error { return os.Truncate(f.file.Name(), size) }

func cannotWrite(err error) error { return fmt.Errorf("cannot write the log: %w", err) }
