package analysis

import (
	"fmt"
	"slices"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/engine/frontier"
	"github.com/sweeplab/sweeplab/internal/engine/odds"
)

const (
	conflictWork = odds.Second / 4
	namedAtMost  = 8
)

// Conflict is why no layout fits a position.
type Conflict struct {
	cause string
	// Flagged says that a flag has a part in it.
	Flagged bool
	// Cells are the clues and flags that clash, and then the open cells that could mend that by
	// holding a mine. There are none if it is the mine count that cannot hold.
	Cells []board.Cell
}

func (c *Conflict) Error() string { return fmt.Sprintf("%v: %s", frontier.ErrNoSolution, c.cause) }
func (c *Conflict) Unwrap() error { return frontier.ErrNoSolution }

// conflict explains the engine's verdict. It returns that as it is if the position is too tangled to say more.
func (a *Analysis) conflict(verdict error) error {
	q, err := a.newInquiry()
	if err != nil {
		return err
	}
	q.work = conflictWork
	statements := a.statements()
	if !q.clash(statements) {
		if q.unsure {
			return verdict
		}
		return a.countConflict(q.table.State(), verdict)
	}
	statements = statements[:q.shortest(nil, statements)]
	p := q.narrow(nearestFirst(statements, statements[len(statements)-1]))
	verb := [...]string{"cannot hold", "cannot both hold", "cannot all hold"}[min(len(p.Clues)+len(p.Flags), 3)-1]
	cause, clash := a.Describe(p, namedAtMost)+" "+verb, slices.Concat(p.Clues, p.Flags)
	suspects := q.wronglyOpen(clash)
	if len(suspects) > 0 {
		cause += ", unless a mine was entered as an open cell nearby"
	}
	return &Conflict{cause, len(p.Flags) > 0, append(clash, suspects...)}
}

// wronglyOpen returns the other open cells around statements that clash, without which they would not.
// A number that was put on a mine is seldom among the statements itself.
func (q *inquiry) wronglyOpen(clash []board.Cell) (cells []board.Cell) {
	size := q.position.Size()
	seen := slices.Clone(clash)
	for _, clue := range clash {
		for cell := range size.Neighbours(clue) {
			if q.position.Number(clue) == board.Closed || q.position.Number(cell) == board.Closed || slices.Contains(seen, cell) || q.work.Spent() {
				continue
			}
			seen, q.doubted = append(seen, cell), &cell
			q.work.Spend(odds.RevealCost * size.Height * size.Width / 10)
			if q.crop(board.Cell{}, size) == nil && !q.clash(clash) {
				cells = append(cells, cell)
			}
		}
	}
	return cells
}

// countConflict takes the state of clues and flags that fit each other.
func (a *Analysis) countConflict(state *frontier.State, verdict error) error {
	if state.Count() != nil {
		return verdict
	}
	fewest, most := state.MineRange()
	for cell := range state.Size.Cells() {
		if state.Status(state.Index(cell)) == frontier.Mine {
			fewest, most = fewest+1, most+1
		}
	}
	subject, flagged, mines := "the clues", len(a.Flags) > 0, state.Size.Mines
	if flagged {
		subject = "the clues and flags"
	}
	cause := fmt.Sprintf("the mine count is %d, which %s rule out, though they allow %d and %d", mines, subject, fewest, most)
	if mines < fewest {
		cause = fmt.Sprintf("the mine count is %d, but %s need at least %d", mines, subject, fewest)
	} else if mines > most {
		cause = fmt.Sprintf("the mine count is %d, but %s leave room for at most %d", mines, subject, most)
	}
	return &Conflict{cause: cause, Flagged: flagged}
}
