package harness

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/sweeplab/sweeplab/internal/store/runfolder"

	"github.com/sweeplab/sweeplab/internal/base/limit"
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

// Run plays the plan's games and sums them up. A forfeited game is a result,
// not an error.
func Run(ctx context.Context, plan Plan, options Options) (*Summary, error) {
	return run(ctx, plan, options, func(r *recorder) error { return r.playMissing(ctx, r.add) })
}

// run has the folder give the games that it holds, and play the rest.
func run(ctx context.Context, plan Plan, options Options, play func(*recorder) error) (*Summary, error) {
	if err := cmp.Or(plan.Check(), checkWorkers(options.Workers)); err != nil {
		return nil, err
	}
	identified, err := plan.identified()
	if err != nil {
		return nil, err
	}
	folder, err := runfolder.Create(options.Dir, identified, options.Command, options.Warn)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	r := newRecorder(folder, plan.Entrants, options)
	for _, earlier := range folder.Earlier() {
		if err := spotCheck(ctx, earlier, r.games.entrants, options); err != nil {
			return nil, err
		}
	}
	if err := r.resume(ctx); err != nil {
		return nil, err
	}
	if err := play(r); err != nil {
		return nil, folder.Stop(ctx, err)
	}
	if err := folder.Finish(); err != nil {
		return nil, err
	}
	return summaryOf(r.tally, provenance(folder.Manifest, options.Dir, folder.Rows())), nil
}

// A recorder passes a run's records to its folder, its tally and whoever watches.
type recorder struct {
	games  *games
	folder *runfolder.Writer
	tally  *tally.Tally
	watch  func([]Record) error // may be nil
	rows   []runfolder.Row
}

func newRecorder(folder *runfolder.Writer, entrants []Entrant, options Options) *recorder {
	plan := &folder.Manifest.Plan
	g := newGames(plan, labelledAs(plan, entrants), options.Workers)
	g.audit, g.transcribe = plan.Audit != 0, options.Transcribe
	g.schedule = func(n int64) Record {
		at := plan.Place(n)
		record := unplayed(at)
		record.Stored = folder.CanCopy(at)
		return record
	}
	return &recorder{games: g, folder: folder, tally: tally.New(plan), watch: options.Watch}
}

// labelledAs returns the entrants with the labels of the plan's solvers, which they stand for.
func labelledAs(plan *runfolder.Plan, entrants []Entrant) []Entrant {
	entrants = slices.Clone(entrants)
	for i, s := range plan.Solvers {
		entrants[i].Label = s.Label
	}
	return entrants
}

func (r *recorder) resume(ctx context.Context) error {
	watch := asRecords(r.watch)
	return r.folder.Resume(ctx, func(rows []runfolder.Row) error {
		r.tally.Add(rows)
		return watch(rows)
	})
}

func (r *recorder) playMissing(ctx context.Context, deliver func([]Record) error) error {
	return r.games.play(ctx, r.folder.Rows(), r.games.plan.Rows(), deliver)
}

// add takes the next records, and fills in those that were skipped as stored.
func (r *recorder) add(records []Record) error {
	r.rows = rowsOf(records, r.rows)
	for i := range records {
		if !records[i].Stored {
			continue
		}
		if err := r.folder.Copy(&r.rows[i]); err != nil {
			return err
		}
		records[i] = recordOf(&r.rows[i])
	}
	if err := r.folder.Append(r.rows); err != nil {
		return err
	}
	r.tally.Add(r.rows)
	if r.watch == nil {
		return nil
	}
	return r.watch(records)
}
