// Package playtext plays one game in lines of text: a solver's, or that of a person
// whose input or output is no terminal.
package terminal

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
)

// PlayText referees a game on the board, and then writes its moves, its last position and its result.
func PlayText(ctx context.Context, out io.Writer, b board.Board, match harness.Match, warn func(string)) error {
	match.Transcribe = true
	record, err := harness.Play(ctx, match)
	if err != nil {
		return err
	}
	if errors.Is(record.Fault, errNoMove) {
		return record.Fault
	}
	if record.Fault != nil {
		warn(fmt.Sprintf("solver %s failed: %v", match.Entrant.Name(), record.Fault))
	}
	turns, last := listTurns(record.Transcript)
	_, err = io.WriteString(out, "\n"+turns+"\n"+draw(last, record.Transcript.Layout)+"\n"+TextResult(b, record.Outcome, record.Opened))
	return err
}

// listTurns returns a line for each turn, and the last position.
func listTurns(t *harness.Transcript) (string, board.Position) {
	var game board.Game
	var turns strings.Builder
	game.Reset(t.Layout, t.Start)
	for i, cells := range t.Answers {
		var shown []board.Cell
		if game.OpenWatched(cells, func(c board.Cell) { shown = append(shown, c) }).Forfeit() {
			shown = cells // the illegal cell is never watched
		}
		fmt.Fprintf(&turns, "Turn %d: %s\n", i+1, strings.Trim(fmt.Sprint(shown), "[]"))
	}
	return turns.String(), game.Position()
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

// TextResult says how a game ended.
func TextResult(b board.Board, outcome board.Outcome, opened int) string {
	safe := b.Size().SafeCells()
	return fmt.Sprintf("Outcome: %v (%s)\nOpened:  %d of %d safe cells\nScore:   %.4f out of %d\n",
		outcome, outcomeMeanings[outcome], opened, safe,
		float64(b.Weight()*opened)/float64(safe), b.Weight())
}
