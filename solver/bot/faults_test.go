package bot_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/bot"
	"github.com/sweeplab/sweeplab/solver/builtin"
)

// gameRow is what a digest covers of a game.
type gameRow struct {
	outcome       board.Outcome
	opened, moves int
}

// column is one solver's games.
type column struct {
	rows   []gameRow
	faults []error
}

func execStrategy(t testing.TB, command string, options bot.Options) solver.Strategy {
	t.Helper()
	strategy, err := bot.Exec(command, options)
	require.NoError(t, err)
	return strategy
}

func planOf(games int64, strategies ...solver.Strategy) harness.Plan {
	plan := harness.Plan{Boards: board.Presets()[2:3], Games: games, Seed: 1}
	for i, s := range strategies {
		plan.Entrants = append(plan.Entrants, harness.Entrant{Label: strconv.Itoa(i), Strategy: s})
	}
	return plan
}

func playColumns(ctx context.Context, plan harness.Plan, workers int) ([]column, error) {
	columns := make([]column, len(plan.Entrants))
	_, err := harness.Run(ctx, plan, harness.Options{Workers: workers, Watch: func(records []harness.Record) error {
		for _, r := range records {
			c := &columns[r.Entrant]
			c.rows, c.faults = append(c.rows, gameRow{r.Outcome, r.Opened, r.Moves}), append(c.faults, r.Fault)
		}
		return nil
	}})
	return columns, err
}

// faultyGames says which of the games have an odd random number, and what their first move opens.
type faultyGames struct {
	odd         []bool
	firstOpened []int
}

func (n *faultyGames) Begin(game solver.Game) error {
	n.odd = append(n.odd, game.Random%2 == 1)
	return nil
}

func (*faultyGames) Choose(turn solver.Turn) (solver.Answer, error) {
	return solver.Answer{Cells: []board.Cell{turn.Position.Size().Centre()}}, nil
}

func (n *faultyGames) End(result solver.Result) error {
	n.firstOpened = append(n.firstOpened, result.Opened)
	return nil
}

func TestBadBotLosesOnlyItsOwnGame(t *testing.T) {
	t.Parallel()
	const games, limit = 5, time.Second
	var faulty faultyGames
	spy := solver.Strategy{Name: "spy", New: func(context.Context, solver.Settings) (solver.Solver, error) { return &faulty, nil }}
	good, err := playColumns(t.Context(), planOf(games, builtin.Prob(), execStrategy(t, fakeBotCommand("good"), bot.Options{}), builtin.Simple(), spy), 1)
	require.NoError(t, err)
	require.Contains(t, faulty.odd[:games-1], true)
	require.Contains(t, faulty.odd[1:], false)

	// The cases that wait for a limit run all at once, however few the cores.
	var waiting sync.WaitGroup
	defer waiting.Wait()
	const untouched = board.Playing
	for name, c := range map[string]struct {
		act, arg string
		outcome  board.Outcome
		fault    string
	}{
		"exit":                {"exit", "", board.Crash, `no answer to "turn": it ended (exit status 3); its standard error ends: out of cheese`},
		"hang":                {"hang", "", board.Timeout, `no answer to "turn" within`},
		"never reads":         {"deaf", "", board.Timeout, `no answer to "turn" within`},
		"closed output":       {"close", "", board.Crash, "it closed its output"},
		"half a line":         {"unfinished", "", board.Crash, "it ended"},
		"flood of lines":      {"flood", `"y\n"`, board.Crash, `it answered "turn" with "y"`},
		"endless line":        {"flood", `"open "`, board.Crash, "longer than 1 MiB"},
		"nonsense":            {"answer", `"open sesame 1"`, board.Crash, `with "open sesame 1", not "open R C [R C …]"`},
		"empty line":          {"answer", `""`, board.Crash, `with ""`},
		"no cell":             {"answer", `"open"`, board.Crash, `with "open"`},
		"half a cell":         {"answer", `"open 1 2 3"`, board.Crash, `with "open 1 2 3"`},
		"fraction":            {"answer", `"open 1.0 2"`, board.Crash, `with "open 1.0 2"`},
		"line before a move":  {"answer", `"hmm\nopen 0 0"`, board.Crash, `with "hmm"`},
		"not UTF-8":           {"answer", `"\xff\x00\x1b"`, board.Crash, `with "\xff\x00\x1b"`},
		"huge number":         {"answer", `"open 1 18446744073709551617"`, board.Invalid, ""},
		"negative number":     {"answer", `"open -1 0"`, board.Invalid, ""},
		"open cell":           {"answer", `"open 8 15"`, board.Reopened, ""},
		"flood of stderr":     {"flood-stderr", "", untouched, ""},
		"CRLF and spaces":     {"crlf", "", untouched, ""},
		"exit at end":         {"exit-at-end", "", untouched, `no answer to "end"`},
		"hang at end":         {"hang-at-end", "", untouched, `no answer to "end" within 1s`},
		"exit after end":      {"exit-after-end", "", untouched, ""},
		"hang after end":      {"hang-after-end", "", untouched, ""},
		"line after end":      {"stray-after-end", "bye", untouched, ""},
		"ok after end":        {"stray-after-end", "ok", untouched, ""},
		"late line after end": {"late-stray-after-end", "bye", untouched, ""},
		"late ok after end":   {"late-stray-after-end", "ok", untouched, ""},
	} {
		var options bot.Options
		if c.act == "hang-at-end" || c.act == "hang-after-end" {
			options.Patience = limit
		}
		test := func(t *testing.T) {
			plan := planOf(games, builtin.Prob(), execStrategy(t, fakeBotCommand(c.act, c.arg), options), builtin.Simple())
			if c.outcome == board.Timeout {
				plan.Clock = limit / 2
			}
			got, err := playColumns(t.Context(), plan, 1)
			require.NoError(t, err)
			assert.Equal(t, good[0], got[0])
			assert.Equal(t, good[2], got[2])
			for i, row := range got[1].rows {
				if faulty.odd[i] && c.outcome != untouched {
					assert.Equal(t, c.outcome, row.outcome, "game %d", i)
					assert.Equal(t, faulty.firstOpened[i], row.opened, "game %d", i)
				} else {
					assert.Equal(t, good[1].rows[i], row, "game %d", i)
				}
				if faulty.odd[i] && c.fault != "" {
					assert.ErrorContains(t, got[1].faults[i], c.fault)
				} else {
					assert.NoError(t, got[1].faults[i], "game %d", i)
				}
			}
		}
		if c.outcome == board.Timeout || options.Patience > 0 || c.act == "close" {
			waiting.Go(func() {
				t.Run(name, func(t *testing.T) {
					programtest.Waits(t)
					test(t)
				})
			})
		} else {
			t.Run(name, test)
		}
	}
}

func TestBotThatCannotStartStopsTheRun(t *testing.T) {
	t.Parallel()
	for command, cause := range map[string]string{
		fakeBotCommand("dies-at-start"):            "exit status 3); its standard error ends: no module named numpy",
		fakeBotCommand("greeting", "hello"):        `it answered the handshake "sweeplab 1" with "hello"`,
		fakeBotCommand("greeting", ""):             `with ""`,
		fakeBotCommand("greeting", "ready"):        `with "ready"`,
		fakeBotCommand("greeting", "ready my bot"): "a NAME of one word",
		"no-such-program":                          "is on the PATH",
		"./no-such-program":                        "does not exist",
		"testdata/random_engine.py":                "random_engine.py",
	} {
		_, err := playColumns(t.Context(), planOf(1_000_000_000, execStrategy(t, command, bot.Options{})), 2)
		assert.ErrorContains(t, err, cause, command)
	}
	_, err := playColumns(t.Context(), planOf(1, execStrategy(t, fakeBotCommand("mute"), bot.Options{Patience: 50 * time.Millisecond})), 1)
	assert.ErrorContains(t, err, "flush")
}

func TestFailedRestartStopsTheRunAndLosesNoGame(t *testing.T) {
	t.Parallel()
	started, dir := filepath.Join(t.TempDir(), "started"), t.TempDir()
	plan := planOf(8, execStrategy(t, fakeBotCommand("starts-once", started), bot.Options{}))
	_, err := harness.Run(t.Context(), plan, harness.Options{Workers: 1, Dir: dir})
	require.ErrorContains(t, err, "not again")
	rows, err := os.ReadFile(filepath.Join(dir, "games.csv"))
	require.NoError(t, err)
	assert.NotContains(t, string(rows), "crash")
}

func TestAGameWithoutAClockSaysWhomItWaitsFor(t *testing.T) {
	programtest.Waits(t)
	t.Parallel()
	ctx, stop := context.WithCancelCause(t.Context())
	options := bot.Options{Warn: func(message string) { stop(errors.New(message)) }}
	_, err := playColumns(ctx, planOf(8, execStrategy(t, fakeBotCommand("hang"), options)), 1)
	require.ErrorContains(t, err, "waiting for exec:"+fakeBotCommand("hang"))
	require.ErrorContains(t, err, "flushed")
}
