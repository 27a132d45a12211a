package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/awake"
	"github.com/sweeplab/sweeplab/internal/base/process"
	"github.com/sweeplab/sweeplab/solver"
)

// A bot that may take over longMove to answer is named once it has taken longWait.
const longMove, longWait = 24 * time.Hour, 5 * time.Second

// errUnparsable is the cause of a fault whose answer is not the one that is due.
var errUnparsable = errors.New("the answer cannot be parsed")

// A fault is the failure of a bot that was started. Its process is gone.
type fault struct {
	// asked is the first word of the referee's line: "sweeplab" in the handshake.
	asked string
	// cause is errUnparsable, process.ErrTimeout, process.ErrOverlong, a
	// *process.ExitError or the cause of the context's end.
	cause error
	// answer and wanted are the line that came and the form that was due, if it was unparsable.
	answer, wanted string
	limit          time.Duration
	stderr         string // its last lines, as one
}

func (f *fault) Unwrap() error { return f.cause }

func (f *fault) Is(target error) bool {
	return target == solver.ErrTimeout && errors.Is(f.cause, process.ErrTimeout)
}

func (f *fault) Error() string {
	asked := fmt.Sprintf("%q", f.asked)
	if f.asked == "sweeplab" {
		asked = `the handshake "sweeplab 1"`
	}
	text := fmt.Sprintf("no answer to %s: %v", asked, f.cause)
	switch {
	case errors.Is(f.cause, errUnparsable):
		text = fmt.Sprintf("it answered %s with %.80q, not %s", asked, f.answer, f.wanted)
	case errors.Is(f.cause, process.ErrOverlong):
		text = fmt.Sprintf("its answer to %s is longer than %d MiB", asked, process.MaxLine>>20)
	case errors.Is(f.cause, process.ErrTimeout):
		text = fmt.Sprintf("no answer to %s within %v", asked, f.limit.Round(time.Millisecond))
		if f.asked == "sweeplab" {
			text += " (end each answer with a newline, and flush it)"
		}
	}
	if f.stderr != "" {
		text += "; its standard error ends: " + f.stderr
	}
	return text
}

// A connection is one process of a bot, after its handshake. The error of each
// of its methods is a *fault, after which only close may be called.
type connection struct {
	guesses bool // it asked for guess lines in place of turn lines

	child    *process.Process
	patience time.Duration
	reminder awake.Alarm // rings when a move that no clock limits takes long
	line     []byte      // the latest that the referee sent
	told     int         // cells of this game that turn lines have listed
	cells    []board.Cell
}

// connect starts a bot and makes the handshake. Its error is a *fault unless the
// program could not be started at all.
func connect(ctx context.Context, args []string, options Options, log *log, slow func(), env ...string) (*connection, error) {
	child, err := process.Start(ctx, process.Config{Args: args, Dir: options.Dir, Env: env, Stderr: log.stderr, Transcript: log.transcript})
	if err != nil {
		return nil, err
	}
	c := &connection{child: child, patience: cmp.Or(options.Patience, DefaultPatience), line: []byte("sweeplab 1")}
	c.reminder.Ring = slow
	answer, err := c.ask(c.patience)
	if err != nil {
		return nil, err
	}
	words := strings.Fields(string(answer))
	c.guesses = len(words) == 3 && words[2] == "guesses"
	if len(words) != 2 && !c.guesses || words[0] != "ready" {
		return nil, c.reject(answer, `"ready NAME" or "ready NAME guesses", with a NAME of one word`)
	}
	return c, nil
}

// begin sends a game line.
func (c *connection) begin(game solver.Game) error {
	c.told, c.line = 0, appendGame(c.line[:0], game)
	return c.tell()
}

// turn sends a turn line. The cells last until the next call.
func (c *connection) turn(position board.Position, left time.Duration) ([]board.Cell, error) {
	c.line = appendTurn(c.line[:0], position, c.told, left)
	c.told = position.Opened()
	return c.askCells(left, `"open R C [R C …]"`, process.MaxLine)
}

// guess sends a guess line, with each cell's probability of a mine. The one cell lasts until the next call.
func (c *connection) guess(position board.Position, mine func(board.Cell) float64, left time.Duration) ([]board.Cell, error) {
	c.line = appendGuess(c.line[:0], position, mine, left)
	return c.askCells(left, `"open R C"`, 1)
}

// end sends an end line.
func (c *connection) end(result solver.Result) error {
	c.line = appendEnd(c.line[:0], result)
	return c.tell()
}

// close lets the bot exit, and kills it if it does not.
func (c *connection) close() {
	c.reminder.Stop()
	c.child.Close()
}

// tell sends the line off the clock, and expects ok.
func (c *connection) tell() error {
	answer, err := c.ask(c.patience)
	if err == nil && !isOK(answer) {
		return c.reject(answer, `"ok"`)
	}
	return err
}

func (c *connection) askCells(limit time.Duration, form string, most int) ([]board.Cell, error) {
	answer, err := c.ask(limit)
	if err != nil {
		return nil, err
	}
	var ok bool
	if c.cells, ok = parseOpen(c.cells[:0], answer); !ok || len(c.cells) > most {
		return nil, c.reject(answer, form)
	}
	return c.cells, nil
}

func (c *connection) ask(limit time.Duration) ([]byte, error) {
	c.line = append(c.line, '\n')
	if limit > longMove {
		c.reminder.Set(longWait)
		defer c.reminder.Clear()
	}
	answer, err := c.child.Ask(c.line, limit)
	if err != nil {
		return nil, c.fail(&fault{cause: err, limit: limit})
	}
	return answer, nil
}

func (c *connection) reject(answer []byte, wanted string) error {
	return c.fail(&fault{cause: errUnparsable, answer: string(answer), wanted: wanted})
}

func (c *connection) fail(f *fault) error {
	c.child.Kill()
	f.asked, _, _ = strings.Cut(string(c.line), " ")
	f.stderr = c.child.Stderr()
	return f
}
