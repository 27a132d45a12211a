package runfolder

import (
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/sweeplab/sweeplab/internal/base/lists"

	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
)

// readBatch is how many stored rows are passed on at a time.
const readBatch = 1024

// ErrDigest says that rows are well formed, but not those that were played.
var ErrDigest = errors.New("the rows do not have the digest in run.json")

// Read passes the run's rows to visit in order, unless that is nil, and reuses the slice.
// It fails if a row is damaged, or if a finished run lacks rows or does not have its digest.
func (run *Run) Read(ctx context.Context, visit func([]Row) error) error {
	if err := run.checkHasGames(); err != nil {
		return err
	}
	digest := NewDigest(&run.Plan)
	_, err := run.scan(ctx, digest, visit)
	if err == nil && run.Digest != "" && digest.Rows < run.Plan.Rows() {
		return fmt.Errorf("%s: damaged: it has %d of its %d rows: run the same command again to replay the rest", run.GamesPath(), digest.Rows, run.Plan.Rows())
	}
	return err
}

// ReadAvailable is Read for a run that will be resumed, and so may lack any rows. The games that wait come last.
func (run *Run) ReadAvailable(ctx context.Context, visit func([]Row) error) error {
	digest := NewDigest(&run.Plan)
	if _, err := run.scan(ctx, digest, visit); err != nil {
		return err
	}
	var later []Row
	waiting := run.readWaiting()
	for _, n := range slices.Sorted(maps.Keys(waiting)) {
		if n >= digest.Rows {
			later = append(later, waiting[n])
		}
	}
	return visit(later)
}

// scan adds whatever whole rows there are to the digest, visits them, and returns their size in bytes.
func (run *Run) scan(ctx context.Context, digest *Digest, visit func([]Row) error) (size int64, err error) {
	if !run.HasGames() {
		return 0, nil
	}
	r, err := run.OpenRows()
	if err != nil {
		return 0, err
	}
	defer r.Close()
	batch := make([]Row, readBatch)
	for len(batch) == readBatch {
		batch, err = r.fill(batch)
		digest.Add(batch)
		if visit != nil && len(batch) > 0 {
			err = visit(batch)
		}
		if err := cmp.Or(err, context.Cause(ctx)); err != nil {
			return 0, err
		}
	}
	if run.Digest != "" && digest.Rows == r.planned && (digest.String() != run.Digest || digest.Clocked != run.Clocked) {
		return 0, fmt.Errorf("%s: damaged: %w: verify names the first that was changed", run.GamesPath(), ErrDigest)
	}
	return r.size, nil
}

// Reader reads a run's rows in order, and checks each against the plan.
type Reader struct {
	run                    *Run
	planned                int64 // rows
	columns                []string
	labels, boards, starts []string // as the rows spell them

	file       io.Closer
	text       *LineWatcher
	csv        *csv.Reader
	rows, size int64 // that were read; the size is in bytes, with the header's
	line       int   // on which the latest row begins
}

// OpenRows reads the header.
func (run *Run) OpenRows() (*Reader, error) {
	file, err := os.Open(run.GamesPath())
	if err != nil {
		return nil, err
	}
	return run.newReader(file)
}

func (run *Run) newReader(file io.ReadCloser) (*Reader, error) {
	r := run.newHeadlessReader(file)
	if err := r.readHeader(); err != nil {
		r.Close()
		return nil, r.damaged(err)
	}
	return r, nil
}

func (run *Run) newHeadlessReader(file io.ReadCloser) *Reader {
	plan := &run.Plan
	r := &Reader{run: run, planned: plan.Rows(), columns: plan.columns(), file: file, text: &LineWatcher{Source: userfile.NewTextReader(file)}}
	r.labels = lists.Map(plan.Labels(), userfile.ForSpreadsheet)
	for _, b := range plan.Boards {
		r.boards, r.starts = append(r.boards, b.Name()), append(r.starts, b.Start().String())
	}
	r.csv = csv.NewReader(r.text)
	r.csv.ReuseRecord, r.csv.FieldsPerRecord = true, -1
	return r
}

// Close cannot fail, since nothing was written.
func (r *Reader) Close() { _ = r.file.Close() }

// readHeader takes a file that ends within its header for one without rows.
func (r *Reader) readHeader() error {
	header, err := r.fields()
	if errors.Is(err, io.EOF) {
		return nil
	} else if err != nil {
		return err
	}
	want, text := r.columns, strings.Join(header, ",")
	switch {
	case slices.Equal(header, want):
		r.size = r.csv.InputOffset()
		return nil
	case r.torn() && strings.HasPrefix(strings.Join(want, ","), strings.TrimRight(text, "\x00")):
		return nil
	case strings.Contains(text, "\r"):
		return errors.New("its lines end in CR, not in LF or CRLF")
	}
	for i := range min(len(header), len(want)) {
		if header[i] != want[i] {
			return fmt.Errorf("column %d is called %.40q, not %s", i+1, header[i], want[i])
		}
	}
	return fmt.Errorf("the header has %s, not %d", english.Count(len(header), "column"), len(want))
}

// fields returns the next row that is not one of a spreadsheet's empty ones.
func (r *Reader) fields() ([]string, error) {
	for {
		fields, err := r.csv.Read()
		if syntax, ok := errors.AsType[*csv.ParseError](err); ok {
			r.line = syntax.StartLine
			return nil, syntax.Err
		} else if err != nil {
			r.line++
			return nil, err
		}
		r.line, _ = r.csv.FieldPos(0)
		if slices.ContainsFunc(fields, func(field string) bool { return field != "" }) {
			return fields, nil
		}
	}
}

// torn reports whether the file ended within the line on which the latest row
// began. A stray quote also reads on to the end, but from an earlier line.
func (r *Reader) torn() bool { return r.text.ended && r.line > r.text.Lines }

// SkipTo reads up to the n-th row, which is known to be there, and not yet read.
func (r *Reader) SkipTo(n int64, row *Row) (err error) {
	for err == nil && r.rows <= n {
		err = r.next(row)
	}
	if errors.Is(err, io.EOF) {
		return fmt.Errorf("%s became shorter while it was read: let nothing else write to it", r.run.GamesPath())
	}
	return err
}

// fill returns the part of the batch that there were rows for.
func (r *Reader) fill(batch []Row) ([]Row, error) {
	for n := range batch {
		if err := r.next(&batch[n]); errors.Is(err, io.EOF) {
			return batch[:n], nil
		} else if err != nil {
			return nil, err
		}
	}
	return batch, nil
}

// next reads a row, or returns io.EOF. A torn last row counts as none.
func (r *Reader) next(row *Row) error {
	fields, err := r.fields()
	if err == nil {
		err = r.parse(r.rows, fields, row)
	}
	// A finished run's last row is whole, even if an editor has dropped its line end.
	if errors.Is(err, io.EOF) || r.torn() && (err != nil || r.run.Digest == "" || r.rows+1 < r.planned) {
		return io.EOF
	} else if err != nil {
		return r.damaged(err)
	}
	r.rows, r.size = r.rows+1, r.csv.InputOffset()
	return nil
}

// parse takes only a row of the game that the plan has as its n-th.
func (r *Reader) parse(n int64, fields []string, row *Row) error {
	switch {
	case n >= r.planned:
		return fmt.Errorf("the plan has only %s", english.Count(r.planned, "row"))
	case len(fields) != len(r.columns):
		return fmt.Errorf("the row has %s, not %d", english.Count(len(fields), "field"), len(r.columns))
	}
	plan := &r.run.Plan
	*row = Row{Place: plan.Place(n), Line: r.line}
	seed, err := strconv.ParseInt(fields[seedColumn], 10, 64)
	otherSolver := fields[solverColumn] != r.labels[row.Solver]
	switch {
	case err != nil:
		return fmt.Errorf("the seed is %.40q, not %d (spreadsheets and R round long numbers)", fields[seedColumn], row.Seed)
	case otherSolver && strings.ContainsRune(fields[solverColumn], utf8.RuneError):
		return userfile.ErrNotUTF8
	case otherSolver || seed != row.Seed || fields[boardColumn] != r.boards[row.Board] || fields[startColumn] != r.starts[row.Board]:
		return fmt.Errorf("the row begins %.100q, but should be that of %s", strings.Join(fields[:outcomeColumn], ","), plan.Describe(row.Place))
	}
	return row.parse(plan, Parser{Fields: fields, Names: r.columns})
}

func (r *Reader) damaged(cause error) error {
	if _, unreadable := errors.AsType[*fs.PathError](cause); unreadable {
		return cause
	}
	return fmt.Errorf("%s:%d: damaged: %w: restore the file, or cut it before this line and run the same command again",
		r.run.GamesPath(), r.line, cause)
}

// LineWatcher passes text on, notes how it ends, and refuses an endless line.
type LineWatcher struct {
	Source     io.Reader
	Lines      int // that have an end
	lineLength int // of the unfinished line at the end of what was read
	ended      bool
}

func (w *LineWatcher) Read(p []byte) (int, error) {
	const maxLine = 16 << 20 // a crash can leave whole blocks of zeros
	n, err := w.Source.Read(p)
	if end := bytes.LastIndexByte(p[:n], '\n'); end >= 0 {
		w.lineLength = n - end - 1
	} else {
		w.lineLength += n
	}
	if w.lineLength > maxLine {
		return 0, errors.New("the line is far too long for a row")
	}
	w.Lines, w.ended = w.Lines+bytes.Count(p[:n], []byte{'\n'}), errors.Is(err, io.EOF)
	return n, err
}
