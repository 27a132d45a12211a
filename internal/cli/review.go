package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/insight/review"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
	"github.com/sweeplab/sweeplab/internal/view/printout"
)

const reviewedGames = 100

func reviewCommand(strategies experiment.Catalogue) *cobra.Command {
	return newReviewCommand(strategies, nil)
}

// reviewFlags say which games to review, and how.
type reviewFlags struct {
	planFlags
	programs programFlags
	options  harness.Options
	request  review.Request
}

// newReviewCommand gives the review to show, or if that is nil prints it.
func newReviewCommand(strategies experiment.Catalogue, show func(*cobra.Command, *review.Review) error) *cobra.Command {
	var (
		f           = reviewFlags{request: review.Request{Listed: defaultTop}}
		dir, format string
	)
	if show == nil {
		show = func(cmd *cobra.Command, found *review.Review) error {
			return printout.Review(cmd.OutOrStdout(), found, format)
		}
	}
	cmd := &cobra.Command{
		Use:   "review [DIR|FILE.csv|FILE.toml|SOLVER]",
		Short: "Show what a player's decisions cost",
		Long: `Value each decision in which a player differs from search, the reference. The games are
the first of a run or a CSV file, or new ones. A game whose moves were not kept is played again.
A decision's regret is what the reference's choice is worth, less what the player's is,
when the reference plays on from both. A game's regrets add up to what the player loses.
You get that by kind and by stage, with missed deductions split by the least reasoning
that they needed, and the costliest decisions, each valued once more.
` + anyBoardHelp + "\n\n" + solverHelp,
		Example: `  sweeplab review --solver csp --board expert --objective win
  sweeplab review --solver prob --board 2 -n 500 -o mistakes
  sweeplab review DIR --solver prob`,
		Args: atMost(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			found, err := f.review(cmd, strategies, args)
			if err != nil {
				return err
			}
			if err := show(cmd, found); err != nil || dir == "" {
				return err
			}
			return found.SavePositions(dir)
		},
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&f.solvers, "solver", nil, "the `SOLVER` to review, or its label in the run")
	addObjectiveFlag(flags, &f.request.Objective, "what the moves are for")
	f.addBoardFlags(flags, reviewedGames, "games on each board")
	addClockFlag(flags, &f.given.Clock)
	addBotFlags(flags, &f.bots)
	addWorkersFlag(flags, &f.options.Workers)
	flags.Var(parsed(&f.request.Listed, command.ParseRange(0, maxTop), "N", strconv.Itoa(defaultTop)), "top", "how many decisions to list")
	flags.VarP(command.Path(&dir, command.OutputFolder, "DIR"), "out", "o", "a folder for their positions and moves, as .mine files, in place of an earlier review's")
	addFormatFlag(flags, &format)
	f.programs.addPermission(flags, &f.bots)
	return cmd
}

func (f *reviewFlags) review(cmd *cobra.Command, strategies experiment.Catalogue, args []string) (*review.Review, error) {
	switch {
	case len(args) == 0 || extensionOf(args[0]) == "toml":
		return f.ofNewGames(cmd, strategies, args)
	case f.namesSolver(strategies, args[0]):
		f.solvers = append(f.solvers, args[0])
		return f.ofNewGames(cmd, strategies, nil)
	}
	return f.ofStoredGames(cmd, strategies, args[0])
}

// namesSolver reports whether the argument stands for a solver, and not for stored games.
func (f *reviewFlags) namesSolver(strategies experiment.Catalogue, arg string) bool {
	input := parseInput(arg)
	info, err := os.Stat(input.Path)
	switch {
	case slices.Contains(strategies.Names(), arg):
		return !runfolder.HasRun(arg)
	case len(f.solvers) > 0:
		return false
	case err != nil: // a mistyped path is told as one
		looksLikePath := extensionOf(arg) == "csv" || filepath.Base(arg) != arg
		return !looksLikePath || strings.Contains(arg, ":")
	case info.IsDir():
		return input.Label != "" // which only a file can have
	}
	return strings.Contains(input.Label, ":") || experiment.IsScript(input.Path) // as in exec:./bot --weights=FILE
}

func (f *reviewFlags) ofStoredGames(cmd *cobra.Command, strategies experiment.Catalogue, arg string) (*review.Review, error) {
	if f.flags.Changed("seed") || f.flags.Changed("clock") || len(f.starts) > 1 {
		return nil, usage(errors.New("stored games have their own seeds and clock: leave out -s and -t, and give at most one --start"))
	}
	f.programs.bots = f.bots
	choice := storedFlags{solvers: f.solvers, boards: f.boards, programs: f.programs}
	if len(f.starts) == 1 {
		choice.start = f.starts[0]
	}
	games, err := choice.open(cmd, strategies, arg)
	if err != nil {
		return nil, err
	} else if len(games.entrants) > 1 {
		return nil, usage(fmt.Errorf("a review is of one solver: choose %s or %s with --solver",
			games.Plan.Entrants[games.entrants[0]].Name(), games.Plan.Entrants[games.entrants[1]].Name()))
	}
	f.request.Source = arg
	return f.of(cmd, games, cmp.Or(f.given.Games, reviewedGames))
}

// ofNewGames plays them into a folder first, since reviewing would take time from the solver's clock.
func (f *reviewFlags) ofNewGames(cmd *cobra.Command, strategies experiment.Catalogue, file []string) (_ *review.Review, err error) {
	f.request.Plan, err = f.plan(strategies, file...)
	if err != nil {
		return nil, err
	}
	plan := f.request.Plan
	if err := f.request.Check(); err != nil {
		return nil, usage(err)
	}
	warnOfOverlap(cmd, plan)
	dir, err := os.MkdirTemp("", "sweeplab-review-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	_, err = watched(cmd, plan, f.options, func(options harness.Options) (*harness.Summary, error) {
		options.Dir, options.Moves = dir, new(true)
		return harness.Run(cmd.Context(), plan, options)
	})
	if err != nil {
		return nil, err
	}
	run, err := harness.Open(dir)
	if err != nil {
		return nil, err
	}
	run.Plan = plan // as the user can give it again
	return f.of(cmd, &storedGames{Stored: run, entrants: []int{0}, boards: lists.Indices(plan.Boards)}, plan.Games)
}

func (f *reviewFlags) of(cmd *cobra.Command, stored *storedGames, most int64) (*review.Review, error) {
	plan, games := stored.forReview(most, f.options.Workers)
	request := f.request
	request.Plan = plan
	if request.Objective == "" && plan.Leading() == harness.WinRate {
		request.Objective = guess.Win
	}
	request.Objective = cmp.Or(request.Objective, guess.Score)
	if err := request.Check(); err != nil {
		return nil, usage(err)
	}
	bar := command.StartBar(cmd.ErrOrStderr(), min(plan.Games*int64(len(plan.Boards)), stored.Games()), "games")
	defer bar.Close()
	f.options.Watch = func(records []harness.Record) error {
		bar.Add(len(records))
		return nil
	}
	return review.Run(cmd.Context(), request, games, f.options)
}
