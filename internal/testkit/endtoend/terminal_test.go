//go:build tools

package endtoend

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
)

// clickCell aims at a board of at most ten rows that is all in sight.
func clickCell(term *programtest.Terminal, button programtest.Button, row, col int) {
	term.Click(button, 4+3*col, 3+row)
}

func TestAPersonPlaysWithTheMouseAndSeesTheirRisks(t *testing.T) {
	t.Parallel()
	layout := filepath.Join(t.TempDir(), "layout.txt")
	require.NoError(t, os.WriteFile(layout, []byte("+----\n-----\n+--+-\n"), 0o666))
	term := programtest.StartTerminal(t, 100, 24, "sweeplab", "play", "-r", layout)
	term.Await(`No cell is sure to be safe`)
	clickCell(term, programtest.Left, 1, 1)
	term.Press("p")
	term.Await(`^ 1  25\[2\] 25$[^$]*Other closed cells: 17%`)
	assert.Contains(t, term.Styled(), "48;2;", "the overlay has colours")
	term.Press("p")
	clickCell(term, programtest.Right, 0, 0)
	clickCell(term, programtest.Right, 2, 0)
	term.Await(`Mines 1 .*\n.*\n 0  ⚑`)
	clickCell(term, programtest.Middle, 1, 1)
	term.Await(`Open 11/12`)
	clickCell(term, programtest.Left, 2, 3)
	term.Await(`You hit a mine at \(2, 3\)\. You took no needless risk and made 2 forced guesses`)
	term.Press("Tab", "Tab")
	term.Await(`^ 1  25\[2\] 25$[^$]*Risk 2 of 3\. Move 2: the chord`)
	term.Press("q")

	status, text := term.Wait()
	assert.Zero(t, status)
	assert.Equal(t, `Board 3x5_3, start none, read from a file
You took no needless risk and made 2 forced guesses, and then a mistake that was sure to lose.
Move 1: (1, 1) had a risk of 20%. No cell was safer.
Move 2: the chord at (1, 1) had a risk of 96%. No cell was safe, but (1, 3) had only 17%.
Move 3: (2, 3) was sure to lose. A mistake: (2, 4) was safe.
Outcome: mine (the last cell holds a mine)
Opened:  11 of 12 safe cells
Score:   0.9167 out of 1

`, text)
}

func TestHintsAloneWinANoGuessBoardWithoutColour(t *testing.T) {
	t.Parallel()
	term := programtest.StartTerminal(t, 80, 24, "env", "NO_COLOR=1", "sweeplab", "play", "noguess:6x6_5", "-s", "2")
	term.Await(`Start at \(3, 3\)`)
	const moveIsMade = `^ 5.*\n\n\n\n space|You won` // no message is left under the last row
	for term.Press("Space"); !strings.Contains(term.Await(moveIsMade), "You won"); {
		term.Press("?")
		term.Await(`is safe, by the`)
		term.Press("Enter")
	}
	term.Await(`You won! You took no needless risk and made no forced guess`)
	assert.NotRegexp(t, `[34]8;`, term.Styled())
	term.Press("n")
	assert.NotContains(t, term.Await(`Open 0/31`), "seed 2\n")
	term.Press("C-c")
	_, text := term.Wait()
	assert.Regexp(t, `(?s)seed 2\n.*Outcome: win`, text)
}

func TestOnlyFirstAttemptsGoIntoAPersonsRunAndHintsLabelIt(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	layouts := filepath.Join(dir, "layouts")
	require.NoError(t, os.Mkdir(layouts, 0o777))
	for name, layout := range map[string]string{"a.txt": "+----\n-----\n+--+-\n", "b.txt": "+----\n-----\n++---\n"} {
		require.NoError(t, os.WriteFile(filepath.Join(layouts, name), []byte(layout), 0o666))
	}
	rows := func(run string) string {
		text, err := os.ReadFile(filepath.Join(dir, run, "games.csv"))
		require.NoError(t, err)
		return string(text)
	}
	term := programtest.StartTerminal(t, 100, 24, "sweeplab", "play", "file:"+layouts, "-o", filepath.Join(dir, "unaided"))
	term.Await(`a\.txt`)
	clickCell(term, programtest.Left, 0, 0)
	term.Await(`You hit a mine at \(0, 0\)`)
	term.Press("r")
	term.Await(`No cell is sure to be safe`)
	clickCell(term, programtest.Left, 2, 0)
	term.Await(`You hit a mine at \(2, 0\)`)
	term.Press("n")
	term.Await(`b\.txt`)
	term.Press("p")
	term.Await(`This run is of games without hints`)
	clickCell(term, programtest.Left, 1, 1)
	term.Await(`Open 1/12`)
	term.Press("q")
	term.Wait()
	assert.Regexp(t, `^.*\nperson,.*,mine,0,1,\d+,0,0,0\nperson,.*,invalid,1,2,\d+,0,0,6 -1\n$`, rows("unaided"))

	term = programtest.StartTerminal(t, 100, 24, "sweeplab", "play", "file:"+layouts, "-o", filepath.Join(dir, "hinted"))
	term.Await(`a\.txt`)
	term.Press("p")
	term.Await(`20%`)
	clickCell(term, programtest.Left, 0, 0)
	term.Await(`You hit a mine`)
	term.Press("q")
	term.Wait()
	assert.Regexp(t, `^.*\nperson with hints,.*,mine,0,1,\d+,0,0,0\n$`, rows("hinted"))
}

func TestAGameThatIsLeftByASignalIsLost(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		terminal, signal string
		keys             []string
	}{
		{"xterm-256color", "TERM", []string{"Space"}},
		{"xterm-256color", "HUP", []string{"Space"}},
		{"dumb", "INT", []string{"4 4", "Enter"}},
	} {
		dir := t.TempDir()
		const script = `echo $$ > "$1/pid"; exec sweeplab play 1 -o "$1/me"`
		term := programtest.StartTerminal(t, 100, 40, "env", "TERM="+c.terminal, "sh", "-c", script, "sh", dir)
		term.Await(`is safe`)
		term.Press(c.keys...)
		term.Await(`(?s)Open 49/71|Row and column:.*Row and column:`)
		require.NoError(t, exec.Command("sh", "-c", `kill -s "$1" "$(cat "$2/pid")"`, "sh", c.signal, dir).Run())
		status, _ := term.Wait()
		assert.Equal(t, 1, status)
		rows, err := os.ReadFile(filepath.Join(dir, "me", "games.csv"))
		require.NoError(t, err, c)
		assert.Regexp(t, `\nperson,1,contest,1,invalid,49,2,\d+,0,0,40 -1\n$`, string(rows), c)
	}
}

func TestALargeBoardScrolls(t *testing.T) {
	t.Parallel()
	term := programtest.StartTerminal(t, 80, 24, "sweeplab", "play", "100x100_500", "-s", "1", "--start", "safe@0,0")
	term.Await(`Scroll for more: ↓ 84  → 75$`)
	term.Click(programtest.WheelDown, 10, 10)
	term.Await(`↑ 3  ↓ 81  → 75$`)
	term.Press("End", "End", "End", "End")
	term.Await(`↓ \d+  ← 75$`)
	term.Resize(30, 10)
	term.Await(`The window is too small`)
	term.Resize(60, 20)
	term.Await(`\[ \]$`)
	term.Press("q")
	status, text := term.Wait()
	assert.Zero(t, status)
	assert.Contains(t, text, "you left before the end")
}

func TestOtherCommandsLeaveTheTerminalAlone(t *testing.T) {
	t.Parallel()
	term := programtest.StartTerminal(t, 80, 24, "sh", "-c",
		`read -r _; sweeplab solvers; sweeplab play 1 -s 1 prob; echo 9 9 | sweeplab play 1; sweeplab generate 1 -s 1 --format mbf`)
	recorded := term.Record()
	term.Press("Enter")
	output := recorded()
	assert.NotContains(t, output, "\x1b")
	assert.Contains(t, output, "Row and column: ")
	assert.Contains(t, output, "an MBF file is bytes")
}

func TestReplayInTmux(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	args := []string{"replay", "--board", "2", "-n", "200", "--top", "2", "--solver", "csp", "--solver", "prob"}
	term := programtest.StartTerminal(t, 140, 32, append([]string{"sh", "-c", `cd "$0" && exec sweeplab "$@"`, dir}, args...)...)

	term.Await(`seed 686  1 of 2`)
	term.Await(`^Guess \(0, 0\) at 15.41%, lowest 6.73% +Guess \(6, 9\) at 6.73%`)
	term.Await(`^ 0 \[15\] 15%`)
	assert.Contains(t, term.Styled(), "\x1b[48;2;", "cells are coloured")
	term.Press("s")
	term.Await(`^Saved board-2-seed-686-csp-move2.mine`)
	assert.Equal(t, output(t, "", "", "sweeplab", append(args, "--format", "mine")...), readFile(t, filepath.Join(dir, "board-2-seed-686-csp-move2.mine")))

	term.Press("End")
	term.Await(`^The end: mine at \(0, 0\), risk 15.41% +The end: it wins`)
	term.Press("Home", "Right")
	term.Await(`^csp  move 2 of 2`)
	term.Press("Tab")
	term.Await(`seed 158  2 of 2`)
	term.Resize(80, 24)
	term.Await(`hjkl scroll`)

	term.Press("q")
	status, left := term.Wait()
	assert.Zero(t, status)
	assert.Contains(t, left, "saved board-2-seed-686-csp-move2.mine")
	assert.NotContains(t, left, "hjkl", "the screen is restored")
}

func TestATerminalGetsOneScreenWithTheConclusionLast(t *testing.T) {
	t.Parallel()
	const run = "sweeplab run -n 20 --solver a=prob --solver b=prob --solver random"
	for command, want := range map[string]string{
		run: `\AScore out of 15.*\n.*\n Rank .* Board 4\n.*\n +=1 +a (?s:.*)\n\na and b tie for first.*\s*\z`,
		run + " --board 9x9_10 -o out >/dev/null; sweeplab report out":                  `\AWin rate \(%\) on 9x9_10, start contest(?s:.*)tie for first.*\s*\z`,
		"sweeplab compare prob random --board 1":                                        `\AScore(?s:.*)\nVerdict: prob is better than random\.\s*\z`,
		"ownlab tune mine --param cell=0..3 --board 3 -n 2 --generations 1 2>/dev/null": `\AThe tuned(?s:.*)\nVerdict: .*\n\nTuned solver: .*\s*\z`,
		run + " --full":            `(?m)^Digest: `,
		run + " | cat":             `(?m)^Digest: `,
		run + " --format markdown": `(?m)^Digest: `,
	} {
		// The wrapper's two lines follow the 30.
		status, text := programtest.StartTerminal(t, 80, 32, "sh", "-c", `cd "$0"; `+command, t.TempDir()).Wait()
		assert.Zero(t, status, command)
		assert.Regexp(t, want, text, command)
	}
}

// The tutorial tells its reader to expect the same figures.
func TestTheTutorialShowsWhatATerminalDoes(t *testing.T) {
	t.Parallel()
	dir := tutorialFolder(t)
	screens := regexp.MustCompile("(?s)```console\n\\$ (sweeplab run [^\n]*)\n(.*?)```").FindAllStringSubmatch(readFile(t, root+"docs/tutorial.md"), -1)
	require.NotEmpty(t, screens)
	for _, screen := range screens {
		command, want := screen[1], screen[2]
		status, got := programtest.StartTerminal(t, 80, 32, "sh", "-c", `cd "$0"; `+command+" -t 0 2>/dev/null", dir).Wait()
		assert.Zero(t, status, command)
		assert.Equal(t, strings.TrimSpace(want), strings.TrimSpace(got), command)
	}
}
