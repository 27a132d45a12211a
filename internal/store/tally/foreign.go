package tally

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/bits"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/boards/source"
	"github.com/sweeplab/sweeplab/internal/store/moves"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
)

// foreignFile reads a CSV file of games played elsewhere for a join.
type foreignFile struct {
	csvFile
	columns foreignColumns
	into    *joined
	input   int
	label   string
	boards  map[[2]string]int
	solvers map[string]int
	seeds   roundedSeeds
	pending []claimedRow // read, and not yet kept
	players moves.Players
}

// foreignColumns has the place of each column that is read, or −1.
type foreignColumns struct {
	solver, board, start, seed, cells, outcome, won, opened, moves, micros, clocked, estimated int
}

// readFile keeps the games of an input that is no run, and notes what its columns tell.
func (j *joined) readFile(ctx context.Context, input int) error {
	in := j.inputs[input]
	name := filepath.Base(in.Path)
	f := foreignFile{
		csvFile: csvFile{path: in.Path, text: in.Text, required: [][]string{{"board"}, {"seed"}, {"opened", "cells"}, {"won", "outcome", "cells"}}},
		into:    j, input: input, label: cmp.Or(in.Label, strings.TrimSuffix(name, filepath.Ext(name))),
		boards: map[[2]string]int{}, solvers: map[string]int{}, players: moves.NewPlayers(0),
	}
	begin := func() error {
		at := f.column
		f.columns = foreignColumns{
			solver: at("solver"), board: at("board"), start: at("start"), seed: at("seed"),
			cells: at("cells"), outcome: at("outcome"), won: at("won"), opened: at("opened"), moves: at("moves"),
			micros: at("micros"), clocked: at("clocked"), estimated: at("estimated"),
		}
		if in.Label != "" && f.columns.solver >= 0 {
			return fmt.Errorf("%s names its solvers in a column: leave out the label %q", in.Path, in.Label)
		}
		in.has = known{time: f.columns.micros >= 0, audit: in.Audit != nil}
		in.tellsForfeits = f.columns.outcome >= 0 || f.columns.cells >= 0
		return nil
	}
	err := f.read(ctx, begin, func(fields []string, line int) error {
		const atOnce = 4096
		if err := f.readGame(fields, line); err != nil || len(f.pending) < atOnce {
			return err
		}
		return f.flush(ctx)
	})
	err = cmp.Or(f.placed(f.flush(ctx)), err) // its lines come first
	if err == nil && in.Rows == 0 {
		return fmt.Errorf("%s has no games: write a header, and a row for each", in.Path)
	}
	return cmp.Or(err, f.seeds.check(in.Path))
}

func (f *foreignFile) readGame(fields []string, line int) error {
	at := &f.columns
	for _, i := range [...]int{at.seed, at.won, at.opened, at.moves, at.micros, at.clocked, at.estimated} {
		if i >= 0 && !isDigits(fields[i]) {
			fields[i] = withoutExponent(withoutDecimals(fields[i]))
		}
	}
	return f.parse(fields, line)
}

func isDigits(field string) bool {
	for i := range len(field) {
		if field[i] < '0' || field[i] > '9' {
			return false
		}
	}
	return true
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

func (f *foreignFile) parse(fields []string, line int) (err error) {
	at := &f.columns
	r := claimedRow{Row: runfolder.Row{Line: line}}
	r.Board, err = f.board(fields[at.board], fieldAt(fields, at.start))
	if err != nil {
		return err
	}
	r.Seed, err = parseSeed(fields[at.seed])
	if err != nil {
		return err
	}
	b := &f.into.boards[r.Board]
	if !b.SeedsAreConsecutive() { // a series meets round numbers more often than chance does
		f.seeds.add(r.Seed, line)
	}
	numbers := runfolder.Parser{Fields: fields, Names: f.names}
	f.parseResult(&r, &numbers, b.Size().SafeCells())
	if at.micros >= 0 {
		r.Time = numbers.Micros(at.micros)
	}
	r.Clocked = r.Outcome == board.Timeout || isYes(fieldAt(fields, at.clocked))
	r.Estimated = isYes(fieldAt(fields, at.estimated))
	r.Solver, err = f.solver(userfile.FromSpreadsheet(fieldAt(fields, at.solver)))
	if err := cmp.Or(err, numbers.Err); err != nil {
		return err
	}
	f.pending = append(f.pending, r)
	return nil
}

// parseResult reads what a row says of its game's result. Beside its cells, any of that may be missing.
func (f *foreignFile) parseResult(r *claimedRow, p *runfolder.Parser, safeCells int) {
	at := &f.columns
	isGiven := func(column int) bool {
		text := fieldAt(p.Fields, column)
		return text != "" && !strings.EqualFold(text, "NA") // as R writes an empty field
	}
	if isGiven(at.cells) {
		r.Cells = withoutDecimals(p.Fields[at.cells]) // of a game of one move
	}
	hasResult := isGiven(at.opened) && (at.outcome >= 0 || at.won >= 0)
	r.fromCells = r.Cells != "" || at.cells >= 0 && !hasResult
	has := func(column int) bool { return column >= 0 && (!r.fromCells || isGiven(column)) }
	var errOutcome, errWon error
	if has(at.outcome) {
		r.Outcome, errOutcome = board.ParseOutcome(strings.ToLower(p.Fields[at.outcome]))
	}
	if has(at.won) && (r.fromCells || !has(at.outcome)) {
		r.won, errWon = parseWon(p.Fields[at.won])
	}
	p.Err = cmp.Or(errOutcome, errWon)
	r.hasOpened, r.hasMoves = has(at.opened), has(at.moves) && r.fromCells
	if r.hasOpened {
		r.Opened = int(p.Whole(at.opened, int64(safeCells)))
	}
	if r.hasMoves {
		r.Moves = int(p.Whole(at.moves, int64(safeCells)))
	}
	if !r.fromCells {
		r.Outcome = cmp.Or(r.Outcome, r.won)
		p.Err = cmp.Or(p.Err, runfolder.CheckWin(r.Outcome, r.Opened, safeCells))
	}
}

func isYes(text string) bool {
	switch strings.ToLower(text) {
	case "1", "true", "t", "yes", "y":
		return true
	}
	return false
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
	}
	name, start = withoutDecimals(strings.ToLower(name)), strings.ToLower(start)
	if source.IsFile(name) {
		return 0, fmt.Errorf("the name of board %.100q does not say which layouts were played: give the run's folder", name)
	}
	rule, errStart := source.ParseStart(start)
	if rule == nil && f.columns.start >= 0 {
		return 0, errors.New("the start is empty: give each row its rule, or leave the column out")
	}
	b, err := source.Parse(name, rule, "")
	err = cmp.Or(errStart, err)
	if err == nil {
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

const keepSeedsWhole = "use the file as it was first written, or import its seeds as text"

var withExponent = regexp.MustCompile(`^\d+([.,]\d+)?[eE]\+?\d+$`)

func parseSeed(field string) (int64, error) {
	seed, err := board.ParseSeed(field)
	if err != nil && withExponent.MatchString(field) {
		return 0, fmt.Errorf("the seed %.40q has an exponent, as when a spreadsheet or R has rounded it: %s", field, keepSeedsWhole)
	}
	return seed, err
}

// roundedSeeds finds out whether a file's seeds have been through floating point, as in a
// spreadsheet, R or JavaScript. They would then be those of other games. One seed proves
// nothing, since one long seed in some hundreds looks rounded by chance.
type roundedSeeds struct {
	seen     map[int64]bool // that look rounded
	expected float64        // of those by chance, at most
	first    int64
	line     int // of the first
}

func (r *roundedSeeds) add(seed int64, line int) {
	const (
		shortest = 57   // bits; of shorter seeds, too many look rounded
		byHand   = 1e17 // a person may well choose a multiple of this
	)
	length := bits.Len64(uint64(seed))
	if length < shortest || seed%byHand == 0 {
		return
	}
	// A float has 53 bits, and two spellings. The bound is twice the chance that follows.
	r.expected += 4 / float64(int64(1)<<(length-53))
	if !looksRounded(seed) {
		return
	}
	if r.seen == nil {
		r.seen, r.first, r.line = make(map[int64]bool), seed, line
	}
	r.seen[seed] = true
}

// looksRounded reports whether the seed is a float's exact value, or its shortest
// spelling. Any number that was rounded to 15 digits is the latter.
func looksRounded(seed int64) bool {
	float := float64(seed)
	return uint64(float) == uint64(seed) || seed%10 == 0 && strconv.FormatFloat(float, 'f', -1, 64) == strconv.FormatInt(seed, 10)
}

// check fails if chance does not explain the seeds that look rounded.
func (r *roundedSeeds) check(path string) error {
	const unlikely = 1e-3
	if len(r.seen) < 2 || (distuv.Poisson{Lambda: r.expected}).Survival(float64(len(r.seen)-1)) > unlikely {
		return nil
	}
	return fmt.Errorf("%s:%d: the seed %d and %d more have lost their last digits, as when a spreadsheet or R rounds long numbers, "+
		"so they are not those of the games: %s", path, r.line, r.first, len(r.seen)-1, keepSeedsWhole)
}
