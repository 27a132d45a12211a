package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/process"
	"github.com/sweeplab/sweeplab/internal/boards/source"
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
	games.addTo(flags)
	addShardFlag(flags, &games.given.Shard)
	addRunFlags(flags, &options)
	show.addTo(flags)
	flags.BoolVar(&dry, "dry-run", false, "show the plan and estimate its time; write nothing")
	return cmd
}

// watched calls play with progress and warnings on standard error.
func watched[T any](cmd *cobra.Command, plan harness.Plan, options harness.Options, play func(harness.Options) (T, error)) (result T, err error) {
	if err := refuseBenchmark(options.Dir); err != nil {
		return result, err
	}
	if cores := runtime.GOMAXPROCS(0); options.Workers > cores && !cmd.Flags().Changed("batch") {
		warn(cmd.ErrOrStderr(), "-j %d is more workers than cores, which inflates times: use -j %d", options.Workers, cores)
	}
	w := watcher{plan: plan, bar: command.StartBar(cmd.ErrOrStderr(), plan.Rows(), "games"), warned: make([]bool, len(plan.Entrants)), next: options.Watch}
	// The games of a finished run come mixed with those of a further solver.
	if stored, err := harness.Open(options.Dir); err == nil && stored.Digest != "" {
		w.bar.ExpectSkips(stored.Plan.Rows())
	}
	options.Command = cmp.Or(options.Command, commandLine())
	options.Watch, options.Warn = w.watch, warnAboveBar
	result, err = play(options)
	w.bar.Close()

	interrupted := err != nil && options.Dir != "" && cmd.Context().Err() != nil
	if w.resumed > 0 && (err == nil || interrupted) {
		say(cmd.ErrOrStderr(), fmt.Sprintf("resumed %s from %s, and played %s", english.Count(w.resumed, "game"), options.Dir, english.Count(w.played, "game")))
	}
	if interrupted { // after a write error, the harness says so itself
		err = fmt.Errorf("%w: the games played so far are in %s, and the same command resumes the run", err, options.Dir)
	}
	return result, withSameSolverAdvice(err)
}

// commandLine is what the user typed, for a run to keep.
func commandLine() string {
	program := strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")
	return process.JoinCommand(append([]string{program}, os.Args[1:]...)...)
}

func withSameSolverAdvice(err error) error {
	if errors.Is(err, harness.ErrSolverChanged) {
		return fmt.Errorf("%w, or give --same-solver if it is only random on purpose or watches the clock", err)
	}
	return err
}

func runWatched(cmd *cobra.Command, plan harness.Plan, options harness.Options) (*harness.Summary, error) {
	return watched(cmd, plan, options, func(options harness.Options) (*harness.Summary, error) {
		return harness.Run(cmd.Context(), plan, options)
	})
}

type watcher struct {
	plan            harness.Plan
	bar             *command.Bar
	warned          []bool // by entrant
	played, resumed int64
	next            func([]harness.Record) error // the caller's own watcher, if any
}

func (w *watcher) watch(records []harness.Record) error {
	stored := 0
	for i := range records {
		r := &records[i]
		if r.Stored {
			stored++
		}
		if r.Fault != nil && !w.warned[r.Entrant] {
			w.warned[r.Entrant] = true
			b := w.plan.Boards[r.Board]
			warn(w.bar, "solver %s first failed on board %v, seed %d%s: %v", w.plan.Entrants[r.Entrant].Name(), b, r.Seed, source.FileNote(b, r.Game), r.Fault)
		}
	}
	w.played, w.resumed = w.played+int64(len(records)-stored), w.resumed+int64(stored)
	w.bar.Advance(len(records)-stored, stored)
	if w.next != nil {
		return w.next(records)
	}
	return nil
}

// warnOfOverlap warns of a seed that seems to give other games than the default does, and does not.
func warnOfOverlap(cmd *cobra.Command, plan harness.Plan) {
	if shared := source.SharedGames(plan.Boards, plan.Games, defaultSeed, plan.Seed); shared > 0 && plan.Seed != defaultSeed {
		seed := plan.Seed
		plan.Seed = defaultSeed
		warn(cmd.ErrOrStderr(), "seed %d shares %s of its %s on a preset with seed %d, since the contest counts its games' seeds up from it: for fresh games, use -s %d",
			seed, english.Number(shared), english.Count(plan.Games, "game"), defaultSeed, plan.NextSeed())
	}
}
