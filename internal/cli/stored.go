package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/limit"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/study/benchmark"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
	"github.com/sweeplab/sweeplab/internal/view/printout"
)

func mergeCommand() *cobra.Command {
	var dir string
	cmd := &cobra.Command{
		Use:   "merge DIR... -o DIR",
		Short: "Join the shards of a run",
		Long: `Join the folders of "run --shard I/N" into the folder that an unbroken run would have left.

Missing, unfinished, repeated and foreign shards are named, and then nothing is written.
A merge can be interrupted and repeated. The folders of bench are joined track by track.`,
		Example: "  sweeplab merge shards/* -o runs/study",
		RunE: func(cmd *cobra.Command, shards []string) error {
			if dir == "" {
				return seeHelp(cmd, errors.New("give the shards' folders, and -o with a folder for the whole run"))
			}
			if len(shards) == 0 {
				return usage(errors.New("no shard to merge: give the folder of each"))
			}
			first := benchmark.TracksIn(shards[0])
			for _, shard := range shards[1:] {
				if tracks := benchmark.TracksIn(shard); !slices.Equal(tracks, first) {
					return fmt.Errorf("%s has the benchmark's tracks %v, and %s has %v: let each shard play the same", shards[0], first, shard, tracks)
				}
			}
			for _, run := range runsIn(shards[0]) {
				if err := merge(cmd, lists.Map(shards, func(shard string) string { return within(shard, run) }), within(dir, run)); err != nil {
					return err
				}
			}
			return nil
		},
	}
	cmd.Flags().VarP(command.Path(&dir, command.OutputFolder, "DIR"), "out", "o", "the folder for the whole run")
	return cmd
}

func merge(cmd *cobra.Command, shards []string, dir string) error {
	if err := harness.Merge(cmd.Context(), shards, dir); err != nil {
		return err
	}
	run, err := harness.Open(dir)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "Merged %s into %s, with the digest %s.\n", english.Count(run.Plan.Rows(), "game"), dir, run.Digest)
	return err
}

func condenseCommand() *cobra.Command {
	var dir string
	cmd := &cobra.Command{
		Use:   "condense DIR -o DIR",
		Short: "Copy a run without its games, to publish it",
		Long: `Copy a finished run with the sums of its games in place of games.csv, which is far smaller.
A reader can make every table and plot from that with report, and check a sample with verify.`,
		Example: "  sweeplab condense runs/study -o results/study",
		Args:    atMost(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if dir == "" || len(args) == 0 {
				return seeHelp(cmd, errors.New("give a run's folder, and -o with a folder for the copy"))
			}
			if err := cmp.Or(refuseBenchmark(args[0]), refuseBenchmark(dir)); err != nil {
				return err
			}
			run, err := harness.Open(args[0])
			if err != nil {
				return err
			}
			if err := run.Condense(cmd.Context(), dir); err != nil {
				return err
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Condensed %s into %s.\n", english.Count(run.Plan.Rows(), "game"), dir)
			return err
		},
	}
	cmd.Flags().VarP(command.Path(&dir, command.OutputFolder, "DIR"), "out", "o", "the folder for run.json and sums.json")
	return cmd
}

func verifyCommand(strategies experiment.Catalogue) *cobra.Command {
	var (
		options  harness.VerifyOptions
		programs programFlags
	)
	cmd := &cobra.Command{
		Use:   "verify DIR|run.json|FILE.csv",
		Short: "Check stored results against their moves, and replay them",
		Long: `Check that a run's rows have its digest, that their results follow from their moves, if those
were kept, and that no solver has more luck than honest play has. A CSV file with the columns
board, seed and cells is checked in the same way. The solvers that are at hand then play
their games again. The first game that differs is named.

Games that the clock touched may go differently, and are listed. If most games of a solver on a
board do, or some can be checked in neither way, the check is inconclusive, and the status is 1.

Given run.json alone, it replays the whole plan and compares the digests. If they differ
and the clock touched a game, that is inconclusive too.

A condensed run is checked in the same way, or with --sample by whole blocks of games.
A run may name outside programs. They are shown, and run only with --allow-programs.`,
		Example: `  sweeplab verify runs/study
  sweeplab verify runs/study --sample 1000
  sweeplab verify published/run.json`,
		Args: atMost(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return seeHelp(cmd, errors.New("give a run's folder, its run.json, or a CSV file of games"))
			}
			if err := benchmark.CheckOneSolver(args[0]); err != nil {
				return err
			}
			for _, run := range runsIn(args[0]) {
				if err := verify(cmd, within(args[0], run), strategies, programs, options); err != nil {
					return err
				}
			}
			return nil
		},
	}
	flags := cmd.Flags()
	flags.Var(parsed(&options.Sample, parseCount[int64](limit.Games), "GAMES", ""), "sample", "check only so many games of each solver on each board (default all)")
	addWorkersFlag(flags, &options.Workers)
	programs.addTo(flags)
	return cmd
}

func verify(cmd *cobra.Command, path string, strategies experiment.Catalogue, programs programFlags, options harness.VerifyOptions) error {
	run, err := harness.Load(cmd.Context(), parseInput(path))
	if err != nil {
		return err
	}
	if run.HasMoves && !programs.allowed {
		options.Strategies = strategies.WithoutPrograms(run.Plan)
	} else {
		options.Strategies, err = programs.strategies(cmd.ErrOrStderr(), run.Plan, strategies)
	}
	if err != nil {
		return withoutReplay(cmd, run, path, err)
	}
	found, err := verifyRun(cmd, run, options)
	if err != nil {
		return err
	}
	for _, program := range found.OtherBuilds {
		warn(cmd.ErrOrStderr(), "the %s on this PATH is another build than the run's", program)
	}
	if found.Unchecked > 0 {
		var notAllowed error
		if !programs.allowed {
			_, notAllowed = programs.strategies(cmd.ErrOrStderr(), run.Plan, strategies)
		}
		return fmt.Errorf("inconclusive: %s has no moves for %s that no solver played again: %w",
			path, english.Count(found.Unchecked, "game"), cmp.Or(notAllowed, found.Obstacle))
	}
	if !programs.allowed && len(experiment.DescribePrograms(run.Plan, programs.bots)) > 0 {
		say(cmd.ErrOrStderr(), "no outside program was run: --allow-programs has them play again too, with your rights")
	} else if found.Obstacle != nil && run.Digest != "" {
		say(cmd.ErrOrStderr(), "checked from the moves alone: "+found.Obstacle.Error())
	}
	if found.Uncompared != "" {
		return fmt.Errorf("inconclusive: most games of %s cannot be compared with %s, since the clock touched them then or now: "+
			"verify on a machine as fast as the run's, or make the run with -t 0", found.Uncompared, path)
	}
	if found.Inconclusive {
		return fmt.Errorf("inconclusive: the replay of %s has another digest, but the clock touched %d or more of its games, which may explain it: "+
			"verify the folder with its games.csv, or make the run with -t 0", path, found.Clocked)
	}
	return printout.Verification(cmd.OutOrStdout(), run, found)
}

// withoutReplay checks the digest of a run that cannot be replayed, which needs
// no program, and returns the cause.
func withoutReplay(cmd *cobra.Command, run *harness.Stored, path string, cause error) error {
	if run.Digest == "" || !isRegularFile(filepath.Join(path, "games.csv")) {
		return cause
	}
	if err := run.Read(cmd.Context(), nil); err != nil {
		say(cmd.ErrOrStderr(), err.Error())
	} else {
		say(cmd.ErrOrStderr(), "the rows have the digest "+run.Digest)
	}
	return cause
}

// verifyRun is Verify with progress on standard error.
func verifyRun(cmd *cobra.Command, run *harness.Stored, options harness.VerifyOptions) (*harness.Verification, error) {
	var bar *command.Bar
	var shown int64
	options.Progress = func(done, total int64) {
		if done < shown { // the solvers have begun to play
			bar.Close()
			bar, shown = nil, 0
		}
		if bar == nil {
			bar = command.StartBar(cmd.ErrOrStderr(), total, "games")
		}
		bar.Add(int(done - shown))
		shown = done
	}
	found, err := run.Verify(cmd.Context(), options)
	if bar != nil {
		bar.Close()
	}
	return found, err
}
