package runfolder

import (
	"cmp"
	"crypto/sha256"
	"encoding/csv"
	"encoding/hex"
	"fmt"
	"hash"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/process"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/boards/source"
	"github.com/sweeplab/sweeplab/internal/store/stats"
)

// Place says which game a row holds.
type Place struct {
	Game          int64 // from 0
	Board, Solver int   // indices into the plan
	Seed          int64 // the game's own
}

// Compare puts places in the order of a run's rows.
func (at Place) Compare(other Place) int {
	return cmp.Or(cmp.Compare(at.Game, other.Game), at.Board-other.Board, at.Solver-other.Solver)
}

// Place returns that of the plan's n-th row. Rows go by game, then by board, then by solver.
func (p *Plan) Place(n int64) Place {
	solvers, perRound := int64(len(p.Solvers)), p.RowsPerRound()
	game, b := p.Shard.game(n/perRound), int(n%perRound/solvers)
	return Place{Game: game, Board: b, Solver: int(n % solvers), Seed: p.Boards[b].Seed(p.Seed, game)}
}

// RowOf undoes Place.
func (p *Plan) RowOf(at Place) int64 {
	round := at.Game / int64(max(p.Shard.Count, 1))
	return round*p.RowsPerRound() + int64(at.Board*len(p.Solvers)+at.Solver)
}

// Describe names a game for an error.
func (p *Plan) Describe(at Place) string {
	b := p.Boards[at.Board]
	return fmt.Sprintf("solver %s on board %v with seed %d%s", process.Mask(p.Solvers[at.Solver].Label), b, at.Seed, source.FileNote(b, at.Game))
}

// Row is a row of games.csv. harness.Record explains the columns.
type Row struct {
	Place
	Outcome            board.Outcome
	Clocked, Estimated bool
	Opened, Moves      int
	Time               time.Duration
	Audit              Audit
	Cells              string // see package moves

	// Line is where a row that was read begins in its file.
	Line int
	// A [Writer] is told whether the solver failed in the game, and whether the referee deduced for it.
	Failed, Assisted bool
	copied           bool // from elsewhere in the folder
}

// HasCells reports whether the game's moves were kept. One that ended before its first has none to keep.
func (r *Row) HasCells() bool {
	return r.Cells != "" || r.Opened == 0 && (r.Outcome == board.Timeout || r.Outcome == board.Crash)
}

// Result has, in words, all of the game's result that the digest covers.
func (r *Row) Result() string {
	return fmt.Sprintf("%v with %s opened in %s", r.Outcome, english.Count(r.Opened, "cell"), english.Count(r.Moves, "move"))
}

// Audit has the columns of an audited run.
type Audit struct {
	Guesses, Needless   int
	CertainMine         bool
	OpenedLuck, WinLuck float64
}

// The columns of games.csv. The digest covers those up to the moves.
const (
	solverColumn = iota
	boardColumn
	startColumn
	seedColumn
	outcomeColumn
	openedColumn
	movesColumn
	microsColumn
	clockedColumn
	estimatedColumn
	guessesColumn
	needlessColumn
	certainMineColumn
	openedLuckColumn
	winLuckColumn
)

// columns names those of the plan's games.csv.
func (p *Plan) columns() []string {
	names := []string{"solver", "board", "start", "seed", "outcome", "opened", "moves", "micros", "clocked", "estimated"}
	if p.Audit != 0 {
		names = append(names, "guesses", "needless", "certain_mine", "opened_luck", "win_luck")
	}
	if p.Cells {
		names = append(names, "cells")
	}
	return names
}

func (p *Plan) header() string { return strings.Join(p.columns(), ",") + "\n" }

// A rowFormat writes and reads the rows of one plan.
type rowFormat struct {
	plan            *Plan
	solvers, boards []string // their fields in CSV, each with a comma after it
}

func newRowFormat(plan *Plan) rowFormat {
	f := rowFormat{plan: plan}
	for _, s := range plan.Solvers {
		f.solvers = append(f.solvers, csvFields(userfile.ForSpreadsheet(s.Label)))
	}
	for _, b := range plan.Boards {
		f.boards = append(f.boards, csvFields(b.Name(), b.Start().String()))
	}
	return f
}

func csvFields(fields ...string) string {
	var text strings.Builder
	_ = csv.NewWriter(&text).WriteAll([][]string{fields}) // a Builder takes every write
	return strings.TrimSuffix(text.String(), "\n") + ","
}

// appendResult appends the columns that the digest covers.
func (f *rowFormat) appendResult(text []byte, r *Row) []byte {
	text = append(append(text, f.solvers[r.Solver]...), f.boards[r.Board]...)
	text = strconv.AppendInt(text, r.Seed, 10)
	text = append(append(text, ','), r.Outcome.String()...)
	return appendNumbers(text, int64(r.Opened), int64(r.Moves))
}

func (f *rowFormat) appendRow(text []byte, r *Row) []byte {
	text = f.appendResult(text, r)
	text = appendNumbers(text, r.Time.Microseconds(), stats.OneIf(r.Clocked), stats.OneIf(r.Estimated))
	if a := &r.Audit; f.plan.Audit != 0 {
		text = appendNumbers(text, int64(a.Guesses), int64(a.Needless), stats.OneIf(a.CertainMine))
		for _, luck := range [...]float64{a.OpenedLuck, a.WinLuck} {
			text = append(text, ',')
			if f.plan.Boards[r.Board].Uniform() {
				text = strconv.AppendFloat(text, luck, 'f', -1, 64)
			}
		}
	}
	if f.plan.Cells {
		text = append(append(text, ','), r.Cells...)
	}
	return append(text, '\n')
}

func appendNumbers(text []byte, numbers ...int64) []byte {
	for _, n := range numbers {
		text = strconv.AppendInt(append(text, ','), n, 10)
	}
	return text
}

// parse reads the columns after the seed into a row that has its place.
func (r *Row) parse(plan *Plan, p Parser) error {
	b := &plan.Boards[r.Board]
	safeCells := b.SizeOf(r.Game).SafeCells()
	count := func(column int) int { return int(p.Whole(column, int64(safeCells))) }
	flag := func(column int) bool { return p.Whole(column, 1) == 1 }

	r.Outcome, p.Err = board.ParseOutcome(p.Fields[outcomeColumn])
	r.Opened, r.Moves, r.Time = count(openedColumn), count(movesColumn), p.Micros(microsColumn)
	r.Clocked, r.Estimated = flag(clockedColumn), flag(estimatedColumn)
	if plan.Audit != 0 {
		r.Audit = Audit{Guesses: count(guessesColumn), Needless: count(needlessColumn), CertainMine: flag(certainMineColumn)}
		if b.Uniform() {
			r.Audit.OpenedLuck, r.Audit.WinLuck = p.luck(openedLuckColumn), p.luck(winLuckColumn)
		}
	}
	if plan.Cells {
		r.Cells = p.cells(len(p.Fields) - 1)
	}
	return cmp.Or(p.Err, CheckWin(r.Outcome, r.Opened, safeCells))
}

// LuckUnits is the number of steps into which a stored luck of 1 is divided.
const LuckUnits = 1e6

// Parser reads the numbers of one row, and keeps its first error.
type Parser struct {
	Fields, Names []string
	Err           error
}

func (p *Parser) fail(column int, wanted string) {
	p.Err = cmp.Or(p.Err, fmt.Errorf("%s is %.40q, not %s", p.Names[column], p.Fields[column], wanted))
}

// Whole reads a number from 0 to most.
func (p *Parser) Whole(column int, most int64) int64 {
	n, err := strconv.ParseInt(p.Fields[column], 10, 64)
	if err != nil || n < 0 || n > most {
		p.fail(column, fmt.Sprintf("a whole number from 0 to %d", most))
		return 0
	}
	return n
}

// Micros reads a time.
func (p *Parser) Micros(column int) time.Duration {
	return time.Duration(p.Whole(column, math.MaxInt64/int64(time.Microsecond))) * time.Microsecond
}

// luck reads a number that fits 32 bits in [LuckUnits].
func (p *Parser) luck(column int) float64 {
	const most = math.MaxInt32 / LuckUnits
	luck, err := strconv.ParseFloat(p.Fields[column], 64)
	if err != nil || !(math.Abs(luck) < most) {
		p.fail(column, "a luck")
		return 0
	}
	return luck
}

// cells reads text that can be written again without quotes. Whoever plays it finds any other fault.
func (p *Parser) cells(column int) string {
	text := p.Fields[column]
	for _, special := range []byte(",\"\r\n") {
		if strings.IndexByte(text, special) >= 0 {
			p.fail(column, "a list of cells")
		}
	}
	return text
}

// CheckWin refuses a row whose outcome contradicts its cells opened.
func CheckWin(outcome board.Outcome, opened, safeCells int) error {
	if (outcome == board.Win) != (opened == safeCells) {
		return fmt.Errorf("the outcome %v does not go with %d of %d safe cells opened", outcome, opened, safeCells)
	}
	return nil
}

// Digest is the SHA-256 of each row up to its moves, followed by a newline.
type Digest struct {
	// Rows counts the rows so far, and Clocked those that the clock touched.
	Rows, Clocked int64

	format rowFormat
	hash   hash.Hash
	text   []byte
}

// NewDigest returns that of none of the plan's rows.
func NewDigest(plan *Plan) *Digest { return &Digest{format: newRowFormat(plan), hash: sha256.New()} }

// Add takes the next rows.
func (d *Digest) Add(rows []Row) {
	text := d.text[:0]
	for i := range rows {
		text = append(d.format.appendResult(text, &rows[i]), '\n')
		d.Clocked += stats.OneIf(rows[i].Clocked)
	}
	d.hash.Write(text)
	d.text = text
	d.Rows += int64(len(rows))
}

func (d *Digest) String() string { return "sha256:" + hex.EncodeToString(d.hash.Sum(nil)) }
