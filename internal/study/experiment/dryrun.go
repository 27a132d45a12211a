package experiment

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/sweeplab/sweeplab/harness"
)

// sampleTime is what a dry run may spend on playing.
const sampleTime = time.Second

// DryRun is what a run would find in its folder, and how long it would take.
type DryRun struct {
	Plan    harness.Plan
	Dir     string
	Workers int
	Stored  *harness.Stored // the run in Dir, or nil
	// Seconds is for the whole plan, from a sample of so many games. A Sample of 0
	// was too short for one round, and Seconds is then a lower bound.
	Seconds float64
	Sample  int64
}

// Try plays a plan for a moment. It writes no file.
func Try(ctx context.Context, plan harness.Plan, options harness.Options) (DryRun, error) {
	d := DryRun{Plan: plan, Dir: options.Dir, Workers: cmp.Or(options.Workers, runtime.GOMAXPROCS(0))}
	if _, err := os.Stat(filepath.Join(d.Dir, "run.json")); d.Dir != "" && !errors.Is(err, os.ErrNotExist) {
		d.Stored, err = harness.Open(d.Dir)
		if err != nil {
			return d, err
		}
	}
	err := d.estimateTime(ctx)
	return d, err
}

// estimateTime plays the plan's first games, and scales their time up.
func (d *DryRun) estimateTime(ctx context.Context) error {
	sample, cancel := context.WithTimeout(ctx, sampleTime)
	defer cancel()
	plan, began := d.Plan, time.Now()
	_, err := harness.Run(sample, plan, harness.Options{Workers: d.Workers, Watch: func(records []harness.Record) error {
		d.Sample += int64(len(records))
		d.Seconds = time.Since(began).Seconds() * float64(plan.Rows()) / float64(d.Sample)
		return nil
	}})
	if err != nil && !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	round := len(plan.Boards) * len(plan.Entrants)
	if d.Sample >= int64(round) {
		return nil
	}
	for _, b := range plan.Boards { // a search for a no-guess layout may be what took so long, and fail
		if _, err := b.Layout(0, b.Seed(plan.Seed, 0)); err != nil || ctx.Err() != nil {
			return cmp.Or(err, context.Cause(ctx))
		}
	}
	// Each worker may have been about to finish its round.
	d.Sample, d.Seconds = 0, sampleTime.Seconds()*float64(plan.Rows())/float64(round*d.Workers)
	return nil
}
