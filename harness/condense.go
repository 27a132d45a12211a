package harness

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
	"github.com/sweeplab/sweeplab/internal/store/tally"
)

// Condense writes a finished run into a folder without its games, which makes it small enough to publish.
// [Summarize] gives the same figures for that, and [Stored.Verify] can check a sample of its games.
// The copy holds no secret and no absolute path, so a solver that needs one cannot be verified from it.
func (s *Stored) Condense(ctx context.Context, dir string) error {
	if s.Digest == "" {
		return fmt.Errorf("%s is unfinished: run the same command again to finish it", s.run.Path)
	}
	t, blocks := tally.New(&s.run.Plan), blockHasher{run: &s.run}
	err := s.Read(ctx, func(records []Record) error {
		addInOrder(t, records)
		blocks.add(records)
		return nil
	})
	if err != nil {
		return err
	}
	sums, err := json.Marshal(t.Sums())
	if err != nil {
		return err
	}
	return s.run.WriteCondensed(dir, runfolder.Condensed{Sums: sums, Blocks: blocks.finish()})
}

// readCondensed returns a run's tally under a plan that may have another baseline, and its blocks' hashes.
func readCondensed(run *runfolder.Run, plan *runfolder.Plan) (*tally.Tally, []string, error) {
	c, err := run.ReadCondensed()
	if err != nil {
		return nil, nil, err
	}
	t, err := tally.Restore(plan, c.Sums)
	if errors.Is(err, tally.ErrMisfit) {
		err = &userfile.DamageError{Path: run.SumsPath(), Err: err}
	}
	return t, c.Blocks, err
}

// blockHasher takes the records of whole blocks, in order.
type blockHasher struct {
	run    *runfolder.Run
	block  *rowEncoder // nil between two
	hashes []string
}

func (b *blockHasher) add(records []Record) {
	for len(records) > 0 {
		if b.block == nil {
			b.block = newRowEncoder(&b.run.Plan)
		}
		n := min(int64(len(records)), b.run.BlockRows()-b.block.rows)
		if b.block.add(records[:n]); b.block.rows == b.run.BlockRows() {
			b.finish()
		}
		records = records[n:]
	}
}

// finish ends the block in progress, and returns the hashes so far.
func (b *blockHasher) finish() []string {
	const digits = 16
	if b.block != nil {
		b.hashes, b.block = append(b.hashes, strings.TrimPrefix(b.block.digest(), "sha256:")[:digits]), nil
	}
	return b.hashes
}

func (v *verifier) compareCondensed(ctx context.Context) error {
	run := &v.stored.run
	stored, hashes, err := readCondensed(run, &run.Plan)
	if err != nil {
		return err
	} else if v.options.Sample > 0 {
		return v.compareBlocks(ctx, hashes)
	}
	replayed := tally.New(&run.Plan)
	if err := v.compareDigests(ctx, replayed); err != nil {
		return err
	}
	checkable := !v.found.Inconclusive && v.plan.Audit == v.stored.Plan.Audit // older stakes gave another luck
	if v.found.Sums = checkable && replayed.SameGames(stored); checkable && !v.found.Sums && v.found.Clocked == 0 {
		return fmt.Errorf("the replay of %s has its digest, but not the sums in %s: do not trust its tables", run.Path, run.SumsPath())
	}
	return nil
}

func (v *verifier) compareBlocks(ctx context.Context, hashes []string) error {
	run := &v.stored.run
	v.sample(run.BlockRows(), v.options.Sample)
	blocks := blockHasher{run: run}
	if err := v.replay(ctx, func(records []Record) error { blocks.add(records); return v.listClocked(records) }); err != nil {
		return err
	}
	v.found.Blocks, v.found.Clocked = v.sampled, max(v.found.Clocked, run.Clocked)
	for n, hash := range blocks.finish() {
		first := v.row(int64(n) * v.length)
		if hash == hashes[first/v.length] {
			continue
		}
		if v.found.Inconclusive = true; v.found.Clocked == 0 {
			return fmt.Errorf("%s differs from its replay in the block that begins with %s", run.Path, v.plan.describe(new(v.plan.record(first))))
		}
	}
	return nil
}
