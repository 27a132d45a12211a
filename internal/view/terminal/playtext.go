package terminal

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/solver"
)

// GameText returns the moves of a game on a board of some weight, its last position and its result.
func GameText(t board.Transcript, weight int) string {
	var game board.Game
	turns := make([][]board.Cell, len(t.Answers))
	for move := range game.Replay(t) {
		turns[move.Answer] = append(turns[move.Answer], move.Cell)
	}
	if t.Outcome == board.Invalid || t.Outcome == board.Reopened {
		turns[len(turns)-1] = t.Answers[len(turns)-1] // the illegal cell is no move
	}
	var text strings.Builder
	for i, cells := range turns {
		fmt.Fprintf(&text, "Turn %d: %s\n", i+1, strings.Trim(fmt.Sprint(cells), "[]"))
	}
	return fmt.Sprintf("\n%s\n%s\n%s", &text, draw(game.Position(), t.Layout), resultText(game.Position(), t.Outcome, weight))
}

var outcomeMeanings = map[board.Outcome]string{
	board.Playing:  "you left before the end",
	board.Win:      "every safe cell is open",
	board.Mine:     "the last cell holds a mine",
	board.Invalid:  "the last turn chose a cell off the board, or none",
	board.Reopened: "the last turn chose a cell that was already open",
	board.Timeout:  "the solver ran out of time",
	board.Crash:    "the solver failed",
}

func resultText(last board.Position, outcome board.Outcome, weight int) string {
	opened, safe := last.Opened(), last.Size().SafeCells()
	return fmt.Sprintf("Outcome: %v (%s)\nOpened:  %d of %d safe cells\nScore:   %.4f out of %d\n",
		outcome, outcomeMeanings[outcome], opened, safe, float64(weight*opened)/float64(safe), weight)
}

// draw draws a position, with the rows and columns numbered, ? for a closed cell
// and an M on each of the layout's mines.
func draw(position board.Position, layout board.Layout) string {
	size := position.Size()
	margin, pitch := len(strconv.Itoa(size.Height-1)), 1+len(strconv.Itoa(size.Width-1))
	var text strings.Builder
	fmt.Fprintf(&text, "%*s |", margin, "")
	for col := range size.Width {
		fmt.Fprintf(&text, "%*d", pitch, col)
	}
	fmt.Fprintf(&text, "\n%s-+%s\n", strings.Repeat("-", margin), strings.Repeat("-", pitch*size.Width))
	for row, symbols := range strings.Fields(position.String()) {
		fmt.Fprintf(&text, "%*d |", margin, row)
		for col, symbol := range symbols {
			if layout.Mine(board.Cell{Row: row, Col: col}) {
				symbol = 'M'
			}
			fmt.Fprintf(&text, "%*c", pitch, symbol)
		}
		text.WriteByte('\n')
	}
	return text.String()
}

// ErrUnfinished ends a person's game without a result.
var ErrUnfinished = errors.New("the game is unfinished")

// typist is a solver that shows the board, and reads each move from a line.
type typist struct {
	lines *bufio.Scanner
	line  int
	out   io.Writer
	warn  func(string)
}

// Person returns an entrant that shows the board on out, and reads its moves from in.
func Person(in io.Reader, out io.Writer, warn func(string)) harness.Entrant {
	p := &typist{lines: bufio.NewScanner(in), out: out, warn: warn}
	return harness.Entrant{Strategy: solver.Strategy{
		Name: "person",
		New:  func(context.Context, solver.Settings) (solver.Solver, error) { return p, nil },
	}}
}

func (p *typist) Begin(game solver.Game) error {
	advice := fmt.Sprintf("Mines: %d. No cell is sure to be safe.", game.Size.Mines)
	if game.Start.Any {
		advice = fmt.Sprintf("Mines: %d. The first cell is safe, whichever you choose.", game.Size.Mines)
	} else if game.Start.Rule != board.None {
		advice = fmt.Sprintf("Mines: %d. Cell %v is safe.", game.Size.Mines, game.Start.Cell)
	}
	return p.show(advice + "\n")
}

func (p *typist) End(solver.Result) error { return nil }

func (p *typist) Choose(turn solver.Turn) (solver.Answer, error) {
	const prompt = "Row and column: "
	first, forced := turn.Position.ForcedCell()
	err := p.show("\n" + draw(turn.Position, board.Layout{}) + prompt)
	for ; err == nil && p.lines.Scan(); err = p.show(prompt) {
		p.line++
		if cell, ok := parseMove(p.lines.Text()); ok {
			if forced && cell != first && turn.Position.Size().Contains(cell) {
				cell = first
				err = p.show(fmt.Sprintf("On this board the first move opens %v.\n", first))
			}
			return solver.Answer{Cells: []board.Cell{cell}}, err
		}
		p.warn(fmt.Sprintf("line %d: %.40q is not a move: type two numbers, the row and the column", p.line, p.lines.Text()))
	}
	if err == nil {
		_ = p.show("\n") // only ends the prompt's line
		err = p.inputEnded()
	}
	return solver.Answer{}, err
}

func (p *typist) inputEnded() error {
	if err := p.lines.Err(); err != nil {
		return fmt.Errorf("%w: cannot read line %d of standard input (%w): give one row and one column on each line", ErrUnfinished, p.line+1, err)
	}
	return fmt.Errorf("%w: standard input has ended: give a row and a column for every move, or name a solver", ErrUnfinished)
}

func (p *typist) show(text string) error {
	if _, err := io.WriteString(p.out, text); err != nil {
		return fmt.Errorf("%w: %w", ErrUnfinished, err)
	}
	return nil
}

var movePattern = regexp.MustCompile(`^\s*([-+]?\d+)[\s,]+([-+]?\d+)\s*$`)

func parseMove(line string) (board.Cell, bool) {
	match := movePattern.FindStringSubmatch(line)
	if match == nil {
		return board.Cell{}, false
	}
	// A number that is too long becomes the nearest int, which is off the board too.
	row, _ := strconv.Atoi(match[1])
	col, _ := strconv.Atoi(match[2])
	return board.Cell{Row: row, Col: col}, true
}
