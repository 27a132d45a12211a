package harness

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/csv"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/boards/source"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
	"github.com/sweeplab/sweeplab/internal/store/stats"
)

// rowEncoder spells records as the rows of games.csv, and keeps their digest:
// the SHA-256 of each row up to its moves, followed by a newline.
type rowEncoder struct {
	entrants, boards []string // their fields in CSV, each with a comma after it
	audited          bool
	uniform          []bool // by board: it has luck to write
	hash             hash.Hash
	rows, clocked    int64
	text             []byte
}

func newRowEncoder(plan *runfolder.Plan) *rowEncoder {
	e := &rowEncoder{hash: sha256.New(), audited: plan.Audit != 0}
	for _, label := range plan.Labels() {
		e.entrants = append(e.entrants, csvFields(userfile.ForSpreadsheet(label)))
	}
	for _, b := range plan.Boards {
		e.boards = append(e.boards, csvFields(b.Name(), b.Start().String()))
		e.uniform = append(e.uniform, b.Uniform())
	}
	return e
}

func csvFields(fields ...string) string {
	var text strings.Builder
	_ = csv.NewWriter(&text).WriteAll([][]string{fields}) // a Builder takes every write
	return strings.TrimSuffix(text.String(), "\n") + ","
}

// add counts the records, and adds them to the digest.
func (e *rowEncoder) add(records []Record) {
	text := e.text[:0]
	for i := range records {
		text = append(e.appendResult(text, &records[i]), '\n')
		e.clocked += stats.OneIf(records[i].Clocked)
	}
	e.hash.Write(text)
	e.text, e.rows = text, e.rows+int64(len(records))
}

// encode returns the records' rows, which last until the next call of a method.
func (e *rowEncoder) encode(records []Record) []byte {
	text := e.text[:0]
	for i := range records {
		r := &records[i]
		text = appendNumber(e.appendResult(text, r), r.Time.Microseconds())
		text = appendNumber(appendNumber(text, stats.OneIf(r.Clocked)), stats.OneIf(r.Estimated))
		if a := &r.Audit; e.audited {
			text = appendNumber(appendNumber(appendNumber(text, int64(a.Guesses)), int64(a.Needless)), stats.OneIf(a.CertainMine))
			if e.uniform[r.Board] {
				text = appendLuck(appendLuck(text, a.OpenedLuck), a.WinLuck)
			} else {
				text = append(text, ",,"...)
			}
		}
		text = append(text, '\n')
	}
	e.text = text
	return text
}

// appendResult appends the columns that the digest covers.
func (e *rowEncoder) appendResult(text []byte, r *Record) []byte {
	text = append(append(text, e.entrants[r.Entrant]...), e.boards[r.Board]...)
	text = strconv.AppendInt(text, r.Seed, 10)
	text = append(append(text, ','), r.Outcome.String()...)
	return appendNumber(appendNumber(text, int64(r.Opened)), int64(r.Moves))
}

func appendNumber(text []byte, n int64) []byte { return strconv.AppendInt(append(text, ','), n, 10) }

func appendLuck(text []byte, luck float64) []byte {
	return strconv.AppendFloat(append(text, ','), luck, 'f', -1, 64)
}

func (e *rowEncoder) digest() string { return "sha256:" + hex.EncodeToString(e.hash.Sum(nil)) }

// readBatch is how many stored records are passed on at a time.
const readBatch = 1024

// errDigest says that rows are well formed, but not those that were played.
var errDigest = errors.New("the rows do not have the digest in run.json")

// rowReader reads a run's rows as records, and checks each against the plan.
type rowReader struct {
	*runfolder.Reader      // nil until it is opened
	run                    *runfolder.Run
	plan                   Plan
	labels, boards, starts []string // as the rows spell them
	lines                  []int    // of the batch that scan is passing on
}

func newRowReader(run *runfolder.Run) *rowReader {
	r := &rowReader{run: run, plan: planOf(&run.Plan)}
	for _, s := range run.Plan.Solvers {
		r.labels = append(r.labels, userfile.ForSpreadsheet(s.Label))
	}
	for _, b := range run.Plan.Boards {
		r.boards, r.starts = append(r.boards, b.Name()), append(r.starts, b.Start().String())
	}
	return r
}

// readWhole is [Stored.Read].
func (r *rowReader) readWhole(ctx context.Context, visit func([]Record) error) error {
	if err := r.run.CheckHasGames(); err != nil {
		return err
	}
	rows := newRowEncoder(&r.run.Plan)
	_, err := r.scan(ctx, rows, visit)
	if err == nil && r.run.Digest != "" && rows.rows < r.plan.Rows() {
		return fmt.Errorf("%s: damaged: it has %d of its %d rows: run the same command again to replay the rest", r.run.GamesPath(), rows.rows, r.plan.Rows())
	}
	return err
}

// scan adds whatever whole rows there are to the encoder, passes them to visit
// if that is not nil, and returns their size in bytes.
func (r *rowReader) scan(ctx context.Context, rows *rowEncoder, visit func([]Record) error) (size int64, err error) {
	if !r.run.HasGames() {
		return 0, nil
	}
	if r.Reader, err = r.run.OpenRows(); err != nil {
		return 0, err
	}
	defer r.close()
	batch := make([]Record, readBatch)
	for n := len(batch); n == len(batch); {
		for n, r.lines = 0, r.lines[:0]; n < len(batch); n++ {
			if err := r.next(&batch[n]); errors.Is(err, io.EOF) {
				break
			} else if err != nil {
				return 0, err
			}
			r.lines = append(r.lines, r.Line)
		}
		rows.add(batch[:n])
		if visit != nil && n > 0 {
			err = visit(batch[:n])
		}
		if err := cmp.Or(err, context.Cause(ctx)); err != nil {
			return 0, err
		}
	}
	if r.run.Digest != "" && rows.rows == r.plan.Rows() && (rows.digest() != r.run.Digest || rows.clocked != r.run.Clocked) {
		return 0, fmt.Errorf("%s: damaged: %w: verify names the first that was changed", r.run.GamesPath(), errDigest)
	}
	return r.Size, nil
}

// seek reads up to a row that is known to be there.
func (r *rowReader) seek(row int64, record *Record) (err error) {
	if r.Reader == nil {
		r.Reader, err = r.run.OpenRows()
	}
	for err == nil && r.Rows <= row {
		if err = r.next(record); errors.Is(err, io.EOF) {
			return fmt.Errorf("%s became shorter while it was read: let nothing else write to it", r.run.GamesPath())
		}
	}
	return err
}

func (r *rowReader) close() {
	if r.Reader != nil {
		r.Close()
		r.Reader = nil
	}
}

// next reads a row, or returns io.EOF.
func (r *rowReader) next(record *Record) error {
	fields, err := r.Next()
	if err == nil {
		err = r.parse(fields, record)
	}
	return r.Accept(err)
}

func (r *rowReader) parse(fields []string, record *Record) error {
	plan := &r.plan
	*record = plan.record(r.Rows)
	record.Stored = true
	if err := r.identify(fields, record); err != nil {
		return err
	}
	outcome, err := board.ParseOutcome(fields[runfolder.OutcomeColumn])
	row, safeCells := runfolder.Parser{Fields: fields, Names: r.Columns, Err: err}, plan.Boards[record.Board].SizeOf(record.Game).SafeCells()
	record.Outcome, record.Opened = outcome, int(row.Whole(runfolder.OpenedColumn, int64(safeCells)))
	record.Moves = int(row.Whole(runfolder.MovesColumn, int64(safeCells)))
	record.Time = row.Micros(runfolder.MicrosColumn)
	record.Clocked, record.Estimated = row.Whole(runfolder.ClockedColumn, 1) == 1, row.Whole(runfolder.EstimatedColumn, 1) == 1
	if plan.Audit {
		record.Audit = Audit{
			Guesses: int(row.Whole(runfolder.GuessesColumn, int64(safeCells))), Needless: int(row.Whole(runfolder.NeedlessColumn, int64(safeCells))),
			CertainMine: row.Whole(runfolder.CertainMineColumn, 1) == 1,
		}
		if plan.Boards[record.Board].Uniform() {
			record.Audit.OpenedLuck, record.Audit.WinLuck = row.Luck(runfolder.OpenedLuckColumn), row.Luck(runfolder.WinLuckColumn)
		}
	}
	return cmp.Or(row.Err, runfolder.CheckWin(outcome, record.Opened, safeCells))
}

// identify checks that the row is of the game that the plan has in its place.
func (r *rowReader) identify(fields []string, record *Record) error {
	seed, err := strconv.ParseInt(fields[runfolder.SeedColumn], 10, 64)
	if err != nil {
		return fmt.Errorf("the seed is %.40q, not %d (spreadsheets and R round long numbers)", fields[runfolder.SeedColumn], record.Seed)
	}
	if seed != record.Seed || fields[runfolder.SolverColumn] != r.labels[record.Entrant] ||
		fields[runfolder.BoardColumn] != r.boards[record.Board] || fields[runfolder.StartColumn] != r.starts[record.Board] {
		if label := fields[runfolder.SolverColumn]; label != r.labels[record.Entrant] && strings.ContainsRune(label, utf8.RuneError) {
			return userfile.ErrNotUTF8
		}
		return fmt.Errorf("the row begins %.100q, but should be that of %s", strings.Join(fields[:runfolder.OutcomeColumn], ","), r.plan.describe(record))
	}
	return nil
}

func (p *Plan) describe(r *Record) string {
	b := p.Boards[r.Board]
	return fmt.Sprintf("solver %s on board %v with seed %d%s", p.Entrants[r.Entrant].Name(), b, r.Seed, source.FileNote(b, r.Game))
}
