// Package runfolder reads and writes a run's folder as bytes and fields. What a row
// says of its game is for package harness to spell and parse.
//
// A folder is whole at every moment: run.json is replaced in one step and before the
// rows that need it, and games.csv changes only at its end, so a crash can leave no
// worse than a torn last row.
package runfolder

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/sweeplab/sweeplab/board"
)

// The contents of a run folder.
const (
	GamesFile    = "games.csv"
	manifestFile = "run.json"
	// sumsFile stands for the games in a condensed run.
	sumsFile = "sums.json"
	lockFile = ".lock"
	// extensionDir is a run folder in which games.csv is being rewritten.
	extensionDir = "extending"
)

// Run is a run as its folder describes it.
type Run struct {
	Manifest
	Path  string // as given to Open
	Dir   string
	alone bool // opened by the name of its run.json, without its games
}

// Open reads the description of a run, given its folder or its run.json alone.
func Open(path string) (*Run, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s does not exist: give a folder that a run wrote", path)
	case err != nil:
		return nil, err
	case !info.IsDir() && !strings.EqualFold(filepath.Ext(path), ".json"):
		return nil, fmt.Errorf("%s is not a run: give a run's folder, or its %s", path, manifestFile)
	}
	dir, file := filepath.Dir(path), path
	if info.IsDir() {
		dir, file = path, filepath.Join(path, manifestFile)
		if halfPromoted(dir) {
			file = filepath.Join(dir, extensionDir, manifestFile)
		}
	}
	m, err := ReadManifest(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s has no %s: give a folder that a run wrote", path, manifestFile)
	} else if err != nil {
		return nil, err
	}
	return &Run{Manifest: m, Path: path, Dir: dir, alone: !info.IsDir()}, nil
}

// HasRun reports whether a folder has a run.json.
func HasRun(dir string) bool { return exists(dir, manifestFile) }

func exists(path ...string) bool {
	_, err := os.Stat(filepath.Join(path...))
	return err == nil
}

// GamesPath returns where games.csv belongs.
func (run *Run) GamesPath() string { return filepath.Join(run.Dir, GamesFile) }

// HasGames reports whether the run comes with its games.csv.
func (run *Run) HasGames() bool { return !run.alone && exists(run.GamesPath()) }

// CheckHasGames says why it does not.
func (run *Run) CheckHasGames() error {
	switch {
	case run.alone && exists(run.GamesPath()):
		return fmt.Errorf("%s is only a part of a run: give its folder, %s", run.Path, run.Dir)
	case run.IsCondensed():
		return fmt.Errorf("%s is condensed, and has only the sums of its games: report on it alone, or run its plan again", run.Path)
	case !run.HasGames():
		return fmt.Errorf("%s comes without its %s: give the whole run folder, or run its plan again", run.Path, GamesFile)
	}
	return nil
}

// MostRows bounds the rows of games.csv by its size, whatever the plan claims.
func (run *Run) MostRows() int64 {
	info, err := os.Stat(run.GamesPath())
	if err != nil {
		return 0
	}
	return info.Size() / int64(len("a,1,none,1,win,1,1,0,0\n"))
}

// The columns of games.csv.
const (
	SolverColumn = iota
	BoardColumn
	StartColumn
	SeedColumn
	OutcomeColumn
	OpenedColumn
	MovesColumn
	MicrosColumn
	ClockedColumn
	EstimatedColumn
	GuessesColumn // this and the rest under an audit only
	NeedlessColumn
	CertainMineColumn
	OpenedLuckColumn
	WinLuckColumn
)

var columnNames = []string{
	"solver", "board", "start", "seed", "outcome", "opened", "moves", "micros", "clocked", "estimated",
	"guesses", "needless", "certain_mine", "opened_luck", "win_luck",
}

// Columns names the columns of a plan's games.csv.
func Columns(plan *Plan) []string {
	if plan.Audit != 0 {
		return columnNames
	}
	return columnNames[:GuessesColumn]
}

func headerRow(plan *Plan) string { return strings.Join(Columns(plan), ",") + "\n" }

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

// Luck reads a number that fits 32 bits in [LuckUnits].
func (p *Parser) Luck(column int) float64 {
	const most = math.MaxInt32 / LuckUnits
	luck, err := strconv.ParseFloat(p.Fields[column], 64)
	if err != nil || !(math.Abs(luck) < most) {
		p.fail(column, "a luck")
		return 0
	}
	return luck
}

// CheckWin refuses a row whose outcome contradicts its cells opened.
func CheckWin(outcome board.Outcome, opened, safeCells int) error {
	if (outcome == board.Win) != (opened == safeCells) {
		return fmt.Errorf("the outcome %v does not go with %d of %d safe cells opened", outcome, opened, safeCells)
	}
	return nil
}
