// Package replay explains transcripts move by move. It plays no game.
//
//	game.go      one game, with the risk that each move ran, which engine/judge weighs
//	timeline.go  one game, or two of the same seed, in the steps that a viewer takes
//	search.go    the games of a run that are worth looking at
//
// Packages terminal and boardpage draw them, and package review prices the guesses.
//
// # Moments
//
// Moment n of a game is its position after n moves, so it is the one in which
// Moves[n] was chosen. The last moment is len(Moves). People count moves from 1.
//
// # Where two games part
//
// A cell that is certainly safe stays so, whatever else is opened, so the order
// of safe moves changes nothing. Every other move is a decision, and so is a
// forfeit. Two games part at the first decision that they do not share.
// Where the layout is dealt after the first cell, that cell is a decision too.
package replay

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/board/boardfile"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/engine/judge"
	"github.com/sweeplab/sweeplab/solver/prob"
)

// Game is a finished game, with the risk of each move.
type Game struct {
	board.Transcript
	Label string  // the player's
	Score float64 // the board's weight times the share of the safe cells opened
	// Moves leaves out an illegal one, which the outcome describes.
	Moves []Move

	opened int // cells, at the end
}

// Move is a cell that was chosen, and what could be known about it. All but a safe one are called guesses.
type Move struct {
	Cell board.Cell
	judge.Verdict

	opened int // cells, before the move
}

// newGame weighs each move of a game on a board of some weight.
func newGame(ctx context.Context, label string, t board.Transcript, weight int) (*Game, error) {
	g := &Game{Transcript: t, Label: userfile.Printable(label)}
	var game board.Game
	j := judge.Judge{Hasty: true}
	for move := range game.Replay(t) {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		position := game.Position()
		g.Moves = append(g.Moves, Move{move.Cell, j.Weigh(position, move.Cell), position.Opened()})
	}
	g.opened = game.Position().Opened()
	g.Score = float64(weight*g.opened) / float64(t.Layout.Size().SafeCells())
	return g, nil
}

// MineFile returns a position as a .mine file.
func MineFile(position board.Position) []byte {
	var file bytes.Buffer
	_ = boardfile.WritePosition(&file, boardfile.Marked{Position: position}) // no flags, and memory cannot fail
	return file.Bytes()
}

// Odds returns the exact probabilities before a guess. It returns nil at any
// other moment, and if the position is too tangled.
func (g *Game) Odds(moment int) *prob.Odds {
	if !g.guessAt(moment) || g.Moves[moment].Kind == judge.Uncounted {
		return nil
	}
	odds, err := prob.Analyze(g.After(moment))
	if err != nil || !odds.Exact() {
		return nil
	}
	return odds
}

// End returns the last moment.
func (g *Game) End() int { return len(g.Moves) }

// Opened returns the number of open cells at a moment.
func (g *Game) Opened(moment int) int {
	if moment == g.End() {
		return g.opened
	}
	return g.Moves[moment].opened
}

// Guesses returns the moments before the moves that were not certainly safe.
func (g *Game) Guesses() (moments []int) {
	for moment := range g.Moves {
		if g.guessAt(moment) {
			moments = append(moments, moment)
		}
	}
	return moments
}

func (g *Game) guessAt(moment int) bool {
	return moment < g.End() && g.Moves[moment].Kind != judge.Safe
}

// nextGuess returns the first guess from a moment on, or else the end.
func (g *Game) nextGuess(from int) int {
	if n := slices.IndexFunc(g.Moves[from:], func(m Move) bool { return m.Kind != judge.Safe }); n >= 0 {
		return from + n
	}
	return g.End()
}

// Marked returns the cell to point at: the one about to be opened, or at the
// end the mine that was hit.
func (g *Game) Marked(moment int) (board.Cell, bool) {
	if moment == g.End() && g.Outcome != board.Mine {
		return board.Cell{}, false
	}
	return g.Moves[min(moment, g.End()-1)].Cell, true
}

func percent(risk float64) string {
	if risk == 0 || risk == 1 {
		return english.Percent(risk, 0)
	}
	return english.Percent(risk, 2)
}

// Guess is a move that was not certainly safe, in words for a list.
type Guess struct {
	Moment             int
	Cell, Risk, Lowest string
	// Remark is empty for a forced guess that was survived.
	Remark string
	// Blunder says that it was needless, or a certain mine.
	Blunder, Fatal bool
}

var remarks = map[judge.Kind][]string{judge.Needless: {"needless"}, judge.CertainMine: {"a certain mine"}, judge.Uncounted: {"too tangled to count"}}

// Guess describes the guess that is made at a moment.
func (g *Game) Guess(moment int) Guess {
	move := g.Moves[moment]
	guess := Guess{
		Moment: moment, Cell: move.Cell.String(), Risk: percent(move.Risk), Lowest: percent(move.Lowest),
		Blunder: move.Kind == judge.Needless || move.Kind == judge.CertainMine, Fatal: g.Layout.Mine(move.Cell),
	}
	if move.Kind == judge.Uncounted {
		guess.Risk, guess.Lowest = "?", "?"
	}
	remark := remarks[move.Kind]
	if guess.Fatal && move.Kind != judge.CertainMine {
		remark = append(remark, "hit a mine")
	}
	guess.Remark = strings.Join(remark, ", ")
	return guess
}

// Caption says what happens at a moment.
func (g *Game) Caption(moment int) string {
	if moment == g.End() {
		return "The end: " + g.ending()
	}
	move := g.Moves[moment]
	switch risk := percent(move.Risk); move.Kind {
	case judge.Safe:
		return fmt.Sprintf("%v is safe", move.Cell)
	case judge.Forced:
		return fmt.Sprintf("Guess %v at %s, lowest %s", move.Cell, risk, percent(move.Lowest))
	case judge.Needless:
		return fmt.Sprintf("Needless guess %v at %s", move.Cell, risk)
	case judge.CertainMine:
		return fmt.Sprintf("%v is a certain mine", move.Cell)
	default:
		return fmt.Sprintf("Guess %v: too tangled to count", move.Cell)
	}
}

// ending is short, to fit half of a terminal of 80 columns.
func (g *Game) ending() string {
	if g.Outcome != board.Mine {
		return "it " + endings[g.Outcome]
	}
	fatal := g.Guess(g.End() - 1)
	return fmt.Sprintf("mine at %s, risk %s", fatal.Cell, fatal.Risk)
}

var endings = map[board.Outcome]string{
	board.Win:      "wins",
	board.Mine:     "hits a mine",
	board.Invalid:  "chooses a cell off the board, or none",
	board.Reopened: "chooses a cell that is already open",
	board.Timeout:  "runs out of time",
	board.Crash:    "crashes",
}

// action says what the solver does at a moment, in words that follow its name.
func (g *Game) action(moment int) string {
	if moment == g.End() {
		return endings[g.Outcome]
	}
	move := g.Moves[moment]
	return fmt.Sprintf("%s (move %d)", map[judge.Kind]string{
		judge.Safe:        fmt.Sprintf("opens the safe cell %v", move.Cell),
		judge.Forced:      fmt.Sprintf("guesses %v at %s", move.Cell, percent(move.Risk)),
		judge.Needless:    fmt.Sprintf("needlessly guesses %v at %s", move.Cell, percent(move.Risk)),
		judge.CertainMine: fmt.Sprintf("opens the certain mine %v", move.Cell),
		judge.Uncounted:   fmt.Sprintf("opens %v at an unknown risk", move.Cell),
	}[move.Kind], moment+1)
}

// Result gives the outcome in the words of games.csv.
func (g *Game) Result() string {
	return fmt.Sprintf("Outcome: %v, %d of %d safe cells, score %.4f", g.Outcome, g.opened, g.Layout.Size().SafeCells(), g.Score)
}

// Standing is the outcome and the score.
func (g *Game) Standing() string { return fmt.Sprintf("%v %.4f", g.Outcome, g.Score) }

// Progress says how far the game has come at a moment.
func (g *Game) Progress(moment int) string {
	if moment == g.End() {
		return fmt.Sprintf("%d open", g.Opened(moment))
	}
	return fmt.Sprintf("move %d of %d, %d open", moment+1, g.End(), g.Opened(moment))
}
