package runfolder

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/sweeplab/sweeplab/internal/base/process"

	"github.com/sweeplab/sweeplab/internal/base/awake"
)

// Writer takes a run's rows in the plan's order, keeps their digest, and stores them if it has a folder.
// After [Create] come Resume, Append for each missing row, Finish or Stop, and Close.
type Writer struct {
	// Manifest is that of the run to be.
	Manifest *Manifest

	earlier  *Run       // has the rows to append to, or is nil
	extended *extension // has those to copy from, or is nil
	digest   *Digest
	played   bool // some row is new, rather than kept or copied

	home    string // or "" without a folder
	dir     string // where rows are appended: home, or its extension
	lock    *FolderLock
	games   *rowFile
	text    []byte
	checked time.Time // when the folder was last found as it should be
}

// Create locks the folder, unless that is "", and checks that the run can go into it. It takes over the
// plan, whose boards and solvers get the names that their rows will have. Warn may be nil.
func Create(dir string, plan *Plan, command string, warn func(string)) (*Writer, error) {
	plan.nameAsIn(dir)
	return newWriter(dir, newManifest(*plan, command), warn)
}

func newWriter(dir string, m *Manifest, warn func(string)) (*Writer, error) {
	w := &Writer{Manifest: m, digest: NewDigest(&m.Plan), home: dir, dir: dir}
	if dir == "" {
		return w, nil
	}
	// Looking first leaves a folder that is not ours to change without even a lock file.
	_, err := w.continuable()
	if err != nil {
		return nil, err
	}
	w.lock, err = LockFolder(dir, lockFile, "run", warn)
	if err != nil {
		return nil, err
	}
	if err := w.findEarlier(); err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
}

// Rows returns how many the run has so far.
func (w *Writer) Rows() int64 { return w.digest.Rows }

func (w *Writer) saveManifest() error {
	path := filepath.Join(w.dir, manifestFile)
	text, err := w.Manifest.text(path)
	if err != nil {
		return err
	}
	return w.lock.Save(path, text)
}

// Append takes the next rows.
func (w *Writer) Append(rows []Row) error {
	failed, learnt := false, false
	for i := range rows {
		row := &rows[i]
		failed, w.played = failed || row.Failed, w.played || !row.copied
		if s := &w.Manifest.Plan.Solvers[row.Solver]; row.Assisted && (s.Assisted == nil || !*s.Assisted) {
			s.Assisted, learnt = new(true), true
		}
	}
	w.digest.Add(rows)
	if w.home == "" {
		return nil
	}
	if learnt {
		if err := w.saveManifest(); err != nil {
			return WithResumeAdvice(err)
		}
	}
	// Looking up paths is slow on a cluster's file system, and appending cannot harm a file that has taken ours' place.
	if time.Since(w.checked) > 100*time.Millisecond {
		if err := w.check(); err != nil {
			return err
		}
	}
	w.text = w.text[:0]
	for i := range rows {
		w.text = w.digest.format.appendRow(w.text, &rows[i])
	}
	return WithResumeAdvice(w.games.append(w.text, failed))
}

// check fails unless the folder and its files are still this run's.
func (w *Writer) check() error {
	w.checked = time.Now()
	return cmp.Or(w.lock.Check(), w.games.checkPath())
}

// Finish gives the manifest its digest, and stores it once the rows are safely on disk.
func (w *Writer) Finish() error {
	m := w.Manifest
	m.Digest, m.Clocked = w.digest.String(), w.digest.Clocked
	if w.home == "" {
		return nil
	}
	if err := cmp.Or(WithResumeAdvice(w.games.sync()), w.check()); err != nil {
		return err
	}
	if runs := w.Earlier(); len(runs) > 0 && !w.played { // the games are still theirs
		was := runs[len(runs)-1]
		m.Version, m.Commit, m.Own, m.Machine = was.Version, was.Commit, was.Own, was.Machine
	}
	err := w.closeFiles() // Windows replaces no open file
	if err == nil {
		err = w.saveManifest()
	}
	if err == nil && w.extended != nil {
		err = promote(w.home, GamesFile, manifestFile)
	}
	return WithResumeAdvice(err)
}

// Stop leaves the run unfinished, and returns the cause. If that came from outside, the
// rows are cut before the solvers' recent failures, so that resuming plays those games again.
func (w *Writer) Stop(ctx context.Context, cause error) error {
	if w.home != "" && (ctx.Err() != nil || errors.Is(cause, process.ErrMachine)) {
		return cmp.Or(w.games.dropDoubtful(), cause)
	}
	return cause
}

func (w *Writer) closeFiles() (err error) {
	if w.extended != nil && w.extended.reader != nil {
		w.extended.reader.Close()
	}
	if w.games != nil {
		err, w.games = w.games.close(), nil
	}
	return err
}

// Close lets the next writer in.
func (w *Writer) Close() {
	_ = w.closeFiles() // any is open only if the run has failed already
	if w.lock != nil {
		w.lock.Release()
	}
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
