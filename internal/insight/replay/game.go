package replay

import (
	"bytes"
	"context"
	"slices"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/board/boardfile"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/engine/judge"
	"github.com/sweeplab/sweeplab/solver/prob"
)

// Game is a finished game.
type Game struct {
	Label  string // the solver's
	Layout board.Layout
	Start  board.Start
	Record harness.Record
	Score  float64 // the board's weight times the share of the safe cells opened
	// Moves leaves out an illegal one, which the outcome describes.
	Moves []Move
}

// Move is a cell that was chosen, and what could be known about it. All but a safe one are called guesses.
type Move struct {
	Cell board.Cell
	judge.Verdict

	opened int // cells, before the move
}

// Play referees a match on a board of some weight, and weighs each of its moves.
func Play(ctx context.Context, match harness.Match, weight int) (*Game, error) {
	match.Transcribe = true
	record, err := harness.Play(ctx, match)
	if err != nil {
		return nil, err
	}
	g := &Game{Label: userfile.Printable(match.Entrant.Name()), Layout: record.Transcript.Layout, Start: record.Transcript.Start, Record: record}
	g.Score = float64(weight*g.Record.Opened) / float64(g.Layout.Size().SafeCells())

	var game board.Game
	game.Reset(g.Layout, g.Start)
	j, position := judge.Judge{Hasty: true}, game.Position()
	for _, cells := range record.Transcript.Answers {
		game.OpenWatched(cells, func(c board.Cell) { g.Moves = append(g.Moves, Move{c, j.Weigh(position, c), position.Opened()}) })
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
	}
	return g, nil
}

// Position returns what the solver saw at a moment.
func (g *Game) Position(moment int) board.Position {
	var game board.Game
	game.Reset(g.Layout, g.Start)
	for _, move := range g.Moves[:moment] {
		game.Open(move.Cell)
	}
	return game.Position()
}

// MineFile returns the position at a moment as a .mine file.
func (g *Game) MineFile(moment int) []byte {
	var file bytes.Buffer
	_ = boardfile.WritePosition(&file, boardfile.Marked{Position: g.Position(moment)}) // no flags, and memory cannot fail
	return file.Bytes()
}

// Odds returns the exact probabilities before a guess. It returns nil at any
// other moment, and if the position is too tangled.
func (g *Game) Odds(moment int) *prob.Odds {
	if !g.guessAt(moment) || g.Moves[moment].Kind == judge.Uncounted {
		return nil
	}
	odds, err := prob.Analyze(g.Position(moment))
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
		return g.Record.Opened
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
	if moment == g.End() && g.Record.Outcome != board.Mine {
		return board.Cell{}, false
	}
	return g.Moves[min(moment, g.End()-1)].Cell, true
}
