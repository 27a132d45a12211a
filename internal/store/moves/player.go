package moves

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/engine/judge"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
)

// Player plays stored games from their cells, one at a time. The zero value is ready to use.
type Player struct {
	game    board.Game
	auditor Auditor
	answer  []board.Cell
}

// Play returns a row with the outcome and the counts that its cells give on its board, and if asked
// the audit. Of the row's own results it reads only a timeout or a crash, which no move shows.
func (p *Player) Play(b *board.Board, row runfolder.Row, audit bool) (runfolder.Row, error) {
	var watch func(board.Cell)
	if audit {
		p.auditor.Begin(&p.game, b.Uniform())
		watch = p.auditor.Assess
	}
	err := p.play(b, &row, watch, nil)
	if audit {
		row.Audit = p.auditor.Result()
	}
	return row, err
}

// Transcript is Play for the whole game, without an audit.
func Transcript(b *board.Board, row runfolder.Row) (_ runfolder.Row, t board.Transcript, _ error) {
	var p Player
	keep := func(answer []board.Cell) { t.Answers = append(t.Answers, slices.Clone(answer)) }
	if err := p.play(b, &row, nil, keep); err != nil {
		return row, t, err
	}
	t.Layout, t.Start, t.Outcome = p.game.Layout(), p.game.Position().Start(), row.Outcome
	return row, t, nil
}

// CheckResult fails unless a row has the outcome and the counts that its cells gave.
func CheckResult(stored, played *runfolder.Row) error {
	if stored.Outcome == played.Outcome && stored.Opened == played.Opened && stored.Moves == played.Moves {
		return nil
	}
	return fmt.Errorf("it is stored as %s, but its cells give %s", stored.Result(), played.Result())
}

// play sets the row's result. It shows each cell to watch before it is opened, and each answer to keep. Either may be nil.
func (p *Player) play(b *board.Board, row *runfolder.Row, watch func(board.Cell), keep func([]board.Cell)) error {
	if err := p.deal(b, row); err != nil {
		return err
	}
	outcome, size := board.Playing, p.game.Position().Size()
	for text := range strings.FieldsSeq(row.Cells) {
		var err error
		p.answer, err = appendAnswer(p.answer[:0], text, size)
		if err == nil {
			outcome, err = p.open(outcome, watch)
		}
		if err != nil {
			return err
		}
		if keep != nil {
			keep(p.answer)
		}
	}
	if outcome != board.Playing {
		row.Outcome = outcome
	} else if row.Outcome != board.Timeout && row.Outcome != board.Crash {
		return fmt.Errorf("the cells end after %s, with the game neither won nor lost: list every move, or give the outcome timeout or crash",
			english.Count(p.game.Moves(), "move"))
	}
	row.Opened, row.Moves = p.game.Position().Opened(), p.game.Moves()
	return nil
}

func (p *Player) deal(b *board.Board, row *runfolder.Row) error {
	if b.Uniform() {
		p.game.Deal(*b, row.Seed)
		return nil
	}
	layout, err := b.Layout(row.Game, row.Seed)
	if err == nil {
		p.game.Reset(layout, b.Start())
	}
	return err
}

var endings = map[board.Outcome]string{
	board.Win: "won the game", board.Mine: "hit a mine", board.Invalid: "was invalid", board.Reopened: "chose a cell that was open already",
}

// open plays the answer cell by cell, since a referee would pass over whatever follows the end of the game.
// Only the rest of a chord may follow its mine.
func (p *Player) open(outcome board.Outcome, watch func(board.Cell)) (board.Outcome, error) {
	position, wasOver := p.game.Position(), outcome != board.Playing
	reopened := firstOpen(position, p.answer)
	for n, cell := range p.answer {
		skipped := n != reopened && position.Number(cell) != board.Closed
		switch {
		case skipped, outcome == board.Mine && !wasOver && n != reopened && position.Size().Contains(cell):
		case outcome != board.Playing:
			return outcome, fmt.Errorf("move %d %s, but more cells follow: check the board, the start and the seed, and that a cell is row × width + column, from 0",
				p.game.Moves(), endings[outcome])
		default:
			outcome = p.game.OpenWatched(p.answer[n:n+1], watch)
		}
	}
	return outcome, nil
}

// Players has one for each worker.
type Players []*Player

// NewPlayers returns so many, or for 0 one for each core.
func NewPlayers(workers int) Players {
	players := make(Players, cmp.Or(workers, runtime.GOMAXPROCS(0)))
	for i := range players {
		players[i] = new(Player)
	}
	return players
}

// Check plays rows of a plan that have their cells, and fails with the first whose result is not what those give.
// If asked, it audits them too, and checks the audit that they have or else gives them one. The path is their file's.
func (players Players) Check(ctx context.Context, plan *runfolder.Plan, path string, rows []runfolder.Row, audit bool) error {
	hasAudit := plan.Audit == judge.StakesVersion // older stakes gave another luck
	return players.Each(ctx, len(rows), func(p *Player, n int) error {
		row := &rows[n]
		played, err := p.Play(&plan.Boards[row.Board], *row, audit)
		if err == nil {
			err = CheckResult(row, &played)
		}
		if err == nil && hasAudit && played.Audit != row.Audit {
			err = fmt.Errorf("its audit is stored as %+v, but its cells give %+v", row.Audit, played.Audit)
		}
		if err != nil {
			return fmt.Errorf("%s:%d: the game of %s is not possible: %w", path, row.Line, plan.Describe(row.Place), err)
		}
		row.Audit = played.Audit
		return nil
	})
}

// Each does the jobs from 0 up to count in parallel, and returns the error of the first that fails.
func (players Players) Each(ctx context.Context, count int, do func(p *Player, job int) error) error {
	const together = 8 // jobs, since one can take less time than to share a counter
	var (
		next  atomic.Int64
		group sync.WaitGroup
	)
	errs := make([]error, (count+together-1)/together)
	for _, p := range players[:min(len(players), len(errs))] {
		group.Go(func() {
			for n := int(next.Add(1) - 1); n < len(errs); n = int(next.Add(1) - 1) {
				for job := n * together; job < min(count, (n+1)*together) && errs[n] == nil && ctx.Err() == nil; job++ {
					errs[n] = do(p, job)
				}
			}
		})
	}
	group.Wait()
	return cmp.Or(context.Cause(ctx), cmp.Or(errs...))
}
