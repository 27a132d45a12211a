package cli

import (
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/sweeplab/sweeplab/internal/study/check"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
	"github.com/sweeplab/sweeplab/internal/view/printout"
	"github.com/sweeplab/sweeplab/solver/bot"
)

func checkCommand(strategies experiment.Catalogue) *cobra.Command {
	options := check.Options{Patience: 5 * time.Second} // less than a run's, since someone is waiting
	var solvers []string
	cmd := &cobra.Command{
		Use:   "check SOLVER",
		Short: "Test a solver against the rules, and explain what it gets wrong",
		Long: `Play a few telling games with a solver, and explain what it gets wrong: in the
protocol, in its moves, on the clock, or in repeating its games. It says nothing
of how well the solver plays. One problem may hide another, so check again after
each fix. The exit status is 1 if there is a problem, and 0 for warnings alone.

` + solverHelp,
		Example: `  sweeplab check prob
  sweeplab check 'exec:python3 BOT.py'`,
		Args: atMost(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			args, err := argumentOrFlag(args, "solver", solvers)
			if err != nil {
				return err
			}
			if len(args) == 0 {
				return seeHelp(cmd, errors.New("no solver to check"))
			}
			entrant, err := strategies.Entrant(experiment.OrClass(args[0]), bot.Options{Patience: options.Patience})
			if err != nil {
				return usage(err)
			}
			report, err := check.Run(cmd.Context(), entrant, options)
			if err != nil {
				return err
			}
			if _, err := io.WriteString(cmd.OutOrStdout(), printout.Check(report)); err != nil || report.Passed() {
				return err
			}
			return fmt.Errorf("solver %s failed the check: fix it, and check again", entrant.Name())
		},
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&solvers, "solver", nil, "the `SOLVER`, in place of the argument")
	addClockFlag(flags, &options.Clock)
	flags.Var(parsed(&options.Patience, parsePatience, "SECONDS", fmt.Sprint(options.Patience.Seconds())), "patience",
		"the solver's time to start, and for each answer that is off the clock")
	return cmd
}
