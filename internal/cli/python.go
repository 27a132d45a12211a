package cli

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/base/limit"
	"github.com/sweeplab/sweeplab/internal/base/process"
	"github.com/sweeplab/sweeplab/internal/boards/source"
	"github.com/sweeplab/sweeplab/internal/serve/python"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
)

// pythonCommand is what the Python package runs. It is hidden, and no promise.
func pythonCommand(strategies experiment.Catalogue) *cobra.Command {
	odds := &cobra.Command{Use: "odds", RunE: func(cmd *cobra.Command, _ []string) error { return python.ServeOdds(linkOf(cmd)) }}
	return command.Group(&cobra.Command{Use: "python", Hidden: true}, envCommand(), odds,
		pythonRun("run", "sweeplab run", strategies, new(harness.Options), nil), evaluateCommand(strategies), pythonBenchCommand(), loadCommand())
}

func linkOf(cmd *cobra.Command) *python.Link {
	// A write to a Python that is gone must fail, not kill a run before it has saved its games.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	return python.NewLink(cmd.InOrStdin(), cmd.OutOrStdout())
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
	var games planFlags
	cmd := &cobra.Command{Use: use, RunE: func(cmd *cobra.Command, _ []string) error {
		run, ctx := python.NewRun(cmd.Context(), linkOf(cmd))
		cmd.SetContext(ctx)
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
		options.Command = caller + " " + process.JoinCommand(os.Args[3:]...)
		options.Watch = run.Progress(plan.Rows())
		summary, err := runWatched(cmd, plan, *options)
		if err != nil {
			return err
		}
		return run.Finish(summary)
	}}
	games.addTo(cmd.Flags())
	addRunFlags(cmd.Flags(), options)
	return cmd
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
		run, ctx := python.NewRun(cmd.Context(), linkOf(cmd))
		cmd.SetContext(ctx)
		if err := f.settle(policy.entrant(ctx, run)); err != nil {
			return err
		}
		var games int64
		for _, track := range f.request.Tracks {
			games += f.request.Plan(track).Rows()
		}
		f.options.Command, f.options.Watch = "in Python, sweeplab.bench with "+process.JoinCommand(os.Args[3:]...), run.Progress(games)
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

func loadCommand() *cobra.Command {
	var baseline string
	cmd := &cobra.Command{Use: "load", RunE: func(cmd *cobra.Command, paths []string) error {
		run, ctx := python.NewRun(cmd.Context(), linkOf(cmd))
		var inputs []harness.Input
		for _, path := range paths {
			if _, err := os.Stat(path); errors.Is(err, os.ErrNotExist) {
				return fmt.Errorf("%s does not exist: give a folder that a run wrote", path)
			}
			if err := refuseBenchmark(path); err != nil {
				return err
			}
			inputs = append(inputs, harness.Input{Path: path})
		}
		summary, err := harness.Summarize(ctx, inputs, baseline)
		if err != nil {
			return err
		}
		return run.Finish(summary)
	}}
	cmd.Flags().StringVar(&baseline, "baseline", "", "")
	return cmd
}
