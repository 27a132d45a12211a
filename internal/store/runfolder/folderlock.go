package runfolder

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"

	"github.com/gofrs/flock"

	"github.com/sweeplab/sweeplab/internal/base/userfile"
)

// tryLock stands for the file system, which tests replace.
var tryLock = (*flock.Flock).TryLock

// FolderLock is one writer's hold on a folder. It locks a file in it, which works
// across machines, and on Unix the folder too, since that file can be deleted.
// Windows deletes no open file.
type FolderLock struct {
	dir          string
	folder, file *flock.Flock
	// The folder, and its files by path, as they should be. A file that should not be there is nil.
	identity fs.FileInfo
	noted    map[string]fs.FileInfo
}

// LockFolder makes the folder if need be, and locks it with the file of that name.
// Where the file system has no locks it calls warn, unless that is nil, and goes on.
// An error calls a rival by the kind of writer, such as "run".
func LockFolder(dir, name, kind string, warn func(string)) (*FolderLock, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	l := &FolderLock{dir: dir, folder: flock.New(dir, flock.SetFlag(os.O_RDONLY)), file: lockWithFlock(filepath.Join(dir, name)), noted: map[string]fs.FileInfo{}}
	free, err := l.acquire()
	if lacksLocks(err) {
		if warn != nil {
			warn(fmt.Sprintf("the file system of %s has no locks (%v): see to it that nothing else writes there", dir, err))
		}
		free, err = true, nil
	}
	if err == nil {
		l.identity, err = os.Stat(dir)
	}
	if err == nil && free {
		return l, nil
	}
	l.Release()
	if err == nil {
		return nil, fmt.Errorf("another %s is writing to %s: wait for it to end, or choose another folder", kind, dir)
	}
	return nil, fmt.Errorf("cannot lock %s: %w", dir, err)
}

// lacksLocks reports whether an error is one of the ways in which a file system says that it has none.
func lacksLocks(err error) bool {
	const (
		notSupported    = syscall.Errno(524) // Linux's own ENOTSUPP, which some drivers let out, such as Cray's DVS
		invalidFunction = syscall.Errno(1)   // on Windows
	)
	return errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.ENOLCK) || errors.Is(err, syscall.EINVAL) ||
		errors.Is(err, notSupported) || runtime.GOOS == "windows" && errors.Is(err, invalidFunction)
}

// lockWithFlock opens the file for writing, or NFS would grant no exclusive lock: see flock(2).
func lockWithFlock(path string) *flock.Flock {
	return flock.New(path, flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
}

func (l *FolderLock) acquire() (free bool, err error) {
	if runtime.GOOS != "windows" {
		if locked, err := tryLock(l.folder); err == nil && !locked { // not every file system locks a folder
			return false, nil
		}
	}
	return tryLock(l.file)
}

// Note takes the files as they are now for how they should be.
func (l *FolderLock) Note(paths ...string) {
	for _, path := range paths {
		l.noted[path], _ = os.Stat(path) // nil stands for a missing file
	}
}

// forget ends the checks of a file that the writer is about to change.
func (l *FolderLock) forget(path string) { delete(l.noted, path) }

// Check fails if writing to the folder could harm what is there: if it is
// another folder by now, if a noted file has been written, or if the lock's file
// was deleted and another writer has made a new one.
func (l *FolderLock) Check() error {
	if now, err := os.Stat(l.dir); err != nil || !os.SameFile(now, l.identity) {
		return changedError(l.dir)
	}
	for path, was := range l.noted {
		now, err := os.Stat(path)
		if err == nil && (was == nil || !os.SameFile(now, was) || now.Size() != was.Size() || !now.ModTime().Equal(was.ModTime())) {
			return changedError(path)
		}
	}
	return l.renew()
}

// Save replaces a file in one step, unless [FolderLock.Check] fails, and notes it.
func (l *FolderLock) Save(path string, data []byte) error {
	if err := l.Check(); err != nil {
		return err
	}
	defer l.Note(path)
	return userfile.Write(path, data)
}

// renew locks a new file if the old one has gone.
func (l *FolderLock) renew() error {
	held, errStat := l.file.Stat()
	now, errNow := os.Stat(l.file.Path())
	if !l.file.Locked() || errStat == nil && errNow == nil && os.SameFile(held, now) {
		return nil
	}
	next := lockWithFlock(l.file.Path())
	if locked, _ := tryLock(next); !locked {
		return changedError(next.Path())
	}
	_ = l.file.Unlock() // it guards nothing now
	l.file = next
	return nil
}

var errChanged = errors.New("was moved, deleted or replaced while sweeplab was writing there, so it has stopped and left all as it is")

// changedError is for a file or folder that is not as its writer left it.
func changedError(path string) error { return fmt.Errorf("%s %w", path, errChanged) }

// WithResumeAdvice adds the remedy to a failed write, such as one to a full disk.
func WithResumeAdvice(err error) error {
	if err == nil || errors.Is(err, errChanged) {
		return err
	}
	return fmt.Errorf("%w: put that right, and run the same command again to go on", err)
}

// Release lets the next writer in.
func (l *FolderLock) Release() {
	_, _ = l.file.Unlock(), l.folder.Unlock() // a lock ends with the process anyway
}
