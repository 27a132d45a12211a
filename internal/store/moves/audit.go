package moves

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/engine/judge"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
	"github.com/sweeplab/sweeplab/internal/store/stats"
)

// Auditor follows one game at a time. harness.Audit explains what it finds.
type Auditor struct {
	judge   judge.Judge
	game    *board.Game
	uniform bool
	audit   runfolder.Audit
}

// Begin takes the next game. Luck is reckoned only if its layout is drawn uniformly.
func (a *Auditor) Begin(game *board.Game, uniform bool) {
	a.game, a.uniform, a.audit = game, uniform, runfolder.Audit{}
}

// Assess is to be shown each cell before it is opened.
func (a *Auditor) Assess(cell board.Cell) {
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

// Result returns the audit of the game so far.
func (a *Auditor) Result() runfolder.Audit {
	audit := a.audit
	audit.OpenedLuck, audit.WinLuck = roundLuck(audit.OpenedLuck), roundLuck(audit.WinLuck)
	return audit
}

func roundLuck(luck float64) float64 {
	return float64(int64(math.Round(luck*runfolder.LuckUnits))) / runfolder.LuckUnits // an integer has no −0
}

// Luck sums up one player's audits. Its mean is 0 for any player who does not know the layouts.
type Luck struct {
	boards [][2]stats.Sample // in the share opened, and in the win
	all    [2]stats.Sample
}

// NewLuck returns that of no games on so many boards.
func NewLuck(boards int) *Luck { return &Luck{boards: make([][2]stats.Sample, boards)} }

// Add takes the audit of a game on a board.
func (l *Luck) Add(board int, audit runfolder.Audit) {
	for n, luck := range [...]float64{audit.OpenedLuck, audit.WinLuck} {
		l.boards[board][n].Add(luck)
		l.all[n].Add(luck)
	}
}

// Games returns how many were added.
func (l *Luck) Games() int64 { return l.all[0].N }

// Largest returns the most luck on any board, or on all together, in standard errors.
func (l *Luck) Largest() (most float64) {
	for _, samples := range append(l.boards, l.all) {
		for _, sample := range samples {
			if mean := sample.Mean(-1, 1); mean.Value > 0 {
				most = max(most, mean.Value/mean.StandardError())
			}
		}
	}
	return most
}

// PlausibleLuck returns the standard errors that none of so many honest players exceeds, on so many boards,
// in 999 runs of 1,000. It is never below 4, since the luck of a few games is not normal.
func PlausibleLuck(players, boards int) float64 {
	tests := float64(2 * players * (boards + 1))
	return max(4, -distuv.UnitNormal.Quantile(0.001/tests))
}
