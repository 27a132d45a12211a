// Package person keeps the games that a person plays as a run, which grows by one game at a time.
package person

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/store/moves"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
)

// A run has a row of each of its solvers for every game, so all its games have one of these labels.
const (
	unaidedLabel = "person"
	hintedLabel  = "person with hints"
)

// Run is a person's games on one board.
type Run struct {
	options runfolder.Options
	board   board.Board
	seed    int64
	played  int64
	label   string // empty until the first game decides it
}

// Open checks that a folder can take the next game. A seed of 0 stands for that of the run which is there, or else for 1.
func Open(ctx context.Context, options runfolder.Options, b board.Board, seed int64) (*Run, error) {
	r := &Run{options: options, board: b, seed: cmp.Or(seed, 1)}
	if runfolder.HasRun(options.Dir) {
		stored, err := runfolder.Open(options.Dir)
		if err != nil {
			return nil, err
		}
		r.seed = cmp.Or(seed, stored.Plan.Seed)
		if stored.Plan.Solvers[0].Name != runfolder.Person {
			return nil, fmt.Errorf("%s holds a run of solvers: choose another folder, and give both to report", options.Dir)
		}
		err = stored.ReadAvailable(ctx, func(rows []runfolder.Row) error {
			r.played += int64(len(rows))
			return nil
		})
		if err != nil {
			return nil, err
		}
		if r.played > 0 {
			r.label = stored.Plan.Solvers[0].Label
		}
	}
	if _, _, err := r.Next(); err != nil {
		return nil, err
	}
	folder, err := r.create(cmp.Or(r.label, unaidedLabel))
	if err != nil {
		return nil, err
	}
	folder.Close()
	return r, nil
}

// create locks the folder for a run of one more game.
func (r *Run) create(label string) (*runfolder.Writer, error) {
	player := runfolder.Solver{Label: label, Name: runfolder.Person, Revision: 1, Settings: map[string]string{}, Assisted: new(false)}
	plan := &runfolder.Plan{Boards: []board.Board{r.board}, Solvers: []runfolder.Solver{player}, Games: r.played + 1, Seed: r.seed}
	if err := plan.Check(); err != nil {
		return nil, err
	}
	return runfolder.Create(plan, r.options)
}

// Next returns the number and the seed of the game to play.
func (r *Run) Next() (game, seed int64, err error) {
	if r.played == r.board.Games() {
		return 0, 0, fmt.Errorf("%s has a game on every layout of board %s", r.options.Dir, r.board.Name())
	}
	return r.played, r.board.Seed(r.seed, r.played), nil
}

// AllowsHints reports whether the next game may have hints or odds. The first game decides that for all.
func (r *Run) AllowsHints() bool { return r.label != unaidedLabel }

// Add stores the first attempt at the next game. One that has not ended was given up, and is lost by an invalid move.
// It works after the context has ended too, since that is one way to give up.
func (r *Run) Add(ctx context.Context, t board.Transcript, elapsed time.Duration, hinted bool) error {
	label := cmp.Or(r.label, unaidedLabel)
	if hinted {
		label = hintedLabel
	}
	folder, err := r.create(label)
	if err != nil {
		return err
	}
	defer folder.Close()
	if err := folder.Resume(context.WithoutCancel(ctx), nil); err != nil {
		return err
	}
	if folder.Rows() != r.played {
		return fmt.Errorf("%s has gained or lost games meanwhile, so this was not its next: play in one window at a time", r.options.Dir)
	}
	row := rowOf(t)
	row.Place, row.Time = folder.Manifest.Plan.Place(r.played), elapsed
	if err := folder.Append([]runfolder.Row{row}); err != nil {
		return err
	}
	if err := folder.Finish(); err != nil {
		return err
	}
	r.played, r.label = r.played+1, label
	return nil
}

func rowOf(t board.Transcript) runfolder.Row {
	var (
		game  board.Game
		cells moves.Recorder
	)
	game.Reset(t.Layout, t.Start)
	outcome := board.Playing
	for _, answer := range t.Answers {
		outcome = cells.Open(&game, answer, nil)
		if outcome == board.Mine {
			cells.KeepRest(&game, answer)
		}
	}
	if outcome == board.Playing {
		outcome = cells.Open(&game, nil, nil)
	}
	return runfolder.Row{Outcome: outcome, Opened: game.Position().Opened(), Moves: game.Moves(), Cells: cells.String()}
}

// String says what the folder holds.
func (r *Run) String() string {
	return fmt.Sprintf("%s has %s of %q, from the run's seed %d", r.options.Dir, english.Count(r.played, "game"), cmp.Or(r.label, unaidedLabel), r.seed)
}
