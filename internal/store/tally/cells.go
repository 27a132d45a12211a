package tally

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/engine/judge"
	"github.com/sweeplab/sweeplab/internal/store/moves"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
)

// Audit asks for an audit of an input's games, if they have none.
type Audit struct {
	// Recover gives their cells to those of a run's rows that have none.
	Recover func(context.Context, *runfolder.Run, []runfolder.Row) error
	// Progress is told of each further number of games.
	Progress func(games int)
}

func (in *Input) isAudited() bool { return in.Run != nil && in.Run.Plan.Audit == judge.StakesVersion }

// readRows is [runfolder.Run.Read], with the audit if that is asked for.
func (in *Input) readRows(ctx context.Context, visit func([]runfolder.Row) error) error {
	if in.Audit == nil || in.isAudited() {
		return in.Run.Read(ctx, visit)
	} else if in.Run.IsCondensed() {
		return fmt.Errorf("%s is condensed, and has no games to audit: give the whole run", in.Path)
	}
	players := moves.NewPlayers(0)
	return in.Run.Read(ctx, func(rows []runfolder.Row) error {
		if err := in.Audit.Recover(ctx, in.Run, rows); err != nil {
			return err
		}
		if err := players.Check(ctx, &in.Run.Plan, in.file(), rows, true); err != nil {
			return err
		}
		in.Audit.Progress(len(rows))
		return visit(rows)
	})
}

// A claimedRow is a file's row. If its cells decide its result, it has only as much of that as the file gives.
type claimedRow struct {
	runfolder.Row
	fromCells           bool
	hasOpened, hasMoves bool
	won                 board.Outcome // Win or Mine by the column won, or else Playing
}

// settle works out the row's result, and if asked its audit. It fails if the file gives another.
func (c *claimedRow) settle(p *moves.Player, b *board.Board, audit bool) error {
	if !c.fromCells && !audit {
		return nil
	} else if !c.fromCells && !c.HasCells() {
		return errors.New("the game has no cells, which an audit needs: add them")
	}
	played, err := p.Play(b, c.Row, audit)
	if err != nil {
		return err
	}
	claimed := played
	if c.Outcome != board.Playing {
		claimed.Outcome = c.Outcome
	}
	if c.won != board.Playing && (c.won == board.Win) != (played.Outcome == board.Win) {
		claimed.Outcome = c.won
	}
	if c.hasOpened {
		claimed.Opened = c.Opened
	}
	if c.hasMoves {
		claimed.Moves = c.Moves
	}
	c.Row = played
	return moves.CheckResult(&claimed, &played)
}

// flush settles the rows that have been read, all at once, and keeps them.
func (f *foreignFile) flush(ctx context.Context) error {
	audit, rows := f.into.inputs[f.input].Audit, f.pending
	f.pending = f.pending[:0]
	err := f.players.Each(ctx, len(rows), func(p *moves.Player, n int) error {
		r := &rows[n]
		err := r.settle(p, &f.into.boards[r.Board], audit != nil)
		if err == nil {
			return nil
		} else if r.fromCells && r.Seed > 1<<53 && looksRounded(r.Seed) {
			err = fmt.Errorf("%w; the seed may have lost its last digits, as when a spreadsheet or R rounds long numbers: %s", err, keepSeedsWhole)
		}
		return lineError{r.Line, err}
	})
	for n := 0; n < len(rows) && err == nil; n++ {
		err = f.into.keep(f.input, &rows[n].Row)
	}
	if audit != nil {
		audit.Progress(len(rows))
	}
	return err
}

// ReadFile returns the games of a file as a run would have them, but that some may be
// missing. The games of a round, wherever they stand, take the place of the first.
func ReadFile(ctx context.Context, in *Input) (*runfolder.Plan, []runfolder.Row, error) {
	j := &joined{inputs: []*Input{in}, rows: []runfolder.Row{}}
	if _, err := j.sum(ctx, ""); err != nil { // which also refuses two results of one game
		return nil, nil, err
	}
	j.games = nil                  // to make room
	games := make(map[int64]int64) // by round
	for i := range j.rows {
		r := &j.rows[i]
		r.Board, r.Solver = j.boardAt[r.Board], j.solverAt[r.Solver]
		round := roundOf(&j.plan.Boards[r.Board], 0, r.Seed)
		game, seen := games[round]
		if !seen {
			game = int64(len(games))
			games[round] = game
		}
		r.Game = game
	}
	j.plan.Games, j.plan.Seed = int64(len(games)), 0
	j.plan.Cells = slices.ContainsFunc(j.rows, func(r runfolder.Row) bool { return r.HasCells() })
	slices.SortStableFunc(j.rows, func(a, b runfolder.Row) int { return a.Compare(b.Place) })
	return &j.plan, slices.CompactFunc(j.rows, func(a, b runfolder.Row) bool { return a.Compare(b.Place) == 0 }), nil
}
