package harness

import (
	"bufio"
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/english"
	"github.com/sweeplab/sweeplab/internal/sheet"
	"github.com/sweeplab/sweeplab/internal/source"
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
	j.sources = append(j.sources, Provenance{Path: input.Path})
	name := filepath.Base(input.Path)
	f := foreignFile{
		into: j, label: cmp.Or(input.Label, strings.TrimSuffix(name, filepath.Ext(name))),
		boards: map[[2]string]int{}, entrants: map[string]int{},
	}
	text := bufio.NewReader(&lineWatcher{source: textfile.WithLF(textfile.NewReader(file))})
	header, err := findHeader(text)
	if err != nil {
		return known{}, fmt.Errorf("%s: %w", input.Path, err)
	}
	f.names = header.names
	if input.Label != "" && f.column("solver") >= 0 {
		return known{}, fmt.Errorf("%s names its solvers in a column: leave out the label %q", input.Path, input.Label)
	}
	if err := f.readRows(ctx, input.Path, text, header); err != nil {
		return known{}, err
	}
	if j.sources[len(j.sources)-1].Rows == 0 && ctx.Err() == nil {
		return known{}, fmt.Errorf("%s has no games: write a header, and a row for each", input.Path)
	}
	return known{time: f.column("micros") >= 0}, context.Cause(ctx)
}

func (f *foreignFile) readRows(ctx context.Context, path string, text io.Reader, header foreignHeader) error {
	reader := fieldReader(text, header.separator)
	for ctx.Err() == nil {
		fields, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			if bad, ok := errors.AsType[*csv.ParseError](err); ok {
				return fmt.Errorf("%s:%d: %w: save it as CSV", path, header.line+bad.StartLine, bad.Err)
			}
			return fmt.Errorf("%s: %w", path, err)
		}
		if err := f.read(fields); err != nil {
			line, _ := reader.FieldPos(0)
			return fmt.Errorf("%s:%d: %w", path, header.line+line, err)
		}
	}
	return nil
}

func (f *foreignFile) column(name string) int { return slices.Index(f.names, name) }

func (f *foreignFile) read(fields []string) error {
	for i := range fields {
		fields[i] = strings.TrimSpace(fields[i])
	}
	switch {
	case !slices.ContainsFunc(fields, func(field string) bool { return field != "" }):
		return nil
	case len(fields) != len(f.names):
		return fmt.Errorf("the row has %s, but the header has %d: give every row them all", english.Count(len(fields), "field"), len(f.names))
	}
	for i, name := range f.names {
		if name != "solver" && name != "start" {
			fields[i] = withoutDecimals(fields[i])
		}
	}
	var r Record
	if err := f.parse(fields, &r); err != nil {
		return err
	}
	return f.into.add(&r)
}

// withoutDecimals undoes the ".0" or ",00" that pandas and spreadsheets put after
// whole numbers. Three zeros stay, and are refused: they may be thousands.
func withoutDecimals(field string) string {
	if i := strings.IndexAny(field, ".,"); i > 0 && (field[i+1:] == "0" || field[i+1:] == "00") {
		return field[:i]
	}
	return field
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
	r.Estimated = field("estimated", "0") == "1"
	r.Entrant, err = f.entrant(cmp.Or(sheet.Original(field("solver", "")), f.label))
	return cmp.Or(err, row.err, checkWin(r, safeCells))
}

func parseWon(text string) (board.Outcome, error) {
	switch strings.ToLower(text) {
	case "1", "true", "t", "yes", "y":
		return board.Win, nil
	case "0", "false", "f", "no", "n":
		return board.Mine, nil
	}
	return board.Playing, fmt.Errorf("won is %.40q: use 1 or 0", text)
}

func (f *foreignFile) board(name, start string) (int, error) {
	i, seen := f.boards[[2]string{name, start}]
	if !seen {
		if source.IsFile(name) {
			return 0, fmt.Errorf("the name of board %.100q does not say which layouts were played: give the run's folder", name)
		}
		b, err := storedBoard{Board: name, Start: start}.board()
		if err != nil {
			return 0, err
		}
		i = f.into.board(b)
		f.boards[[2]string{name, start}] = i
	}
	return i, nil
}

func (f *foreignFile) entrant(label string) (int, error) {
	i, seen := f.entrants[label]
	if !seen {
		if err := checkLabel(label); err != nil {
			return 0, err
		}
		i = f.into.entrant(Entrant{Label: label})
		f.entrants[label] = i
	}
	return i, nil
}
