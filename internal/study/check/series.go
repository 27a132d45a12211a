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
	"time"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/awake"
	"github.com/sweeplab/sweeplab/internal/bots/jdk"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/bot"
)

// A game is a deal as a solver played it.
type game struct {
	deal
	board.Transcript
	started bool // the solver could be made
	clocked bool
	fault   error
	// time is all that was on the clock, and answering the part that went on turns which got an answer.
	time, answering time.Duration
	// lines is the dialogue with an exec: bot, and for other solvers one in its style.
	lines []string
	// linesAfter has the length of the dialogue after each answer.
	linesAfter []int
}

func (g *game) late() bool {
	return g.Outcome == board.Timeout || errors.Is(g.fault, solver.ErrTimeout)
}

// errRestarted is the fault of a bot that the referee had to replace at the
// start of a game, which in a run it does without a word.
var errRestarted = errors.New("it had to be started again")

// noticeRestart looks for a handshake in a game that was not its solver's first.
func (g *game) noticeRestart() {
	switch at := slices.Index(g.lines, handshake); {
	case at < 0:
	case g.fault != nil && len(g.Answers) == 0: // the new process failed too, so the cause lies in this game
		g.lines = g.lines[at:]
	default:
		g.fault = errRestarted
	}
}

func (g *game) restarted() bool { return errors.Is(g.fault, errRestarted) }

// opening returns the first cell of a game with a guarantee.
func (g *game) opening() (board.Cell, bool) {
	if g.board.Start().Rule == board.None || len(g.Answers) == 0 || len(g.Answers[0]) == 0 {
		return board.Cell{}, false
	}
	return g.Answers[0][0], true
}

// evidence returns the dialogue up to answer n, counted from 0, or to its end if there is none.
func (g *game) evidence(n int) []string {
	if n < 0 || n >= len(g.linesAfter) {
		return excerpt(g.lines)
	}
	return excerpt(g.lines[:g.linesAfter[n]])
}

// divergence returns the first answer in which two plays of a deal differ. The
// clock excuses a difference.
func (g *game) divergence(other *game) (n int, found bool) {
	shared := min(len(g.Answers), len(other.Answers))
	for n < shared && slices.Equal(g.Answers[n], other.Answers[n]) {
		n++
	}
	excused := g.clocked || other.clocked || g.late() || other.late()
	return n, !excused && n < max(len(g.Answers), len(other.Answers))
}

// A deal is a game to play.
type deal struct {
	board board.Board
	seed  int64
}

func (d deal) String() string {
	return fmt.Sprintf("board %v, start %v, seed %d", d.board.Name(), d.board.Start(), d.seed)
}

// longDeal is the contest's largest board, with a layout on which single clues
// open 482 of the 540 safe cells, so that even a weak solver has a long game.
var longDeal = deal{board.Presets()[3], 11738}

// These boards are far from square and their start cells far from the
// diagonal, so that a swapped cell is seldom on the board. All but one
// layout need several guesses, and let a good guesser survive them.
var shortDeals = []deal{
	newDeal(7, 15, 20, board.Contest, 0, 0, 27),
	newDeal(7, 15, 20, board.Contest, 0, 0, 5), // the same size, for a solver that resets only when it changes
	newDeal(15, 7, 20, board.Opening, 11, 2, 43),
	newDeal(5, 12, 1, board.Contest, 0, 0, 2), // won by the first move
	newDeal(7, 15, 16, board.Safe, 1, 12, 3),
	newDeal(15, 7, 24, board.Safe, 14, 0, 4),
	newDeal(7, 15, 16, board.None, 0, 0, 24), // last, so that a failure here is known to be the only one
}

func newDeal(height, width, mines int, rule board.Rule, row, col int, seed int64) deal {
	size := board.Size{Height: height, Width: width, Mines: mines}
	b, err := board.New(size, board.Start{Rule: rule, Cell: board.Cell{Row: row, Col: col}})
	if err != nil {
		panic(err) // every deal comes from this file
	}
	return deal{b, seed}
}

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
// to game, and notes the dialogue.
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
	layout, _ := d.board.Layout(0, d.seed) // the boards are uniform
	record, err := harness.Play(ctx, harness.Match{
		Entrant: entrant, Layout: layout, Start: d.board.Start(), Seed: d.seed, Clock: s.Clock, Transcribe: true,
	})
	s.mutex.Lock()
	defer s.mutex.Unlock()
	g := s.notes
	g.time, g.clocked, g.fault = record.Time, record.Clocked, cmp.Or(err, record.Fault)
	if record.Transcript != nil {
		g.Transcript = *record.Transcript
	}
	return &g
}

// newSolver hands the referee the series, which has no Close for it to call.
func (s *series) newSolver(_ context.Context, settings solver.Settings) (_ solver.Solver, err error) {
	if s.solver == nil {
		strategy := s.entrant.Strategy
		if command, ok := s.command(); ok {
			options := bot.Options{Dir: strategy.Program.Dir, Patience: s.Patience, Transcript: s}
			strategy, err = bot.Exec(command, options)
			if err != nil {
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

// Write takes an exec: bot's dialogue.
func (s *series) Write(text []byte) (int, error) {
	s.note(func(g *game) { g.lines = append(g.lines, linesOf("", string(text))...) })
	return len(text), nil
}

// narrate makes up the dialogue of any other solver.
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

func (s *series) Choose(turn solver.Turn) (answer solver.Answer, _ error) {
	s.narrate(sent+"turn with %d cells open", turn.Position.Opened())
	began := awake.Now()
	err := s.call(func() (err error) {
		answer, err = s.solver.Choose(turn)
		return err
	})
	if err != nil {
		return answer, err
	}
	s.narrate(received+"open %s", strings.Trim(fmt.Sprint(answer.Cells), "[]"))
	s.note(func(g *game) {
		g.linesAfter = append(g.linesAfter, len(g.lines))
		g.answering += awake.Now() - began
	})
	return answer, nil
}

func (s *series) End(result solver.Result) error {
	s.narrate(sent+"end %v", result.Outcome)
	return s.callOffClock(func() error { return s.solver.End(result) })
}
