package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/study/benchmark"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
	"github.com/sweeplab/sweeplab/internal/view/printout"
	"github.com/sweeplab/sweeplab/solver/bot"
)

// benchFlags are those that the command and the Python package share.
type benchFlags struct {
	request benchmark.Request
	tracks  []string
	options harness.Options
}

func benchCommand(strategies experiment.Catalogue) *cobra.Command {
	var (
		f      benchFlags
		solver string
		bots   bot.Options
		show   summaryFlags
	)
	cmd := &cobra.Command{
		Use:   "bench SOLVER",
		Short: "Measure a solver by the standard benchmark",
		Long: `Play the standard benchmark, and set the solver beside the reference entries, game by game.
It has three tracks of 10,000 games a board:
  contest  the four presets with the contest's clock, ranked by the score
  classic  beginner, intermediate and expert with a safe first cell, by the win rates
  modern   the same, with the first cell's neighbours safe too
With -o, each track is a run in a folder of its name.

` + solverHelp,
		Example: `  sweeplab bench prob
  sweeplab bench 'mybot=exec:python3 bot.py' --track classic -o runs/mybot`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if f.request.Shard.Count > 1 && f.options.Dir == "" {
				return usage(errors.New("a shard is of use only in a folder: add -o"))
			}
			entrant, err := strategies.Entrant(solver, bots)
			if err != nil {
				return usage(err)
			}
			if err := f.settle(entrant); err != nil {
				return err
			}
			card, err := f.play(cmd)
			if err != nil {
				return err
			} else if f.request.Shard.Count > 1 {
				say(cmd.ErrOrStderr(), fmt.Sprintf("shard %v is in %s: for the scorecard, merge the shards, and give bench their folder", f.request.Shard, f.options.Dir))
				return nil
			}
			return printout.Scorecard(cmd.OutOrStdout(), card, show.format, show.full)
		},
	}
	flags := cmd.Flags()
	addOperand(cmd, &solver, "solver", "give a solver, such as prob")
	f.addTo(flags)
	addShardFlag(flags, &f.request.Shard)
	addBotFlags(flags, &bots)
	addFormatFlag(flags, &show.format)
	flags.BoolVar(&show.full, "full", false, "show every table of each track before the scorecard")
	return cmd
}

func (f *benchFlags) addTo(flags *pflag.FlagSet) {
	flags.StringSliceVar(&f.tracks, "track", nil, "a `TRACK` to play; repeat for more (default contest, classic and modern)")
	flags.BoolVar(&f.request.Quick, "quick", false, "play only the first 500 games on each board")
	addSeedFlag(flags, &f.request.FreshSeed, "play fresh boards from this seed, and compare without pairing")
	addRunFlags(flags, &f.options)
	flags.Lookup("out").Usage = "the folder for the tracks' runs; those that are there are resumed"
}

// settle completes the request.
func (f *benchFlags) settle(entrant harness.Entrant) error {
	f.request.Entrant = entrant
	var picked []benchmark.Track
	for _, name := range f.tracks {
		track, err := parseChoice("track", benchmark.Tracks()...)(name)
		if err != nil {
			return usage(fmt.Errorf("--track: %w", err))
		}
		picked = append(picked, track)
	}
	f.request.Tracks = slices.DeleteFunc(benchmark.Tracks(), func(t benchmark.Track) bool { return picked != nil && !slices.Contains(picked, t) })
	return usage(f.request.Check())
}

func (f *benchFlags) play(cmd *cobra.Command) (*benchmark.Scorecard, error) {
	card, err := benchmark.Play(cmd.Context(), f.request, f.options, func(plan harness.Plan, options harness.Options) (*harness.Summary, error) {
		dir := options.Dir
		if f.options.Dir == "" { // a folder that will be gone is nothing to speak of
			options.Dir = ""
		}
		return watched(cmd, plan, options, func(options harness.Options) (*harness.Summary, error) {
			options.Dir = dir
			return harness.Run(cmd.Context(), plan, options)
		})
	})
	return card, withSameSolverAdvice(err)
}

// runsIn returns the names of the runs within a benchmark's folder, or else just "" for the path itself.
func runsIn(path string) []string {
	if tracks := benchmark.TracksIn(path); len(tracks) > 0 {
		return lists.Map(tracks, func(t benchmark.Track) string { return string(t) })
	}
	return []string{""}
}

// within returns the path of such a run, and leaves any other as it was typed.
func within(path, run string) string {
	if run == "" {
		return path
	}
	return filepath.Join(path, run)
}

// refuseBenchmark refuses a benchmark's folder where that of one run is wanted.
func refuseBenchmark(dir string) error {
	if track := runsIn(dir)[0]; dir != "" && track != "" {
		return fmt.Errorf("%s holds a benchmark's runs: give one run's folder, such as %s", dir, within(dir, track))
	}
	return nil
}
