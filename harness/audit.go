package harness

import (
	"math"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/engine/judge"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
	"github.com/sweeplab/sweeplab/internal/store/stats"
)

// Audit is the referee's own account of the risks that a solver took in a game.
//
// A guess that is survived with probability q adds stake·(1−q) to the game's
// luck if it is, and −stake·q if not. That has mean zero whatever the stake,
// provided q is exact and the stake is fixed before the cell is opened. So a
// result minus its luck has the same mean as the result, and with stakes near
// what survival is worth, far less variance. A move whose risk is too hard to
// count exactly is passed over.
//
// The risks are those of a uniform draw. On a board with a [board.Source] they
// are not the true ones, so its guesses are counted but its luck stays zero.
type Audit struct {
	// Guesses counts the cells opened that might have been mines and might not,
	// and Needless those of them opened while another was certainly safe.
	Guesses, Needless int
	// CertainMine says that the game was lost on a cell that had to be a mine.
	CertainMine bool
	// The luck in the share of safe cells opened, and in the win, to six decimals.
	OpenedLuck, WinLuck float64
}

// auditor follows one game at a time, off the solver's clock.
type auditor struct {
	watch   func(board.Cell) // to be shown each cell before it is opened
	judge   judge.Judge
	game    *board.Game
	uniform bool
	audit   Audit
}

func newAuditor() *auditor {
	a := new(auditor)
	a.watch = a.assess
	return a
}

func (a *auditor) begin(game *board.Game, uniform bool) {
	a.game, a.uniform, a.audit = game, uniform, Audit{}
}

func (a *auditor) assess(cell board.Cell) {
	position := a.game.Position()
	switch verdict := a.judge.Weigh(position, cell); verdict.Kind {
	case judge.CertainMine:
		a.audit.CertainMine = true
	case judge.Needless:
		a.audit.Needless++
		fallthrough
	case judge.Forced:
		a.audit.Guesses++
		if !a.uniform {
			return
		}
		surprise := verdict.Risk - float64(stats.OneIf(a.game.Layout().Mine(cell)))
		opened, win := judge.Stakes(position.Size(), position.Opened())
		a.audit.OpenedLuck += float64(opened * surprise)
		a.audit.WinLuck += float64(win * surprise)
	}
}

func (a *auditor) result() Audit {
	audit := a.audit
	audit.OpenedLuck, audit.WinLuck = roundLuck(audit.OpenedLuck), roundLuck(audit.WinLuck)
	return audit
}

func roundLuck(luck float64) float64 {
	return float64(int64(math.Round(luck*runfolder.LuckUnits))) / runfolder.LuckUnits // an integer has no −0
}
