// Package handplay is Minesweeper as people play it: with flags and chords, a hint, and a review
// of the risks taken. Hints and the review know only what the player could see.
package handplay

import (
	"maps"
	"math"
	"time"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/insight/analysis"
)

// Deal is a game to play: a board, a seed, and the layout that they give.
type Deal struct {
	Title  string // says all that is needed to repeat the game
	Layout board.Layout
	Start  board.Start
	// Under a start with Any, these deal the layout again for the first move.
	Board board.Board
	Seed  int64
}

// History is a game so far, in which a click or a chord is one answer. It is only
// ever appended to, so another goroutine can read a copy while the game goes on.
type History struct {
	board.Transcript
	chords []*board.Cell // by answer: the number that was clicked, or nil for a closed cell
}

// Moves counts the clicks and chords.
func (h History) Moves() int { return len(h.Answers) }

// Before returns the position before a click or chord, counted from 0.
func (h History) Before(move int) board.Position {
	h.Answers = h.Answers[:move]
	return h.After(math.MaxInt)
}

// Analyse returns the odds before a click or chord. It takes no flags, since they may be wrong.
func (h History) Analyse(move int) (*analysis.Analysis, error) {
	position := h.Before(move)
	a, err := analysis.New(position, nil)
	if err == nil {
		_, forced := position.ForcedCell()
		a.AnyCellIsSafe = forced || h.Start.Any
	}
	return a, err
}

// Round is one game under the rules that people are used to: a slip that the
// referee would punish, such as choosing an open cell, does nothing.
type Round struct {
	History
	Deal         Deal // to play again, with the layout that the first move got
	game         board.Game
	Flags        map[board.Cell]bool
	Last         board.Cell // the cell opened last, which is the mine in a lost game
	began, ended time.Time
}

// NewRound begins a game.
func NewRound(deal Deal) *Round {
	r := &Round{Deal: deal, Flags: map[board.Cell]bool{}}
	r.Layout, r.Start = deal.Layout, deal.Start
	r.game.Reset(deal.Layout, deal.Start)
	return r
}

// Position returns a live view.
func (r *Round) Position() board.Position { return r.game.Position() }

// Size returns the board's.
func (r *Round) Size() board.Size { return r.Layout.Size() }

// Over reports whether the game is won or lost.
func (r *Round) Over() bool { return r.Outcome != board.Playing }

func (r *Round) closed(cell board.Cell) bool { return r.Position().Number(cell) == board.Closed }

// Open opens a closed cell that has no flag, and chords on an open one.
func (r *Round) Open(cell board.Cell) {
	switch {
	case !r.closed(cell):
		r.Chord(cell)
	case !r.Flags[cell]:
		if first, forced := r.Position().ForcedCell(); forced {
			cell = first
		}
		r.play([]board.Cell{cell}, nil)
	}
}

// Chord opens the other neighbours of a number that has as many flags around it.
func (r *Round) Chord(cell board.Cell) {
	var others []board.Cell
	flags := 0
	for next := range r.Size().Neighbours(cell) {
		if r.Flags[next] {
			flags++
		} else if r.closed(next) {
			others = append(others, next)
		}
	}
	if len(others) > 0 && flags == r.Position().Number(cell) {
		r.play(others, &cell)
	}
}

func (r *Round) play(cells []board.Cell, chord *board.Cell) {
	if r.Over() {
		return
	}
	r.ended = time.Now()
	if r.Moves() == 0 {
		r.began = r.ended
	}
	if r.Start.Any {
		r.game.Deal(r.Deal.Board, r.Deal.Seed)
	}
	r.Answers, r.chords = append(r.Answers, cells), append(r.chords, chord)
	r.Outcome = r.game.OpenWatched(cells, func(cell board.Cell) { r.Last = cell })
	r.Layout, r.Start = r.game.Layout(), r.Position().Start()
	r.Deal.Layout, r.Deal.Start = r.Layout, r.Start
	// A cascade opens flagged cells too, as it does for the referee.
	maps.DeleteFunc(r.Flags, func(cell board.Cell, _ bool) bool { return !r.closed(cell) })
}

// ToggleFlag sets a flag on a closed cell, or takes it away.
func (r *Round) ToggleFlag(cell board.Cell) {
	switch {
	case r.Over() || !r.closed(cell):
	case r.Flags[cell]:
		delete(r.Flags, cell)
	default:
		r.Flags[cell] = true
	}
}

// Elapsed is the time from the first move to the last, or to now while the game goes on.
func (r *Round) Elapsed() time.Duration {
	if r.Over() || r.Moves() == 0 {
		return r.ended.Sub(r.began)
	}
	return time.Since(r.began)
}
