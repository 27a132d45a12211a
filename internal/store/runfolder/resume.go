package runfolder

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/base/process"

	"github.com/sweeplab/sweeplab/internal/base/userfile"
)

// nameAsIn gives the boards and solvers the names that their rows get in a folder. The digest covers
// them, so they are masked before any row is written, and never change afterwards.
func (p *Plan) nameAsIn(dir string) {
	p.Boards = MaskBoards(p.Boards)
	var stored []Solver
	old, err := Open(dir)
	if err == nil && old.solversBegun() > 0 { // locking the folder reports what is wrong with it
		for i, was := range old.Plan.Boards {
			if i < len(p.Boards) && p.Boards[i].Key() == was.Key() { // layouts that have moved are still the same board
				p.Boards[i] = was
			}
		}
		if old.HasBegun() {
			stored = old.Plan.Solvers
		}
	}
	p.LabelAs(stored)
}

// LabelAs gives each solver the label that it has among the stored ones, or else its own, masked.
func (p *Plan) LabelAs(stored []Solver) {
	isStored := func(label string) bool {
		return slices.ContainsFunc(stored, func(s Solver) bool { return s.Label == label })
	}
	baseline := p.Index(p.Baseline)
	unclaimed := slices.DeleteFunc(slices.Clone(stored), func(was Solver) bool { return p.Index(was.Label) >= 0 })
	for i, s := range p.Solvers {
		if n := slices.IndexFunc(unclaimed, s.wasStoredAs); n >= 0 && !isStored(s.Label) {
			p.Solvers[i].Label = unclaimed[n].Label
			unclaimed = slices.Delete(unclaimed, n, n+1)
		}
	}
	labels := maskApart(p.Labels(), func(label string) string {
		if isStored(label) {
			return label
		}
		return process.Mask(label)
	})
	for i, s := range p.Solvers {
		p.Solvers[i].Label = labels[s.Label]
	}
	if baseline >= 0 {
		p.Baseline = p.Solvers[baseline].Label
	}
}

// wasStoredAs reports whether a stored solver with another label is this one. Beside its strategy
// and settings, the labels must agree but for a mask, or for how they spell a built-in solver's settings.
func (s Solver) wasStoredAs(was Solver) bool {
	if s.Name != was.Name || !maps.Equal(s.Settings, was.Settings) {
		return false
	}
	now, then := process.Mask(s.Label), process.Mask(was.Label)
	if process.IsMasked(now) {
		return strings.HasPrefix(now, then) || strings.HasPrefix(then, now) // either may end in a number that keeps it apart
	}
	now, _, _ = strings.Cut(now, ":")
	then, _, _ = strings.Cut(then, ":")
	return s.IsBuiltin() && now == then
}

// continuable returns the run that the writer's folder holds, or nil if it has none worth keeping.
func (w *Writer) continuable() (*Run, error) {
	if !HasRun(w.dir) {
		if exists(w.dir, GamesFile) {
			return nil, fmt.Errorf("%s has a %s but no %s: restore that, or choose another folder", w.dir, GamesFile, manifestFile)
		}
		return nil, nil
	}
	old, err := Open(w.dir)
	if err != nil || old.solversBegun() == 0 {
		return nil, err
	}
	switch err := w.Manifest.Plan.checkExtends(old.Plan); {
	case old.IsCondensed():
		return nil, fmt.Errorf("%s is condensed, and has no games to go on from: choose another folder", w.dir)
	case err != nil && !old.HasBegun():
		return nil, nil
	case err != nil && w.extended != nil:
		return nil, fmt.Errorf("%s is an unfinished extension, and %w: finish it with its own command, or delete it", w.dir, err)
	case err != nil:
		return nil, fmt.Errorf("%s holds another run: %w: a run can only gain games and solvers, so choose another folder", w.dir, err)
	}
	return old, nil
}

// HasBegun reports whether each solver has had a game. If not, as after a
// bot's command was mistyped, another run may take the folder.
func (run *Run) HasBegun() bool { return run.solversBegun() == len(run.Plan.Solvers) }

// solversBegun counts the solvers but for those that surely have had no game.
func (run *Run) solversBegun() int {
	all := len(run.Plan.Solvers)
	if run.Digest != "" {
		return all
	}
	rows, err := run.OpenRows()
	if errors.Is(err, fs.ErrNotExist) {
		return 0
	} else if err != nil {
		return all
	}
	defer rows.Close()
	first, err := rows.fill(make([]Row, all))
	if err != nil || len(first) == all {
		return all
	}
	begun := make(map[int]bool)
	for _, row := range slices.AppendSeq(first, maps.Values(run.readWaiting())) {
		begun[row.Solver] = true
	}
	return len(begun)
}

// findEarlier decides whether rows can be appended, or games.csv has to be rewritten.
func (w *Writer) findEarlier() error {
	if halfPromoted(w.home) {
		if err := promote(w.home, manifestFile); err != nil {
			return err
		}
	}
	subfolder := filepath.Join(w.home, extensionDir)
	for _, dir := range []string{w.home, subfolder} {
		userfile.RemoveDrafts(filepath.Join(dir, manifestFile))
		userfile.RemoveDrafts(filepath.Join(dir, waitingFile))
		w.lock.Note(filepath.Join(dir, manifestFile), filepath.Join(dir, GamesFile))
	}
	if left, err := os.ReadDir(subfolder); err == nil && len(left) == 0 {
		_ = os.Remove(subfolder) // a crash left it, and it is in nobody's way
	}
	old, err := w.continuable()
	w.chooseFormat(old)
	if old != nil && !old.canAppend(w.Manifest) {
		w.Manifest.inherit(old)
		w.extended, w.dir = &extension{Run: old}, subfolder
		old, err = w.continuable()
		w.chooseFormat(old)
		if old != nil && !old.canAppend(w.Manifest) {
			return fmt.Errorf("%s is an unfinished extension to the solvers %.300s: finish it with its own command, or delete it",
				w.dir, strings.Join(old.Plan.Labels(), ", "))
		}
	}
	if old != nil {
		w.Manifest.inherit(old)
	}
	w.earlier = old
	return err
}

// chooseFormat keeps that of a stored run, unless that is nil. A run without moves gains them only if
// they were asked for, or with a new solver that keeps them.
func (w *Writer) chooseFormat(old *Run) {
	if old == nil {
		return
	}
	plan := &w.Manifest.Plan
	bringsMoves := func(s Solver) bool { return w.wantsMoves(s) && (w.moves != nil || old.Plan.Index(s.Label) < 0) }
	plan.Cells = old.Plan.Cells || slices.ContainsFunc(plan.Solvers, bringsMoves)
}

// Earlier returns the stored runs whose rows this one keeps, oldest first.
func (w *Writer) Earlier() (runs []*Run) {
	if w.extended != nil {
		runs = append(runs, w.extended.Run)
	}
	if w.earlier != nil {
		runs = append(runs, w.earlier)
	}
	return runs
}

// canAppend reports whether the stored rows begin the manifest's, and are still
// in the very bytes that were written, which a spreadsheet or git may have changed.
func (run *Run) canAppend(m *Manifest) bool {
	if len(run.Plan.Solvers) != len(m.Plan.Solvers) || run.Plan.Cells != m.Plan.Cells {
		return false
	}
	file, err := os.Open(run.GamesPath())
	if err != nil {
		return true
	}
	defer func() { _ = file.Close() }()
	header := []byte(run.Plan.header())
	found, last := make([]byte, len(header)), []byte{0}
	n, _ := io.ReadFull(file, found)
	if _, err := file.Seek(-1, io.SeekEnd); err == nil {
		_, _ = file.Read(last)
	}
	return slices.Equal(found[:n], header[:n]) && (run.Digest == "" || last[0] == '\n')
}

// Resume passes the rows that begin the run already to visit, unless that is nil, and prepares to append after them.
func (w *Writer) Resume(ctx context.Context, visit func([]Row) error) (err error) {
	if w.home == "" {
		return nil
	}
	if w.extended != nil {
		err = w.extended.open(ctx, &w.Manifest.Plan)
	}
	var size int64
	if w.earlier != nil && err == nil {
		size, err = w.earlier.scan(ctx, w.digest, visit)
	}
	if err := cmp.Or(err, w.lock.Check()); err != nil {
		return err
	}
	if err := os.MkdirAll(w.dir, 0o777); err != nil {
		return err
	}
	if err := w.resumeWaiting(); err != nil {
		return WithResumeAdvice(err)
	}
	return WithResumeAdvice(w.openGames(size))
}

// resumeWaiting finds the games that wait, and clears away any that another run left.
func (w *Writer) resumeWaiting() error {
	plan := &w.Manifest.Plan
	w.waited = make(map[int64]Row)
	w.waiting = waitingRows{path: filepath.Join(w.dir, waitingFile), format: &w.digest.format, rows: make(map[int64]waitingRow)}
	for _, run := range w.Earlier() {
		for n, row := range run.readWaiting() {
			if run == w.earlier {
				w.waiting.note(n, []Row{row})
			}
			row.Solver = plan.Index(run.Plan.Solvers[row.Solver].Label)
			w.waited[plan.RowOf(row.Place)] = row
		}
	}
	return w.waiting.keepFrom(w.Rows())
}

// openGames keeps so many bytes of games.csv.
func (w *Writer) openGames(size int64) (err error) {
	path := filepath.Join(w.dir, GamesFile)
	if w.earlier == nil { // an empty run's header might not suit the new plan
		if err := removeIfThere(path); err != nil {
			return err
		}
	}
	// Only a run that gains no row keeps its digest throughout: replayed rows may differ by the clock.
	if w.earlier == nil || w.earlier.Plan.Games != w.Manifest.Plan.Games || w.Rows() < w.earlier.Plan.Rows() {
		if err := w.saveManifest(); err != nil {
			return err
		}
	}
	w.lock.forget(path)
	if err := unshare(path); err != nil {
		return err
	}
	w.games, err = openRowFile(path, size)
	if err != nil || size > 0 {
		return err
	}
	return w.games.append([]byte(w.Manifest.Plan.header()))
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

// An extension is a run that is gaining solvers, whose rows belong between the stored ones, or a column. So
// games.csv has to be rewritten. The new run is an ordinary, resumable one in a subfolder. It
// copies what it can from the old run, and replaces that when it is finished.
type extension struct {
	*Run            // the old one
	rows    int64   // whole rows that it has
	solvers []int   // for each of the new plan's, its own index or −1
	reader  *Reader // nil if it has no rows
}

func (e *extension) open(ctx context.Context, larger *Plan) error {
	digest := NewDigest(&e.Plan)
	_, err := e.scan(ctx, digest, nil)
	e.rows, e.solvers = digest.Rows, lists.Map(larger.Labels(), e.Plan.Index)
	if err == nil && e.rows > 0 {
		e.reader, err = e.OpenRows()
	}
	return err
}

// row returns the old run's row for a game of the new plan, if it has one.
func (e *extension) row(at Place) (n int64, found bool) {
	at.Solver = e.solvers[at.Solver]
	n = e.Plan.RowOf(at)
	return n, at.Solver >= 0 && n < e.rows
}

// CanCopy reports whether a missing row need not be played, since the folder has it elsewhere.
// Workers may call it at the same time.
func (w *Writer) CanCopy(at Place) (found bool) {
	if len(w.waited) > 0 {
		_, found = w.waited[w.Manifest.Plan.RowOf(at)]
	}
	if !found && w.extended != nil {
		_, found = w.extended.row(at)
	}
	return found
}

// Copy fills in such a row from its place. They must come in order.
func (w *Writer) Copy(row *Row) (err error) {
	at := row.Place
	if waited, found := w.waited[w.Manifest.Plan.RowOf(at)]; found {
		*row = waited
	} else {
		n, _ := w.extended.row(at)
		err = w.extended.reader.SkipTo(n, row)
	}
	row.Place, row.copied = at, true
	return err
}

// StoredRounds returns the number of rounds of which the folder has any row. To end the run sooner would lose games.
func (w *Writer) StoredRounds() int64 {
	rounds := func(rows int64, plan *Plan) int64 { return (rows + plan.RowsPerRound() - 1) / plan.RowsPerRound() }
	if w.extended == nil {
		return rounds(w.Rows(), &w.Manifest.Plan)
	}
	return max(rounds(w.Rows(), &w.Manifest.Plan), rounds(w.extended.rows, &w.extended.Plan))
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
	m, err := readManifest(filepath.Join(home, extensionDir, manifestFile))
	return err == nil && m.Digest != "" && !exists(home, extensionDir, GamesFile)
}

// inherit keeps what an earlier run in the folder knows of the same games. Their
// number was still chosen by its test, unless there are more now.
func (m *Manifest) inherit(earlier *Run) {
	m.Plan.inheritAssisted(earlier.Plan)
	if m.Plan.Test == nil && m.Plan.Games == earlier.Plan.Games {
		m.Plan.Test, m.Stopped = earlier.Plan.Test, earlier.Stopped
	}
	if m.Plan.Leading == "" {
		m.Plan.Leading = earlier.Plan.Leading
	}
}
