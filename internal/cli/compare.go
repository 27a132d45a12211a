package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/store/ranking"
	"github.com/sweeplab/sweeplab/internal/store/tally"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
	"github.com/sweeplab/sweeplab/internal/view/report"
)

// statusGate is the exit status of a comparison that fails its gate.
const statusGate = 3

const defaultCap = 1_000_000

// gates holds the verdicts that meet each value of --require.
var gates = map[string][]harness.Verdict{
	"better":    {harness.Better},
	"not-worse": {harness.Better, harness.Equal},
	"equal":     {harness.Equal},
}

type compareFlags struct {
	games        planFlags
	options      harness.Options
	objective    guess.Objective
	margin, gate string
	alpha        float64
	show         summaryFlags
}

func compareCommand(strategies experiment.Catalogue) *cobra.Command {
	var f compareFlags
	cmd := &cobra.Command{
		Use:   "compare [FILE.toml] A B",
		Short: "Play two solvers on the same boards until there is a verdict",
		Long: `Play solvers A and B on the same boards until A is shown to be better, worse, or
equal within the margin. If the games run out first, the verdict is undecided.
The error rate holds although the test looks as it goes. --audit shortens it.

FILE.toml gives the boards and settings, and A and B may be its labels.
The exit status is 3 if the verdict does not meet --require.

` + anyBoardHelp + "\n\n" + solverHelp,
		Example: `  sweeplab compare prob csp
  sweeplab compare prob simple --board 3 --objective win --require better`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(f.games.solvers) > 0 && (len(args) > 1 || len(args) == 1 && len(f.games.solvers) == 1 && !isRegularFile(args[0])) {
				return usage(errors.New("the solvers are given both as arguments and with --solver: give the two in one way"))
			}
			if len(f.games.solvers) == 0 && len(args) >= 2 {
				args, f.games.solvers = args[:len(args)-2], args[len(args)-2:]
			}
			if len(f.games.solvers) != 2 || len(args) > 1 {
				return seeHelp(cmd, errors.New("a comparison needs two solvers, after an optional experiment file"))
			}
			plan, err := f.plan(strategies, args)
			if err != nil {
				return err
			}
			warnOfOverlap(cmd, plan)
			return f.compare(cmd, plan)
		},
	}
	f.addTo(cmd.Flags())
	return cmd
}

func (f *compareFlags) addTo(flags *pflag.FlagSet) {
	f.alpha = ranking.Level
	flags.StringArrayVar(&f.games.solvers, "solver", nil, "a `SOLVER`, in place of the arguments: once for A, and again for B")
	addObjectiveFlag(flags, &f.objective, "what to compare")
	flags.StringVar(&f.margin, "margin", "0.2%", "the `DIFFERENCE` within which the two are equal; with %, a share of the maximum")
	flags.Var(parsed(&f.alpha, parseAlpha, "RATE", fmt.Sprint(f.alpha)), "alpha", "the greatest chance of a wrong verdict")
	flags.Var(parsed(&f.gate, parseChoice("requirement", "better", "not-worse", "equal"), "VERDICT", ""), "require",
		"exit with status 3 unless A is better, not-worse or equal")
	f.games.addGameFlags(flags, defaultCap, "the most games for each solver on each board")
	addRunFlags(flags, &f.options)
	f.show.addTo(flags)
}

func parseAlpha(text string) (float64, error) {
	if alpha, err := strconv.ParseFloat(text, 64); err == nil && alpha > 0 && alpha <= 0.5 {
		return alpha, nil
	}
	return 0, fmt.Errorf("bad error rate %q: use a number above 0 and up to 0.5, as in 0.01", text)
}

func (f *compareFlags) plan(strategies experiment.Catalogue, file []string) (harness.Plan, error) {
	plan, err := f.games.draft(strategies, file...)
	if err != nil {
		return plan, err
	}
	if a, b := &plan.Entrants[0], &plan.Entrants[1]; a.Name() == b.Name() {
		a.Label, b.Label = a.Name()+" (A)", b.Name()+" (B)"
	}
	plan.Baseline = plan.Entrants[1].Name()
	return plan, usage(plan.Check())
}

// test returns the test that the flags ask for on the plan's boards.
func (f *compareFlags) test(plan harness.Plan) (_ harness.Test, err error) {
	plan.Measure = measures[f.objective]
	test, maximum := harness.Test{Wins: plan.Leading() == harness.WinRate, Alpha: f.alpha}, tally.NewWeights(plan.Boards).MaxScore()
	if test.Wins {
		maximum = 1
	}
	test.Margin, err = parseMargin(f.margin, maximum)
	switch {
	case err != nil:
		return test, fmt.Errorf("--margin: %w", err)
	case test.Margin == 0 && f.gate == "equal":
		return test, errors.New("no two solvers are equal within a margin of 0: give --require equal a larger --margin")
	}
	return test, nil
}

func (f *compareFlags) compare(cmd *cobra.Command, plan harness.Plan) error {
	test, err := f.test(plan)
	if err != nil {
		return usage(err)
	}
	finding, err := watched(cmd, plan, f.options, func(options harness.Options) (*harness.Finding, error) {
		return harness.Compare(cmd.Context(), plan, test, options)
	})
	if err != nil {
		return err
	}
	if err := f.show.printVerdict(cmd, report.All(finding.Summary), ""); err != nil {
		return err
	}
	if f.gate != "" && !slices.Contains(gates[f.gate], finding.Verdict) {
		return command.WithStatus(fmt.Errorf("the verdict %q does not meet --require %s", finding.Verdict, f.gate), statusGate)
	}
	return nil
}

// parseMargin reads a difference in a measure that goes up to a maximum, or with % a share of that.
func parseMargin(text string, maximum float64) (float64, error) {
	number, relative := strings.CutSuffix(text, "%")
	margin, err := strconv.ParseFloat(number, 64)
	if relative {
		margin *= maximum / 100
	}
	if err != nil || !(margin >= 0 && margin < maximum) {
		return 0, fmt.Errorf("bad margin %q: use a number from 0 to below %g, or a share of that as in 0.5%%", text, maximum)
	}
	return margin, nil
}
