package harness

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/sweeplab/sweeplab/internal/store/runfolder"
	"github.com/sweeplab/sweeplab/internal/store/tally"
)

// Input is stored games to sum up.
type Input struct {
	// Path is a run folder, or a CSV file of games played elsewhere. That needs the
	// columns board, seed, opened, and won or outcome. It may have start, solver
	// and micros, and others are ignored. Its seeds must mean sweeplab's layouts.
	Path string
	// Label names the solver of a file that has no solver column; by default the file's name does.
	Label string
	// Text, if not empty, is the contents of such a file, and Path only names it.
	Text string
}

// Summarize sums up stored games. It starts no solver.
//
// Games on the same board with the same seed are paired, wherever they come
// from, and none is counted twice. On a board from files, games on the same
// layout are, whatever their seeds. A preset and the board of its size are one,
// unless a run has both. Two results of one game are an error, unless the clock
// touched one.
//
// Labels that look alike are one. A label that stands for different solvers in
// different inputs gets the input's name added. So does one that the user did not
// give, if the solvers may differ, as policies and bots may. If the baseline is
// empty, that of the runs applies, unless they name different ones.
//
// Only the order of the summary's Sources depends on the order of the inputs, and
// nothing on that of a file's rows.
//
// A run that was condensed, see [Stored.Condense], can be summed up alone.
//
// One run is read in constant memory. Several inputs take 32 bytes for each game.
func Summarize(ctx context.Context, inputs []Input, baseline string) (*Summary, error) {
	if len(inputs) == 0 {
		return nil, errors.New("nothing to sum up: give a run folder")
	}
	joined := make([]*tally.Input, len(inputs))
	for i, input := range inputs {
		in := &tally.Input{Path: input.Path, Label: input.Label, Text: input.Text}
		if joined[i] = in; in.Text != "" {
			continue
		}
		info, err := os.Stat(input.Path)
		if err == nil && (info.IsDir() || strings.EqualFold(filepath.Ext(input.Path), ".json")) {
			in.Run, err = runfolder.Open(input.Path)
			in.Games = func(ctx context.Context, visit tally.Visitor) error { return visitGames(ctx, in.Run, visit) }
		}
		if err != nil {
			return nil, err
		}
	}
	if len(joined) == 1 && joined[0].Run != nil {
		return summarizeRun(ctx, joined[0].Run, baseline)
	}
	t, err := tally.Join(ctx, joined, baseline)
	if err != nil {
		return nil, err
	}
	sources := make([]Provenance, len(joined))
	for i, in := range joined {
		sources[i] = Provenance{Path: publicPath(in.Path), Rows: in.Rows}
		if in.Run != nil {
			sources[i] = provenance(&in.Run.Manifest, in.Run.Dir, in.Rows)
		}
		sources[i].Repeated = in.Repeated
	}
	return summaryOf(t, sources...), nil
}

func visitGames(ctx context.Context, run *runfolder.Run, visit tally.Visitor) error {
	reader := newRowReader(run)
	return reader.readWhole(ctx, func(records []Record) (err error) {
		for i := 0; i < len(records) && err == nil; i++ {
			r := &records[i]
			err = visit(tally.Place{Board: r.Board, Solver: r.Entrant, Line: reader.lines[i], Game: r.Game, Seed: r.Seed}, r.figures())
		}
		return err
	})
}

func summarizeRun(ctx context.Context, run *runfolder.Run, baseline string) (*Summary, error) {
	plan := run.Plan
	plan.Baseline = cmp.Or(plan.LabelLike(baseline), plan.Baseline)
	if err := plan.Check(); err != nil {
		return nil, err
	}
	if run.IsCondensed() {
		t, _, err := readCondensed(run, &plan)
		if err != nil {
			return nil, err
		}
		return summaryOf(t, provenance(&run.Manifest, run.Dir, plan.Rows())), nil
	}
	t, rows := tally.New(&plan), int64(0)
	err := newRowReader(run).readWhole(ctx, func(records []Record) error {
		addInOrder(t, records)
		rows += int64(len(records))
		return nil
	})
	if err != nil {
		return nil, err
	}
	return summaryOf(t, provenance(&run.Manifest, run.Dir, rows)), nil
}

// Unplayed returns the summary that a plan has before its first game.
func (p Plan) Unplayed() *Summary { return summaryOf(tally.New(p.namedFor("").stored())) }

// addInOrder takes the next rows of the tally's plan.
func addInOrder(t *tally.Tally, records []Record) {
	for i := range records {
		r := &records[i]
		t.Add(r.Entrant, r.Board, r.Game, new(r.figures()), tally.Known{Time: true, Audit: t.Plan.Audit != 0})
		if r.Entrant == len(t.Solvers)-1 {
			t.EndBoard(r.Board, r.Board == len(t.Plan.Boards)-1)
		}
	}
}
