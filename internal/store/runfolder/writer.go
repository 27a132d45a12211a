package runfolder

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"time"

	"github.com/sweeplab/sweeplab/internal/base/process"
)

// Writer takes a run's rows in the plan's order, keeps their digest, and stores them if it has a folder.
// After [Create] come Resume, Append for each missing row and Hold for those that are early, Finish or Stop, and Close.
type Writer struct {
	// Manifest is that of the run to be.
	Manifest *Manifest

	earlier  *Run          // has the rows to append to, or is nil
	extended *extension    // has those to copy from, or is nil
	waited   map[int64]Row // the games that an earlier writer left waiting, by their row
	waiting  waitingRows
	moves    *bool // as in the options
	digest   *Digest
	played   bool // some row is new, rather than kept or copied

	home    string // or "" without a folder
	dir     string // where rows are appended: home, or its extension
	lock    *FolderLock
	games   *rowFile
	text    []byte
	checked time.Time // when the folder was last found as it should be
}

// Options are as in harness.Options. Only Dir is needed, and without it nothing is stored.
type Options struct {
	Dir, Command string
	Moves        *bool
	Warn         func(string)
}

// Create locks the folder, and checks that the run can go into it. It takes over
// the plan, whose boards and solvers get the names that their rows will have.
func Create(plan *Plan, options Options) (*Writer, error) {
	plan.nameAsIn(options.Dir)
	return newWriter(newManifest(*plan, options.Command), options)
}

func newWriter(m *Manifest, options Options) (*Writer, error) {
	dir := options.Dir
	w := &Writer{Manifest: m, moves: options.Moves, digest: NewDigest(&m.Plan), home: dir, dir: dir}
	m.Plan.Cells = slices.ContainsFunc(m.Plan.Solvers, w.wantsMoves)
	if dir == "" {
		return w, nil
	}
	// Looking first leaves a folder that is not ours to change without even a lock file.
	_, err := w.continuable()
	if err != nil {
		return nil, err
	}
	w.lock, err = LockFolder(dir, lockFile, "run", options.Warn)
	if err != nil {
		return nil, err
	}
	if err := w.findEarlier(); err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
}

func (w *Writer) wantsMoves(s Solver) bool {
	if w.moves != nil {
		return *w.moves
	}
	return w.home != "" && !s.IsBuiltin() // whose games are cheaper to play again than to keep
}

// KeepsMoves reports whether a solver's new rows should have their cells.
func (w *Writer) KeepsMoves(s Solver) bool { return w.Manifest.Plan.Cells && w.wantsMoves(s) }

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
	first := w.Rows()
	w.digest.Add(rows)
	if err := w.notice(rows); err != nil || w.home == "" {
		return err
	}
	failed := false
	w.text = w.text[:0]
	for i := range rows {
		failed, w.played = failed || rows[i].Failed, w.played || !rows[i].copied
		w.text = w.digest.format.appendRow(w.text, &rows[i])
	}
	if failed {
		w.games.noteFailure(first)
	}
	if err := w.games.append(w.text); err != nil {
		return WithResumeAdvice(err)
	}
	needed := w.games.firstDoubtful(w.Rows())
	if needed < w.Rows() && len(rows) < quickBatch { // Stop may cut them off again
		w.waiting.note(first, rows)
	}
	if len(w.waiting.rows) < w.waiting.limit {
		return nil
	}
	return WithResumeAdvice(w.waiting.keepFrom(needed))
}

// quickBatch is a number of rows that come at once only if their games are cheaper to play again than to keep.
const quickBatch = 64

// Hold stores rows that must wait for earlier ones, so that resuming need not play them again.
// The first has that number. They must still be appended in their turn.
func (w *Writer) Hold(first int64, rows []Row) error {
	if err := w.notice(rows); err != nil || len(rows) == 0 {
		return err
	}
	return WithResumeAdvice(w.waiting.append(first, rows))
}

// notice takes in what rows tell of their solvers, and checks that the folder can take them.
func (w *Writer) notice(rows []Row) error {
	learnt := false
	for i := range rows {
		if s := &w.Manifest.Plan.Solvers[rows[i].Solver]; rows[i].Assisted && (s.Assisted == nil || !*s.Assisted) {
			s.Assisted, learnt = new(true), true
		}
	}
	switch {
	case w.home == "":
		return nil
	case learnt:
		return WithResumeAdvice(w.saveManifest())
	// Looking up paths is slow on a cluster's file system, and appending cannot harm a file that has taken ours' place.
	case time.Since(w.checked) > 100*time.Millisecond:
		return w.check()
	}
	return nil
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
		err = cmp.Or(removeIfThere(w.waiting.path), removeIfThere(filepath.Join(w.home, waitingFile)))
	}
	if err == nil {
		err = w.saveManifest()
	}
	if err == nil && w.extended != nil {
		err = promote(w.home, GamesFile, manifestFile)
	}
	return WithResumeAdvice(err)
}

// Stop leaves the run unfinished, and returns the cause. If that came from outside, the
// solvers' recent failures are taken back, so that resuming plays those games again. The rows after them wait.
func (w *Writer) Stop(ctx context.Context, cause error) error {
	if w.home == "" || ctx.Err() == nil && !errors.Is(cause, process.ErrMachine) {
		return cause
	}
	// Failures age, so both files judge them before anything waits for the disk.
	first := w.games.firstDoubtful(w.Rows())
	w.waiting.dropDoubtful()
	if err := cmp.Or(w.games.dropDoubtful(), w.lock.Check()); err != nil {
		return err
	}
	return cmp.Or(w.waiting.keepFrom(first), cause)
}

func (w *Writer) closeFiles() (err error) {
	if w.extended != nil && w.extended.reader != nil {
		w.extended.reader.Close()
	}
	if w.games != nil {
		err, w.games = w.games.close(), nil
	}
	return cmp.Or(err, w.waiting.close())
}

// Close lets the next writer in.
func (w *Writer) Close() {
	_ = w.closeFiles() // any is open only if the run has failed already
	if w.lock != nil {
		w.lock.Release()
	}
}
