// Package cli is the sweeplab command. Each subcommand has a file of its name.
//
// Results go to standard output; progress, warnings and errors to standard
// error. A subcommand returns its error, marked with usage if the command line
// was at fault, and Execute prints it.
package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/sweeplab/sweeplab/internal/spec"
	"github.com/sweeplab/sweeplab/internal/version"
)

// Execute runs the command that the program's arguments name, and returns the
// exit status. The first Ctrl-C asks the command to stop; the second kills it.
func Execute(strategies spec.Catalogue) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop)

	err := strategies.Check()
	if err == nil {
		err = rootCommand(strategies).ExecuteContext(ctx)
	}
	if err != nil {
		say(os.Stderr, err.Error())
	}
	return exitStatus(err)
}

func rootCommand(strategies spec.Catalogue) *cobra.Command {
	root := &cobra.Command{
		Use:   "sweeplab",
		Short: "Play Minesweeper solvers on seeded boards, and rank them",
		Example: `  sweeplab run
  sweeplab run --board 3 --solver csp --solver prob -n 100000
  sweeplab play 2 -s 5 prob`,
		Version:       version.String(),
		Args:          unknownCommand,
		RunE:          func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
		SilenceErrors: true,
		SilenceUsage:  true,

		DisableFlagsInUseLine: true,
	}
	root.SetFlagErrorFunc(flagError)
	root.AddCommand(
		runCommand(strategies),
		compareCommand(strategies),
		tuneCommand(strategies),
		reportCommand(),
		verifyCommand(strategies),
		mergeCommand(),
		slurmCommand(strategies),
		contestCommand(),
		playCommand(strategies),
		replayCommand(strategies),
		generateCommand(),
		analyzeCommand(),
		solversCommand(strategies),
		checkCommand(strategies),
	)
	return root
}

func unknownCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	var names []string
	for _, cmd := range root.Commands() {
		if !cmd.Hidden {
			names = append(names, cmd.Name())
		}
	}
	return usage(fmt.Errorf("unknown command %q: use one of %s", args[0], strings.Join(names, ", ")))
}

// atMost refuses more than n arguments.
func atMost(n int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) > n {
			return seeHelp(cmd, fmt.Errorf("unexpected argument %q", args[n]))
		}
		return nil
	}
}
