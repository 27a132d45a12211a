package tally

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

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

	// [Sum] sets the rest. Run stays nil for a file.
	Run *runfolder.Run
	// Rows counts the games read, and Repeated those that had been counted already.
	Rows, Repeated int64

	boards, solvers []int // of the run's plan, as indices into those that were met
	has             known
	tellsForfeits   bool // from games lost on a mine
}

// Sum counts each game of the inputs once. Without a baseline, that of the runs applies.
func Sum(ctx context.Context, inputs []*Input, baseline string) (*Tally, error) {
	for _, in := range inputs {
		if in.Text != "" {
			continue
		}
		info, err := os.Stat(in.Path)
		if err == nil && (info.IsDir() || strings.EqualFold(filepath.Ext(in.Path), ".json")) {
			in.Run, err = runfolder.Open(in.Path)
		}
		if err != nil {
			return nil, err
		}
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
	if in.Run.IsCondensed() {
		in.Rows = plan.Rows()
		return Restore(in.Run, &plan)
	}
	t := New(&plan)
	err := in.Run.Read(ctx, func(rows []runfolder.Row) error {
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
	j := &joined{inputs: slices.SortedStableFunc(slices.Values(inputs), readingOrder), plan: runfolder.Plan{Games: 1, Seed: 1}}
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

// reserve makes room for the runs' games at once, since growing would double the memory for a moment.
func (j *joined) reserve() {
	rows := int64(1 << 18) // for the files
	for _, in := range j.inputs {
		if in.Run != nil {
			rows += min(in.Run.Plan.Rows(), in.Run.MostRows())
		}
	}
	j.games = make([]packedGame, 0, min(rows, maxGames))
}

func (j *joined) readRun(ctx context.Context, input int) error {
	in := j.inputs[input]
	in.has, in.tellsForfeits = known{time: true, audit: in.Run.Plan.Audit == judge.StakesVersion}, true
	in.boards = lists.Map(in.Run.Plan.Boards, j.board)
	for _, s := range in.Run.Plan.Solvers {
		in.solvers = append(in.solvers, j.runSolver(input, s))
	}
	return in.Run.Read(ctx, func(rows []runfolder.Row) (err error) {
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
