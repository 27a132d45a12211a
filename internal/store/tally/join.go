// Package join sums up several runs and foreign CSV files together, and pairs their games by sorting.
//
// So that no figure depends on the order of inputs or rows, the inputs are read
// in an order of their own, the boards and solvers are arranged once all are
// known, and the games are summed in sorted order.
package tally

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/limit"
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
	Run   *runfolder.Run
	// Games reads the run's games in order, and may be called twice. Sum sets it for a file.
	Games func(context.Context, Visitor) error
	// Join sets Rows to the games read, and Repeated to those that it had counted already.
	Rows, Repeated int64

	boards, solvers []int // of the run's plan, as indices into those that were met
	has             Known
	tellsForfeits   bool // from games lost on a mine
}

// Place says which game a row holds, and on which line.
type Place struct {
	Board, Solver, Line int
	Game, Seed          int64
}

// Visitor takes a game.
type Visitor func(Place, Figures) error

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

// Join counts each game of the inputs once. Without a baseline, that of the runs applies.
func Join(ctx context.Context, inputs []*Input, baseline string) (*Tally, error) {
	if len(inputs) > maxInputs {
		return nil, fmt.Errorf("%d inputs are too many: use at most %d, and merge shards first", len(inputs), maxInputs)
	}
	j := &joined{inputs: slices.SortedStableFunc(slices.Values(inputs), readingOrder), plan: runfolder.Plan{Games: 1, Seed: 1}}
	j.reserve()
	for i := range j.inputs {
		if err := j.addInput(ctx, i); err != nil {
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
	return t, j.addTo(ctx, t)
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

func (j *joined) addInput(ctx context.Context, input int) error {
	in := j.inputs[input]
	if in.Run == nil {
		in.Games = func(ctx context.Context, visit Visitor) error { return j.readFile(ctx, input, visit) }
	} else {
		in.has, in.tellsForfeits = Known{Time: true, Audit: in.Run.Plan.Audit == judge.StakesVersion}, true
		for _, b := range in.Run.Plan.Boards {
			in.boards = append(in.boards, j.board(b))
		}
		for _, s := range in.Run.Plan.Solvers {
			in.solvers = append(in.solvers, j.runSolver(input, s))
		}
	}
	err := in.Games(ctx, func(at Place, f Figures) error {
		if len(j.games) == maxGames || len(j.boards) > limit.Boards || len(j.solvers) > limit.Solvers {
			return fmt.Errorf("too much to join: use at most %d games, %d boards and %d solvers, or one run alone", maxGames, limit.Boards, limit.Solvers)
		}
		in.Rows++
		j.games = append(j.games, j.pack(input, at, &f))
		return nil
	})
	if err == nil && in.Run == nil && in.Rows == 0 {
		return fmt.Errorf("%s has no games: write a header, and a row for each", in.Path)
	}
	return err
}

// agreed returns what the runs say, or "" if they say different things. A run may say nothing.
func (j *joined) agreed(says func(*Input) string) (all string) {
	for _, in := range j.inputs {
		if in.Run != nil {
			one := says(in)
			if all = cmp.Or(all, one); one != "" && one != all {
				return ""
			}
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

// renumber moves a game from the board and solver as they were met to the plan's.
func (j *joined) renumber(g *packedGame) {
	at := j.boardAt[g.board]
	if b := &j.plan.Boards[at]; b.SeedsAreConsecutive() && !j.boards[g.board].SeedsAreConsecutive() {
		g.round = roundOf(b, g.round, g.round) // under the preset's size, it was the seed
	}
	g.board, g.solver = uint16(at), uint16(j.solverAt[g.solver])
}

// addTo sorts the games into rounds, and adds each once.
func (j *joined) addTo(ctx context.Context, t *Tally) error {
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
		g, has, err := j.mergeRepeats(ctx, rest[:n])
		if err != nil {
			return err
		}
		t.Add(int(g.solver), int(g.board), g.round, new(g.unpack(&j.plan.Boards[g.board])), has)
		rest = rest[n:]
		if lastOfRound := len(rest) == 0 || rest[0].round != g.round; lastOfRound || rest[0].board != g.board {
			t.EndBoard(int(g.board), lastOfRound)
		}
	}
	return nil
}
