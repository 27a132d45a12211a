package bot

import (
	"errors"
	"fmt"

	"github.com/sweeplab/sweeplab/internal/base/awake"
	"github.com/sweeplab/sweeplab/internal/base/process"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/prob"
)

// A player is the solver that stands for a bot. What a bot does wrong after
// one game must not cost it the next, so a used process that fails at the start
// of a game is replaced.
type player struct {
	connect  func() (*connection, error)
	replaced func(cause error)
	log      *log
	conn     *connection // nil if it did not start again
	engine   prob.Engine // for a bot that only guesses
	game     solver.Game
	// used says that the process has ended a game, and has not moved since.
	used bool
}

func (p *player) Begin(game solver.Game) error {
	p.game = game
	p.engine.Reset()
	if p.used && p.conn.child.SaidMore() {
		return p.replace(errSaidMore)
	}
	err := p.conn.begin(game)
	if err != nil && p.used {
		return p.replace(err)
	}
	return err
}

var errSaidMore = errors.New(`it printed more than one line in answer to "end"`)

// replace announces the game to a new process. A bot that never gets the game has not lost it.
func (p *player) replace(cause error) (err error) {
	p.conn.child.Kill()
	p.used = false
	p.conn, err = p.connect()
	if err != nil {
		return process.BlameMachine(fmt.Errorf("it did not start again: %w", err))
	}
	if err := p.conn.begin(p.game); err != nil {
		return err
	}
	p.replaced(cause)
	return nil
}

func (p *player) Choose(turn solver.Turn) (solver.Answer, error) {
	answer, err := p.choose(turn)
	if err != nil && p.used && isLateOK(err) {
		if err = p.replace(errSaidMore); err == nil {
			answer, err = p.choose(turn)
		}
	}
	return answer, err
}

// isLateOK recognises the answer to a game line in place of the first move,
// which shows that a spare ok from the game before was taken for it.
func isLateOK(err error) bool {
	f, ok := errors.AsType[*fault](err)
	return ok && isOK([]byte(f.answer))
}

func (p *player) choose(turn solver.Turn) (answer solver.Answer, err error) {
	if p.conn.guesses {
		answer, err = p.deduceOrGuess(turn)
		answer.Assisted = true
		return answer, err
	}
	answer.Cells, err = p.conn.turn(turn.Position, turn.Left)
	p.used = p.used && err != nil
	return answer, err
}

func (p *player) deduceOrGuess(turn solver.Turn) (solver.Answer, error) {
	began := awake.Now()
	cells, err := p.engine.Safe(turn.Position)
	if err != nil || len(cells) > 0 {
		return solver.Answer{Cells: cells}, err
	}
	odds, err := p.engine.Odds(turn.Position)
	if err != nil {
		return solver.Answer{}, err
	}
	if turn.Left != solver.NoClock {
		turn.Left -= awake.Now() - began
	}
	cells, err = p.conn.guess(turn.Position, odds.Mine, turn.Left)
	p.used = p.used && err != nil
	return solver.Answer{Cells: cells, Estimated: !odds.Exact()}, err
}

func (p *player) End(result solver.Result) error {
	p.used = true
	return p.conn.end(result)
}

func (p *player) Close() error {
	if p.conn != nil {
		p.conn.close()
	}
	p.log.close()
	return nil
}
