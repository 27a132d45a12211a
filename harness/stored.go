package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"time"

	"github.com/sweeplab/sweeplab/internal/base/process"
	"github.com/sweeplab/sweeplab/internal/base/version"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
	"github.com/sweeplab/sweeplab/solver"
)

// Stored is a run as its folder describes it. Opening one starts no solver.
type Stored struct {
	// Plan has its defaults filled in. Its strategies have a name and a revision, and cannot play.
	Plan Plan
	// Digest is empty if the run is unfinished.
	Digest string
	// OwnBuild names the module and commit of the program that played, if the run
	// has a strategy in Go that is not sweeplab's, and recorded them.
	OwnBuild string

	run runfolder.Run
}

// Open reads the description of a run, given its folder or its run.json alone.
func Open(path string) (*Stored, error) {
	run, err := runfolder.Open(path)
	if err != nil {
		return nil, err
	}
	s := &Stored{Plan: planOf(&run.Plan), Digest: run.Digest, run: *run}
	if run.Own != nil {
		s.OwnBuild = run.Own.String()
	}
	return s, nil
}

// planOf returns a plan whose strategies are described but cannot play.
func planOf(p *runfolder.Plan) Plan {
	plan := Plan{
		Title: p.Title, Boards: p.Boards, Games: p.Games, Seed: p.Seed, Clock: time.Duration(math.Round(p.Clock * float64(time.Second))),
		Baseline: p.Baseline, Audit: p.Audit != 0, Shard: Shard(p.Shard), BoardLabels: p.Names, Measure: Measure(p.Leading),
	}
	for _, s := range p.Solvers {
		e := Entrant{Label: s.Label, Strategy: solver.Strategy{Name: s.Name, Revision: s.Revision}, Settings: s.Settings}
		if s.Files != nil {
			e.Strategy.Program = &solver.Program{Dir: filepath.FromSlash(s.Dir)}
		}
		plan.Entrants = append(plan.Entrants, e)
	}
	return plan
}

func provenance(m *runfolder.Manifest, dir string, rows int64) Provenance {
	return Provenance{Path: publicPath(dir), Dir: dir, Rows: rows, Run: &RunInfo{
		Command: process.Mask(m.Command), Version: m.Version, Machine: m.Machine.String(), Digest: m.Digest, StoppedByTest: m.Stopped,
		Plan: planOf(m.Plan.Masked()),
	}}
}

func publicPath(path string) string { return process.MaskValue("", process.Relative(path, "")) }

// Read passes the run's records to visit in order, and reuses the slice. It
// fails if a row is damaged, or if a finished run's rows do not have its digest.
func (s *Stored) Read(ctx context.Context, visit func([]Record) error) error {
	return newRowReader(&s.run).readWhole(ctx, visit)
}

// Revive returns the plan's entrant of that index with a strategy that can play.
// If its moves may differ from the stored ones, change says why, as in "its
// solver prob has revision 1, not 2". Otherwise change is empty.
func (s *Stored) Revive(entrant int, strategy solver.Strategy) (revived Entrant, change string, err error) {
	if entrant < 0 || entrant >= len(s.Plan.Entrants) {
		return Entrant{}, "", fmt.Errorf("%s has no entrant %d: use an index from 0 to %d", s.run.Path, entrant, len(s.Plan.Entrants)-1)
	}
	now, _, err := s.identify(entrant, strategy, nil)
	if err != nil {
		return Entrant{}, "", err
	}
	was := s.run.Plan.Solvers[entrant]
	if err := now.CheckPlaysAs(was); err != nil {
		change = err.Error()
	}
	if now.Revision != was.Revision {
		change += ": " + s.installAdvice()
	}
	return Entrant{Label: now.Label, Strategy: strategy, Settings: now.Settings}, change, nil
}

// identify returns what a run would record now of a stored entrant with the strategy, and names
// its interpreter if that is another build. A mismatch, unless nil, is a reason to refuse the strategy.
func (s *Stored) identify(entrant int, strategy solver.Strategy, mismatch error) (now runfolder.Solver, otherBuild string, err error) {
	e, was := s.Plan.Entrants[entrant], s.run.Plan.Solvers[entrant]
	if _, unsettable := strategy.Configure(was.Settings); was.IsMasked() {
		err = fmt.Errorf("solver %s was published without a secret or a path that it needs: "+
			"run the run's command with your own in place of *** and …/, and compare the digests", e.Name())
	} else if strategy.New == nil && was.Name == runfolder.PythonPolicy {
		err = fmt.Errorf("solver %s is a policy in Python: evaluate it again into a new folder, and compare the digests", e.Name())
	} else if strategy.New == nil && s.OwnBuild != "" {
		err = fmt.Errorf("this build has no strategy %q: use a build of %s", was.Name, s.OwnBuild)
	} else if strategy.New == nil {
		err = fmt.Errorf("this build has no strategy %q: use the build that has it, made with sweeplab %s", was.Name, s.run.Version)
	} else if err = cmp.Or(mismatch, unsettable); err != nil {
		err = fmt.Errorf("%w: %s", err, s.installAdvice())
	} else if now, err = runfolder.NewSolver(e.Label, strategy, e.Settings); err == nil {
		return now, now.Files.ExcuseInterpreter(was.Files), nil
	}
	return now, "", fmt.Errorf("cannot replay %s: %w", s.run.Path, err)
}

func (s *Stored) installAdvice() string {
	if s.OwnBuild != "" {
		return "use a build of " + s.OwnBuild
	}
	return version.Build{Version: s.run.Version, Commit: s.run.Commit}.Advice()
}

// Merge joins all the finished shards of one run into the folder that an
// unbroken run would have left. Like a run, it can be repeated and resumed.
func Merge(ctx context.Context, shardDirs []string, dir string) error {
	shards, err := runfolder.Shards(shardDirs, dir)
	if err != nil {
		return err
	}
	readers := make([]*rowReader, len(shards))
	for i, shard := range shards {
		readers[i] = newRowReader(shard)
		if err := newRowReader(shard).readWhole(ctx, nil); err != nil {
			return err
		}
		if readers[i].Reader, err = shard.OpenRowsAmong(len(shards)); err != nil {
			return err
		}
	}
	if dir == "" { // which to a recorder means that nothing is stored
		return errors.New("no folder to merge into: give one")
	}
	merged := recorder{manifest: runfolder.Merged(shards), options: Options{Dir: dir, SameSolver: true}}
	return merged.record(ctx, func(out *recorder) error { return interleave(ctx, readers, out) })
}

// interleave adds the rows that the recorder lacks.
func interleave(ctx context.Context, shards []*rowReader, out *recorder) error {
	batch, perRound, count := make([]Record, readBatch), shards[0].plan.rowsPerRound(), int64(len(shards))
	for all := out.manifest.Plan.Rows(); out.encoder.rows < all; {
		batch = batch[:min(readBatch, all-out.encoder.rows)]
		for i := range batch {
			row := out.encoder.rows + int64(i)
			game := row / perRound
			if err := shards[game%count].seek(game/count*perRound+row%perRound, &batch[i]); err != nil {
				return err
			}
			batch[i].Stored = false // there is nothing left for an old run to fill in
		}
		if err := cmp.Or(out.add(batch), context.Cause(ctx)); err != nil {
			return err
		}
	}
	return nil
}
