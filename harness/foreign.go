package harness

import (
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/sheet"
	"github.com/sweeplab/sweeplab/internal/textfile"
)

// foreignFile reads a CSV file of games played elsewhere into a join.
type foreignFile struct {
	into     *joined
	label    string
	names    []string // of the columns
	boards   map[[2]string]int
	entrants map[string]int
}

func (j *joined) addFile(ctx context.Context, input Input) (known, error) {
	file, err := os.Open(input.Path)
	if err != nil {
		return known{}, err
	}
	defer func() { _ = file.Close() }()
	j.sources = append(j.sources, Source{Path: input.Path})
	name := filepath.Base(input.Path)
	f := foreignFile{
		into: j, label: cmp.Or(input.Label, strings.TrimSuffix(name, filepath.Ext(name))),
		boards: map[[2]string]int{}, entrants: map[string]int{},
	}
	reader := csv.NewReader(&lineWatcher{source: textfile.NewReader(file)})
	reader.ReuseRecord, reader.TrimLeadingSpace, reader.FieldsPerRecord = true, true, -1
	for ctx.Err() == nil {
		fields, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return known{}, fmt.Errorf("%s: %w: save it as CSV", input.Path, err)
		}
		if err := f.read(fields); err != nil {
			line, _ := reader.FieldPos(0)
			return known{}, fmt.Errorf("%s:%d: %w", input.Path, line, err)
		}
	}
	if j.sources[len(j.sources)-1].Rows == 0 && ctx.Err() == nil {
		return known{}, fmt.Errorf("%s has no games: write a header, and a row for each", input.Path)
	}
	return known{time: f.column("micros") >= 0}, context.Cause(ctx)
}

func (f *foreignFile) column(name string) int { return slices.Index(f.names, name) }

func (f *foreignFile) read(fields []string) error {
	for i := range fields {
		fields[i] = strings.TrimSpace(fields[i])
	}
	switch {
	case !slices.ContainsFunc(fields, func(field string) bool { return field != "" }):
		return nil
	case f.names == nil:
		return f.readHeader(fields)
	case len(fields) != len(f.names):
		return fmt.Errorf("the row has %d fields, but the header has %d: give every row them all", len(fields), len(f.names))
	}
	var r Record
	if err := f.parse(fields, &r); err != nil {
		return err
	}
	return f.into.add(&r)
}

func (f *foreignFile) readHeader(fields []string) error {
	for _, field := range fields {
		name := strings.ToLower(field)
		if name != "" && f.column(name) >= 0 {
			return fmt.Errorf("two columns are called %q: keep one", name)
		}
		f.names = append(f.names, name)
	}
	if min(f.column("board"), f.column("seed"), f.column("opened"), max(f.column("won"), f.column("outcome"))) < 0 {
		return fmt.Errorf("the header is %.80q: begin with a line of columns, set apart by commas, that has board, seed, opened, and won or outcome",
			strings.Join(fields, ","))
	}
	return nil
}

func (f *foreignFile) parse(fields []string, r *Record) (err error) {
	field := func(name, fallback string) string {
		if i := f.column(name); i >= 0 {
			return fields[i]
		}
		return fallback
	}
	if r.Board, err = f.board(field("board", ""), field("start", "contest")); err != nil {
		return err
	}
	if r.Seed, err = board.ParseSeed(field("seed", "")); err != nil {
		return err
	}
	if f.column("outcome") >= 0 {
		r.Outcome, err = board.ParseOutcome(strings.ToLower(field("outcome", "")))
	} else {
		r.Outcome, err = parseWon(field("won", ""))
	}
	row, safeCells := fieldParser{fields: fields, names: f.names, err: err}, f.into.boards[r.Board].Size().SafeCells()
	r.Opened = int(row.whole(f.column("opened"), int64(safeCells)))
	if i := f.column("micros"); i >= 0 {
		r.Time = row.micros(i)
	}
	r.Clocked = r.Outcome == board.Timeout || field("clocked", "0") == "1"
	r.Entrant = f.entrant(cmp.Or(sheet.Original(field("solver", "")), f.label))
	return firstError(row.err, checkWin(r, safeCells))
}

func parseWon(text string) (board.Outcome, error) {
	won, err := strconv.ParseBool(text)
	if err != nil {
		return board.Playing, fmt.Errorf("won is %.40q: use 1 or 0", text)
	}
	if won {
		return board.Win, nil
	}
	return board.Mine, nil
}

func (f *foreignFile) board(name, start string) (int, error) {
	i, seen := f.boards[[2]string{name, start}]
	if !seen {
		b, err := parseBoard(name, start)
		if err != nil {
			return 0, err
		}
		i = f.into.board(b)
		f.boards[[2]string{name, start}] = i
	}
	return i, nil
}

func (f *foreignFile) entrant(label string) int {
	i, seen := f.entrants[label]
	if !seen {
		i = f.into.entrant(Entrant{Label: label})
		f.entrants[label] = i
	}
	return i
}
