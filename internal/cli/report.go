package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
	"github.com/sweeplab/sweeplab/internal/view/heatmap"
	"github.com/sweeplab/sweeplab/internal/view/plots"
	"github.com/sweeplab/sweeplab/internal/view/printout"
	"github.com/sweeplab/sweeplab/internal/view/report"
)

func reportCommand() *cobra.Command {
	var (
		out              output
		full             bool
		baseline         string
		selection        experiment.Selection
		tables, pictures []experiment.Output
	)
	cmd := &cobra.Command{
		Use:   "report INPUT...",
		Short: "Make tables and plots from stored games",
		Long: `Make tables and plots from stored games, without starting a solver.

An INPUT is a run folder, or a CSV file of games played elsewhere with the columns
board, seed, won and opened. LABEL=FILE names the solver of such a file.
Games on the same board with the same seed are paired, and none is counted twice.
The order of the inputs changes no figure.

The tables are ` + strings.Join(report.TableNames(), ", ") + `, saved as .tex, .md, .csv, .html or .txt.
The plots are ` + strings.Join(plots.Names(), ", ") + `, saved as .svg, .png or .pdf.
Selecting solvers or boards changes no figure.`,
		Example: `  sweeplab report DIR --table results=FILE.tex --solver prob
  sweeplab report DIR -o FILE.html
  sweeplab report DIR theirs=FILE.csv --baseline theirs
  sweeplab report DIR --board expert --plot ranking=FILE.pdf --width 3.3`,
		RunE: func(cmd *cobra.Command, args []string) error {
			inputs, err := parseInputs(args)
			if err != nil {
				return usage(err)
			}
			paths := lists.Map(inputs, func(input harness.Input) string { return input.Path })
			if err := cmp.Or(command.Guard(cmd.Flags(), paths...), out.settle()); err != nil {
				return usage(err)
			}
			// Several inputs are held in memory, where the default would allow as much garbage again.
			debug.SetGCPercent(20)
			summary, err := harness.Summarize(cmd.Context(), inputs, baseline)
			if err != nil {
				return err
			}
			whole := report.All(summary)
			v, err := whole.Select(cmd.Context(), selection)
			if err != nil {
				return err
			}
			outputs := slices.Concat(tables, pictures)
			for i := range outputs {
				outputs[i].Selection = selection
			}
			if err := saveOutputs(cmd, whole, outputs); err != nil {
				return err
			}
			if out.path == "" {
				return summaryFlags{cmp.Or(out.format, "text"), full}.print(cmd, v)
			}
			return out.write(cmd.OutOrStdout(), func(w io.Writer, _ heatmap.Screen) error { return printout.Summary(w, v, out.format) })
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	out.addTo(flags, printout.Formats()...)
	addFullFlag(flags, &full)
	flags.StringVar(&baseline, "baseline", "", "the `LABEL` to compare the others with (default the one that the runs name)")
	flags.Var(command.NamedFiles(&tables, outputFlag(false), "NAME=FILE"), "table", "save a table; repeat for more")
	flags.Var(command.NamedFiles(&pictures, outputFlag(true), "NAME=FILE"), "plot", "save a plot; repeat for more")
	flags.StringArrayVar(&selection.Solvers, "solver", nil, "show only the solver or the sweep with this `LABEL`; repeat for more, in order")
	flags.StringArrayVar(&selection.Boards, "board", nil, "show only this `BOARD`; repeat for more, in order")
	flags.Var(parsed(&selection.Measure, parseChoice("measure", report.Measures()...), "METRIC", ""), "measure",
		"what to show, such as win_rate or won_without_guess (default the one that ranks)")
	flags.Var(command.Path(&selection.Published, command.Input, "FILE"), "published", "a CSV file of other people's win rates, to set beside these")
	flags.Var(parsed(&selection.Width, experiment.ParseWidth, "INCHES", ""), "width", "the width of a plot (default 6.5), and of the column that a LaTeX table should fit")
	return cmd
}

func parseInputs(args []string) ([]harness.Input, error) {
	if len(args) == 0 {
		return nil, errors.New("nothing to report on: give a run folder, as 'run -o' leaves")
	}
	inputs := make([]harness.Input, len(args))
	for i, arg := range args {
		inputs[i] = parseInput(arg)
		switch info, err := os.Stat(inputs[i].Path); {
		case errors.Is(err, os.ErrNotExist):
			return nil, fmt.Errorf("%q does not exist: give a run folder, a CSV file or LABEL=FILE", arg)
		case refuseBenchmark(inputs[i].Path) != nil:
			return nil, refuseBenchmark(inputs[i].Path)
		case err == nil && info.IsDir() && inputs[i].Label != "":
			return nil, fmt.Errorf("%s is a run, which names its own solvers: leave out the label %q", inputs[i].Path, inputs[i].Label)
		}
	}
	return inputs, nil
}

// parseInput reads PATH or LABEL=PATH. Both may hold "=", so the longest path that exists wins.
func parseInput(arg string) harness.Input {
	for i := range arg {
		if i > 0 && arg[i-1] != '=' {
			continue
		}
		if _, err := os.Stat(arg[i:]); err == nil {
			return harness.Input{Label: arg[:max(i-1, 0)], Path: arg[i:]}
		}
	}
	return harness.Input{Path: arg}
}
