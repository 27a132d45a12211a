package bot_test

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/bot"
	"github.com/sweeplab/sweeplab/solver/prob"
)

func TestPythonEnginePlaysAsTheOriginal(t *testing.T) {
	t.Parallel()
	programtest.NeedPython(t)
	want, err := os.ReadFile("../builtin/testdata/referee-random-engine.csv")
	require.NoError(t, err)
	plan := planOf(100, execStrategy(t, "python3 random_engine.py", bot.Options{Dir: "testdata"}))
	plan.Boards = board.Presets()
	got := "board,seed,outcome,opened,moves\n"
	_, err = harness.Run(t.Context(), plan, harness.Options{Workers: 2, Watch: func(records []harness.Record) error {
		for _, r := range records {
			got += fmt.Sprintf("%d,%d,%v,%d,%d\n", r.Board+1, r.Seed, r.Outcome, r.Opened, r.Moves)
		}
		return nil
	}})
	require.NoError(t, err)
	assert.Equal(t, string(want), got)
}

func TestLinesAreAsDocumented(t *testing.T) {
	t.Parallel()
	layout, err := board.NewLayout(2, 3, []board.Cell{{Row: 0, Col: 1}})
	require.NoError(t, err)
	for _, c := range []struct {
		act   string
		start board.Start
		lines []string
	}{
		{"good", board.Start{Rule: board.None}, []string{
			"> sweeplab 1", "< ready fake", `> game 2 3 1 none -1 -1 \d+`, "< ok",
			"> turn 2147483647", "< open 1 1", "> turn 2147483647 1 1 1", "< open 0 0", "> turn 2147483647 0 0 1", "< open 0 1",
			`> end mine 2 -\+-/---`, "< ok",
		}},
		{"guesser", board.Start{Rule: board.Safe, Cell: board.Cell{Row: 1, Col: 1}}, []string{
			"> sweeplab 1", "< ready fake guesses", `> game 2 3 1 safe 1 1 \d+`, "< ok",
			`> guess 2147483647 \?\?\?/\?1\? 0\.2 0\.2 0\.2 0\.2 0 0\.2`, "< open 0 0",
			`> end win 5 -\+-/---`, "< ok", // the 1 in the far corner decides the rest
		}},
	} {
		var transcript strings.Builder
		strategy := execStrategy(t, fakeBotCommand(c.act), bot.Options{Transcript: &transcript})
		_, err := harness.Play(t.Context(), harness.Match{Entrant: harness.Entrant{Strategy: strategy}, Layout: layout, Start: c.start})
		require.NoError(t, err)
		assert.Regexp(t, "^"+strings.Join(c.lines, "\n")+"\n$", transcript.String())
	}
}

// The two agree only if every probability crosses the pipe to the last bit.
func TestGuessesModePlaysAsTheSameGuessInGo(t *testing.T) {
	t.Parallel()
	inGo := prob.Strategy("lowest", 1, func(turn prob.Turn) (best board.Cell) {
		lowest := 2.0
		for cell := range turn.Position.Size().Cells() {
			if risk := turn.Odds.Mine(cell); turn.Position.Number(cell) == board.Closed && risk < lowest {
				best, lowest = cell, risk
			}
		}
		return best
	})
	plan := planOf(100, inGo, execStrategy(t, fakeBotCommand("guesser"), bot.Options{}))
	unguaranteed, err := board.Parse("2", board.Start{Rule: board.None})
	require.NoError(t, err)
	plan.Boards, plan.Audit = append(board.Presets(), unguaranteed), true
	got, err := playColumns(t.Context(), plan, 2)
	require.NoError(t, err)
	assert.Equal(t, got[0], got[1])

	plan = planOf(1, execStrategy(t, fakeBotCommand("greedy-guesser"), bot.Options{}))
	plan.Boards[0] = unguaranteed
	got, err = playColumns(t.Context(), plan, 1)
	require.NoError(t, err)
	assert.ErrorContains(t, got[0].faults[0], `with "open 0 0 0 0", not "open R C"`)
}

func TestCommandIsSplitAndNotExpanded(t *testing.T) {
	t.Parallel()
	var stderr strings.Builder
	command := fakeBotCommand("echo") + ` 'a b' "c \"d\"" e\ f '' $HOME ${HOME} * ~ ; #x {v} --n={n}{n} {{v}} {} {1}`
	plan := planOf(1, execStrategy(t, command, bot.Options{Stderr: &stderr}))
	_, err := playColumns(t.Context(), plan, 1)
	require.ErrorIs(t, err, solver.ErrUnset)

	plan.Entrants[0].Settings = map[string]string{"v": `it's {n} "one" word`, "n": "7"}
	_, err = playColumns(t.Context(), plan, 1)
	require.NoError(t, err)
	want := []string{"a b", `c "d"`, "e f", "", "$HOME", "${HOME}", "*", "~", ";", "#x", `it's {n} "one" word`, "--n=77", "{v}", "{}", "{1}"}
	assert.Equal(t, fmt.Sprintf("%q\n", want), stderr.String())

	for command, cause := range map[string]string{" ": "no command", "'' a": "no command", "a 'b": "unterminated", "a \xff": "UTF-8"} {
		_, err := bot.Exec(command, bot.Options{})
		assert.ErrorContains(t, err, cause, command)
	}
}

func TestFingerprintCoversTheProgramAndItsFiles(t *testing.T) {
	const abc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad" // FIPS 180-2's example
	dir := t.TempDir()
	for _, name := range []string{"bot.exe", "a b", "weights", "swept", "unnamed"} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte("abc"), 0o777))
	}
	strategy := execStrategy(t, "./bot.exe 'a b' --in=weights {file} . missing --empty= /dev/stderr", bot.Options{Dir: dir})
	settings, err := strategy.Configure(map[string]string{"file": "swept"})
	require.NoError(t, err)
	hashes, err := strategy.Program.Fingerprint(settings)
	require.NoError(t, err)
	assert.Equal(t, map[string]string{"./bot.exe": abc, "a b": abc, "weights": abc, "swept": abc}, hashes)
}

func TestLogsOutlastRestartsAndAreCapped(t *testing.T) {
	t.Parallel()
	read := func(act, pattern string) string {
		dir := filepath.Join(t.TempDir(), "logs")
		_, err := playColumns(t.Context(), planOf(8, execStrategy(t, fakeBotCommand(act), bot.Options{Logs: dir})), 1)
		require.NoError(t, err)
		paths, _ := filepath.Glob(filepath.Join(dir, pattern))
		require.Len(t, paths, 1)
		text, err := os.ReadFile(paths[0])
		require.NoError(t, err)
		return string(text)
	}
	assert.Equal(t, 8, strings.Count(read("exit", "*exit_1.transcript"), "> game "))
	assert.Contains(t, read("exit", "*.stderr"), "out of cheese\nout of cheese\n")
	flood := read("flood-stderr", "*.stderr")
	assert.InDelta(t, 1<<20, len(flood), 100)
	assert.Equal(t, 1, strings.Count(flood, "the log is full"))
}

func TestALogsNameHoldsNoKey(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	_, err := playColumns(t.Context(), planOf(1, execStrategy(t, fakeBotCommand("exit")+" --api-key sk-1", bot.Options{Logs: dir})), 1)
	require.NoError(t, err)
	paths, _ := filepath.Glob(filepath.Join(dir, "*exit-api-key_1.stderr"))
	assert.Len(t, paths, 1)
}

// BenchmarkMove times turns that list three cells or none, and lines over bare
// pipes to the same program. It alternates, so that both meet the same load.
func BenchmarkMove(b *testing.B) {
	const batch = 200
	bare, move := barePipe(b), protocolMove(b)
	var bareTime, moveTime time.Duration
	timed := func(total *time.Duration, step func()) {
		began := time.Now()
		for range batch {
			step()
		}
		*total += time.Since(began)
	}
	for b.Loop() {
		timed(&bareTime, bare)
		timed(&moveTime, move)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(bareTime)/float64(b.N*batch), "ns/bare")
	b.ReportMetric(float64(moveTime)/float64(b.N*batch), "ns/move")
	b.ReportMetric(float64(moveTime)/float64(bareTime), "move/bare")
}

func barePipe(b *testing.B) func() {
	child := exec.CommandContext(b.Context(), testBinary(), "as-bot", "instant")
	in, _ := child.StdinPipe()
	out, _ := child.StdoutPipe()
	require.NoError(b, child.Start())
	b.Cleanup(func() { _ = child.Wait() })
	question, answers := []byte("turn 5000 0 0 1 0 1 1 1 0 1\n"), bufio.NewScanner(out)
	return func() {
		if _, err := in.Write(question); err != nil || !answers.Scan() {
			b.Fatal("no answer")
		}
	}
}

func protocolMove(b *testing.B) func() {
	s, err := execStrategy(b, fakeBotCommand("instant"), bot.Options{}).New(b.Context(), solver.Settings{})
	require.NoError(b, err)
	closed := []int{board.Closed, board.Closed}
	before, err := board.NewPosition([][]int{closed, closed}, 1)
	require.NoError(b, err)
	after, err := board.NewPosition([][]int{{1, 1}, {1, board.Closed}}, 1)
	require.NoError(b, err)
	require.NoError(b, s.Begin(solver.Game{Size: after.Size()}))
	return func() {
		if _, err := s.Choose(solver.Turn{Position: after, Left: harness.ContestClock}); err != nil {
			b.Fatal(err)
		}
		before, after = after, before
	}
}
