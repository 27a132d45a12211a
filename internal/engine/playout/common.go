package playout

import (
	"github.com/sweeplab/sweeplab/internal/engine/bigfloat"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/engine/odds"
)

// A position that many games meet is decided once, and so can have the thought of many. How common
// it is follows from the position alone: no larger share of games meets it than of all layouts fit it.
const (
	// Thought is shared out as if a run had so many games.
	sharingGames = 250
	// An endgame gets no more work than this, and playouts little more. So a first game is not hurried
	// under the contest's clock, which matters since a hurried decision is not remembered.
	mostCommonWork = 400 * odds.Millisecond
	// An endgame is searched if there is so much work for each of its layouts.
	workPerLayout = 10_000
	// A tiny board has so few common positions that each can afford so many times the playouts.
	tinyCells, tinyFactor = 32, 30
)

// thought says how to decide one position.
type thought struct {
	chooser    *guess.Chooser
	playouts   guess.Playouts
	work       int  // of which the ratings and the playouts each take a share
	isGamesOwn bool // so that the game has less left afterwards
}

func (g *Guesser) thoughtFor(table *odds.Table) thought {
	own := thought{g.Chooser, g.Chooser.Playouts(), g.left, true}
	if g.deep == nil || !table.Exact() {
		return own
	}
	size := table.State().Size
	cells := size.Height * size.Width
	games := sharingGames * table.Total().Div(bigfloat.Binomial(cells, size.Mines)).Float64()
	if games < 1 {
		return own
	}
	work := int(min(games*float64(g.Chooser.GameWork()), mostCommonWork))
	g.deep.SearchEndgames(max(work/workPerLayout, g.Chooser.EndgameLayouts()), work)
	playouts := g.deep.Playouts()
	playouts.WorkPerWin = games * own.playouts.WorkPerWin
	if cells <= tinyCells {
		playouts.WorkPerWin *= tinyFactor
	}
	return thought{g.deep, playouts, 2 * guess.Share * work, false} // an endgame takes half a share
}
