package harness

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Merge joins all the finished shards of one run into the folder that an
// unbroken run would have left. Like a run, it can be repeated and resumed.
func Merge(ctx context.Context, shardDirs []string, dir string) (err error) {
	shards, err := collectShards(shardDirs)
	if err != nil {
		return err
	}
	for _, shard := range shards {
		if err := shard.Read(ctx, nil); err != nil {
			return err
		}
	}
	m, plan := shards[0].manifest, shards[0].Plan
	m.Plan.Shard, m.Digest, m.Clocked, plan.Shard = storedShard{}, "", 0, Shard{}
	out, err := openFolder(ctx, dir, m)
	if err != nil {
		return err
	}
	defer func() { err = firstError(err, out.close()) }()
	rows := newRowEncoder(plan)
	if err := out.resume(ctx, rows, nil); err != nil {
		return err
	}
	if err := interleave(ctx, shards, plan, rows, out); err != nil {
		return err
	}
	m.seal(rows)
	return out.finish(m)
}

// interleave appends the plan's rows that the encoder has not seen yet.
func interleave(ctx context.Context, shards []*Stored, plan Plan, rows *rowEncoder, out *folder) error {
	readers := make([]*rowReader, len(shards))
	for i, shard := range shards {
		reader, err := shard.openRows()
		if err != nil {
			return err
		}
		defer reader.close()
		readers[i] = reader
	}
	batch, perRound, count := make([]Record, readBatch), plan.rowsPerRound(), int64(len(shards))
	for rows.rows < plan.Rows() {
		batch = batch[:min(readBatch, plan.Rows()-rows.rows)]
		for i := range batch {
			row := rows.rows + int64(i)
			game := row / perRound
			if err := readers[game%count].seek(game/count*perRound+row%perRound, &batch[i]); err != nil {
				return err
			}
			batch[i].Stored = false // there is nothing left for a donor to fill in
		}
		if err := firstError(out.append(rows, batch), context.Cause(ctx)); err != nil {
			return err
		}
	}
	return nil
}

// collectShards returns a run's shards in order, or all that is wrong with them.
func collectShards(dirs []string) ([]*Stored, error) {
	var runs []*Stored
	var problems []string
	for _, dir := range dirs {
		switch run, err := Open(dir); {
		case err != nil:
			problems = append(problems, err.Error())
		case run.Plan.Shard == Shard{}:
			problems = append(problems, dir+" is a whole run, not a shard")
		default:
			runs = append(runs, run)
		}
	}
	if len(runs) == 0 {
		return nil, fmt.Errorf("no shard to merge: %s", strings.Join(append(problems, "give the folder of each"), "; "))
	}
	model := commonest(runs)
	shards := make([]*Stored, model.Plan.Shard.Count)
	for _, run := range runs {
		shard := run.Plan.Shard
		if err := run.siblingOf(model); err != nil {
			problems = append(problems, fmt.Sprintf("%s is foreign: %v", run.dir, err))
		} else if twin := shards[shard.Index-1]; twin != nil {
			problems = append(problems, fmt.Sprintf("shard %v is repeated, in %s and %s", shard, twin.dir, run.dir))
		} else if shards[shard.Index-1] = run; run.Digest == "" {
			problems = append(problems, fmt.Sprintf("shard %v in %s is unfinished", shard, run.dir))
		}
	}
	var missing []string
	for i, shard := range shards {
		if shard == nil {
			missing = append(missing, strconv.Itoa(i+1))
		}
	}
	if len(missing) > 0 {
		problems = append(problems, fmt.Sprintf("missing of %d shards: %.500s", len(shards), strings.Join(missing, ",")))
	}
	if len(problems) > 0 {
		return nil, errors.New("cannot merge: " + strings.Join(problems, "; ") + ": give each shard of one run once, finished")
	}
	return shards, nil
}

// commonest returns a shard of the run that most of them belong to, if there is
// one (Boyer and Moore's majority vote), so that the odd one out gets the blame.
func commonest(runs []*Stored) *Stored {
	model, lead := runs[0], 0
	for _, run := range runs {
		switch {
		case run.siblingOf(model) == nil:
			lead++
		case lead == 0:
			model, lead = run, 1
		default:
			lead--
		}
	}
	return model
}

// siblingOf says why two shards are not of one run.
func (s *Stored) siblingOf(model *Stored) error {
	own, wanted := s.manifest.Plan, model.manifest.Plan
	wanted.Shard.Index = own.Shard.Index
	switch {
	case own.Games != wanted.Games:
		return fmt.Errorf("it has %d games a board, not %d", own.Games, wanted.Games)
	case len(own.Solvers) != len(wanted.Solvers):
		return fmt.Errorf("it has %d solvers, not %d", len(own.Solvers), len(wanted.Solvers))
	}
	return wanted.extends(own)
}
