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
  sweeplab check 'exec:python3 bot.py'
  sweeplab compare prob csp`,
		Version: version.String(),
	}
	cobra.EnableCommandSorting = false
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title})
		for _, cmd := range commands {
			cmd.GroupID = title
			root.AddCommand(cmd)
		}
	}
	group("Start here:", runCommand(strategies), checkCommand(strategies), compareCommand(strategies))
	group("Measure:", solversCommand(strategies), benchCommand(strategies), contestCommand(), slurmCommand(strategies), mergeCommand())
	group("Publish:", reportCommand(), condenseCommand(), verifyCommand(strategies))
	group("Look at games and positions:",
		playCommand(strategies), replayCommand(strategies), reviewCommand(strategies), analyzeCommand(), webCommand(strategies), solveCommand())
	group("Learn from games:", tuneCommand(strategies), datasetCommand(strategies), generateCommand())
	return command.Group(root, pythonCommand(strategies))
}

func atMost(n int) cobra.PositionalArgs { return command.AtMost(n) }
