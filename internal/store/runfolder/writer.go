package runfolder

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/sweeplab/sweeplab/internal/base/awake"
)

// Writer holds a run folder: [Lock] it, read Earlier, then Resume, Append, Finish and Close.
type Writer struct {
	// Earlier holds the rows to append to, and Extended those to copy from during an extension. Either may be nil.
	Earlier, Extended *Run

	dir      string // where rows are appended: home, or its extension
	home     string
	lock     *FolderLock
	manifest *Manifest // of the run to be
	games    *rowFile
	checked  time.Time // when the folder was last found as it should be
}

// Lock takes the folder, and checks that the run can go into it. The writer shares the manifest with its caller.
func Lock(dir string, m *Manifest, warn func(string)) (w *Writer, err error) {
	w = &Writer{dir: dir, home: dir, manifest: m}
	// Looking first leaves a folder that is not ours to change without even a lock file.
	if _, err := w.continuable(); err != nil {
		return nil, err
	}
	if w.lock, err = LockFolder(dir, lockFile, "run", warn); err != nil {
		return nil, err
	}
	if err := w.survey(); err != nil {
		return nil, cmp.Or(err, w.Close())
	}
	return w, nil
}

// SaveManifest writes run.json.
func (w *Writer) SaveManifest() error {
	path := filepath.Join(w.dir, manifestFile)
	text, err := w.manifest.Text(path)
	if err != nil {
		return err
	}
	return w.lock.Save(path, text)
}

// Append adds whole rows to games.csv. It is told if a solver failed in any of their games.
func (w *Writer) Append(rows []byte, solverFailed bool) error {
	// Looking up paths is slow on a cluster's file system, and appending cannot harm a file that has taken ours' place.
	if time.Since(w.checked) > 100*time.Millisecond {
		if err := w.check(); err != nil {
			return err
		}
	}
	return WithResumeAdvice(w.games.append(rows, solverFailed))
}

// check fails unless the folder and its files are still this run's.
func (w *Writer) check() error {
	w.checked = time.Now()
	return cmp.Or(w.lock.Check(), w.games.checkPath())
}

// Finish stores the manifest, which has its digest by now, once the rows are safely on disk.
// It is told whether some row is new, rather than kept or copied.
func (w *Writer) Finish(played bool) (err error) {
	if err := cmp.Or(WithResumeAdvice(w.games.sync()), w.check()); err != nil {
		return err
	}
	if was, m := cmp.Or(w.Earlier, w.Extended), *w.manifest; was != nil && !played { // the games are still theirs
		m.Version, m.Commit, m.Own, m.Machine, w.manifest = was.Version, was.Commit, was.Own, was.Machine, &m
	}
	if err, w.games = w.games.close(), nil; err == nil {
		err = w.SaveManifest()
	}
	if err == nil && w.Extended != nil {
		err = promote(w.home, GamesFile, manifestFile)
	}
	return WithResumeAdvice(err)
}

// Close lets the next writer in.
func (w *Writer) Close() error {
	defer w.lock.Release()
	if w.games == nil {
		return nil
	}
	return w.games.close()
}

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
	offset int64
	at     time.Duration
}

// openRowFile cuts the file to the size, and appends from there.
func openRowFile(path string, size int64) (*rowFile, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	if err = file.Truncate(size); err != nil {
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
		return Changed(f.file.Name())
	}
	return err
}

// checkPath fails unless the file's name still leads to the rows that were written.
func (f *rowFile) checkPath() error {
	open, err := f.file.Stat()
	if named, errNamed := os.Stat(f.file.Name()); err != nil || errNamed != nil || !os.SameFile(open, named) {
		return Changed(f.file.Name())
	}
	return f.seekEnd()
}

// append also fails if the last sync has, which the system reports only once.
func (f *rowFile) append(rows []byte, solverFailed bool) error {
	if err := f.seekEnd(); err != nil {
		return err
	}
	if solverFailed {
		f.failures = append(f.recentFailures(), failure{f.size, awake.Now()})
	}
	n, err := f.file.Write(rows)
	f.size += int64(n)
	if f.unsynced += n; err != nil || f.unsynced < syncEvery {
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

// DropDoubtful cuts an interrupted run's rows before its recent failures, so that resuming plays those games again.
func (w *Writer) DropDoubtful() error {
	f := w.games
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
