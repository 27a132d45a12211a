package check

import (
	"fmt"
	"slices"

	"github.com/sweeplab/sweeplab/board"
)

func legal(position board.Position, cell board.Cell) bool {
	return position.Size().Contains(cell) && position.Number(cell) == board.Closed
}

// illegalCell returns the cell that forfeited the game, if one did, and the position before it.
func (g *game) illegalCell() (board.Cell, board.Position, bool) {
	if g.outcome == board.Invalid || g.outcome == board.Reopened {
		for position, m := range g.ownMoves() {
			if i := slices.IndexFunc(m.cells, func(c board.Cell) bool { return !legal(position, c) }); i >= 0 {
				return m.cells[i], position, true
			}
		}
	}
	return board.Cell{}, board.Position{}, false
}

// illegalMoves explains the first game that was lost to each kind of illegal cell.
func (c *checker) illegalMoves(games []*game) (findings []Finding) {
	for _, outcome := range []board.Outcome{board.Invalid, board.Reopened} {
		lost := slices.DeleteFunc(slices.Clone(games), func(g *game) bool { return g.outcome != outcome })
		if len(lost) == 0 {
			continue
		}
		f := c.explainIllegalMove(lost[0])
		if len(lost) == 1 && lost[0].board.Start().Rule == board.None && len(lost[0].moves) == 1 {
			f = c.underNone(f)
		}
		findings = append(findings, f)
	}
	return findings
}

func (c *checker) explainIllegalMove(g *game) Finding {
	last, size := len(g.moves)-1, g.board.Size()
	cell, _, named := g.illegalCell()
	f := Finding{Title: titleReopens, Evidence: g.evidence(last)}
	switch {
	case !named:
		f.Title, f.Detail = titleOffBoard, fmt.Sprintf("On %v, it answered with no cell.", g.deal)
		f.Remedy = "When no cell is safe, guess: there is no way to pass or to flag."
	case g.outcome == board.Invalid:
		f.Title, f.Detail = titleOffBoard, fmt.Sprintf("On %v, it chose %v.", g.deal, cell)
		f.Remedy = fmt.Sprintf("Rows there run from 0 to %d, and columns from 0 to %d. Mind the edges when you list neighbours, "+
			"and guess when no cell is safe.", size.Height-1, size.Width-1) + c.advice().offBoard
	case slices.ContainsFunc(g.moves[:last], func(m move) bool { return slices.Contains(m.cells, cell) }):
		f.Detail = fmt.Sprintf("On %v, it chose %v, which an earlier move had chosen.", g.deal, cell)
		f.Remedy = "Choose among the closed cells only: strike each cell that opens from your lists. " +
			"If you do, see that you read its row before its column."
	default:
		f.Detail = fmt.Sprintf("On %v, it chose %v, which a cascade had opened.", g.deal, cell)
		f.Remedy = "A 0 opens its neighbours, so one move may open many cells. Strike them all from your lists, " +
			"the list of safe cells that you have yet to open included."
	}
	return f
}

func (c *checker) ignoredGuarantee(games []*game) []Finding {
	for _, g := range games {
		start := g.board.Start()
		told := start.Rule == board.Contest || !c.isJava() // entries know only the contest
		if cell, ok := g.opening(); ok && told && !start.Guarantees(cell) {
			return []Finding{{
				Warning: true, Title: titleGuarantee, Evidence: g.evidence(0),
				Detail: fmt.Sprintf("On %v, it began with %v, which may hold a mine.", g.deal, cell),
				Remedy: fmt.Sprintf("Begin with the start cell, here %v. The referee does not open it for you.", start.Cell),
			}}
		}
	}
	return nil
}

const remedySwapped = "The height comes before the width, and a cell's row before its column, in what you read and in what you answer. " +
	"If you think in x and y, that is y first."

// A coordinateError is a consistent mistake in the naming of cells.
type coordinateError struct {
	title, reading, remedy string
	// meant returns the cell that a solver with the error means.
	meant func(board.Cell) board.Cell
	// shows reports whether an illegal cell shows the error in a solver that makes it only in part.
	shows func(games []*game, size board.Size, cell board.Cell) bool
}

var coordinateErrors = []coordinateError{
	{
		title: titleSwapped, reading: "with the column first", remedy: remedySwapped, meant: swapped,
		shows: func(games []*game, size board.Size, cell board.Cell) bool {
			// One step past the edge is more likely a neighbour that was not checked.
			farOff := cell.Row > size.Height || cell.Col > size.Width
			return farOff || forfeitsAreSafeIfSwapped(games)
		},
	},
	{
		title: titleFromOne, reading: "counted from 1", remedy: "Rows and columns count from 0: the top left cell is 0 0.",
		meant: func(c board.Cell) board.Cell { return board.Cell{Row: c.Row - 1, Col: c.Col - 1} },
		shows: func(games []*game, size board.Size, cell board.Cell) bool {
			return !size.Contains(cell) && avoidsZero(games)
		},
	},
}

// enough is how many different cells must fit an error for that not to be chance.
const enough = 4

func swapped(c board.Cell) board.Cell { return board.Cell{Row: c.Col, Col: c.Row} }

// coordinateFinding returns the error that explains a solver's moves, if there is one.
func coordinateFinding(games []*game) []Finding {
	for _, e := range coordinateErrors {
		if g, n, cell := e.example(games); g != nil {
			size := g.board.Size()
			return []Finding{{
				Title: e.title, Evidence: g.evidence(n), Remedy: e.remedy,
				Detail: fmt.Sprintf("On a board of %d rows and %d columns it chose %v, where it seems to mean %v. Its cells make sense %s.",
					size.Height, size.Width, cell, e.meant(cell), e.reading),
			}}
		}
	}
	return nil
}

// example returns a move that shows the error, and its cell, if the games bear the error out.
func (e coordinateError) example(games []*game) (*game, int, board.Cell) {
	if first, ok := games[0].opening(); ok && e.explainsOpenings(games) {
		return games[0], 0, first
	}
	fitsAll := allMovesFit(games, enough, func(position board.Position, cell board.Cell) bool { return legal(position, e.meant(cell)) })
	for _, g := range games {
		size := g.board.Size()
		if cell, _, ok := g.illegalCell(); ok && (fitsAll || size.Contains(e.meant(cell)) && e.shows(games, size, cell)) {
			return g, len(g.moves) - 1, cell
		}
	}
	return nil, 0, board.Cell{}
}

// explainsOpenings reports whether every game began with what is meant as the guaranteed cell.
func (e coordinateError) explainsOpenings(games []*game) bool {
	return !slices.ContainsFunc(games, func(g *game) bool {
		cell, ok := g.opening()
		return ok && e.meant(cell) != g.board.Start().Cell
	})
}

// allMovesFit reports whether all the cells that a solver chose fit a test, and at least so many differ.
func allMovesFit(games []*game, least int, fits func(board.Position, board.Cell) bool) bool {
	different := make(map[board.Cell]bool)
	for _, g := range games {
		for position, m := range g.ownMoves() {
			for _, cell := range m.cells {
				if different[cell] = true; !fits(position, cell) {
					return false
				}
			}
		}
	}
	return len(different) >= least
}

// forfeitsAreSafeIfSwapped reports whether each illegal cell mirrors a closed one without a mine.
func forfeitsAreSafeIfSwapped(games []*game) bool {
	different := make(map[board.Cell]bool)
	for _, g := range games {
		if cell, position, ok := g.illegalCell(); ok {
			if different[cell] = true; !legal(position, swapped(cell)) || g.layout().Mine(swapped(cell)) {
				return false
			}
		}
	}
	return len(different) >= enough-1 // there is only one a game
}

// avoidsZero reports whether a solver never chose row 0 or column 0 of its own accord.
func avoidsZero(games []*game) bool {
	const least = 5 * enough // most cells lie elsewhere anyway
	return allMovesFit(games, least, func(position board.Position, cell board.Cell) bool {
		return min(cell.Row, cell.Col) >= 1 || cell == position.Start().Cell
	})
}
