// Package sweeplab is a toolkit for research on Minesweeper solvers.
//
// [Main] is the sweeplab command. Call it from a program of your own, with your
// own strategies, and they are listed, played and ranked beside ours.
//
// The rest of the library is in these packages:
//
//   - [github.com/sweeplab/sweeplab/board]: boards, seeds and the rules of the game
//   - [github.com/sweeplab/sweeplab/board/boardfile]: the files of layouts and positions
//   - [github.com/sweeplab/sweeplab/solver]: what a solver and a strategy are
//   - [github.com/sweeplab/sweeplab/solver/csp]: what the clues imply, and their solutions
//   - [github.com/sweeplab/sweeplab/solver/prob]: exact mine probabilities, and strategies that only guess
//   - [github.com/sweeplab/sweeplab/solver/value]: what a move is worth, by exact endgames or by playouts
//   - [github.com/sweeplab/sweeplab/solver/builtin]: our strategies
//   - [github.com/sweeplab/sweeplab/solver/search]: the strongest of them
//   - [github.com/sweeplab/sweeplab/solver/bot]: solvers that are programs of their own
//   - [github.com/sweeplab/sweeplab/harness]: seeded parallel runs and their summaries
//
// # Compatibility
//
// An exported name changes only with an upgrade step in CHANGELOG.md, and no
// interface gains a method. Structs may gain fields, so name the fields in their literals and
// do not compare them with ==. The exceptions are board.Cell, board.Size,
// harness.Estimate and harness.Shard, which stay as they are, and board.Start
// and board.Layout, which stay comparable.
package sweeplab

import (
	"os"

	"github.com/sweeplab/sweeplab/internal/cli"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/builtin"
)

// Main runs the command that the program's arguments name, with the extra
// strategies after the built-in ones. It does not return: it exits with status
// 0 on success, 1 on failure, 2 on a usage error and 3 if compare's gate fails.
func Main(extra ...solver.Strategy) {
	os.Exit(cli.Execute(append(builtin.All(), extra...)))
}
