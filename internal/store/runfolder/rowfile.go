package runfolder

import (
	"cmp"
	"io"
	"os"
	"time"

	"github.com/sweeplab/sweeplab/internal/base/awake"
)

// syncEvery is how many bytes gather before they are sent to the disk.
const syncEvery = 1 << 20

// doubtful is how long before the end of a run a solver's failure may be due to
// that end. Whatever ends a job signals its processes in no fixed order.
const doubtful = 2 * time.Second

// rowFile appends to games.csv. It syncs in the background as it goes, or every
// core would stand idle through one long sync at the end of the run.
type rowFile struct {
	file     *os.File
	size     int64
	unsynced int
	synced   chan error // the last sync's result; empty while one is running
	failures []failure  // the recent ones, oldest first
}

// A failure is an append with a game in which the solver failed.
type failure struct {
	offset, row int64
	at          time.Duration
}

// openRowFile cuts the file to the size, and appends from there.
func openRowFile(path string, size int64) (*rowFile, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	if err := file.Truncate(size); err != nil {
		return nil, cmp.Or(err, file.Close())
	}
	f := &rowFile{file: file, size: size, synced: make(chan error, 1)}
	f.synced <- nil
	return f, nil
}

// seekEnd fails if something else has written to the file.
func (f *rowFile) seekEnd() error {
	end, err := f.file.Seek(0, io.SeekEnd)
	if err == nil && end != f.size {
		return changedError(f.file.Name())
	}
	return err
}

// checkPath fails unless the file's name still leads to the rows that were written.
func (f *rowFile) checkPath() error {
	open, err := f.file.Stat()
	if named, errNamed := os.Stat(f.file.Name()); err != nil || errNamed != nil || !os.SameFile(open, named) {
		return changedError(f.file.Name())
	}
	return f.seekEnd()
}

// noteFailure says that a solver failed in one of the rows to come, which begin with that number.
func (f *rowFile) noteFailure(row int64) {
	f.failures = append(f.recentFailures(), failure{f.size, row, awake.Now()})
}

// firstDoubtful returns the number of the row before which dropDoubtful would cut, of so many.
func (f *rowFile) firstDoubtful(rows int64) int64 {
	if failures := f.recentFailures(); len(failures) > 0 {
		return failures[0].row
	}
	return rows
}

// append also fails if the last sync has, which the system reports only once.
func (f *rowFile) append(rows []byte) error {
	if err := f.seekEnd(); err != nil {
		return err
	}
	n, err := f.file.Write(rows)
	f.size += int64(n)
	f.unsynced += n
	if err != nil || f.unsynced < syncEvery {
		return err
	}
	select {
	case err = <-f.synced:
		f.unsynced = 0
		go func() { f.synced <- f.file.Sync() }()
	default:
	}
	return err
}

func (f *rowFile) recentFailures() []failure {
	for now := awake.Now(); len(f.failures) > 0 && now-f.failures[0].at > doubtful; {
		f.failures = f.failures[1:]
	}
	return f.failures
}

func (f *rowFile) dropDoubtful() error {
	failures := f.recentFailures()
	if len(failures) == 0 {
		return nil
	}
	if err := f.seekEnd(); err != nil {
		return err
	}
	f.size, f.failures = failures[0].offset, nil
	return f.file.Truncate(f.size)
}

// sync returns once every row is on the disk.
func (f *rowFile) sync() error {
	err := cmp.Or(<-f.synced, f.file.Sync())
	f.synced <- nil
	return err
}

func (f *rowFile) close() error { return cmp.Or(f.sync(), f.file.Close()) }
