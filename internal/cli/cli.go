// Package cli is the sweeplab command. Each subcommand has a file of its name.
//
// Results go to standard output; progress, warnings and errors to standard
// error. A subcommand returns its error, marked with usage if the command line
// was at fault, and Execute prints it.
package cli

import (
	"github.com/spf13/cobra"

	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/base/version"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
)

// Execute runs the command that the program's arguments name, and returns the
// exit status. The first Ctrl-C asks the command to stop; the second kills it.
func Execute(strategies experiment.Catalogue) int {
	if err := strategies.Check(); err != nil {
		return command.Report(programName, err)
	}
	return command.Execute(rootCommand(strategies))
}

func rootCommand(strategies experiment.Catalogue) *cobra.Command {
	root := &cobra.Command{
		Use:   programName,
		Short: "Play Minesweeper solvers on seeded boards, and rank them",
		Example: `  sweeplab run
  sweeplab run --board 3 --solver csp --solver prob -n 100000
  sweeplab play 2 -s 5 prob`,
		Version: version.String(),
	}
	return command.Group(root,
		runCommand(strategies),
		compareCommand(strategies),
		benchCommand(strategies),
		reviewCommand(strategies),
		tuneCommand(strategies),
		reportCommand(),
		verifyCommand(strategies),
		mergeCommand(),
		condenseCommand(),
		slurmCommand(strategies),
		contestCommand(),
		playCommand(strategies),
		replayCommand(strategies),
		generateCommand(),
		datasetCommand(strategies),
		analyzeCommand(),
		webCommand(strategies),
		solveCommand(),
		solversCommand(strategies),
		checkCommand(strategies),
		pythonCommand(strategies),
	)
}

func atMost(n int) cobra.PositionalArgs { return command.AtMost(n) }
