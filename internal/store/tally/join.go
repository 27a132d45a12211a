package tally

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/sweeplab/sweeplab/internal/base/limit"
	"github.com/sweeplab/sweeplab/internal/store/stats"

	"github.com/sweeplab/sweeplab/internal/base/lists"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/engine/judge"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
)

// Limits on several inputs together, which have to fit in memory.
const (
	maxGames  = 200_000_000
	maxInputs = 1000
)

// Input is a run, or else a CSV file of games played elsewhere.
type Input struct {
	Path  string
	Label string // of the solver of a file that has no column for it
	Text  string // of the file, if it is not to be read from Path
	Audit *Audit // may be nil

	// [Sum] sets the rest. Run stays nil for a file.
	Run *runfolder.Run
	// Rows counts the games read, and Repeated those that had been counted already.
	Rows, Repeated int64

	boards, solvers []int // of the run's plan, as indices into those that were met
	has             known
	tellsForfeits   bool // from games lost on a mine
}

// IsFile reports whether the input is a CSV file, and not a run or nothing at all.
func (in *Input) IsFile() bool {
	if in.Text != "" {
		return true
	}
	info, err := os.Stat(in.Path)
	return err == nil && !info.IsDir() && !strings.EqualFold(filepath.Ext(in.Path), ".json")
}

// Sum counts each game of the inputs once. Without a baseline, that of the runs applies.
func Sum(ctx context.Context, inputs []*Input, baseline string) (*Tally, error) {
	for _, in := range inputs {
		if in.IsFile() {
			continue
		}
		run, err := runfolder.Open(in.Path)
		if err != nil {
			return nil, err
		}
		in.Run = run
	}
	if len(inputs) == 1 && inputs[0].Run != nil {
		return inputs[0].sumAlone(ctx, baseline)
	}
	return join(ctx, inputs, baseline)
}

// sumAlone sums up a run in constant memory, since its rows are in order.
func (in *Input) sumAlone(ctx context.Context, baseline string) (*Tally, error) {
	plan := in.Run.Plan
	plan.Baseline = cmp.Or(plan.LabelLike(baseline), plan.Baseline)
	if err := plan.Check(); err != nil {
		return nil, err
	}
	if in.Audit != nil && !in.isAudited() {
		plan.Audit = judge.StakesVersion
	}
	if in.Run.IsCondensed() && plan.Audit == in.Run.Plan.Audit {
		in.Rows = plan.Rows()
		return Restore(in.Run, &plan)
	}
	t := New(&plan)
	err := in.readRows(ctx, func(rows []runfolder.Row) error {
		t.Add(rows)
		in.Rows += int64(len(rows))
		return nil
	})
	return t, err
}

// joined collects the games of several inputs.
type joined struct {
	inputs    []*Input
	boards    []board.Board // as they were met
	boardKeys []string
	solvers   []joinedSolver // likewise
	games     []packedGame
	rows      []runfolder.Row // the same games whole, unless this is nil

	// Once all is read, plan has the summary's boards and solvers, and boardAt
	// and solverAt give the place in it of each that was met.
	plan              runfolder.Plan
	boardAt, solverAt []int
}

// join pairs the inputs' games by sorting. So that no figure depends on the order of inputs or rows, the
// inputs are read in an order of their own, and the boards and solvers are arranged once all are known.
func join(ctx context.Context, inputs []*Input, baseline string) (*Tally, error) {
	if len(inputs) > maxInputs {
		return nil, fmt.Errorf("%d inputs are too many: use at most %d, and merge shards first", len(inputs), maxInputs)
	}
	j := &joined{inputs: slices.SortedStableFunc(slices.Values(inputs), readingOrder)}
	return j.sum(ctx, baseline)
}

func (j *joined) sum(ctx context.Context, baseline string) (*Tally, error) {
	j.plan = runfolder.Plan{Games: 1, Seed: 1}
	j.reserve()
	for i, in := range j.inputs {
		read := j.readRun
		if in.Run == nil {
			read = j.readFile
		}
		if err := read(ctx, i); err != nil {
			return nil, err
		}
	}
	j.arrangeBoards()
	j.arrangeSolvers()
	j.plan.Title = j.agreed(func(in *Input) string { return in.Run.Plan.Title })
	j.plan.Baseline = cmp.Or(j.plan.LabelLike(baseline), j.agreed(j.baselineOf))
	j.plan.Leading = j.agreed(func(in *Input) string { return in.Run.Plan.Leading })
	j.inheritFromRuns()
	if err := j.plan.Check(); err != nil {
		return nil, err
	}
	t := New(&j.plan)
	return t, j.addTo(t)
}

// inheritFromRuns takes each board's first label that no other board has, and the strictest level of any
// sequential test. A test's margin holds only for the boards and the measure that it was set for.
func (j *joined) inheritFromRuns() {
	j.plan.Names = make([]string, len(j.plan.Boards))
	labelled := make(map[string]string) // the board's own name, by its label
	for _, in := range j.inputs {
		if in.Run == nil {
			continue
		}
		own := &in.Run.Plan
		for i, label := range own.Names {
			at := j.boardAt[in.boards[i]]
			labelled[label] = cmp.Or(labelled[label], j.plan.Boards[at].Name())
			if labelled[label] == j.plan.Boards[at].Name() {
				j.plan.Names[at] = cmp.Or(j.plan.Names[at], label)
			}
		}
		if own.Test == nil || j.plan.Test != nil && j.plan.Test.Alpha <= own.Test.Alpha {
			continue
		}
		j.plan.Test = &runfolder.Test{Alpha: own.Test.Alpha}
		if len(own.Boards) == len(j.plan.Boards) && own.Leading == j.plan.Leading {
			j.plan.Test.Margin = own.Test.Margin
		}
	}
}

// readingOrder puts runs before files, those with more boards and then more
// games first, and otherwise goes by path.
func readingOrder(a, b *Input) int {
	size := func(in *Input) []int64 {
		if in.Run == nil {
			return nil
		}
		return []int64{int64(len(in.Run.Plan.Boards)), in.Run.Plan.Rows()}
	}
	return cmp.Or(slices.Compare(size(b), size(a)), cmp.Compare(a.Path, b.Path), cmp.Compare(a.Label, b.Label))
}

// reserve makes room for all games at once, since growing would double the memory for a moment.
func (j *joined) reserve() {
	var rows int64
	for _, in := range j.inputs {
		if in.Run != nil {
			rows += min(in.Run.Plan.Rows(), in.Run.MostRows())
		} else {
			rows += likelyRows(in.Path)
		}
	}
	j.games = make([]packedGame, 0, min(rows, maxGames))
	if j.rows != nil {
		j.rows = make([]runfolder.Row, 0, cap(j.games))
	}
}

// likelyRows counts a file's lines, unless it can be read only once. Whoever reads it reports any fault.
func likelyRows(path string) int64 {
	const shortestRow = int64(len("1,1,0,0\n"))
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return 0
	}
	file, err := os.Open(path)
	if err != nil {
		return 0
	}
	defer func() { _ = file.Close() }()
	lines := runfolder.LineWatcher{Source: io.NewSectionReader(file, 0, info.Size())} // on macOS, /dev/stdin would share an offset
	_, _ = io.Copy(io.Discard, &lines)
	return min(int64(lines.Lines), info.Size()/shortestRow)
}

func (j *joined) readRun(ctx context.Context, input int) error {
	in := j.inputs[input]
	in.has, in.tellsForfeits = known{time: true, audit: in.isAudited() || in.Audit != nil}, true
	in.boards = lists.Map(in.Run.Plan.Boards, j.board)
	for _, s := range in.Run.Plan.Solvers {
		in.solvers = append(in.solvers, j.runSolver(input, s))
	}
	return in.readRows(ctx, func(rows []runfolder.Row) (err error) {
		for i := 0; i < len(rows) && err == nil; i++ {
			r := &rows[i]
			r.Board, r.Solver = in.boards[r.Board], in.solvers[r.Solver]
			err = j.keep(input, r)
		}
		return err
	})
}

// agreed returns what the runs say, or "" if they say different things. A run may say nothing.
func (j *joined) agreed(says func(*Input) string) (all string) {
	for _, in := range j.inputs {
		if in.Run == nil {
			continue
		}
		one := says(in)
		all = cmp.Or(all, one)
		if one != "" && one != all {
			return ""
		}
	}
	return all
}

// baselineOf returns the label that a run's baseline has in the summary.
func (j *joined) baselineOf(in *Input) string {
	if i := in.Run.Plan.Index(in.Run.Plan.Baseline); i >= 0 {
		return j.plan.Solvers[j.solverAt[in.solvers[i]]].Label
	}
	return ""
}

// packedGame is a row in 40 bytes.
type packedGame struct {
	round                           int64 // equal for the games of one round; on a board from files, the game's number
	openedLuck, winLuck             int32
	micros, line                    uint32
	opened                          uint16 // unless the game was won
	guesses, needless               uint16
	board, solver, input            uint16
	outcome                         board.Outcome
	clocked, estimated, certainMine bool
}

// keep takes a row whose board and solver are numbered as they were met.
func (j *joined) keep(input int, r *runfolder.Row) error {
	if len(j.games) == maxGames || len(j.boards) > limit.Boards || len(j.solvers) > limit.Solvers {
		return fmt.Errorf("too much to join: use at most %d games, %d boards and %d solvers, or one run alone", maxGames, limit.Boards, limit.Solvers)
	}
	j.inputs[input].Rows++
	if j.rows != nil {
		j.rows = append(j.rows, *r)
	}
	j.games = append(j.games, packedGame{
		round:      roundOf(&j.boards[r.Board], r.Game, r.Seed),
		openedLuck: int32(math.Round(r.Audit.OpenedLuck * runfolder.LuckUnits)), winLuck: int32(math.Round(r.Audit.WinLuck * runfolder.LuckUnits)),
		micros: uint32(min(r.Time.Microseconds(), math.MaxUint32)), line: uint32(r.Line),
		opened: uint16(r.Opened), guesses: uint16(r.Audit.Guesses), needless: uint16(r.Audit.Needless),
		board: uint16(r.Board), solver: uint16(r.Solver), input: uint16(input),
		outcome: r.Outcome, clocked: r.Clocked, estimated: r.Estimated, certainMine: r.Audit.CertainMine,
	})
	return nil
}

func (g *packedGame) unpack(b *board.Board) runfolder.Row {
	r := runfolder.Row{
		Place:   runfolder.Place{Game: g.round, Board: int(g.board), Solver: int(g.solver)},
		Outcome: g.outcome, Clocked: g.clocked, Estimated: g.estimated, Opened: int(g.opened), Time: time.Duration(g.micros) * time.Microsecond,
		Audit: runfolder.Audit{
			Guesses: int(g.guesses), Needless: int(g.needless), CertainMine: g.certainMine,
			OpenedLuck: float64(g.openedLuck) / runfolder.LuckUnits, WinLuck: float64(g.winLuck) / runfolder.LuckUnits,
		},
	}
	if r.Outcome == board.Win {
		r.Opened = b.SizeOf(g.round).SafeCells()
	}
	return r
}

// roundOf returns a number that is the same for the games of a round, and for
// two games on one board exactly if they are the same game.
func roundOf(b *board.Board, game, seed int64) int64 {
	const javaSeeds = 1<<48 - 1 // the contest's generator ignores the higher bits
	if b.Fixed() {
		return game
	}
	if b.SeedsAreConsecutive() {
		seed -= b.Seed(0, 0)
	}
	if b.Start().Rule == board.Contest && b.Uniform() {
		seed &= javaSeeds
	}
	return seed
}

// compareGame orders by round, board and solver. It is 0 for two results of one game.
func (g *packedGame) compareGame(other *packedGame) int {
	if g.round != other.round {
		return cmp.Compare(g.round, other.round)
	}
	return cmp.Or(int(g.board)-int(other.board), int(g.solver)-int(other.solver))
}

// renumber moves a game from the board and solver as they were met to the plan's.
func (j *joined) renumber(g *packedGame) {
	at := j.boardAt[g.board]
	if b := &j.plan.Boards[at]; b.SeedsAreConsecutive() && !j.boards[g.board].SeedsAreConsecutive() {
		g.round = roundOf(b, g.round, g.round) // under the preset's size, it was the seed
	}
	g.board, g.solver = uint16(at), uint16(j.solverAt[g.solver])
}

// addTo sorts the games into rounds, and adds each once.
func (j *joined) addTo(t *Tally) error {
	for i := range j.games {
		j.renumber(&j.games[i])
	}
	slices.SortFunc(j.games, func(a, b packedGame) int {
		if order := a.compareGame(&b); order != 0 {
			return order
		}
		return j.compareRepeats(&a, &b)
	})
	for rest := j.games; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].compareGame(&rest[0]) == 0 {
			n++
		}
		if err := j.checkRepeats(rest[:n]); err != nil {
			return err
		}
		g := &rest[0]
		t.addGame(new(g.unpack(&j.plan.Boards[g.board])), j.inputs[g.input].has)
		rest = rest[n:]
		if lastOfRound := len(rest) == 0 || rest[0].round != g.round; lastOfRound || rest[0].board != g.board {
			t.endBoard(int(g.board), lastOfRound)
		}
	}
	return nil
}

// compareRepeats puts first the result of a game that counts: one that the clock did not touch, or
// else the one that got furthest. Of those that agree it is the one that tells most, then the first input's quickest.
func (j *joined) compareRepeats(a, b *packedGame) int {
	key := func(g *packedGame) []int64 {
		in := j.inputs[g.input]
		return []int64{
			stats.OneIf(g.clocked), -int64(g.opened),
			stats.OneIf(!in.has.audit), stats.OneIf(!in.tellsForfeits), stats.OneIf(!in.has.time),
			int64(g.outcome), int64(g.input), int64(g.micros), stats.OneIf(!g.estimated), int64(g.line),
		}
	}
	return slices.Compare(key(a), key(b))
}

// checkRepeats fails if one of the sorted results of a game differs from the first, with no clock to explain it.
func (j *joined) checkRepeats(results []packedGame) error {
	for _, other := range results[1:] {
		in := j.inputs[other.input]
		in.Repeated++
		agrees := other.opened == results[0].opened && (other.outcome == results[0].outcome || !in.tellsForfeits)
		if !agrees && !other.clocked {
			return j.conflict(results[0], other)
		}
	}
	return nil
}

func (j *joined) conflict(a, b packedGame) error {
	if cmp.Or(cmp.Compare(a.input, b.input), cmp.Compare(a.line, b.line)) > 0 {
		a, b = b, a
	}
	remedy := "remove the wrong row, or give each solver its own label, as LABEL=FILE or in a solver column"
	if j.inputs[a.input].Run != nil {
		remedy = "report the runs apart, or verify them to see which can be repeated"
	}
	return fmt.Errorf("%s:%d and %s:%d both hold solver %.60q, and differ on a game of board %v: %s",
		j.inputs[a.input].file(), a.line, j.inputs[b.input].file(), b.line, j.plan.Solvers[a.solver].Label, j.plan.Boards[a.board], remedy)
}

func (in *Input) file() string {
	if in.Run != nil {
		return in.Run.GamesPath()
	}
	return in.Path
}
