package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/boards/source"
	"github.com/sweeplab/sweeplab/internal/insight/replay"
	"github.com/sweeplab/sweeplab/internal/insight/review"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
	"github.com/sweeplab/sweeplab/solver"
)

// Whatever looks at a game takes its transcript. This file gets them for replay and review:
// from a game's stored moves, or else by playing it.

// storedFlags say which of an input's games to look at.
type storedFlags struct {
	solvers, boards []string
	start           *board.Start
	programs        programFlags
}

// storedGames is some of the games of a run or a file.
type storedGames struct {
	*harness.Stored
	entrants, boards []int // indices into the plan
	// strategyOf finds an entrant's, if it may run. It is asked only for games without moves.
	strategyOf func(entrant int) (solver.Strategy, error)
}

func (f *storedFlags) open(cmd *cobra.Command, strategies experiment.Catalogue, arg string) (*storedGames, error) {
	input := parseInput(arg)
	if err := cmp.Or(refuseBenchmark(input.Path), command.Guard(cmd.Flags(), append(lists.Map(f.boards, source.Path), input.Path)...)); err != nil {
		return nil, err
	}
	run, err := harness.Load(cmd.Context(), input)
	if err != nil {
		if _, notBoard := board.Parse(arg, board.Start{Rule: board.None}); notBoard == nil || source.IsNamed(arg) {
			err = fmt.Errorf("%w, or write --board %s", err, arg)
		}
		return nil, err
	}
	games := &storedGames{Stored: run}
	games.entrants, err = experiment.PickEntrants(run.Plan, f.solvers)
	if err != nil {
		return nil, usage(err)
	}
	games.boards, err = experiment.PickBoards(run.Plan, f.boards, f.start)
	if err != nil {
		return nil, usage(err)
	}
	found := make(map[int]solver.Strategy)
	games.strategyOf = func(entrant int) (solver.Strategy, error) {
		if strategy, known := found[entrant]; known {
			return strategy, nil
		}
		e := run.Plan.Entrants[entrant] // the run's other programs need not be allowed
		playable, err := f.programs.strategies(cmd.ErrOrStderr(), harness.Plan{Entrants: []harness.Entrant{e}}, strategies)
		if err != nil {
			return solver.Strategy{}, err
		}
		e.Strategy, found[entrant] = playable[0], playable[0]
		return e.Strategy, command.Guard(cmd.Flags(), inputsOf(nil, []harness.Entrant{e})...)
	}
	return games, nil
}

// A replayer gets the games that a search has found.
type replayer struct {
	search *replay.Search
	stored *storedGames // nil for new games
}

// transcribe plays a record's game if its moves were not kept, and warns if it goes otherwise.
func (r replayer) transcribe(ctx context.Context, record harness.Record) (t board.Transcript, warnings []string, err error) {
	if !record.HasCells() || r.stored != nil && !r.stored.HasMoves {
		record, warnings, err = r.play(ctx, record)
		if err != nil {
			return t, nil, err
		}
	}
	label := r.search.Plan.Entrants[record.Entrant].Name()
	if record.Clocked && !record.Stored {
		warnings = append(warnings, fmt.Sprintf("The clock touched this replay of %s; -t 0 turns it off.", label))
	}
	if record.Fault != nil {
		warnings = append(warnings, fmt.Sprintf("Solver %s failed: %.500v", label, record.Fault))
	}
	t, err = r.search.Plan.Transcript(record)
	return t, warnings, err
}

func (r replayer) play(ctx context.Context, then harness.Record) (now harness.Record, warnings []string, err error) {
	b, entrant := r.search.Plan.Boards[then.Board], r.search.Plan.Entrants[then.Entrant]
	if r.stored != nil {
		strategy, err := r.stored.strategyOf(then.Entrant)
		if err != nil {
			return now, nil, err
		}
		var change string
		entrant, change, err = r.stored.Revive(then.Entrant, strategy)
		if err != nil {
			return now, nil, err
		} else if change != "" {
			warnings = append(warnings, fmt.Sprintf("The moves may not be those of the run: %s.", change))
		}
	}
	layout, err := b.Layout(then.Game, then.Seed)
	if err != nil {
		return now, nil, err
	}
	now, err = harness.Play(ctx, harness.Match{
		Entrant: entrant, Layout: layout, Start: b.Start(), Seed: then.Seed, Clock: r.search.Plan.Clock, Transcribe: true,
	})
	now.Game, now.Board, now.Entrant = then.Game, then.Board, then.Entrant
	if then.Stored && resultInWords(now) != resultInWords(then) {
		warnings = append(warnings, fmt.Sprintf("The game of %s differs: the run has %s, and this replay %s.", entrant.Name(), resultInWords(then), resultInWords(now)))
	}
	if then.Clocked && !now.Clocked {
		warnings = append(warnings, fmt.Sprintf("The clock touched the game of %s in the run, so its moves may have been others.", entrant.Name()))
	}
	return now, warnings, err
}

func resultInWords(r harness.Record) string {
	return (&runfolder.Row{Outcome: r.Outcome, Opened: r.Opened, Moves: r.Moves}).Result()
}

// forReview returns the plan of the first solver's first games on each board, and those games.
// They come a batch at a time, so a solver that has to play does so while nothing takes time from its clock.
func (s *storedGames) forReview(games int64, workers int) (harness.Plan, review.Games) {
	plan := s.Plan
	plan.Entrants, plan.Baseline, plan.Games = plan.Entrants[s.entrants[0]:][:1], "", min(games, plan.Games)
	plan.Boards = lists.Map(s.boards, func(b int) board.Board { return s.Plan.Boards[b] })
	if plan.BoardLabels != nil {
		plan.BoardLabels = lists.Map(s.boards, func(b int) string { return s.Plan.BoardLabels[b] })
	}
	return plan, func(ctx context.Context, take func([]harness.Record) error) error {
		const cellsAtOnce = 1 << 21 // bounds the games that are kept
		var batch []harness.Record
		cells, taken := 0, make([]int64, len(s.Plan.Boards))
		flush := func() error {
			records := batch
			batch, cells = nil, 0
			if err := s.transcribe(ctx, records, workers); err != nil {
				return err
			}
			return take(records)
		}
		err := s.Read(ctx, func(records []harness.Record) error {
			for _, r := range records {
				if r.Entrant == s.entrants[0] && slices.Contains(s.boards, r.Board) && taken[r.Board] < games {
					taken[r.Board]++
					batch, cells = append(batch, r), cells+s.Plan.Boards[r.Board].SizeOf(r.Game).SafeCells()
				}
			}
			if cells < cellsAtOnce {
				return nil
			}
			return flush()
		})
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(s.boards, func(b int) bool { return taken[b] == 0 }); i >= 0 {
			return fmt.Errorf("solver %s has no game on board %v: choose its boards with --board", plan.Entrants[0].Name(), plan.Boards[i])
		}
		return flush()
	}
}

// transcribe gives the first solver's records their transcripts, and their places in the plan of forReview.
func (s *storedGames) transcribe(ctx context.Context, records []harness.Record, workers int) error {
	if slices.ContainsFunc(records, func(r harness.Record) bool { return !r.HasCells() }) {
		strategy, err := s.strategyOf(s.entrants[0])
		if err == nil {
			err = s.Recover(ctx, records, []solver.Strategy{strategy}, workers)
		}
		if err != nil {
			return err
		}
	}
	for i := range records {
		r := &records[i]
		t, err := s.Plan.Transcript(*r)
		if err != nil {
			return err
		}
		r.Transcript, r.Board, r.Entrant = &t, slices.Index(s.boards, r.Board), 0
	}
	return nil
}
