package endtoend

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sweeplab/sweeplab/internal/testkit/terminaltest"
)

func TestReplayInTmux(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	args := []string{"replay", "--board", "2", "-n", "200", "--top", "2", "--solver", "csp", "--solver", "prob"}
	term := terminaltest.Start(t, 140, 32, append([]string{"sh", "-c", `cd "$0" && exec sweeplab "$@"`, dir}, args...)...)

	term.Await(`seed 686  1 of 2`)
	term.Await(`^Guess \(0, 0\) at 15.41%, lowest 6.73% +Guess \(6, 9\) at 6.73%`)
	term.Await(`^ 0 \[15\] 15%`)
	assert.Contains(t, term.Styled(), "\x1b[48;2;", "cells are coloured")
	term.Press("s")
	term.Await(`^Saved board-2-seed-686-csp-move2.mine`)
	assert.Equal(t, output(t, "", "", "sweeplab", append(args, "--format", "mine")...), readFile(t, filepath.Join(dir, "board-2-seed-686-csp-move2.mine")))

	term.Press("End")
	term.Await(`^The end: it hits a mine +The end: it wins`)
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
