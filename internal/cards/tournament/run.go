// Package tournament is what the card games' tournaments share: a seeded
// parallel loop over deals, and standings with 95% intervals.
//
// A game's referee plays all the games of one deal, in every pairing and
// seating. Those games share their cards and so are not independent, which makes
// the deal the unit of sampling: [Standings] takes one observation for each.
//
// run.go has the loop, standings.go the statistics and report.go the tables.
// bots.go reads the kinds of bot that all games have, and replays after an accident.
package tournament

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"

	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/base/pool"
	"github.com/sweeplab/sweeplab/internal/base/rng"
)

// Options say how much to play, and how to show it.
type Options struct {
	Deals int64
	Seed  int64
	// Workers is the number of deals played at once; by default, one for each core.
	Workers int
	Format  Format
	// Progress, if set, gets the warnings, and a bar if it is a terminal.
	Progress io.Writer
	// Warn words a warning, and writes it as one line.
	Warn func(to io.Writer, message string)
}

// Deal is one job of a tournament.
type Deal struct {
	// Number counts from 0.
	Number int64
	// Seed is a hash of the tournament's seed and Number, so that tournaments
	// with different seeds are unrelated.
	Seed uint64
}

// Run plays the deals side by side, and passes their results to record in order, one at a time.
//
// For a tournament to be the same with any number of workers, a result must not depend
// on the deals played before. A forfeit is a result; an error stops the tournament.
func Run[R any](ctx context.Context, options Options, play func(context.Context, Deal) (R, error), record func(result R, warn func(string)) error) error {
	bar := command.StartBar(cmp.Or(options.Progress, io.Discard), options.Deals, "deals")
	defer bar.Close()
	warn := func(message string) { options.Warn(bar, message) }
	worker := pool.Each[R](func(ctx context.Context, number int64) (R, error) {
		result, err := play(ctx, Deal{Number: number, Seed: rng.Hash(uint64(options.Seed), uint64(number))})
		if ctx.Err() != nil { // bots that were ended with the run must not count as forfeits
			return result, context.Cause(ctx)
		}
		if err != nil {
			return result, fmt.Errorf("deal %d: %w", number+1, err)
		}
		return result, nil
	})
	var recorded int64
	deliver := func(results []R) error {
		for _, result := range results {
			if err := record(result, warn); err != nil {
				return err
			}
			recorded++
		}
		bar.Add(len(results))
		return nil
	}
	err := pool.Run(ctx, 0, options.Deals, cmp.Or(options.Workers, runtime.GOMAXPROCS(0)), func() pool.Worker[R] { return worker }, deliver)
	if ctx.Err() != nil && errors.Is(err, context.Cause(ctx)) {
		return fmt.Errorf("stopped after %d of %d deals: %w", recorded, options.Deals, err)
	}
	return err
}
