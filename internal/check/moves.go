package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/board"
)

const remedySwapped = "The height comes before the width, and a cell's row before its column, in what you read and in what you answer. " +
	"If you think in x and y, that is y first."

// A slip is a consistent mistake in the naming of cells.
type slip struct {
	title, reading, remedy string
	// meant returns the cell that a solver with the slip means.
	meant func(board.Cell) board.Cell
	// typical reports whether a cell is off the board in the way that the slip causes.
	typical func(board.Size, board.Cell) bool
}

var slips = []slip{
	{
		title: titleSwapped, reading: "with the column first", remedy: remedySwapped,
		meant: func(c board.Cell) board.Cell { return board.Cell{Row: c.Col, Col: c.Row} },
		// One step past the edge is more likely a neighbour that was not checked.
		typical: func(s board.Size, c board.Cell) bool { return c.Row > s.Height || c.Col > s.Width },
	},
	{
		title: titleFromOne, reading: "counted from 1", remedy: "Rows and columns count from 0: the top left cell is 0 0.",
		meant:   func(c board.Cell) board.Cell { return board.Cell{Row: c.Row - 1, Col: c.Col - 1} },
		typical: func(board.Size, board.Cell) bool { return false },
	},
}

// misreading returns the slip that explains a solver's moves, if there is one.
func misreading(games []*game) []Finding {
	for _, s := range slips {
		if g, n, cell := s.witness(games); g != nil {
			size := g.board.Size()
			return []Finding{{
				Title: s.title, Evidence: g.evidence(n), Remedy: s.remedy,
				Detail: fmt.Sprintf("On a board of %d rows and %d columns it chose %v, where it seems to mean %v. Its cells make sense %s.",
					size.Height, size.Width, cell, s.meant(cell), s.reading),
			}}
		}
	}
	return nil
}

// witness returns a move that shows the slip, and its cell, if the games bear the slip out.
func (s slip) witness(games []*game) (*game, int, board.Cell) {
	if first, ok := games[0].opening(); ok && s.explainsOpenings(games) {
		return games[0], 0, first
	}
	fitsAll := s.explainsAllMoves(games)
	for _, g := range games {
		size := g.board.Size()
		if cell, ok := g.illegalCell(); ok && (fitsAll || s.typical(size, cell) && size.Contains(s.meant(cell))) {
			return g, len(g.moves) - 1, cell
		}
	}
	return nil, 0, board.Cell{}
}

// explainsOpenings reports whether every game began with what is meant as the guaranteed cell.
func (s slip) explainsOpenings(games []*game) bool {
	return !slices.ContainsFunc(games, func(g *game) bool {
		cell, ok := g.opening()
		return ok && s.meant(cell) != g.board.Start().Cell
	})
}

// explainsAllMoves reports whether every cell is legal as it is meant, and
// there are too many for that to be chance.
func (s slip) explainsAllMoves(games []*game) bool {
	const enough = 4
	different := make(map[board.Cell]bool)
	for _, g := range games {
		for position, m := range g.ownMoves() {
			for _, cell := range m.cells {
				if different[cell] = true; !legal(position, s.meant(cell)) {
					return false
				}
			}
		}
	}
	return len(different) >= enough
}

func legal(position board.Position, cell board.Cell) bool {
	return position.Size().Contains(cell) && position.Number(cell) == board.Closed
}

// illegalCell returns the cell that forfeited the game, if one did.
func (g *game) illegalCell() (board.Cell, bool) {
	if g.outcome == board.Invalid || g.outcome == board.Reopened {
		for position, m := range g.ownMoves() {
			if i := slices.IndexFunc(m.cells, func(c board.Cell) bool { return !legal(position, c) }); i >= 0 {
				return m.cells[i], true
			}
		}
	}
	return board.Cell{}, false
}

// illegalMoves explains the first game that was lost to each kind of illegal cell.
func illegalMoves(games []*game) (findings []Finding) {
	for _, outcome := range []board.Outcome{board.Invalid, board.Reopened} {
		lost := slices.DeleteFunc(slices.Clone(games), func(g *game) bool { return g.outcome != outcome })
		if len(lost) == 0 {
			continue
		}
		f := lost[0].explainIllegalMove()
		if len(lost) == 1 && lost[0].board.Start().Rule == board.None && len(lost[0].moves) == 1 {
			f = underNone(f)
		}
		findings = append(findings, f)
	}
	return findings
}

func (g *game) explainIllegalMove() Finding {
	last, size := len(g.moves)-1, g.board.Size()
	cell, named := g.illegalCell()
	f := Finding{Title: titleReopens, Evidence: g.evidence(last)}
	switch {
	case !named:
		f.Title, f.Detail = titleOffBoard, fmt.Sprintf("On %v, it answered with no cell.", g.deal)
		f.Remedy = "When no cell is safe, guess: there is no way to pass or to flag."
	case g.outcome == board.Invalid:
		f.Title, f.Detail = titleOffBoard, fmt.Sprintf("On %v, it chose %v.", g.deal, cell)
		f.Remedy = fmt.Sprintf("Rows there run from 0 to %d, and columns from 0 to %d. Mind the edges when you list neighbours, "+
			"and guess when no cell is safe.", size.Height-1, size.Width-1)
	case slices.ContainsFunc(g.moves[:last], func(m move) bool { return slices.Contains(m.cells, cell) }):
		f.Detail = fmt.Sprintf("On %v, it chose %v, which an earlier move had chosen.", g.deal, cell)
		f.Remedy = "Choose among the closed cells only: strike each cell that opens from your lists."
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
		told := start.Rule == board.Contest || !strings.HasPrefix(c.entrant.Strategy.Name, "java:") // entries know only the contest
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
