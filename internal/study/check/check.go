// Package check plays a few telling games with a solver, and explains what it
// gets wrong.
//
// Every solver is judged by its transcripts under the real referee. An exec: bot is
// also judged by its dialogue, the lines that it read and wrote. Where that leaves two
// explanations, a new process is read the same lines to tell them apart.
//
//	check.go     the order of the checks, and games that do not repeat
//	series.go    the games, and playing them
//	faults.go    illegal moves, crashes and timeouts
//	protocol.go  what only an exec: bot can get wrong
//	finding.go   the wording
package check

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/lists"
)

// Options holds the limits of a check.
type Options struct {
	// Clock limits the choices of one game. Zero turns it off.
	Clock time.Duration
	// Patience limits each answer that is not on the clock.
	Patience time.Duration
}

// Report is the result of a check. A fault that ends a game early may hide others.
type Report struct {
	Findings []Finding
	Games    int           // played, repeats included
	Slowest  time.Duration // the most that one of them took on the clock
}

type checker struct {
	Options
	ctx     context.Context
	stop    context.CancelCauseFunc
	entrant harness.Entrant
	report  Report
}

// Run checks a solver. It fails only when the context ends, or by a fault of the machine.
func Run(ctx context.Context, entrant harness.Entrant, options Options) (Report, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	c := &checker{Options: options, ctx: ctx, stop: stop, entrant: entrant}
	c.examine()
	return c.report, context.Cause(ctx)
}

func (c *checker) add(findings ...Finding) {
	c.report.Findings = append(c.report.Findings, findings...)
}

func (c *checker) examine() {
	// The long game comes first, so that a slow solver is waited for only once.
	long := c.play(longDeal)
	if g := long[0]; !g.started || g.late() {
		c.add(c.explainBreakdown(long))
		return
	}
	games := c.play(shortDeals...)
	if last := games[len(games)-1]; last.late() || last.restarted() {
		c.add(c.explainBreakdown(games))
		return
	}
	dependence := c.compareRuns(games)
	c.add(dependence...)
	if len(dependence) > 0 && dependence[0].Title == titleHistory { // which explains any game that it spoilt
		return
	}
	c.add(c.judge(games, long)...)
	if c.isExec() && c.report.Passed() {
		c.tryFurtherWords(games)
		c.tryClosingInput()
	}
}

// judge looks for what is wrong within single games.
func (c *checker) judge(games, long []*game) []Finding {
	if misread := misreadStart(games); misread != nil {
		return misread
	}
	all := slices.Concat(games, long)
	findings := c.illegalMoves(all)
	for _, series := range [][]*game{games, long} {
		if series[len(series)-1].fault != nil {
			findings = append(findings, c.explainBreakdown(series))
			break
		}
	}
	return append(findings, c.ignoredGuarantee(all)...)
}

// Passed reports whether nothing worse than a warning was found.
func (r Report) Passed() bool {
	return !slices.ContainsFunc(r.Findings, func(f Finding) bool { return !f.Warning })
}

// repeatBudget bounds the time of the games that are played again.
const repeatBudget = time.Second

// compareRuns has new solvers play the games again: in the same order, and then in another.
func (c *checker) compareRuns(games []*game) []Finding {
	games = worthRepeating(games)
	deals := lists.Map(games, func(g *game) deal { return g.deal })
	if f, differ := contrast(games, c.play(deals...), "The first run", "The second run"); differ {
		f.Title, f.Remedy = titleUnrepeated, c.advice().unrepeated
		return []Finding{f}
	}
	slices.Reverse(deals)
	if f, differ := contrast(games, c.play(deals...), "In one order of the games", "In the reverse order"); differ {
		f.Title, f.Remedy = titleHistory, c.advice().history
		return []Finding{f}
	}
	return nil
}

// worthRepeating returns the first games that fit the budget, but at least two
// and any that was forfeited.
func worthRepeating(games []*game) []*game {
	needed := max(2, 1+slices.IndexFunc(games, func(g *game) bool { return g.Outcome.Forfeit() }))
	var total time.Duration
	for i, g := range games {
		total += g.time
		if total > repeatBudget && i >= needed {
			return games[:i]
		}
	}
	return games
}

// contrast shows the first deal that two series played differently.
func contrast(ours, theirs []*game, ourName, theirName string) (Finding, bool) {
	for _, g := range ours {
		i := slices.IndexFunc(theirs, func(other *game) bool { return other.String() == g.String() })
		if i < 0 {
			continue
		}
		if n, differ := g.divergence(theirs[i]); differ {
			return Finding{
				Detail:   fmt.Sprintf("On %v, it did two things in one position, so its results cannot be reproduced.", g.deal),
				Evidence: slices.Concat(g.branch(ourName, n), theirs[i].branch(theirName, n)),
			}, true
		}
	}
	return Finding{}, false
}

func (g *game) branch(name string, n int) []string {
	lines := append([]string{fmt.Sprintf("%s (outcome %v):", name, g.Outcome)}, g.evidence(n)...)
	if g.Outcome == board.Crash && g.fault != nil {
		lines = append(lines, sentence(g.fault))
	}
	return lines
}
