package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/insight/replay"
	"github.com/sweeplab/sweeplab/internal/insight/review"
)

// Whatever looks at a game takes its transcript. This file gets them for replay and review, by playing.

// A replayer plays the games that a search has found.
type replayer struct {
	search   *replay.Search
	entrants []harness.Entrant // by index in the plan: those of the search can play
	// source names where the search's records come from, as in "the run". If it
	// is empty, they have no results to compare with.
	source string
}

// transcribe plays a record's game, and warns if it goes otherwise.
func (r replayer) transcribe(ctx context.Context, then harness.Record) (_ board.Transcript, warnings []string, _ error) {
	b, entrant := r.search.Plan.Boards[then.Board], r.entrants[then.Entrant]
	layout, err := b.Layout(then.Game, then.Seed)
	if err != nil {
		return board.Transcript{}, nil, err
	}
	now, err := harness.Play(ctx, harness.Match{
		Entrant: entrant, Layout: layout, Start: b.Start(), Seed: then.Seed, Clock: r.search.Plan.Clock, Transcribe: true,
	})
	if err != nil {
		return board.Transcript{}, nil, err
	}
	label := entrant.Name()
	if r.source != "" && resultInWords(now) != resultInWords(then) {
		warnings = append(warnings, fmt.Sprintf("The game of %s differs: %s has %s, and this replay %s.", label, r.source, resultInWords(then), resultInWords(now)))
	}
	switch {
	case now.Clocked:
		warnings = append(warnings, fmt.Sprintf("The clock touched this replay of %s; -t 0 turns it off.", label))
	case then.Clocked:
		warnings = append(warnings, fmt.Sprintf("The clock touched the game of %s in %s, so its moves may have been others.", label, r.source))
	}
	if now.Fault != nil {
		warnings = append(warnings, fmt.Sprintf("Solver %s failed: %.500v", label, now.Fault))
	}
	return *now.Transcript, warnings, nil
}

// resultInWords has all of a result that the digest covers.
func resultInWords(r harness.Record) string {
	return fmt.Sprintf("%v with %s opened in %s", r.Outcome, english.Count(r.Opened, "cell"), english.Count(r.Moves, "move"))
}

// playedInShards hands over a plan's games a shard at a time. So the solver plays
// while nothing is being reviewed, which would take time from its clock.
func playedInShards(plan harness.Plan, workers int) review.Games {
	const cellsAtOnce = 1 << 21 // bounds the games that are kept
	var cells int64
	for _, b := range plan.Boards {
		cells += int64(cmp.Or(b.Size().Height*b.Size().Width, board.MaxSide*board.MaxSide))
	}
	shards := int(min(plan.Games, cells*plan.Games/cellsAtOnce+1))
	return func(ctx context.Context, take func([]harness.Record) error) error {
		for index := range shards {
			plan.Shard = harness.Shard{Index: index + 1, Count: shards}
			var records []harness.Record
			keep := func(played []harness.Record) error {
				records = append(records, played...)
				return nil
			}
			if _, err := harness.Run(ctx, plan, harness.Options{Workers: workers, Transcribe: true, Watch: keep}); err != nil {
				return err
			}
			if err := take(records); err != nil {
				return err
			}
		}
		return nil
	}
}
