package harness

import (
	"cmp"
	"context"
	"fmt"
	"runtime"

	"github.com/sweeplab/sweeplab/internal/base/limit"
	"github.com/sweeplab/sweeplab/internal/base/pool"
	"github.com/sweeplab/sweeplab/internal/store/tally"
)

// Options are the settings of a run that do not change its games.
type Options struct {
	// Workers is the number of games played at once; by default, one for each core.
	Workers int
	// Dir is the run folder to write, if any. If it holds a run already, the plan
	// must be the same, or have more games or further entrants: then only the
	// missing games are played. Title and Baseline may differ.
	Dir string
	// SameSolver vouches that each entrant plays as it did in the run that Dir holds.
	// Otherwise some stored games of all but sweeplab's own strategies are played again
	// first, which one that is random on purpose or watches the clock does not pass.
	SameSolver bool
	// Command is how the run was asked for. The run folder keeps it for readers.
	Command string
	// Watch, if set, is shown every record in the plan's order, one call at a
	// time. The slice is reused afterwards. An error stops the run.
	Watch func([]Record) error
	// Transcribe gives a [Transcript] to the record of each game that is played now.
	Transcribe bool
	// Warn, if set, is told what is amiss but does not stop the run.
	Warn func(string)
}

func checkWorkers(workers int) error {
	if workers < 0 || workers > limit.Workers {
		return fmt.Errorf("cannot use %d workers: use 1 to %d", workers, limit.Workers)
	}
	return nil
}

func workerCount(wanted int) int { return cmp.Or(wanted, runtime.GOMAXPROCS(0)) }

// Run plays the plan's games and sums them up. A forfeited game is a result,
// not an error.
func Run(ctx context.Context, plan Plan, options Options) (*Summary, error) {
	return runWith(ctx, plan, options, func(r *recorder) error { return playMissing(ctx, plan, r, r.add) })
}

// runWith is Run, with the records that the folder lacks from produce.
func runWith(ctx context.Context, plan Plan, options Options, produce func(*recorder) error) (*Summary, error) {
	if err := cmp.Or(plan.Check(), checkWorkers(options.Workers)); err != nil {
		return nil, err
	}
	plan = plan.namedFor(options.Dir)
	m, err := plan.newManifest(options.Command)
	if err != nil {
		return nil, err
	}
	r := &recorder{manifest: m, entrants: plan.Entrants, tally: tally.New(&m.Plan), options: options}
	if err := r.record(ctx, produce); err != nil {
		return nil, err
	}
	return summaryOf(r.tally, provenance(m, options.Dir, r.encoder.rows)), nil
}

// playMissing has workers play the rows that the recorder lacks.
func playMissing(ctx context.Context, plan Plan, r *recorder, deliver func([]Record) error) error {
	shared := newGames(plan)
	shared.transcribe = r.options.Transcribe
	if r.old != nil {
		shared.schedule = func(row int64) Record { return r.old.mark(plan.record(row)) }
	}
	return pool.Run(ctx, r.encoder.rows, plan.Rows(), workerCount(r.options.Workers), shared.newWorker, deliver)
}
