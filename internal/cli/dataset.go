package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/boards/source"
	"github.com/sweeplab/sweeplab/internal/study/dataset"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
)

func datasetCommand(strategies experiment.Catalogue) *cobra.Command {
	var (
		games     planFlags
		options   harness.Options
		out       string
		positions = dataset.All
	)
	cmd := &cobra.Command{
		Use:   "dataset --board BOARD -o FILE.npz",
		Short: "Save positions with their probabilities, to train a network on",
		Long: `Let a solver play, and save the positions of its games as NumPy arrays: view,
probability (each cell's chance of a mine), exact, mine, move, seed and won.
The probabilities are exact where all layouts are equally likely: not on noguess: or file:.
The clock is off, and the games' seeds are not those of run, bench or Python, so a network
is tested on other games than it learnt from. The same command writes the same bytes.

` + anyBoardHelp + "\n\n" + solverHelp,
		Example: `  sweeplab dataset --board expert --solver search -n 1000 -o FILE.npz
  sweeplab dataset --board beginner --positions guesses -o FILE.npz`,
		Args: atMost(0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if len(games.boards) != 1 || len(games.solvers) > 1 || len(games.starts) > 1 || out == "" {
				return seeHelp(cmd, errors.New("a dataset takes one --board, at most one --solver and --start, and -o FILE.npz"))
			}
			if len(games.solvers) == 0 {
				games.solvers = []string{"prob"}
			}
			plan, err := games.plan(strategies)
			if err != nil {
				return err
			}
			if err := source.CheckOneSize(plan.Boards[0]); err != nil {
				return usage(err)
			}
			plan.Clock, plan.Seed = 0, dataset.RunSeed(plan.Seed)
			return writeDataset(cmd, plan, options, positions, out)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVar(&games.solvers, "solver", nil, "the `SOLVER` that plays (default prob)")
	games.addBoardFlags(flags, defaultGames, "games to play")
	flags.Lookup("board").Usage = "the `BOARD` to play"
	flags.Lookup("start").Usage = startHelp
	flags.Lookup("seed").Usage = "the data set's seed, from which the games get theirs"
	flags.Var(parsed(&positions, parseChoice("kind of positions", dataset.All, dataset.Guesses), "WHICH", string(positions)), "positions",
		"all, before each of the solver's answers, or guesses, where no cell is certainly safe")
	flags.VarP(command.Path(&out, command.OutputFile, "FILE"), "out", "o", "the .npz file to write")
	addWorkersFlag(flags, &options.Workers)
	addBotFlags(flags, &games.bots)
	return cmd
}

func writeDataset(cmd *cobra.Command, plan harness.Plan, options harness.Options, positions dataset.Positions, out string) error {
	dir := userfile.Folder(out) // since the system's temporary folder may be held in memory
	if info, err := os.Stat(out); err == nil && !info.Mode().IsRegular() {
		dir = ""
	}
	data, err := dataset.New(plan.Boards[0], positions, dir)
	if err != nil {
		return fmt.Errorf("cannot save %s: %w", out, errors.Unwrap(err))
	}
	defer data.Close()
	options.Transcribe, options.Watch = true, data.Add
	if _, err := runWatched(cmd, plan, options); err != nil {
		return err
	}
	forfeits, kinds := data.Forfeits()
	if forfeits == plan.Games {
		return fmt.Errorf("solver %s forfeited every game (%s), so nothing is saved: find the cause with 'sweeplab check'", plan.Entrants[0].Name(), kinds)
	}
	if err := userfile.Stream(out, func(file *os.File) error { return data.Save(file) }); err != nil {
		return err
	}
	if forfeits > 0 {
		warn(cmd.ErrOrStderr(), "solver %s forfeited %s (%s), whose positions end there", plan.Entrants[0].Name(), english.Count(forfeits, "game"), kinds)
	}
	labels := "the labels are exact"
	if !data.Exact {
		labels = "the labels are not exact: they take all layouts as equally likely, which this board's are not"
	}
	say(cmd.ErrOrStderr(), fmt.Sprintf("kept %s of %s, and left out %s too tangled to count; %s",
		english.Count(data.Kept, "position"), english.Count(plan.Games, "game"), english.Number(data.Estimated), labels))
	return nil
}
