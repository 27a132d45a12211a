package python

import (
	"fmt"
	"math"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/rng"
	"github.com/sweeplab/sweeplab/internal/boards/source"
	"github.com/sweeplab/sweeplab/internal/store/stats"
	"github.com/sweeplab/sweeplab/internal/study/dataset"
	"github.com/sweeplab/sweeplab/solver/prob"
)

// Rules are what the environments of a process have in common.
type Rules struct {
	Board board.Board
	// WinOnly rewards a win, in place of each safe cell.
	WinOnly bool
	// IgnoreReopen lets the choice of an open cell pass, and truncates a game
	// after as many steps as it has cells.
	IgnoreReopen bool
	// Guesses opens every certainly safe cell, and skips a game that needs no guess.
	Guesses       bool
	Probabilities bool
	// MaxSteps, unless 0, truncates any game.
	MaxSteps int
}

// truncated is a state beside those of board.Outcome.
const truncated = board.Crash + 1

// episodes is the series of games in one environment.
type episodes struct {
	*Rules
	game   board.Game
	engine *prob.Engine // nil unless the rules need one
	state  board.Outcome
	steps  int

	origin, dealt uint64 // the seed of the last reset that had one, and the games since
	seed          int64  // this game's
}

// nextSeed is the origin itself for the first game, unless that is no seed. Later
// ones are unrelated to any run's. Files have no seeds, and come in their order.
func (e *episodes) nextSeed() int64 {
	const purpose = 0x657069736f6465 // "episode"
	n := e.dealt
	e.dealt++
	if n == 0 && e.origin > 0 || e.Board.Fixed() {
		return int64((max(e.origin, 1)-1+n)%math.MaxInt64) + 1
	}
	return int64(rng.Hash(purpose, e.origin, n)%math.MaxInt64) + 1
}

// begin starts the next episode.
func (e *episodes) begin() error {
	const searchedCells = 20_000_000 // about a second
	size := e.Board.Size()
	tries := searchedCells/(size.Height*size.Width) + 1
	for range tries {
		if err := e.deal(e.nextSeed()); err != nil {
			return err
		}
		if err := e.deduce(); err != nil || e.state == board.Playing {
			return err
		}
	}
	return fmt.Errorf("none of %s on board %v needs a guess: use another board, or leave out guesses", english.Count(tries, "game"), e.Board)
}

func (e *episodes) deal(seed int64) error {
	e.seed, e.state, e.steps = seed, board.Playing, 0
	if e.Board.Uniform() {
		e.game.Deal(e.Board, e.seed)
		return nil
	}
	layout, err := e.Board.Layout((e.seed-1)%source.MostGames([]board.Board{e.Board}), e.seed)
	if err != nil {
		e.state = truncated // so that the next step tries again
		return err
	}
	e.game.Reset(layout, e.Board.Start())
	return nil
}

// deduce opens what is certainly safe, if the rules say so.
func (e *episodes) deduce() error {
	for e.Guesses && e.state == board.Playing {
		safe, err := e.engine.Safe(e.game.Position())
		if err != nil || len(safe) == 0 {
			return err
		}
		e.state = e.game.Open(safe...)
	}
	return nil
}

// step opens a cell in a game that is not over.
func (e *episodes) step(cell board.Cell) (reward float64, err error) {
	position := e.game.Position()
	size, before := position.Size(), position.Opened()
	if first, forced := position.ForcedCell(); forced {
		cell = first
	}
	if !e.IgnoreReopen || position.Number(cell) == board.Closed {
		e.state = e.game.Open(cell)
		err = e.deduce()
	}
	e.steps++
	if e.state == board.Playing && (e.steps == size.Height*size.Width || e.steps == e.MaxSteps) {
		e.state = truncated
	}
	if e.WinOnly {
		return float64(stats.OneIf(e.state == board.Win)), err
	}
	return float64(position.Opened()-before) / float64(size.SafeCells()), err
}

// writeRisks fills an array of float32. Where any first cell is safe, all start at 0.
// The count takes all layouts for equally likely, so it is exact only on a board where they are.
func (e *episodes) writeRisks(array []byte) (exact bool, err error) {
	position := e.game.Position()
	if position.Start().Any {
		clear(array)
		return true, nil
	}
	odds, err := e.engine.Odds(position)
	if err != nil {
		return false, err
	}
	dataset.AppendRisks(array[:0], position.Size(), odds)
	return odds.Exact() && e.Board.Uniform(), nil
}
