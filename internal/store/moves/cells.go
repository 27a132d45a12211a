// Package moves keeps a game's moves as text, and works out from that text all that followed from them.
//
// The text is the column cells of games.csv, as in "40 3+4+12 77". A cell is row × width + column.
// A space separates answers, and + joins the cells of one answer or chord.
//
//	cells.go    the text
//	player.go   a stored game played again from it, and many at once
//	audit.go    the risks that the moves ran, and whether the luck in them is plausible
package moves

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplab/sweeplab/board"
)

// invalid stands for a cell off the board, or for none.
const invalid = -1

// Recorder writes down a game as it is played. The zero value is at the start of one.
type Recorder struct{ text []byte }

// Reset begins the next game.
func (r *Recorder) Reset() { r.text = r.text[:0] }

// String returns the moves so far.
func (r *Recorder) String() string { return string(r.text) }

// Open is [board.Game.OpenWatched]. It leaves out the cells that are skipped or never reached.
func (r *Recorder) Open(game *board.Game, answer []board.Cell, watch func(board.Cell)) board.Outcome {
	width, separator := game.Position().Size().Width, byte(' ')
	write := func(number int) {
		if len(r.text) > 0 {
			r.text = append(r.text, separator)
		}
		r.text = strconv.AppendInt(r.text, int64(number), 10)
		separator = '+'
	}
	reopened := firstOpen(game.Position(), answer)
	outcome := game.OpenWatched(answer, func(cell board.Cell) {
		write(cell.Row*width + cell.Col)
		if watch != nil {
			watch(cell)
		}
	})
	switch outcome {
	case board.Invalid:
		write(invalid)
	case board.Reopened:
		write(answer[reopened].Row*width + answer[reopened].Col)
	default:
	}
	return outcome
}

// KeepRest adds the cells of the last answer that came after its mine, so that a chord can be valued whole.
func (r *Recorder) KeepRest(game *board.Game, answer []board.Cell) {
	position := game.Position()
	for _, cell := range answer[slices.IndexFunc(answer, game.Layout().Mine)+1:] {
		if position.Number(cell) == board.Closed {
			r.text = strconv.AppendInt(append(r.text, '+'), int64(position.Size().Index(cell)), 10)
		}
	}
}

// firstOpen returns the index of an answer's first cell that is open already, or −1.
func firstOpen(position board.Position, answer []board.Cell) int {
	return slices.IndexFunc(answer, func(cell board.Cell) bool { return position.Number(cell) != board.Closed })
}

// appendAnswer reads the cells of one answer.
func appendAnswer(cells []board.Cell, answer string, size board.Size) ([]board.Cell, error) {
	for more := true; more; {
		var word string
		word, answer, more = strings.Cut(answer, "+")
		switch number, err := strconv.Atoi(word); {
		case err != nil:
			return nil, fmt.Errorf("%.20q is not a cell: write row × width + column, with a space between moves and + within a chord", word)
		case number == invalid:
			cells = append(cells, board.Cell{Row: -1, Col: -1})
		case number < 0 || number >= size.Height*size.Width:
			return nil, fmt.Errorf("cell %d is off the board, whose cells are 0 to %d: write %d for an invalid move", number, size.Height*size.Width-1, invalid)
		default:
			cells = append(cells, board.Cell{Row: number / size.Width, Col: number % size.Width})
		}
	}
	return cells, nil
}

// Difference names the first move in which two games differ, or returns "". How cells were joined into answers does not count.
func Difference(then, now string) string {
	if then == now {
		return ""
	}
	split := func(text string) []string {
		return append(strings.Fields(strings.ReplaceAll(text, "+", " ")), "none")
	}
	was, is := split(then), split(now)
	for n := range min(len(was), len(is)) {
		if was[n] != is[n] {
			return fmt.Sprintf("move %d is stored as cell %.20s, and replays as %s", n+1, was[n], is[n])
		}
	}
	return ""
}
