package playout

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"time"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/awake"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/engine/odds"
)

// share is the part of a game's remaining work that the playouts of one guess may take.
const share = 4

// A Guesser makes the guesses of the strategy search: it rates them, and plays the close ones out.
type Guesser struct {
	Chooser *guess.Chooser
	player  *Player        // nil at an effort without playouts
	deep    *guess.Chooser // for common positions, and nil likewise
	left    int            // of the work that a game may take

	empty odds.Table // for FirstCell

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
	if chooser.Playouts().WorkPerWin == 0 {
		return g, nil
	}
	g.player, err = New(config)
	if err != nil {
		return nil, err
	}
	config.Effort = guess.MaxEffort
	g.deep, err = guess.New(config)
	return g, err
}

// Begin starts another game.
func (g *Guesser) Begin() { g.left = g.Chooser.GameWork() }

// Choose returns a guess for a position that has no safe cell, with a share of the work that
// the game has left. The deadline is the chooser's. Only Rate is sure to list the candidates.
func (g *Guesser) Choose(table *odds.Table, deadline time.Duration) (guess.Choice, error) {
	return g.decide(table, deadline, false)
}

// Rate is Choose, but rates the candidates even where it remembers the decision.
func (g *Guesser) Rate(table *odds.Table, deadline time.Duration) (guess.Choice, error) {
	return g.decide(table, deadline, true)
}

// FirstCell returns where to begin a game whose start has Any, and whether the deadline cut the thought short.
// Only a single safe cell is chosen by thought. It costs the game no work, so the rest is played as from that start.
func (g *Guesser) FirstCell(empty board.Position, deadline time.Duration) (cell board.Cell, hurried bool, err error) {
	if start := empty.Start(); start.Rule != board.Safe || empty.Size().Mines == 0 {
		return start.Cell, false, nil
	}
	// With no guarantee each cell is as risky as any other, so the best one then is the best with it.
	unguarded, err := empty.WithStart(board.Start{Rule: board.None})
	if err != nil {
		return cell, false, err
	}
	state := g.empty.State()
	if err := cmp.Or(state.Read(unguarded), g.empty.Weigh()); err != nil {
		return cell, false, err
	}
	choice, err := g.Choose(&g.empty, deadline)
	g.Begin()
	return firstMirrorImage(state.Cell(choice.Cell), empty.Size()), choice.Hurried, err
}

// firstMirrorImage returns the first, in reading order, of the cells that are alike on an empty board.
// Other solvers begin there too, and only games from the same first cell have the same layout.
func firstMirrorImage(cell board.Cell, size board.Size) board.Cell {
	row := min(cell.Row, size.Height-1-cell.Row)
	col := min(cell.Col, size.Width-1-cell.Col)
	if size.Height == size.Width && row > col {
		row, col = col, row
	}
	return board.Cell{Row: row, Col: col}
}

func (g *Guesser) decide(table *odds.Table, deadline time.Duration, mustRate bool) (choice guess.Choice, err error) {
	if err := table.Tidy(); err != nil {
		return choice, err
	}
	plan := g.thoughtFor(table)
	g.question = binary.AppendVarint(append(g.question[:0], g.settings...), int64(plan.work))
	g.question = table.State().AppendIdentity(g.question)
	k := keyOf(g.question)
	earlier, known := g.memory().recall(k)
	if !known || mustRate {
		choice, err = plan.chooser.Choose(table, plan.work/guess.Share, deadline)
	}
	switch {
	case err != nil:
		return choice, err
	case known && !choice.Hurried:
		choice.Cell, choice.Work, choice.Exact = earlier.cell, earlier.work, earlier.exact
	default:
		err = g.playOut(table, plan, &choice, deadline)
		if err == nil && !choice.Hurried && choice.Work >= worthKeeping {
			g.memory().keep(decision{key: k, work: choice.Work, cell: choice.Cell, exact: choice.Exact})
		}
	}
	if !plan.isGamesOwn {
		choice.Work = 0
	}
	g.left -= choice.Work
	return choice, err
}

// playOut lets playouts change a choice that has close rivals.
func (g *Guesser) playOut(table *odds.Table, plan thought, choice *guess.Choice, deadline time.Duration) error {
	if g.player == nil || len(choice.Rivals) < 2 {
		return nil
	}
	late := func() bool {
		choice.Hurried = choice.Hurried || deadline != 0 && awake.Now() > deadline
		return choice.Hurried
	}
	cell, work, err := g.player.best(table, choice.Rivals, limits{plan.playouts, (plan.work - choice.Work) / share, late})
	choice.Cell = cell
	choice.Work += work
	return err
}
