package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
	"github.com/sweeplab/sweeplab/internal/view/printout"
	"github.com/sweeplab/sweeplab/internal/view/report"
)

func runCommand(strategies experiment.Catalogue) *cobra.Command {
	var (
		games   planFlags
		options harness.Options
		show    summaryFlags
		dry     bool
	)
	cmd := &cobra.Command{
		Use:   "run [FILE.toml]",
		Short: "Play solvers on the same boards, and rank them",
		Long: `Play every solver on the same boards, and rank them. By default this is the contest.
FILE.toml describes another experiment, and flags override it. Its tables and plots
are written into the folder of -o.

A game scores its board's weight times the share of the safe cells that it opened.
The presets weigh 1, 2, 4 and 8, and any other board 1. Off the contest's boards the
win rate ranks. Solvers that the games cannot tell apart share a rank, as in =1.

` + anyBoardHelp + "\n\n" + solverHelp,
		Example: `  sweeplab run
  sweeplab run --board 3 --solver csp --solver prob --baseline csp -n 100000
  sweeplab run --board 16x30_99 --start safe@0,0 -t 0 -o runs/classic
  sweeplab run FILE.toml --dry-run`,
		Args: atMost(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if dry {
				games.bots.Logs = ""
			}
			plan, err := games.plan(strategies, args...)
			if err != nil {
				return err
			}
			outputs, err := studyOutputs(cmd, &games, plan, options.Dir)
			if err != nil {
				return err
			}
			warnOfOverlap(cmd, plan)
			if dry {
				found, err := experiment.Try(cmd.Context(), plan, options)
				if err != nil {
					return err
				}
				return printout.DryRun(cmd.OutOrStdout(), found)
			}
			summary, err := runWatched(cmd, plan, options)
			if err != nil {
				return err
			}
			v := report.All(summary)
			if options.Dir == "" && outputs != nil {
				warn(cmd.ErrOrStderr(), "the file's tables and plots are written only into a run's folder: add -o")
			}
			if options.Dir == "" || plan.Shard.Count > 1 {
				outputs = nil
			}
			return cmp.Or(saveOutputs(cmd, v, outputs), show.print(cmd, v))
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	games.addTo(flags)
	games.addShardFlag()
	addRunFlags(flags, &options)
	show.addTo(flags)
	flags.BoolVar(&dry, "dry-run", false, "show the plan and estimate its time; write nothing")
	return cmd
}
