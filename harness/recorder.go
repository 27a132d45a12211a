package harness

import (
	"cmp"
	"context"
	"errors"

	"github.com/sweeplab/sweeplab/internal/base/process"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
	"github.com/sweeplab/sweeplab/internal/store/tally"
)

// A recorder takes a run's records in the plan's order, wherever they come from.
// It keeps their digest, sums them up, and stores them if there is a run folder.
type recorder struct {
	manifest *runfolder.Manifest
	options  Options
	entrants []Entrant
	tally    *tally.Tally      // nil if no sums are wanted
	encoder  *rowEncoder       // counts the rows so far
	folder   *runfolder.Writer // nil without a folder
	old      *oldRun           // nil unless the folder is being extended
	played   bool              // some row is new, rather than kept or copied
}

// record takes the rows that the folder holds already, has produce add the rest, and completes the manifest.
func (r *recorder) record(ctx context.Context, produce func(*recorder) error) (err error) {
	if r.encoder = newRowEncoder(&r.manifest.Plan); r.options.Dir != "" {
		if r.folder, err = runfolder.Lock(r.options.Dir, r.manifest, r.options.Warn); err != nil {
			return err
		}
		defer func() { err = cmp.Or(err, r.folder.Close()) }()
		if err := r.resume(ctx); err != nil {
			return err
		}
	}
	if err = produce(r); r.old != nil {
		r.old.reader.close() // Windows replaces no open file
	}
	r.manifest.Digest, r.manifest.Clocked = r.encoder.digest(), r.encoder.clocked
	switch {
	case r.folder != nil && err == nil:
		return r.folder.Finish(r.played)
	case r.folder != nil && (ctx.Err() != nil || errors.Is(err, process.ErrMachine)):
		return cmp.Or(r.folder.DropDoubtful(), err)
	}
	return err
}

func (r *recorder) resume(ctx context.Context) (err error) {
	for _, run := range []*runfolder.Run{r.folder.Extended, r.folder.Earlier} {
		if err := spotCheck(ctx, run, r.entrants, r.options); err != nil {
			return err
		}
	}
	var size int64
	if run := r.folder.Extended; run != nil {
		r.old, err = openOldRun(ctx, run, &r.manifest.Plan)
	}
	if run := r.folder.Earlier; run != nil && err == nil {
		size, err = newRowReader(run).scan(ctx, r.encoder, r.observe)
	}
	if err != nil {
		return err
	}
	return r.folder.Resume(r.encoder.rows, size)
}

// add takes the next records, and fills in those that the old run has marked as stored.
func (r *recorder) add(records []Record) (err error) {
	failed := false
	for i := 0; i < len(records) && err == nil; i++ {
		record := &records[i]
		failed, r.played = failed || record.Fault != nil && record.Outcome.Forfeit(), r.played || !record.Stored
		if s := &r.manifest.Plan.Solvers[record.Entrant]; record.Stored {
			err = r.old.fill(record)
		} else if record.assisted && (s.Assisted == nil || !*s.Assisted) {
			if s.Assisted = new(true); r.folder != nil {
				err = runfolder.WithResumeAdvice(r.folder.SaveManifest())
			}
		}
	}
	if err == nil && r.folder != nil {
		err = r.folder.Append(r.encoder.encode(records), failed)
	}
	if err != nil {
		return err
	}
	r.encoder.add(records)
	return r.observe(records)
}

func (r *recorder) observe(records []Record) error {
	if r.tally != nil {
		addInOrder(r.tally, records)
	}
	if r.options.Watch == nil {
		return nil
	}
	return r.options.Watch(records)
}

// oldRun hands out the records of a run that is being extended, by their place in the larger plan.
type oldRun struct {
	reader   *rowReader
	rows     int64 // whole rows that it has
	entrants []int // for each of the larger plan's, its own index or −1
}

func openOldRun(ctx context.Context, run *runfolder.Run, larger *runfolder.Plan) (*oldRun, error) {
	o, rows := &oldRun{reader: newRowReader(run)}, newRowEncoder(&run.Plan)
	for _, s := range larger.Solvers {
		o.entrants = append(o.entrants, run.Plan.Index(s.Label))
	}
	_, err := o.reader.scan(ctx, rows, nil)
	o.rows = rows.rows
	return o, err
}

// rounds returns the number of rounds of which the old run has any row.
func (o *oldRun) rounds() int64 {
	perRound := o.reader.plan.rowsPerRound()
	return (o.rows + perRound - 1) / perRound
}

// row returns the old run's row for a record of the larger plan, if it has one.
func (o *oldRun) row(r *Record) (row int64, ok bool) {
	plan, entrant := &o.reader.plan, o.entrants[r.Entrant]
	round := r.Game / int64(max(plan.Shard.Count, 1))
	row = round*plan.rowsPerRound() + int64(r.Board*len(plan.Entrants)+entrant)
	return row, entrant >= 0 && row < o.rows
}

// mark marks the record as stored if the old run has it. Workers call it at the same time.
func (o *oldRun) mark(r Record) Record {
	_, r.Stored = o.row(&r)
	return r
}

// fill completes a marked record. They must come in order.
func (o *oldRun) fill(r *Record) error {
	row, _ := o.row(r)
	entrant := r.Entrant
	err := o.reader.seek(row, r)
	r.Entrant = entrant
	return err
}
