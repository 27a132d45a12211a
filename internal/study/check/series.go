package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/awake"
	"github.com/sweeplab/sweeplab/internal/bots/jdk"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/bot"
)

// play has one new solver play the deals in order, up to its first failure.
func (c *checker) play(deals ...deal) (games []*game) {
	ctx, cancel := context.WithCancel(c.ctx)
	s := &series{checker: c, ctx: ctx}
	defer s.close()
	defer cancel() // first, so that a bot which lingers is not waited for
	for _, d := range deals {
		g := s.referee(d)
		if errors.Is(g.fault, jdk.ErrMachine) {
			c.stop(g.fault)
		}
		if len(games) > 0 {
			g.noticeRestart()
		}
		games = append(games, g)
		c.report.Games++
		c.report.Slowest = max(c.report.Slowest, g.time)
		if g.fault != nil || g.late() {
			break
		}
	}
	return games
}

// A series stands between the referee and one solver, which it keeps from game
// to game, and takes notes.
type series struct {
	*checker
	ctx    context.Context
	solver solver.Solver
	stall  context.CancelCauseFunc // gives up the game in progress

	mutex sync.Mutex // an abandoned solver may still return
	notes game
	busy  bool // a call into the solver is in progress
}

func (s *series) referee(d deal) *game {
	ctx, stall := context.WithCancelCause(s.ctx)
	defer stall(nil)
	s.notes, s.stall = game{deal: d}, stall
	entrant := s.entrant
	entrant.Strategy.New = s.newSolver
	record, err := harness.Play(ctx, harness.Match{
		Entrant: entrant, Layout: d.layout(), Start: d.board.Start(), Seed: d.seed, Clock: s.Clock,
	})
	s.mutex.Lock()
	defer s.mutex.Unlock()
	g := s.notes
	g.outcome, g.time, g.fault = record.Outcome, record.Time, cmp.Or(err, record.Fault)
	return &g
}

// newSolver hands the referee the series, which has no Close for it to call.
func (s *series) newSolver(_ context.Context, settings solver.Settings) (_ solver.Solver, err error) {
	if s.solver == nil {
		strategy := s.entrant.Strategy
		if command, ok := s.command(); ok {
			options := bot.Options{Dir: strategy.Program.Dir, Patience: s.Patience, Transcript: s}
			if strategy, err = bot.Exec(command, options); err != nil {
				return nil, err
			}
		}
		made, err := strategy.New(s.ctx, settings)
		if made == nil || err != nil {
			return nil, err
		}
		s.note(func(*game) { s.solver = made })
	}
	s.note(func(g *game) { g.started = true })
	return s, nil
}

func (s *series) close() {
	var closer io.Closer
	s.note(func(*game) {
		if !s.busy {
			closer, _ = s.solver.(io.Closer)
		}
	})
	if closer != nil {
		_ = closer.Close() // a run ignores this error too
	}
}

func (s *series) note(write func(*game)) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	write(&s.notes)
}

// Write takes an exec: bot's transcript.
func (s *series) Write(text []byte) (int, error) {
	s.note(func(g *game) { g.lines = append(g.lines, linesOf("", string(text))...) })
	return len(text), nil
}

// narrate makes up the transcript of any other solver.
func (s *series) narrate(format string, args ...any) {
	if !s.isExec() {
		_, _ = fmt.Fprintf(s, format, args...)
	}
}

func (s *series) call(code func() error) error {
	s.note(func(*game) { s.busy = true })
	defer s.note(func(*game) { s.busy = false })
	return code()
}

// callOffClock gives up sooner than the referee would. An exec: bot has its own limit.
func (s *series) callOffClock(code func() error) error {
	if !s.isExec() {
		stall := s.stall
		alarm := &awake.Alarm{Ring: func() { stall(solver.ErrTimeout) }}
		alarm.Set(s.Patience)
		defer alarm.Stop()
	}
	return s.call(code)
}

func (s *series) Begin(game solver.Game) error {
	s.narrate(sent+"game %v, start %v", game.Size, game.Start)
	return s.callOffClock(func() error { return s.solver.Begin(game) })
}

func (s *series) Choose(turn solver.Turn) (answer solver.Answer, err error) {
	s.narrate(sent+"turn with %d cells open", turn.Position.Opened())
	began, before := awake.Now(), 0
	s.note(func(g *game) { before = len(g.lines) })
	if err = s.call(func() error { answer, err = s.solver.Choose(turn); return err }); err != nil {
		return answer, err
	}
	s.narrate(received+"open %s", strings.Trim(fmt.Sprint(answer.Cells), "[]"))
	s.note(func(g *game) {
		g.moves = append(g.moves, move{
			cells: slices.Clone(answer.Cells), hurried: answer.Hurried,
			own: len(g.lines) > before, lines: len(g.lines), took: awake.Now() - began,
		})
	})
	return answer, nil
}

func (s *series) End(result solver.Result) error {
	s.narrate(sent+"end %v", result.Outcome)
	return s.callOffClock(func() error { return s.solver.End(result) })
}

func (d deal) layout() board.Layout {
	layout, _ := d.board.Layout(0, d.seed) // the boards are uniform
	return layout
}
