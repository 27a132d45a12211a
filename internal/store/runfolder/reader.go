package runfolder

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
)

// Reader splits a run's games.csv into rows of fields.
type Reader struct {
	Columns []string
	// Rows counts the rows accepted, and Size their bytes with the header's.
	Rows, Size int64
	Line       int // on which the latest row begins

	run     *Run
	planned int64 // rows
	file    io.Closer
	text    *LineWatcher
	csv     *csv.Reader
}

// OpenRows reads the header.
func (run *Run) OpenRows() (*Reader, error) {
	file, err := os.Open(run.GamesPath())
	if err != nil {
		return nil, err
	}
	return run.readRows(file)
}

// OpenRowsAmong is OpenRows for one of so many shards that are read side by side.
func (run *Run) OpenRowsAmong(shards int) (*Reader, error) {
	const maxReadAhead, allReadAhead = 256 << 10, 64 << 20 // bytes of one shard, and of all
	return run.readRows(io.NopCloser(bufio.NewReaderSize(&closedFile{path: run.GamesPath()}, min(maxReadAhead, allReadAhead/shards))))
}

func (run *Run) readRows(file io.ReadCloser) (*Reader, error) {
	r := &Reader{Columns: Columns(&run.Plan), run: run, planned: run.Plan.Rows(), file: file, text: &LineWatcher{Source: userfile.NewTextReader(file)}}
	r.csv = csv.NewReader(r.text)
	r.csv.ReuseRecord, r.csv.FieldsPerRecord = true, -1
	if err := r.readHeader(); err != nil {
		r.Close()
		return nil, r.damaged(err)
	}
	return r, nil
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
	want, text := r.Columns, strings.Join(header, ",")
	switch {
	case slices.Equal(header, want):
		r.Size = r.csv.InputOffset()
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
			r.Line = syntax.StartLine
			return nil, syntax.Err
		} else if err != nil {
			r.Line++
			return nil, err
		}
		r.Line, _ = r.csv.FieldPos(0)
		if slices.ContainsFunc(fields, func(field string) bool { return field != "" }) {
			return fields, nil
		}
	}
}

// torn reports whether the file ended within the line on which the latest row
// began. A stray quote also reads on to the end, but from an earlier line.
func (r *Reader) torn() bool { return r.text.ended && r.Line > r.text.Lines }

// Next returns the fields of a row, one for each column. The caller parses them,
// and passes this error or its own to Accept.
func (r *Reader) Next() ([]string, error) {
	fields, err := r.fields()
	switch {
	case err != nil:
		return nil, err
	case r.Rows == r.planned:
		return nil, fmt.Errorf("the plan has only %s", english.Count(r.Rows, "row"))
	case len(fields) != len(r.Columns):
		return nil, fmt.Errorf("the row has %s, not %d", english.Count(len(fields), "field"), len(r.Columns))
	}
	return fields, nil
}

// Accept counts the latest row, or says why not. At the end it returns io.EOF: a torn last row counts as none.
func (r *Reader) Accept(err error) error {
	// A finished run's last row is whole, even if an editor has dropped its line end.
	if errors.Is(err, io.EOF) || r.torn() && (err != nil || r.run.Digest == "" || r.Rows+1 < r.planned) {
		return io.EOF
	} else if err != nil {
		return r.damaged(err)
	}
	r.Rows, r.Size = r.Rows+1, r.csv.InputOffset()
	return nil
}

func (r *Reader) damaged(cause error) error {
	if _, unreadable := errors.AsType[*fs.PathError](cause); unreadable {
		return cause
	}
	return fmt.Errorf("%s:%d: damaged: %w: restore the file, or cut it before this line and run the same command again",
		r.run.GamesPath(), r.Line, cause)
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
	} else if w.lineLength += n; w.lineLength > maxLine {
		return 0, errors.New("the line is far too long for a row")
	}
	w.Lines, w.ended = w.Lines+bytes.Count(p[:n], []byte{'\n'}), errors.Is(err, io.EOF)
	return n, err
}

// closedFile reads a file without keeping it open, since a run may have more
// shards than a process may have open files.
type closedFile struct {
	path   string
	offset int64
}

func (f *closedFile) Read(p []byte) (int, error) {
	file, err := os.Open(f.path)
	if err != nil {
		return 0, err
	}
	defer func() { _ = file.Close() }()
	n, err := file.ReadAt(p, f.offset)
	f.offset += int64(n)
	return n, err
}
