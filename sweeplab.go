// Package sweeplab is a toolkit for research on Minesweeper solvers.
//
// [Main] is the sweeplab command. Call it from a program of your own, with your
// own strategies, and they are listed, played and ranked beside ours.
//
// The rest of the library is in these packages:
//
//   - [github.com/sweeplab/sweeplab/board]: boards, seeds and the rules of the game
//   - [github.com/sweeplab/sweeplab/solver]: what a solver and a strategy are
//   - [github.com/sweeplab/sweeplab/solver/prob]: exact mine probabilities, and strategies that only guess
//   - [github.com/sweeplab/sweeplab/solver/builtin]: our strategies
//   - [github.com/sweeplab/sweeplab/harness]: seeded parallel runs and their summaries
package sweeplab

import (
	"os"

	"github.com/sweeplab/sweeplab/internal/cli"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/builtin"
)

// Main runs the command that the program's arguments name, with the extra
// strategies after the built-in ones. It does not return: it exits with status
// 0 on success, 1 on failure and 2 on a usage error.
func Main(extra ...solver.Strategy) {
	os.Exit(cli.Execute(append(builtin.All(), extra...)))
}
