package check

import (
	"context"
	"errors"
	"os"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/kballard/go-shellquote"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/bot"
	"github.com/sweeplab/sweeplab/solver/builtin"
	"github.com/sweeplab/sweeplab/solver/prob"
)

// Only a solver that is meant to miss a limit gets a short one.
var generous = Options{Clock: 10 * time.Minute, Patience: time.Minute}

// expect checks a strategy, and wants one finding with the title and the text, or none for no title.
func expect(t *testing.T, strategy solver.Strategy, options Options, title, text string) {
	t.Helper()
	report, err := Run(t.Context(), harness.Entrant{Strategy: strategy}, options)
	require.NoError(t, err)
	assertFinding(t, report, title, text)
}

func told(f Finding) string { return f.Detail + "\n" + strings.Join(f.Evidence, "\n") }

func assertFinding(t *testing.T, report Report, title, text string) {
	t.Helper()
	assert.Equal(t, title == "" || title == titleGuarantee || title == titleLingers, report.Passed())
	if title == "" {
		assert.Empty(t, report.Findings)
		return
	}
	require.Len(t, report.Findings, 1)
	f := report.Findings[0]
	assert.Equal(t, title, f.Title, told(f))
	assert.Contains(t, told(f), text)
	assert.NotContains(t, told(f), "\x1b")
}

func fakeBotWith(t *testing.T, mode, fault string) solver.Strategy {
	self, err := os.Executable()
	require.NoError(t, err)
	strategy, err := bot.Exec(shellquote.Join(self, "-bot", mode, fault), bot.Options{})
	require.NoError(t, err)
	return strategy
}

type faultCase struct{ mode, fault, title, text string }

// diagnose runs its cases all at once, however few the cores, since they mostly wait.
// On a busy machine a sound answer may miss a short limit, so a case that goes
// wrong is tried with the next limits, and the last try counts.
func diagnose(t *testing.T, limits []Options, cases []faultCase) {
	var group sync.WaitGroup
	for _, c := range cases {
		group.Go(func() {
			t.Run(c.mode+" "+c.fault, func(t *testing.T) {
				var report Report
				for _, options := range limits {
					var err error
					report, err = Run(t.Context(), harness.Entrant{Strategy: fakeBotWith(t, c.mode, c.fault)}, options)
					require.NoError(t, err)
					if f := report.Findings; len(f) == 1 && f[0].Title == c.title && strings.Contains(told(f[0]), c.text) {
						break
					}
				}
				assertFinding(t, report, c.title, c.text)
			})
		})
	}
	group.Wait()
}

func TestEachFaultOfABotGetsItsOwnDiagnosis(t *testing.T) {
	diagnose(t, []Options{generous}, []faultCase{
		{"turns", "sound", "", ""},
		{"guesses", "sound", "", ""},
		{"turns", "exit@sweeplab", titleStart, "my last words"},
		{"turns", "wrong@sweeplab", titleHandshake, "< READY FAKE"},
		{"turns", "wrong@turn", titleMalformed, "< OPEN 3 7"},
		{"turns", "wrong@end", titleMalformed, "< OK"},
		{"turns", "debug@sweeplab", titleStray, "< thinking"},
		{"turns", "debug@turn", titleStray, "< thinking"},
		{"guesses", "debug@guess", titleStray, "< thinking"},
		{"turns", "afterword@turn", titleStray, "< done"},
		{"turns", "afterword@end", titleStray, "< done"},
		{"turns", "exit@turn", titleCrash, "my last words"},
		{"turns", "exit@end", titleAfterGame, "my last words"},
		{"turns", "one game", titleOneGame, "> end "},
		{"turns", "swaps cells", titleSwapped, "< open 7 3"},
		{"turns", "only squares", titleCrash, "> game 7 15 "},
		{"turns", "from 1", titleFromOne, "< open 4 8"},
		{"turns", "steps over the edge", titleOffBoard, "< open 7 0"},
		{"turns", "forgets cascades", titleReopens, "a cascade had opened"},
		{"turns", "crashes under none", titleNone, "none -1 -1"},
		{"turns", "trusts -1", titleNone, "< open -1 -1"},
		{"turns", "strict game", titleWords, "7 more"},
		{"turns", "strict end", titleWords, "< what?"},
		{"turns", "unseeded", titleUnrepeated, "The second run"},
		{"turns", "seeded once", titleHistory, "reverse order"},
		{"turns", "keeps cells", titleHistory, "reverse order"},
		{"turns", "keeps cells of a size", titleHistory, "reverse order"},
		{"turns", "begins in a corner", titleGuarantee, "< open 0 0"},
	})
}

func TestEachKindOfWaitingIsToldApart(t *testing.T) {
	programtest.Waits(t)
	t.Parallel()
	var limits []Options
	for _, limit := range []time.Duration{time.Second, 4 * time.Second, 12 * time.Second, time.Minute} {
		limits = append(limits, Options{Clock: limit, Patience: limit})
	}
	diagnose(t, limits, []faultCase{
		{"turns", "mute@sweeplab", titleHandshake, "> sweeplab 1"},
		{"turns", "unflushed@sweeplab", titleUnflushed, inputClosed + "\n< ready fake"},
		{"turns", "unflushed@turn", titleUnflushed, inputClosed + "\n< open 12 15"},
		{"guesses", "unflushed@guess", titleUnflushed, inputClosed + "\n< open "},
		{"turns", "unflushed@end", titleUnflushed, inputClosed + "\n< ok"},
		{"turns", "unended@turn", titleNewline, "< open 12 15"},
		{"turns", "hang@turn", titleHang, "> turn "},
		{"turns", "mute@game", titleHang, "> game "},
		{"turns", "slow@turn", titleSlow, "board 4"},
		{"guesses", "hang@close", titleLingers, inputClosed},
	})
}

func TestCellsThatAreMisnamedLaterInAGameFailWithAdviceOnNaming(t *testing.T) {
	t.Parallel()
	for _, c := range [][2]string{{"turns", "swaps sides"}, {"turns", "swaps deductions"}, {"turns", "lives from 1"}, {"guesses", "swaps cells"}, {"guesses", "from 1"}} {
		report, err := Run(t.Context(), harness.Entrant{Strategy: fakeBotWith(t, c[0], c[1])}, generous)
		require.NoError(t, err)
		require.False(t, report.Passed(), c)
		assert.Contains(t, report.Findings[0].Remedy, remedyNaming, c)
	}
}

func TestOneCellForEverIsNoMisreading(t *testing.T) {
	t.Parallel()
	report, err := Run(t.Context(), harness.Entrant{Strategy: fakeBotWith(t, "turns", "stuck")}, generous)
	require.NoError(t, err)
	require.Len(t, report.Findings, 2)
	assert.Equal(t, titleReopens, report.Findings[0].Title)
	assert.Contains(t, report.Findings[0].Detail, "an earlier move had chosen")
	assert.Equal(t, titleGuarantee, report.Findings[1].Title)
}

func TestMissingProgramCannotStart(t *testing.T) {
	t.Parallel()
	strategy, err := bot.Exec("./absent", bot.Options{})
	require.NoError(t, err)
	expect(t, strategy, generous, titleStart, "does not exist")
}

func TestBuiltinsPass(t *testing.T) {
	t.Parallel()
	for _, strategy := range builtin.All() {
		if strategy.Name == "random" {
			expect(t, strategy, generous, titleGuarantee, "< open (7, 3)")
		} else {
			expect(t, strategy, generous, "", "")
		}
	}
}

// altered is prob with its answers changed.
type altered struct {
	solver.Solver
	alter func(solver.Answer) solver.Answer
}

func (a altered) Choose(turn solver.Turn) (solver.Answer, error) {
	answer, err := a.Solver.Choose(turn)
	return a.alter(answer), err
}

func strategyOf(newSolver func(context.Context) (solver.Solver, error)) solver.Strategy {
	return solver.Strategy{Name: "mine", New: func(ctx context.Context, _ solver.Settings) (solver.Solver, error) { return newSolver(ctx) }}
}

func alter(change func(solver.Answer) solver.Answer) solver.Strategy {
	return strategyOf(func(ctx context.Context) (solver.Solver, error) {
		s, err := builtin.Prob().New(ctx, solver.Settings{})
		return altered{s, change}, err
	})
}

type neverBegins struct {
	solver.Solver
	ctx context.Context
}

func (n neverBegins) Begin(solver.Game) error {
	<-n.ctx.Done()
	return n.ctx.Err()
}

func TestGoStrategiesAreCheckedToo(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		const instant = 100 * time.Millisecond
		expect(t, strategyOf(func(context.Context) (solver.Solver, error) { return nil, errors.New("no weights") }), generous, titleStart, "no weights")
		expect(t, strategyOf(func(ctx context.Context) (solver.Solver, error) { return neverBegins{ctx: ctx}, nil }), Options{Patience: instant}, titleHang, "> game ")
		expect(t, alter(func(solver.Answer) solver.Answer { panic("oh no") }), generous, titleCrash, "check_test.go")
		expect(t, alter(func(solver.Answer) solver.Answer { return solver.Answer{} }), generous, titleOffBoard, "no cell")
		expect(t, alter(func(a solver.Answer) solver.Answer { <-t.Context().Done(); return a }), Options{Clock: instant, Patience: time.Minute}, titleHang, "> turn ")
	})
}

func TestOnlyTheClockExcusesMovesThatDiffer(t *testing.T) {
	t.Parallel()
	guesses := 0
	fickle := prob.Strategy("fickle", 1, func(turn prob.Turn) board.Cell {
		guesses++
		return turn.Odds.Safest()[guesses%len(turn.Odds.Safest())]
	})
	expect(t, fickle, generous, titleUnrepeated, "< open (")
	expect(t, strategyOf(func(ctx context.Context) (solver.Solver, error) {
		s, err := fickle.New(ctx, solver.Settings{})
		return altered{s, func(a solver.Answer) solver.Answer { a.Hurried = true; return a }}, err
	}), generous, "", "")
}

func TestInterruptedCheckFails(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	strategy := alter(func(a solver.Answer) solver.Answer { cancel(); return a })
	_, err := Run(ctx, harness.Entrant{Strategy: strategy}, generous)
	assert.ErrorIs(t, err, context.Canceled)
}

func TestAdviceFitsTheKindOfSolver(t *testing.T) {
	for name, term := range map[string]string{"exec:bot": "without answering", "java:s1.Stroj_A": "izberi", "mine": "Choose"} {
		var c checker
		c.entrant.Strategy.Name = name
		assert.Contains(t, c.hang(&game{deal: longDeal}).Remedy, term)
		assert.Equal(t, term != "izberi", c.underNone(Finding{}).Title == titleNone, "only an entry is not told the start rule")
	}
}
