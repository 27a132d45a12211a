package bot

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/awake"
	"github.com/sweeplab/sweeplab/internal/base/limit"
	"github.com/sweeplab/sweeplab/internal/base/process"
	"github.com/sweeplab/sweeplab/solver"
)

// A bot that may take over longMove to answer is named once it has taken longWait.
const longMove, longWait = 24 * time.Hour, 5 * time.Second

// A fault is the failure of a bot that was started. Its process is gone.
type fault struct {
	text string
	// cause is what [process.Process.Ask] returned, or else answer is a line that was not due.
	cause  error
	answer string
}

func (f *fault) Error() string { return f.text }
func (f *fault) Unwrap() error { return f.cause }

func (f *fault) Is(target error) bool {
	return target == solver.ErrTimeout && errors.Is(f.cause, process.ErrTimeout)
}

// An exception is what a Java entry threw, if its JVM can play another game.
type exception struct{ error }

const handshake = "sweeplab 1"

// A connection is one process of a bot, after its handshake. After any error
// but an exception, only close may be called.
type connection struct {
	guesses bool // it asked for guess lines in place of turn lines
	bridged bool // it is the Java bridge, which also tells of an entry's failures

	child    *process.Process
	patience time.Duration
	reminder awake.Alarm // rings when a move that no clock limits takes long
	line     []byte      // the latest that the referee sent
	told     int         // cells of this game that turn lines have listed
	cells    []board.Cell
}

// connect starts a bot and makes the handshake. Its error wraps a *fault unless the
// program could not be started at all.
func connect(ctx context.Context, args []string, options Options, log *log, slow func(), env ...string) (*connection, error) {
	child, err := process.Start(ctx, process.Config{Args: args, Dir: options.Dir, Env: env, Stderr: log.stderr, Transcript: log.transcript})
	if err != nil {
		return nil, err
	}
	c := &connection{child: child, patience: cmp.Or(options.Patience, DefaultPatience), line: []byte(handshake)}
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

func (c *connection) begin(game solver.Game) error {
	c.told, c.line = 0, appendGame(c.line[:0], game)
	return c.tell()
}

// turn sends a turn line. The cells last until the next call.
func (c *connection) turn(position board.Position, left time.Duration) ([]board.Cell, error) {
	c.line = appendTurn(c.line[:0], position, c.told, left)
	c.told = position.Opened()
	if c.bridged { // a late move opens nothing, but the entry that makes it gets its konecIgre
		left = min(left, solver.NoClock-limit.Late) + limit.Late
	}
	return c.askCells(left, `"open R C [R C …]"`, process.MaxLine)
}

// guess sends a guess line, with each cell's probability of a mine. The one cell lasts until the next call.
func (c *connection) guess(position board.Position, mine func(board.Cell) float64, left time.Duration) ([]board.Cell, error) {
	c.line = appendGuess(c.line[:0], position, mine, left)
	return c.askCells(left, `"open R C"`, 1)
}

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

func (c *connection) askCells(within time.Duration, form string, most int) ([]board.Cell, error) {
	answer, err := c.ask(within)
	if err != nil {
		return nil, err
	}
	var ok bool
	c.cells, ok = parseOpen(c.cells[:0], answer)
	if !ok || len(c.cells) > most {
		return nil, c.reject(answer, form)
	}
	return c.cells, nil
}

func (c *connection) ask(within time.Duration) ([]byte, error) {
	c.line = append(c.line, '\n')
	if within > longMove {
		c.reminder.Set(longWait)
		defer c.reminder.Clear()
	}
	answer, err := c.child.Ask(c.line, within)
	if err != nil {
		return nil, c.child.Abandon(&fault{text: c.whyUnanswered(err, within), cause: err})
	}
	if c.bridged {
		switch word, reason, _ := bytes.Cut(answer, []byte(" ")); string(word) {
		case "threw":
			return nil, exception{errors.New(string(reason))}
		case "broke":
			return nil, errors.New(string(reason))
		}
	}
	return answer, nil
}

// asked names the latest line in a message.
func (c *connection) asked() string {
	if string(c.line) == handshake+"\n" {
		return fmt.Sprintf("the handshake %q", handshake)
	}
	word, _, _ := bytes.Cut(c.line, []byte(" "))
	return fmt.Sprintf("%q", word)
}

func (c *connection) whyUnanswered(cause error, within time.Duration) string {
	switch {
	case errors.Is(cause, process.ErrOverlong):
		return fmt.Sprintf("its answer to %s is longer than %d MiB", c.asked(), process.MaxLine>>20)
	case !errors.Is(cause, process.ErrTimeout):
		return fmt.Sprintf("no answer to %s: %v", c.asked(), cause)
	}
	text := fmt.Sprintf("no answer to %s within %v", c.asked(), within.Round(time.Millisecond))
	if string(c.line) == handshake+"\n" {
		text += " (end each answer with a newline, and flush it)"
	}
	return text
}

func (c *connection) reject(answer []byte, wanted string) error {
	if c.bridged {
		wanted += " (print to System.out, not to its file descriptor)"
	}
	return c.child.Abandon(&fault{text: fmt.Sprintf("it answered %s with %.80q, not %s", c.asked(), answer, wanted), answer: string(answer)})
}

func appendGame(line []byte, game solver.Game) []byte {
	size, cell := game.Size, game.Start.Cell
	switch game.Start.Rule {
	case board.Contest:
		cell = size.Centre()
	case board.None:
		cell = board.Cell{Row: -1, Col: -1}
	}
	line = appendNumbers(append(line, "game"...), size.Height, size.Width, size.Mines)
	line = append(append(line, ' '), game.Start.Rule.String()...)
	line = appendNumbers(line, cell.Row, cell.Col, int(game.Random))
	if game.Start.Any {
		line = append(line, " any"...)
	}
	return line
}

// appendTurn lists the open cells, less the first few that the bot knows.
func appendTurn(line []byte, position board.Position, known int, left time.Duration) []byte {
	line = appendNumbers(append(line, "turn"...), milliseconds(left))
	for n := known; n < position.Opened(); n++ {
		cell, number := position.Revealed(n)
		line = appendNumbers(line, cell.Row, cell.Col, number)
	}
	return line
}

func appendGuess(line []byte, position board.Position, mine func(board.Cell) float64, left time.Duration) []byte {
	line = appendNumbers(append(line, "guess"...), milliseconds(left))
	line = appendRows(line, position.Size(), func(c board.Cell) byte { return "?012345678"[position.Number(c)-board.Closed] })
	// Most undecided cells touch no clue, and share one probability.
	latest, text := 0.0, []byte(nil)
	for cell := range position.Size().Cells() {
		switch p := mine(cell); p {
		case 0:
			line = append(line, " 0"...)
		case 1:
			line = append(line, " 1"...)
		case latest:
			line = append(line, text...)
		default:
			start := len(line)
			line = strconv.AppendFloat(append(line, ' '), p, 'f', -1, 64)
			latest, text = p, line[start:]
		}
	}
	return line
}

func appendEnd(line []byte, result solver.Result) []byte {
	line = appendNumbers(append(append(line, "end "...), result.Outcome.String()...), result.Opened)
	return appendRows(line, result.Layout.Size(), func(c board.Cell) byte {
		if result.Layout.Mine(c) {
			return '+'
		}
		return '-'
	})
}

func milliseconds(left time.Duration) int {
	return int(min(max(left.Milliseconds(), 0), math.MaxInt32))
}

func appendNumbers(line []byte, numbers ...int) []byte {
	for _, n := range numbers {
		line = strconv.AppendInt(append(line, ' '), int64(n), 10)
	}
	return line
}

// appendRows adds one word: a symbol for each cell, with / between the rows.
func appendRows(line []byte, size board.Size, symbol func(board.Cell) byte) []byte {
	separator := byte(' ')
	for row := range size.Height {
		line, separator = append(line, separator), '/'
		for col := range size.Width {
			line = append(line, symbol(board.Cell{Row: row, Col: col}))
		}
	}
	return line
}

func isOK(answer []byte) bool { return string(bytes.TrimSpace(answer)) == "ok" }

// parseOpen appends the cells of "open R C [R C …]".
func parseOpen(cells []board.Cell, answer []byte) (_ []board.Cell, ok bool) {
	words := 0
	for word := range bytes.FieldsSeq(answer) {
		words++
		if words == 1 {
			if string(word) != "open" {
				return cells, false
			}
			continue
		}
		// A number past an int becomes the nearest one, which is off the board too.
		n, err := strconv.Atoi(string(word))
		switch {
		case err != nil && !errors.Is(err, strconv.ErrRange):
			return cells, false
		case words%2 == 0:
			cells = append(cells, board.Cell{Row: n})
		default:
			cells[len(cells)-1].Col = n
		}
	}
	return cells, words > 1 && words%2 == 1
}
