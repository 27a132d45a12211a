package check

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/solver"
)

// A game is a deal as a solver played it.
type game struct {
	deal
	started bool // the solver could be made
	outcome board.Outcome
	fault   error
	time    time.Duration
	moves   []move
	// lines is an exec: bot's transcript, and for other solvers one in its style.
	lines []string
}

// A move is one answer.
type move struct {
	cells   []board.Cell
	hurried bool
	// own is false for the safe cells that the referee opens for a bot that only guesses.
	own bool
	// lines is the length of the transcript after the move.
	lines int
	took  time.Duration
}

func (g *game) late() bool {
	return g.outcome == board.Timeout || errors.Is(g.fault, solver.ErrTimeout)
}

// answering is the time on the clock that went on turns which got an answer.
func (g *game) answering() (total time.Duration) {
	for _, m := range g.moves {
		total += m.took
	}
	return total
}

// errRestarted is the fault of a bot that the referee had to replace at the
// start of a game, which in a run it does without a word.
var errRestarted = errors.New("it had to be started again")

// noticeRestart looks for a handshake in a game that was not its solver's first.
func (g *game) noticeRestart() {
	switch at := slices.Index(g.lines, handshake); {
	case at < 0:
	case g.fault != nil && len(g.moves) == 0: // the new process failed too, so the cause lies in this game
		g.lines = g.lines[at:]
	default:
		g.fault = errRestarted
	}
}

func (g *game) restarted() bool { return errors.Is(g.fault, errRestarted) }

// ownMoves yields the solver's own moves, each with the position that it was made in.
func (g *game) ownMoves() iter.Seq2[board.Position, move] {
	return func(yield func(board.Position, move) bool) {
		var replay board.Game
		replay.Deal(g.board, g.seed)
		for _, m := range g.moves {
			if m.own && !yield(replay.Position(), m) {
				return
			}
			replay.Open(m.cells...)
		}
	}
}

// opening returns the first cell of a game with a guarantee, if the solver chose it.
func (g *game) opening() (board.Cell, bool) {
	if g.board.Start().Rule == board.None || len(g.moves) == 0 || !g.moves[0].own || len(g.moves[0].cells) == 0 {
		return board.Cell{}, false
	}
	return g.moves[0].cells[0], true
}

// evidence returns the transcript up to move n, counted from 0, or to its end if there is none.
func (g *game) evidence(n int) []string {
	if n < 0 || n >= len(g.moves) {
		return excerpt(g.lines)
	}
	return excerpt(g.lines[:g.moves[n].lines])
}

// divergence returns the first move in which two plays of a deal differ. The
// clock excuses a difference.
func (g *game) divergence(other *game) (n int, found bool) {
	for n = range min(len(g.moves), len(other.moves)) {
		ours, theirs := g.moves[n], other.moves[n]
		if ours.hurried || theirs.hurried {
			return 0, false
		}
		if !slices.Equal(ours.cells, theirs.cells) {
			return n, true
		}
	}
	return min(len(g.moves), len(other.moves)), len(g.moves) != len(other.moves) && !g.late() && !other.late()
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

// squared returns some deals like d, but with the shorter side made as long as the other.
func (d deal) squared() (deals []deal) {
	size, start := d.board.Size(), d.board.Start()
	side := max(size.Height, size.Width)
	mines := size.Mines * side / min(size.Height, size.Width)
	for seed := range int64(4) {
		deals = append(deals, newDeal(side, side, mines, start.Rule, start.Cell.Row, start.Cell.Col, seed+1))
	}
	return deals
}
