package runfolder

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
)

// Merge joins all the finished shards of one run into the folder that an unbroken run would have left.
func Merge(ctx context.Context, dirs []string, out string) error {
	const maxReadAhead, allReadAhead = 256 << 10, 64 << 20 // bytes of one shard, and of all
	if out == "" {
		return errors.New("no folder to merge into: give one")
	}
	shards, err := openShards(dirs, out)
	if err != nil {
		return fmt.Errorf("cannot merge: %w: give each shard of one run once, finished", err)
	}
	whole := shards[0].Manifest
	whole.Plan.Shard, whole.Digest, whole.Clocked, whole.Command = Shard{}, "", 0, withoutShard(whole.Command)
	readers := make([]*Reader, len(shards))
	for i, shard := range shards {
		if err := shard.Read(ctx, nil); err != nil {
			return err
		}
		file := bufio.NewReaderSize(&closedFile{path: shard.GamesPath()}, min(maxReadAhead, allReadAhead/len(shards)))
		readers[i], err = shard.newReader(io.NopCloser(file))
		if err != nil {
			return err
		}
		whole.Plan.inheritAssisted(shard.Plan)
	}
	hasCells := slices.ContainsFunc(shards, func(shard *Run) bool { return shard.Plan.Cells })
	w, err := newWriter(&whole, Options{Dir: out, Moves: &hasCells})
	if err != nil {
		return err
	}
	defer w.Close()
	if err := w.Resume(ctx, nil); err != nil {
		return err
	}
	if err := w.interleave(ctx, readers); err != nil {
		return err
	}
	return w.Finish()
}

// interleave appends the rows that the run lacks.
func (w *Writer) interleave(ctx context.Context, shards []*Reader) error {
	plan, batch := &w.Manifest.Plan, make([]Row, readBatch)
	for w.Rows() < plan.Rows() {
		batch = batch[:min(readBatch, plan.Rows()-w.Rows())]
		for i := range batch {
			at := plan.Place(w.Rows() + int64(i))
			shard := shards[at.Game%int64(len(shards))]
			if err := shard.SkipTo(shard.run.Plan.RowOf(at), &batch[i]); err != nil {
				return err
			}
		}
		if err := cmp.Or(w.Append(batch), context.Cause(ctx)); err != nil {
			return err
		}
	}
	return nil
}

// openShards returns a run's shards in order.
func openShards(dirs []string, out string) ([]*Run, error) {
	var shards []*Run
	var first *Run
	var unopened error // which may explain a missing shard
	for _, dir := range dirs {
		run, err := Open(dir)
		whole := err == nil && run.Plan.Shard == Shard{}
		switch {
		case (whole || !HasRun(dir)) && userfile.Same(dir, out): // a pattern such as runs/* also matches an earlier merge
			continue
		case err != nil:
			unopened = cmp.Or(unopened, err)
			continue
		case whole:
			return nil, fmt.Errorf("%s is a whole run, not a shard", dir)
		case first == nil:
			first, shards = run, make([]*Run, run.Plan.Shard.Count)
		}
		if err := run.checkSiblingOf(first); err != nil {
			return nil, fmt.Errorf("%s is foreign: %w as in %s", dir, err, first.Path)
		}
		if twin := shards[run.Plan.Shard.Index-1]; twin != nil {
			return nil, fmt.Errorf("shard %v is repeated, in %s and %s", run.Plan.Shard, twin.Path, dir)
		}
		shards[run.Plan.Shard.Index-1] = run
	}
	if first == nil {
		return nil, cmp.Or(unopened, errors.New("there is no shard"))
	}
	var problems []string
	if unopened != nil {
		problems = append(problems, unopened.Error())
	}
	if list := listShards(shards, func(s *Run) bool { return s != nil && s.Digest == "" }); list != "" {
		problems = append(problems, fmt.Sprintf("unfinished of %d shards: %s", len(shards), list))
	}
	if list := listShards(shards, func(s *Run) bool { return s == nil }); list != "" {
		problems = append(problems, fmt.Sprintf("missing of %d shards: %s", len(shards), list))
	}
	if problems != nil {
		return nil, errors.New(strings.Join(problems, "; "))
	}
	return shards, nil
}

// listShards lists the numbers of the chosen shards as Slurm takes them: 2,5-9.
func listShards(shards []*Run, chosen func(*Run) bool) string {
	const maxRanges = 500
	var ranges []string
	for i := 0; i < len(shards); i++ {
		if !chosen(shards[i]) {
			continue
		}
		text, first := strconv.Itoa(i+1), i
		for i+1 < len(shards) && chosen(shards[i+1]) {
			i++
		}
		if i > first {
			text += "-" + strconv.Itoa(i+1)
		}
		ranges = append(ranges, text)
	}
	if len(ranges) > maxRanges {
		ranges = slices.Replace(ranges, maxRanges, len(ranges), "…")
	}
	return strings.Join(ranges, ",")
}

// checkSiblingOf says why two shards are not of one run.
func (run *Run) checkSiblingOf(model *Run) error {
	own, wanted := run.Plan, model.Plan
	wanted.Shard.Index = own.Shard.Index
	switch {
	case own.Games != wanted.Games:
		return fmt.Errorf("it has %s a board, not %d", english.Count(own.Games, "game"), wanted.Games)
	case len(own.Solvers) != len(wanted.Solvers):
		return fmt.Errorf("it has %s, not %d", english.Count(len(own.Solvers), "solver"), len(wanted.Solvers))
	case run.Own != nil && model.Own != nil && !run.Own.Same(model.Own):
		return fmt.Errorf("it was played by another build, of %v, not of %v", run.Own, model.Own)
	}
	return wanted.checkExtends(own)
}

// closedFile reads a file without keeping it open, since a run may have more
// shards than a process may have open files.
type closedFile struct {
	path   string
	offset int64
}

func (f *closedFile) Read(p []byte) (int, error) {
	file, err := os.Open(f.path)
	if err != nil {
		return 0, err
	}
	defer func() { _ = file.Close() }()
	n, err := file.ReadAt(p, f.offset)
	f.offset += int64(n)
	return n, err
}
