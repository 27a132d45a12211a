package playout

import (
	"encoding/binary"
	"fmt"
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

	memory   func() *memory
	settings []byte // with which every question begins
	question []byte
}

// NewGuesser returns a guesser, for one goroutine, that is at the start of a game.
func NewGuesser(config guess.Config) (*Guesser, error) {
	chooser, err := guess.New(config)
	if err != nil {
		return nil, err
	}
	g := &Guesser{Chooser: chooser, left: chooser.GameWork(), memory: shared, settings: fmt.Appendf(nil, "%#v", config)}
	if chooser.Playouts().WorkPerWin > 0 {
		g.player, err = New(config)
	}
	return g, err
}

// Begin starts another game.
func (g *Guesser) Begin() { g.left = g.Chooser.GameWork() }

// Choose is Think, but that it remembers decisions, and so lists no rated candidates.
func (g *Guesser) Choose(table *odds.Table, deadline time.Duration) (guess.Choice, error) {
	if err := table.Tidy(); err != nil {
		return guess.Choice{}, err
	}
	g.question = binary.AppendVarint(append(g.question[:0], g.settings...), int64(g.left))
	g.question = table.State().AppendIdentity(g.question)
	k := keyOf(g.question)
	if d, known := g.memory().recall(k); known {
		g.left -= d.work
		return guess.Choice{Cell: d.cell, Exact: d.exact, Work: d.work}, nil
	}
	choice, err := g.Think(table, deadline)
	choice.Rated, choice.Rivals = nil, nil
	if err == nil && !choice.Hurried && choice.Work >= worthKeeping {
		g.memory().keep(decision{key: k, work: choice.Work, cell: choice.Cell, exact: choice.Exact})
	}
	return choice, err
}

// Think is the chooser's Choose, with a share of the work that the game has left, and then playouts.
func (g *Guesser) Think(table *odds.Table, deadline time.Duration) (guess.Choice, error) {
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
