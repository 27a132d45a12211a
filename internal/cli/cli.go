// Package cli is the sweeplab command. Most subcommands have a file of their name.
//
// Results go to standard output; progress, warnings and errors to standard
// error. A subcommand returns its error, marked with usage if the command line
// was at fault, and Execute prints it.
//
//	flags.go   the flags that several commands have
//	plan.go    the plan that those and an experiment file give
//	output.go  the format of a result, and where it goes
//	run.go     also the progress and warnings of any command that plays a plan
//	report.go  also the saving of tables and plots
//	stored.go  merge, condense and verify, which take a stored run
package cli

import (
	"fmt"
	"io"
	"os"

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
			cmd.Flags().SortFlags = false
			root.AddCommand(cmd)
		}
	}
	group("Start here:", runCommand(strategies), checkCommand(strategies), compareCommand(strategies))
	group("Measure:", solversCommand(strategies), benchCommand(strategies), contestCommand(), slurmCommand(strategies), mergeCommand())
	group("Publish:", reportCommand(strategies), condenseCommand(), verifyCommand(strategies))
	group("Look at games and positions:",
		playCommand(strategies), replayCommand(strategies), reviewCommand(strategies), analyzeCommand(), webCommand(strategies), solveCommand())
	group("Learn from games:", tuneCommand(strategies), datasetCommand(strategies), generateCommand())
	return command.Group(root, pythonCommand(strategies))
}

func atMost(n int) cobra.PositionalArgs { return command.AtMost(n) }

const programName = "sweeplab"

func usage(err error) error                       { return command.Usage(err) }
func seeHelp(cmd *cobra.Command, err error) error { return command.SeeHelp(cmd, err) }
func say(stderr io.Writer, message string)        { command.Say(stderr, programName, message) }

func warn(stderr io.Writer, format string, args ...any) {
	say(stderr, "warning: "+fmt.Sprintf(format, args...))
}

// warnAboveBar is for warnings from the midst of a run.
func warnAboveBar(message string) { warn(command.AboveBar(os.Stderr), "%s", message) }

// Paragraphs that several commands' help shares.
const (
	boardHelp = `A BOARD is HEIGHTxWIDTH_MINES, as in 20x10_70, or one of the contest's presets:
1 (9x9_10), 2 (16x16_40), 3 (16x30_99) or 4 (24x30_180).
WIDTHxHEIGHTxMINES works too. So do beginner, intermediate, expert and evil, which are
under --start safe unless you give another: the first cell is safe, wherever it is.`

	anyBoardHelp = boardHelp + `
noguess:BOARD has only layouts that need no guess. file:PATH is a layout file, or a
folder with one for each game, under --start none unless you give another.`

	solverHelp = `A SOLVER is NAME or NAME:key=value,key=value, with an optional LABEL= in front.
'sweeplab solvers' lists the names and their parameters. It may also be a program
of your own, which runs with your rights: 'exec:python3 bot.py' or java:CLASS[@PATH].`
)
