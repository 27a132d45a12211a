// Package handplay is Minesweeper as people play it: with flags and chords, a hint, and a review
// of the risks taken. Hints and the review know only what the player could see.
package handplay

import (
	"maps"
	"time"

	"github.com/sweeplab/sweeplab/board"
)

// Deal is a layout to play, and what the player is told about it.
type Deal struct {
	Title  string
	Layout board.Layout
	Start  board.Start
	// Under a start with Any, these deal the layout again for the first move.
	Board board.Board
	Seed  int64
}

// A move opens one cell, or is a chord: it opens all the unflagged cells around a number.
type move struct {
	Cell  board.Cell // the one that was chosen
	opens []board.Cell
	// trusts are the flags around a chord's number. The chord is safe if they are right.
	trusts []board.Cell
}

func (m move) isChord() bool { return m.opens[0] != m.Cell }

// History is a game's moves so far. Moves are only ever appended, so another
// goroutine can read a copy while the game goes on.
type History struct {
	Deal
	moves []move
}

// Moves counts them.
func (h History) Moves() int { return len(h.moves) }

// After replays the first n moves.
func (h History) After(n int) board.Position {
	var game board.Game
	game.Reset(h.Layout, h.Start)
	for _, m := range h.moves[:n] {
		game.Open(m.opens...)
	}
	return game.Position()
}

// Round is one game under the rules that people are used to: a slip that the
// referee would punish, such as choosing an open cell, does nothing.
type Round struct {
	History
	game         board.Game
	Outcome      board.Outcome
	Flags        map[board.Cell]bool
	Last         board.Cell // the cell opened last, which is the mine in a lost game
	began, ended time.Time
}

// NewRound begins a game.
func NewRound(deal Deal) *Round {
	r := &Round{History: History{Deal: deal}, Outcome: board.Playing, Flags: map[board.Cell]bool{}}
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
		r.play(move{Cell: cell, opens: []board.Cell{cell}})
	}
}

// Chord opens the other neighbours of a number that has as many flags around it.
func (r *Round) Chord(cell board.Cell) {
	m := move{Cell: cell}
	for next := range r.Size().Neighbours(cell) {
		if r.Flags[next] {
			m.trusts = append(m.trusts, next)
		} else if r.closed(next) {
			m.opens = append(m.opens, next)
		}
	}
	if len(m.opens) > 0 && len(m.trusts) == r.Position().Number(cell) {
		r.play(m)
	}
}

func (r *Round) play(m move) {
	if r.Over() {
		return
	}
	if r.ended = time.Now(); len(r.moves) == 0 {
		r.began = r.ended
	}
	if r.Start.Any {
		r.game.Deal(r.Board, r.Seed)
	}
	r.moves = append(r.moves, m)
	r.Outcome = r.game.OpenWatched(m.opens, func(cell board.Cell) { r.Last = cell })
	r.Layout, r.Start = r.game.Layout(), r.Position().Start()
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
	if r.Over() || len(r.moves) == 0 {
		return r.ended.Sub(r.began)
	}
	return time.Since(r.began)
}
