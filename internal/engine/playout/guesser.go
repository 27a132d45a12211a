package playout

import (
	"time"

	"github.com/sweeplab/sweeplab/internal/base/awake"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/engine/odds"
)

// share is the part of a game's remaining work that the playouts of one guess may take.
const share = 4

// A Guesser makes the guesses of the strategy search: it rates them, and plays the close ones out.
type Guesser struct {
	Chooser *guess.Chooser
	player  *Player // nil at an effort without playouts
	left    int     // of the work that a game may take
}

// NewGuesser returns a guesser, for one goroutine, that is at the start of a game.
func NewGuesser(config guess.Config) (*Guesser, error) {
	chooser, err := guess.New(config)
	if err != nil {
		return nil, err
	}
	g := &Guesser{Chooser: chooser, left: chooser.GameWork()}
	if chooser.Playouts().WorkPerWin > 0 {
		g.player, err = New(config)
	}
	return g, err
}

// Begin starts another game.
func (g *Guesser) Begin() { g.left = g.Chooser.GameWork() }

// Choose is the chooser's, with a share of the work that the game has left.
func (g *Guesser) Choose(table *odds.Table, deadline time.Duration) (guess.Choice, error) {
	choice, err := g.Chooser.Choose(table, g.left/guess.Share, deadline)
	if g.left -= choice.Work; err != nil || g.player == nil || len(choice.Rivals) < 2 {
		return choice, err
	}
	late := func() bool {
		choice.Hurried = choice.Hurried || deadline != 0 && awake.Now() > deadline
		return choice.Hurried
	}
	cell, work, err := g.player.best(table, choice.Rivals, limits{g.Chooser.Playouts(), g.left / share, late})
	choice.Cell, choice.Work, g.left = cell, choice.Work+work, g.left-work
	return choice, err
}

// Recall charges the game for a choice that is known from another game with the same moves so far.
func (g *Guesser) Recall(choice guess.Choice) { g.left -= choice.Work }
