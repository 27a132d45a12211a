package cli

import (
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/base/limit"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
	"github.com/sweeplab/sweeplab/internal/view/printout"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/bot"
)

func solversCommand(strategies experiment.Catalogue) *cobra.Command {
	return &cobra.Command{
		Use:     "solvers",
		Short:   "List the strategies and their parameters",
		Long:    "List the strategies and their parameters. A strategy's revision rises whenever its moves change.",
		Example: "  sweeplab solvers",
		Args:    atMost(0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return printout.Solvers(cmd.OutOrStdout(), strategies)
		},
	}
}

func addBotFlags(flags *pflag.FlagSet, bots *bot.Options) {
	flags.Var(command.Path(&bots.Logs, command.OutputFolder, "DIR"), "logs", "a folder for outside bots' standard error and transcripts")
	addPatienceFlag(flags, bots)
}

func addPatienceFlag(flags *pflag.FlagSet, bots *bot.Options) {
	bots.Warn = warnAboveBar
	flags.Var(parsed(&bots.Patience, parsePatience, "SECONDS", fmt.Sprint(bot.DefaultPatience.Seconds())), "patience",
		"an outside bot's time to start, and for each answer that is off the clock")
}

func parsePatience(text string) (time.Duration, error) {
	patience, err := limit.ParseClock(text)
	if err != nil || patience == 0 || patience > limit.OffClock {
		return 0, fmt.Errorf("bad time %q: use a number of seconds above 0 and up to %g", text, limit.OffClock.Seconds())
	}
	return patience, nil
}

// programFlags say how to run the outside programs of a stored run, which may
// be a stranger's.
type programFlags struct {
	allowed bool
	bots    bot.Options
}

func (f *programFlags) addTo(flags *pflag.FlagSet) {
	f.addPermission(flags, &f.bots)
	addPatienceFlag(flags, &f.bots)
}

// addPermission is for a command that has the bots' other flags already.
func (f *programFlags) addPermission(flags *pflag.FlagSet, bots *bot.Options) {
	flags.BoolVar(&f.allowed, "allow-programs", false, "run the outside programs that the run names, with your rights")
	flags.Var(command.Path(&bots.Dir, command.Input, "DIR"), "from", "the folder with their files (default the one that the run used, or the current one)")
}

// strategies shows a stored plan's programs, and finds its strategies if those may run.
func (f *programFlags) strategies(stderr io.Writer, plan harness.Plan, known experiment.Catalogue) ([]solver.Strategy, error) {
	programs := experiment.DescribePrograms(plan, f.bots)
	for _, line := range programs {
		say(stderr, line)
	}
	if len(programs) > 0 && !f.allowed {
		return nil, errors.New("a replay would run these programs with your rights: if you trust them and their files, add --allow-programs")
	}
	return known.StrategiesOf(plan, f.bots)
}
