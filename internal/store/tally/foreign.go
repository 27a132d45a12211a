package tally

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/boards/source"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
)

// foreignFile reads a CSV file of games played elsewhere for a join.
type foreignFile struct {
	csvFile
	into    *joined
	input   int
	label   string
	boards  map[[2]string]int
	solvers map[string]int
	seeds   roundedSeeds
}

// readFile visits the games of an input that is no run, and notes what its columns tell.
func (j *joined) readFile(ctx context.Context, input int, visit Visitor) error {
	in := j.inputs[input]
	name := filepath.Base(in.Path)
	f := foreignFile{
		csvFile: csvFile{path: in.Path, text: in.Text, required: [][]string{{"board"}, {"seed"}, {"opened"}, {"won", "outcome"}}},
		into:    j, input: input, label: cmp.Or(in.Label, strings.TrimSuffix(name, filepath.Ext(name))),
		boards: map[[2]string]int{}, solvers: map[string]int{},
	}
	begin := func() error {
		if in.Label != "" && f.column("solver") >= 0 {
			return fmt.Errorf("%s names its solvers in a column: leave out the label %q", in.Path, in.Label)
		}
		in.has, in.tellsForfeits = Known{Time: f.column("micros") >= 0}, f.column("outcome") >= 0
		return nil
	}
	err := f.read(ctx, begin, func(fields []string, line int) error { return f.readGame(fields, line, visit) })
	return cmp.Or(err, f.seeds.check(in.Path))
}

func (f *foreignFile) readGame(fields []string, line int, visit Visitor) error {
	for i, name := range f.names {
		switch name {
		case "solver":
		case "start", "outcome":
			fields[i] = strings.ToLower(fields[i])
		case "board":
			fields[i] = withoutDecimals(strings.ToLower(fields[i]))
		default:
			fields[i] = withoutExponent(withoutDecimals(fields[i]))
		}
	}
	return f.parse(fields, Place{Line: line}, visit)
}

// withoutDecimals undoes the ".0" or ",00" that pandas and spreadsheets put after
// whole numbers. Three zeros stay, and are refused: they may be thousands.
func withoutDecimals(field string) string {
	if i := strings.IndexAny(field, ".,"); i > 0 && (field[i+1:] == "0" || field[i+1:] == "00") {
		return field[:i]
	}
	return field
}

// withoutExponent undoes the 1e+05 that R writes where it is shorter than the
// digits. Other exponents stay, and are refused: they may be rounded.
func withoutExponent(field string) string {
	const rounded = 1e11 // by spreadsheets, from here on
	if !strings.Contains(field, "e+") {
		return field
	}
	n, err := strconv.ParseFloat(field, 64)
	if digits := strconv.FormatFloat(n, 'f', -1, 64); err == nil && n < rounded && len(field) < len(digits) {
		return digits
	}
	return field
}

func (f *foreignFile) parse(fields []string, at Place, visit Visitor) (err error) {
	var r Figures
	field := func(name, fallback string) string {
		if i := f.column(name); i >= 0 {
			return fields[i]
		}
		return fallback
	}
	if at.Board, err = f.board(field("board", ""), field("start", "")); err != nil {
		return err
	}
	if at.Seed, err = parseSeed(field("seed", "")); err != nil {
		return err
	}
	if !f.into.boards[at.Board].SeedsAreConsecutive() { // a series meets round numbers more often than chance does
		f.seeds.add(at)
	}
	if f.column("outcome") >= 0 {
		r.Outcome, err = board.ParseOutcome(field("outcome", ""))
	} else {
		r.Outcome, err = parseWon(field("won", ""))
	}
	row, safeCells := runfolder.Parser{Fields: fields, Names: f.names, Err: err}, f.into.boards[at.Board].Size().SafeCells()
	r.Opened = int(row.Whole(f.column("opened"), int64(safeCells)))
	if i := f.column("micros"); i >= 0 {
		r.Time = row.Micros(i)
	}
	r.Clocked = r.Outcome == board.Timeout || isYes(field("clocked", ""))
	r.Estimated = isYes(field("estimated", ""))
	at.Solver, err = f.solver(userfile.FromSpreadsheet(field("solver", "")))
	if err := cmp.Or(err, row.Err, runfolder.CheckWin(r.Outcome, r.Opened, safeCells)); err != nil {
		return err
	}
	return visit(at, r)
}

func isYes(text string) bool {
	return slices.Contains([]string{"1", "true", "t", "yes", "y"}, strings.ToLower(text))
}

func parseWon(text string) (board.Outcome, error) {
	switch {
	case isYes(text):
		return board.Win, nil
	case slices.Contains([]string{"0", "false", "f", "no", "n"}, strings.ToLower(text)):
		return board.Mine, nil
	}
	return board.Playing, fmt.Errorf("won is %.40q: use 1 or 0", text)
}

func (f *foreignFile) board(name, start string) (int, error) {
	key := [2]string{name, start}
	if i, seen := f.boards[key]; seen {
		return i, nil
	} else if source.IsFile(name) {
		return 0, fmt.Errorf("the name of board %.100q does not say which layouts were played: give the run's folder", name)
	}
	rule, errStart := source.ParseStart(start)
	if rule == nil && f.column("start") >= 0 {
		return 0, errors.New("the start is empty: give each row its rule, or leave the column out")
	}
	b, err := source.Parse(name, rule, "")
	if err = cmp.Or(errStart, err); err == nil {
		f.boards[key] = f.into.board(b)
	}
	return f.boards[key], err
}

func (f *foreignFile) solver(field string) (int, error) {
	if i, seen := f.solvers[field]; seen {
		return i, nil
	}
	label, given := field, !runfolder.Solver{Label: field}.HasDefaultLabel()
	if runfolder.Appearance(label) == "" {
		label, given = f.label, f.into.inputs[f.input].Label != ""
	}
	err := runfolder.CheckLabel(label)
	if err == nil {
		f.solvers[field] = f.into.fileSolver(f.input, label, given)
	}
	return f.solvers[field], err
}
