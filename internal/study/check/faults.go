package check

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/board"
)

// illegalCell returns the cell that forfeited the game, unless its last answer had none.
func (g *game) illegalCell() (board.Cell, bool) {
	earlier, last := g.Transcript, len(g.Answers)-1
	earlier.Answers = g.Answers[:last]
	position := earlier.After(math.MaxInt)
	for _, cell := range g.Answers[last] {
		if !position.Size().Contains(cell) || position.Number(cell) != board.Closed {
			return cell, true
		}
	}
	return board.Cell{}, false
}

const remedyNaming = " See too that you count from 0, and take the height and a cell's row first."

// illegalMoves explains the first game that was lost to each kind of illegal cell.
func (c *checker) illegalMoves(games []*game) (findings []Finding) {
	for _, outcome := range []board.Outcome{board.Invalid, board.Reopened} {
		lost := slices.DeleteFunc(slices.Clone(games), func(g *game) bool { return g.Outcome != outcome })
		if len(lost) == 0 {
			continue
		}
		f := c.explainIllegalMove(lost[0])
		if len(lost) == 1 && lost[0].board.Start().Rule == board.None && len(lost[0].Answers) == 1 {
			f = c.underNone(f)
		}
		findings = append(findings, f)
	}
	return findings
}

func (c *checker) explainIllegalMove(g *game) Finding {
	last, size := len(g.Answers)-1, g.board.Size()
	cell, named := g.illegalCell()
	f := Finding{Title: titleReopens, Evidence: g.evidence(last)}
	switch {
	case !named:
		f.Title, f.Detail = titleOffBoard, fmt.Sprintf("On %v, it answered with no cell.", g.deal)
		f.Remedy = "When no cell is safe, guess: there is no way to pass or to flag."
	case g.Outcome == board.Invalid:
		f.Title, f.Detail = titleOffBoard, fmt.Sprintf("On %v, it chose %v.", g.deal, cell)
		f.Remedy = fmt.Sprintf("Rows there run from 0 to %d, and columns from 0 to %d. Mind the edges when you list neighbours, "+
			"and guess when no cell is safe.", size.Height-1, size.Width-1) + remedyNaming + c.advice().offBoard
	case slices.ContainsFunc(g.Answers[:last], func(cells []board.Cell) bool { return slices.Contains(cells, cell) }):
		f.Detail = fmt.Sprintf("On %v, it chose %v, which an earlier move had chosen.", g.deal, cell)
		f.Remedy = "Choose among the closed cells only: strike each cell that opens from your lists." + remedyNaming
	default:
		f.Detail = fmt.Sprintf("On %v, it chose %v, which a cascade had opened.", g.deal, cell)
		f.Remedy = "A 0 opens its neighbours, so one move may open many cells. Strike them all from your lists, " +
			"the list of safe cells that you have yet to open included." + remedyNaming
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

// misreadings are mistakes in the naming of cells, each with the cell that a solver then means.
var misreadings = []struct {
	title, reading, remedy string
	meant                  func(board.Cell) board.Cell
}{
	{
		titleSwapped, "with the column first",
		"The height comes before the width, and a cell's row before its column, in what you read and in what you answer. " +
			"If you think in x and y, that is y first.",
		func(c board.Cell) board.Cell { return board.Cell{Row: c.Col, Col: c.Row} },
	},
	{
		titleFromOne, "counted from 1", "Rows and columns count from 0: the top left cell is 0 0.",
		func(c board.Cell) board.Cell { return board.Cell{Row: c.Row - 1, Col: c.Col - 1} },
	},
}

// misreadStart finds the misreading by which every game began with its guaranteed cell, if there is one.
func misreadStart(games []*game) []Finding {
	first, opened := games[0].opening()
	for _, m := range misreadings {
		refutes := func(g *game) bool {
			cell, ok := g.opening()
			return ok && m.meant(cell) != g.board.Start().Cell
		}
		if opened && !slices.ContainsFunc(games, refutes) {
			size := games[0].board.Size()
			return []Finding{{
				Title: m.title, Evidence: games[0].evidence(0), Remedy: m.remedy,
				Detail: fmt.Sprintf("On a board of %d rows and %d columns it chose %v, where it seems to mean %v. Its cells make sense %s.",
					size.Height, size.Width, first, m.meant(first), m.reading),
			}}
		}
	}
	return nil
}

// explainBreakdown explains why the last game of a series could not be finished.
func (c *checker) explainBreakdown(games []*game) Finding {
	g := games[len(games)-1]
	talked := c.isExec() && len(g.lines) > 0
	switch {
	case g.restarted():
		return c.explainRestart(games[len(games)-2], g)
	case g.Outcome == board.Timeout && c.Clock > 0 && g.answering > c.Clock/2:
		return c.tooSlow(g)
	case talked && g.late():
		return c.explainSilence(g)
	case talked && strings.HasPrefix(g.lines[len(g.lines)-1], received):
		return c.explainBadAnswer(g)
	case !g.started:
		cause := cmp.Or(errors.Unwrap(g.fault), g.fault) // without the referee's own "cannot start"
		return Finding{
			Title: titleStart, Detail: "The cause: " + sentence(cause), Evidence: g.evidence(-1),
			Remedy: "Correct that. " + c.advice().start,
		}
	case g.late():
		return c.hang(g)
	}
	return c.explainCrash(g)
}

func (c *checker) tooSlow(g *game) Finding {
	return Finding{
		Title:    titleSlow,
		Detail:   fmt.Sprintf("On %v, it used up the game's %v with %d answers.", g.deal, c.Clock, len(g.Answers)),
		Evidence: g.evidence(len(g.Answers) - 1),
		Remedy:   "The clock is for the whole game. " + c.advice().slow + " Outside the contest, -t sets another clock.",
	}
}

func (c *checker) hang(g *game) Finding {
	return Finding{
		Title:    titleHang,
		Detail:   fmt.Sprintf("On %v, the last line below got no answer in time.", g.deal),
		Evidence: g.evidence(-1),
		Remedy:   c.advice().hang + " If it only needs longer, raise -t for turns or --patience for the rest.",
	}
}

func (c *checker) explainCrash(g *game) Finding {
	f := Finding{
		Title: titleCrash, Detail: fmt.Sprintf("On %v: %s", g.deal, sentence(g.fault)), Evidence: g.evidence(-1),
		Remedy: fmt.Sprintf("Correct the cause above. To see the game again: sweeplab play %s --start %v -s %d SOLVER",
			g.board.Name(), g.board.Start(), g.seed),
	}
	if g.Outcome != board.Crash {
		f.Title = titleAfterGame
	}
	if c.isJava() && linkageError.MatchString(g.fault.Error()) {
		f.Remedy = remedyLinkage
		return f
	}
	if g.board.Start().Rule == board.None {
		return c.underNone(f)
	}
	return f
}

// underNone recasts what went wrong only in the game without a guarantee.
func (c *checker) underNone(f Finding) Finding {
	if !c.isJava() {
		f.Title, f.Remedy = titleNone, c.advice().none
	}
	return f
}

// sentence returns an error's text, in one printable line with a full stop.
func sentence(err error) string {
	return strings.TrimSuffix(harmless(strings.Join(strings.Fields(err.Error()), " ")), ".") + "."
}
