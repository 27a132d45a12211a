package cli

import (
	"cmp"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/insight/review"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
	"github.com/sweeplab/sweeplab/internal/view/printout"
)

const reviewedGames = 100

func reviewCommand(strategies experiment.Catalogue) *cobra.Command {
	var (
		games       planFlags
		options     harness.Options
		request     = review.Request{Listed: defaultTop}
		dir, format string
	)
	cmd := &cobra.Command{
		Use:   "review [FILE.toml|SOLVER]",
		Short: "Show what a solver's decisions cost",
		Long: `Play one solver, and value each decision in which it differs from search, the reference.
A decision's regret is what the reference's choice is worth, less what the solver's is,
when the reference plays on from both. A game's regrets add up to what the solver loses.
You get that by kind and by stage, and the costliest decisions, each valued once more.
` + anyBoardHelp + "\n\n" + solverHelp,
		Example: `  sweeplab review --solver csp --board expert --objective win
  sweeplab review --solver prob --board 2 -n 500 -o mistakes`,
		Args: atMost(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if len(args) == 1 && len(games.solvers) == 0 && extensionOf(args[0]) != "toml" && !isRegularFile(args[0]) {
				args, games.solvers = nil, args
			}
			request.Plan, err = games.plan(strategies, args...)
			if err != nil {
				return err
			}
			if request.Objective == "" && request.Plan.Leading() == harness.WinRate {
				request.Objective = guess.Win
			}
			request.Objective = cmp.Or(request.Objective, guess.Score)
			if err := request.Check(); err != nil {
				return usage(err)
			}
			warnOfOverlap(cmd, request.Plan)
			found, err := watched(cmd, request.Plan, options, func(options harness.Options) (*review.Review, error) {
				return review.Run(cmd.Context(), request, playedInShards(request.Plan, options.Workers), options)
			})
			if err != nil {
				return err
			}
			if err := printout.Review(cmd.OutOrStdout(), found, format); err != nil || dir == "" {
				return err
			}
			return found.SavePositions(dir)
		},
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&games.solvers, "solver", nil, "the `SOLVER` to review")
	addObjectiveFlag(flags, &request.Objective, "what the moves are for")
	games.addBoardFlags(flags, reviewedGames, "games on each board")
	addClockFlag(flags, &games.given.Clock)
	addBotFlags(flags, &games.bots)
	addWorkersFlag(flags, &options.Workers)
	flags.Var(parsed(&request.Listed, command.ParseRange(0, maxTop), "N", strconv.Itoa(defaultTop)), "top", "how many decisions to list")
	flags.VarP(command.Path(&dir, command.OutputFolder, "DIR"), "out", "o", "a folder for their positions, as .mine files, in place of an earlier review's")
	addFormatFlag(flags, &format)
	return cmd
}
