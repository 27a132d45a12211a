package check

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/board"
)

// explainBreakdown explains why the last game of a series could not be finished.
func (c *checker) explainBreakdown(games []*game) Finding {
	g := games[len(games)-1]
	talked := c.isExec() && len(g.lines) > 0
	switch {
	case g.restarted():
		return c.explainRestart(games[len(games)-2], g)
	case g.outcome == board.Timeout && c.Clock > 0 && g.answering() > c.Clock/2:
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
		Detail:   fmt.Sprintf("On %v, it used up the game's %v with %d answers.", g.deal, c.Clock, len(g.moves)),
		Evidence: g.evidence(len(g.moves) - 1),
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
	if g.outcome != board.Crash {
		f.Title = titleAfterGame
	}
	if c.isJava() && linkageError.MatchString(g.fault.Error()) {
		f.Remedy = remedyLinkage
		return f
	}
	if g.board.Start().Rule == board.None {
		return c.underNone(f)
	}
	if squares := c.play(g.squared()...); !slices.ContainsFunc(squares, func(g *game) bool { return g.fault != nil }) {
		f.Title = titleSquare
		f.Detail += fmt.Sprintf(" It gets through %d such games on a square board, so it may swap rows and columns.", len(squares))
		f.Remedy = remedySwapped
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
