package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/base/limit"
	"github.com/sweeplab/sweeplab/internal/base/process"
	"github.com/sweeplab/sweeplab/internal/boards/source"
	"github.com/sweeplab/sweeplab/internal/insight/review"
	"github.com/sweeplab/sweeplab/internal/serve/python"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
	"github.com/sweeplab/sweeplab/internal/view/boardpage"
	"github.com/sweeplab/sweeplab/internal/view/heatmap"
	"github.com/sweeplab/sweeplab/internal/view/terminal"
)

// pythonCommand is what the Python package runs. It is hidden, and no promise.
func pythonCommand(strategies experiment.Catalogue) *cobra.Command {
	odds := &cobra.Command{Use: "odds", RunE: func(cmd *cobra.Command, _ []string) error { return python.ServeOdds(linkOf(cmd)) }}
	return command.Group(&cobra.Command{Use: "python", Hidden: true}, envCommand(), odds,
		pythonRun("run", "sweeplab run", strategies, new(harness.Options), nil), evaluateCommand(strategies), pythonBenchCommand(), loadCommand(),
		pythonReviewCommand(strategies), pythonReplayCommand(strategies))
}

func linkOf(cmd *cobra.Command) *python.Link {
	// A write to a Python that is gone must fail, not kill a run before it has saved its games.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	return python.NewLink(cmd.InOrStdin(), cmd.OutOrStdout())
}

// runOf returns the Python side of a command, whose context then ends when Python stops listening.
func runOf(cmd *cobra.Command) (*python.Run, context.Context) {
	run, ctx := python.NewRun(cmd.Context(), linkOf(cmd))
	cmd.SetContext(ctx)
	return run, ctx
}

func envCommand() *cobra.Command {
	var (
		rules                python.Rules
		name, reward, reopen string
		start                *board.Start
		count, workers       = 1, 0
	)
	cmd := &cobra.Command{Use: "env", RunE: func(cmd *cobra.Command, _ []string) (err error) {
		rules.Board, err = source.Parse(name, start, "")
		if err != nil {
			return usage(err)
		}
		rules.WinOnly, rules.IgnoreReopen = reward == "win", reopen == "ignore"
		envs, err := python.NewEnvs(rules, count, workers)
		if err != nil {
			return usage(err)
		}
		signal.Reset(syscall.SIGTERM) // there is nothing to save
		return envs.Serve(linkOf(cmd))
	}}
	flags := cmd.Flags()
	flags.StringVar(&name, "board", "", "")
	addStartFlag(flags, &start)
	flags.Var(parsed(&count, parseCount(python.MaxEnvs), "", ""), "num-envs", "")
	flags.Var(parsed(&workers, parseCount(limit.Workers), "", ""), "threads", "")
	flags.Var(parsed(&reward, parseChoice("reward", "opened", "win"), "", ""), "reward", "")
	flags.Var(parsed(&reopen, parseChoice("rule for an open cell", "lose", "ignore"), "", ""), "reopen", "")
	flags.Var(parsed(&rules.MaxSteps, parseCount(math.MaxInt32), "", ""), "max-episode-steps", "")
	flags.BoolVar(&rules.Guesses, "guesses", false, "")
	flags.BoolVar(&rules.Probabilities, "probabilities", false, "")
	return cmd
}

// pythonRun is a run for Python, which records its command as the caller and the flags.
// If enter is not nil, it may change the plan first.
func pythonRun(use, caller string, strategies experiment.Catalogue, options *harness.Options, enter func(context.Context, *python.Run, *harness.Plan)) *cobra.Command {
	var (
		games     planFlags
		temporary bool
	)
	cmd := &cobra.Command{Use: use, RunE: func(cmd *cobra.Command, _ []string) error {
		run, ctx := runOf(cmd)
		plan, err := games.draft(strategies)
		if err != nil {
			return err
		}
		if enter != nil {
			enter(ctx, run, &plan)
		}
		if err := plan.Check(); err != nil {
			return usage(err)
		}
		warnOfOverlap(cmd, plan)
		if temporary {
			options.Dir, err = os.MkdirTemp("", "sweeplab-")
			if err != nil {
				return fmt.Errorf("the games need a folder: %w", err)
			}
			defer os.RemoveAll(options.Dir) // here, since Python may be killed
		}
		options.Command = caller + " " + pythonFlags()
		options.Watch = run.Progress(plan.Rows())
		summary, err := runWatched(cmd, plan, *options)
		if err != nil {
			return err
		}
		if err := run.Finish(summary, temporary); err != nil {
			return err
		}
		<-ctx.Done()
		return nil
	}}
	games.addTo(cmd.Flags())
	addRunFlags(cmd.Flags(), options)
	cmd.Flags().BoolVar(&temporary, "temporary", false, "")
	return cmd
}

// pythonFlags returns the flags that stand for a call's arguments.
func pythonFlags() string {
	internal := func(flag string) bool { return strings.HasPrefix(flag, "--temporary=") }
	return process.JoinCommand(slices.DeleteFunc(slices.Clone(os.Args[3:]), internal)...)
}

// policyFlags say what a policy in Python is called, and how it is asked.
type policyFlags struct {
	label, guesses string
	revision       int
}

func (f *policyFlags) addTo(flags *pflag.FlagSet, options *harness.Options) {
	flags.StringVar(&f.label, "label", "", "")
	flags.StringVar(&f.guesses, "guesses", "false", "")
	flags.Var(parsed(&f.revision, parseCount(math.MaxInt32), "", ""), "revision", "")
	flags.Var(parsed(&options.Workers, parseCount(limit.Workers), "", ""), "batch", "")
}

func (f *policyFlags) entrant(ctx context.Context, run *python.Run) harness.Entrant {
	return harness.Entrant{Label: f.label, Strategy: run.Policy(ctx, f.revision), Settings: map[string]string{"guesses": f.guesses}}
}

func evaluateCommand(strategies experiment.Catalogue) *cobra.Command {
	var (
		options harness.Options
		policy  policyFlags
	)
	cmd := pythonRun("evaluate", "in Python, sweeplab.evaluate with", strategies, &options, func(ctx context.Context, run *python.Run, plan *harness.Plan) {
		plan.Clock, plan.Entrants = 0, []harness.Entrant{policy.entrant(ctx, run)}
	})
	policy.addTo(cmd.Flags(), &options)
	return cmd
}

func pythonBenchCommand() *cobra.Command {
	var (
		f      benchFlags
		policy policyFlags
	)
	cmd := &cobra.Command{Use: "bench", RunE: func(cmd *cobra.Command, _ []string) error {
		run, ctx := runOf(cmd)
		if err := f.settle(policy.entrant(ctx, run)); err != nil {
			return err
		}
		var games int64
		for _, track := range f.request.Tracks {
			games += f.request.Plan(track).Rows()
		}
		f.options.Command, f.options.Watch = "in Python, sweeplab.bench with "+pythonFlags(), run.Progress(games)
		card, err := f.play(cmd)
		if err != nil {
			return err
		}
		return run.FinishBenchmark(card)
	}}
	f.addTo(cmd.Flags())
	policy.addTo(cmd.Flags(), &f.options)
	return cmd
}

func checkExist(paths []string) error {
	for _, path := range paths {
		if _, err := os.Stat(path); errors.Is(err, os.ErrNotExist) {
			return fmt.Errorf("%s does not exist: give a folder that a run wrote", path)
		}
	}
	return nil
}

func loadCommand() *cobra.Command {
	var baseline string
	cmd := &cobra.Command{Use: "load", RunE: func(cmd *cobra.Command, paths []string) error {
		run, ctx := runOf(cmd)
		if err := checkExist(paths); err != nil {
			return err
		}
		var inputs []harness.Input
		for _, path := range paths {
			if err := refuseBenchmark(path); err != nil {
				return err
			}
			inputs = append(inputs, harness.Input{Path: path})
		}
		summary, err := harness.Summarize(ctx, inputs, baseline)
		if err != nil {
			return err
		}
		for n, path := range paths {
			summary.Sources[n].Dir = cmp.Or(summary.Sources[n].Dir, path) // a CSV file has none
		}
		return run.Finish(summary, false)
	}}
	cmd.Flags().StringVar(&baseline, "baseline", "", "")
	return cmd
}

func pythonReviewCommand(strategies experiment.Catalogue) *cobra.Command {
	var (
		found     *review.Review
		temporary bool
	)
	cmd := newReviewCommand(strategies, func(_ *cobra.Command, r *review.Review) error {
		found = r // to be sent once its positions are saved, which may fail
		return nil
	})
	ordinary := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		run, _ := runOf(cmd)
		if err := checkExist(paths); err != nil { // or it would be taken for a solver
			return err
		}
		if err := ordinary(cmd, paths); err != nil {
			return err
		}
		if temporary {
			found.Source = "DIR" // so that its commands name no folder that is gone
		}
		return run.FinishReview(found)
	}
	cmd.Flags().BoolVar(&temporary, "temporary", false, "")
	return cmd
}

func pythonReplayCommand(strategies experiment.Catalogue) *cobra.Command {
	var (
		games replayGames
		view  replayView
	)
	cmd := &cobra.Command{Use: "replay", RunE: func(cmd *cobra.Command, args []string) error {
		run, _ := runOf(cmd)
		selection, err := games.selection(cmd, strategies, args)
		if err != nil {
			return err
		}
		if err := view.seek(selection.Timelines[0]); err != nil {
			return usage(err)
		}
		for _, timeline := range selection.Timelines {
			for _, warning := range timeline.Warnings {
				warn(cmd.ErrOrStderr(), "%s: %s", timeline.Title, warning)
			}
		}
		var text, page strings.Builder
		if err := terminal.WriteReplay(&text, selection, heatmap.Screen{}, view.move != 0); err != nil {
			return err
		}
		if err := boardpage.WriteReplay(&page, selection, view.analyser); err != nil {
			return err
		}
		return run.FinishReplay(text.String(), page.String())
	}}
	flags := cmd.Flags()
	games.addTo(flags)
	games.programs.addTo(flags)
	flags.Var(parsed(&view.move, parseMoveNumber, "", ""), "move", "")
	view.analyser = boardpage.DefaultAnalyser
	flags.Var(parsed(&view.analyser, parseWebAddress, "", ""), "analyser", "")
	return cmd
}
