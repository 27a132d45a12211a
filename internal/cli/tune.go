package cli

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/base/limit"
	"github.com/sweeplab/sweeplab/internal/boards/source"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
	"github.com/sweeplab/sweeplab/internal/study/tune"
	"github.com/sweeplab/sweeplab/internal/view/printout"
	"github.com/sweeplab/sweeplab/internal/view/report"
)

const (
	defaultTuningGames = 1000
	defaultGenerations = 30
	// defaultTuningSeed keeps a tuning off the boards on which solvers are ranked by default.
	defaultTuningSeed = 1_000_000_000
	// validationFactor times -n is the default of --validate.
	validationFactor = 20
)

type tuneFlags struct {
	games       planFlags
	request     tune.Request
	options     harness.Options
	solver      string
	objective   guess.Objective
	show        summaryFlags
	generations int
	validation  int64
}

func tuneCommand(strategies experiment.Catalogue) *cobra.Command {
	var f tuneFlags
	cmd := &cobra.Command{
		Use:   "tune SOLVER",
		Short: "Fit a solver's numeric parameters, and test the result on fresh boards",
		Long: `Fit a solver's numeric parameters with CMA-ES. The candidates of a generation play
the same boards, and each generation gets fresh ones. The tuned settings then play
the starting ones on boards that the search never saw. --audit makes games go further.

Without --param, every parameter that takes fractions is fitted over its own range.
In a bot's command, {key} stands for a parameter, which needs a range.

` + anyBoardHelp + "\n\n" + solverHelp,
		Example: `  sweeplab tune search --param trust --board 3 --audit -o runs/trust
  sweeplab tune 'exec:python3 bot.py {risk} {depth}' --param risk=0..1 --param depth=1..8 --whole depth`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			tuning, err := f.tuning(strategies)
			if err != nil {
				return usage(err)
			}
			fitted, err := f.fit(cmd, tuning)
			if err != nil {
				return err
			}
			return f.validate(cmd, tuning, fitted)
		},
	}
	addOperand(cmd, &f.solver, "solver", "a tuning needs a solver")
	f.addTo(cmd.Flags())
	return cmd
}

func (f *tuneFlags) addTo(flags *pflag.FlagSet) {
	f.generations = defaultGenerations
	flags.StringArrayVar(&f.request.Params, "param", nil, "a parameter to fit, as `KEY[=LOW..HIGH]`; repeat for more")
	flags.StringArrayVar(&f.request.Whole, "whole", nil, "a bot's `KEY` that takes only whole numbers; repeat for more")
	flags.StringArrayVar(&f.request.From, "from", nil, "a starting value, as `KEY=VALUE` (default the solver's, or a bot's mid-range)")
	addObjectiveFlag(flags, &f.objective, "what to raise")
	flags.Var(parsed(&f.generations, parseCount(tune.MaxGenerations), "N", strconv.Itoa(f.generations)), "generations", "how many generations to play")
	flags.Var(parsed(&f.validation, parseCount[int64](limit.Games), "GAMES", ""), "validate",
		fmt.Sprintf("games on each board for the final test (default %d times -n)", validationFactor))
	f.games.addGameFlags(flags, defaultTuningGames, "games for each candidate on each board")
	addRunFlags(flags, &f.options)
	f.show.addTo(flags)
	flags.Lookup("seed").DefValue = strconv.Itoa(defaultTuningSeed)
	flags.Lookup("out").Usage = "the folder for tune.json and the validation; a tuning that is there is resumed"
}

func (f *tuneFlags) tuning(strategies experiment.Catalogue) (t tune.Tuning, err error) {
	t = tune.Tuning{Generations: f.generations}
	entrant, err := strategies.Tunable(f.solver, f.games.bots)
	if err != nil {
		return t, err
	}
	t.Space, err = tune.NewSpace(entrant, f.request)
	if err != nil {
		return t, err
	}
	t.Plan, err = f.games.draft(strategies)
	if err != nil {
		return t, err
	}
	t.Plan.Measure = cmp.Or(measures[f.objective], tune.StoredMeasure(f.options.Dir))
	if !f.games.flags.Changed("seed") {
		t.Plan.Seed = defaultTuningSeed
	}
	layouts := source.MostGames(t.Plan.Boards)
	if !f.games.flags.Changed("games") { // half of a folder is kept for the validation
		t.Plan.Games = max(min(defaultTuningGames, layouts/2), 1)
	}
	if f.validation == 0 {
		f.validation = max(min(validationFactor*t.Plan.Games, layouts-t.Plan.Games, limit.Games), 1)
	}
	return t, t.Check(f.validation)
}

func (f *tuneFlags) fit(cmd *cobra.Command, t tune.Tuning) (tune.Values, error) {
	rows := t.RowsPerGeneration()
	w := watcher{bar: command.StartBar(cmd.ErrOrStderr(), rows*int64(t.Generations), "games")}
	defer w.bar.Close()
	fitted, err := t.Fit(tune.Options{
		Dir: f.options.Dir, SameSolver: f.options.SameSolver, Warn: warnAboveBar,
		Play: func(plan harness.Plan) (*harness.Summary, error) {
			// The marks are kept, so a faulty solver gets a few warnings rather than some in every generation.
			w.plan, w.warned = plan, append(w.warned, make([]bool, max(0, len(plan.Entrants)-len(w.warned)))...)
			return harness.Run(cmd.Context(), plan, harness.Options{Workers: f.options.Workers, Watch: w.watch})
		},
		Watch: func(p tune.Progress) {
			w.bar.Advance(0, int(max(0, rows-w.played)))
			w.played = 0
			say(w.bar, printout.Generation(t, p))
		},
	})
	if err != nil && f.options.Dir != "" && cmd.Context().Err() != nil {
		err = fmt.Errorf("%w: the finished generations are in %s, and the same command resumes the tuning", err, f.options.Dir)
	}
	return fitted, withSameSolverAdvice(err)
}

func (f *tuneFlags) validate(cmd *cobra.Command, t tune.Tuning, fitted tune.Values) error {
	plan, err := t.Validation(fitted, f.validation)
	if err != nil {
		return err
	}
	summary, err := f.summarizeValidation(cmd, t, plan)
	if err != nil {
		return err
	}
	v := report.All(summary)
	tuned, err := printout.Tuning(v, plan)
	if err != nil {
		return err
	}
	return f.show.printVerdict(cmd, v, "\n"+tuned)
}

// summarizeValidation plays what the validation lacks, unless another revision of the solver began the tuning.
func (f *tuneFlags) summarizeValidation(cmd *cobra.Command, t tune.Tuning, plan harness.Plan) (*harness.Summary, error) {
	options := f.options
	options.Dir = tune.ValidationDir(options.Dir)
	outdated := t.CheckRevision(f.options.Dir)
	if outdated == nil {
		return runWatched(cmd, plan, options)
	}
	stored, err := harness.Open(options.Dir)
	if err != nil || stored.Digest == "" {
		return nil, outdated
	}
	warn(cmd.ErrOrStderr(), "this is the stored result, since %v", outdated)
	return harness.Summarize(cmd.Context(), []harness.Input{{Path: options.Dir}}, "")
}
