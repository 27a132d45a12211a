package cli

import (
	"bytes"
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
	"github.com/sweeplab/sweeplab/internal/base/savefile"
	"github.com/sweeplab/sweeplab/internal/run/spec"
	"github.com/sweeplab/sweeplab/internal/view/heatmap"
	"github.com/sweeplab/sweeplab/internal/view/plots"
	"github.com/sweeplab/sweeplab/internal/view/printout"
)

func reportCommand() *cobra.Command {
	var (
		out      output
		full     bool
		baseline string
		pictures []plotFile
	)
	cmd := &cobra.Command{
		Use:   "report INPUT...",
		Short: "Make tables and plots from stored games",
		Long: `Make tables and plots from stored games, without starting a solver.

An INPUT is a run folder, or a CSV file of games played elsewhere with the columns
board, seed, won and opened. LABEL=FILE names the solver of such a file.
Games on the same board with the same seed are paired, and none is counted twice.
The order of the inputs changes no figure.

A plot's FILE ends in .svg, .png or .pdf, and its KIND is one of
` + strings.Join(plots.Kinds(), ", ") + ".",
		Example: `  sweeplab report DIR --format latex
  sweeplab report DIR -o FILE.html
  sweeplab report DIR theirs=FILE.csv --baseline theirs
  sweeplab report DIR --plot ranking=FILE.pdf`,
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
			if err := savePlots(pictures, summary); err != nil {
				return err
			}
			if out.path == "" {
				return summaryFlags{cmp.Or(out.format, "text"), full}.print(cmd, summary, nil)
			}
			return out.write(cmd.OutOrStdout(), func(w io.Writer, _ heatmap.Screen) error { return printout.Summary(w, summary, out.format) })
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	out.addTo(flags, printout.Formats()...)
	addFullFlag(flags, &full)
	flags.StringVar(&baseline, "baseline", "", "the `LABEL` to compare the others with (default the one that the runs name)")
	flags.Var(command.NamedFiles(&pictures, parsePlot, "KIND=FILE"), "plot", "save a plot; repeat for more")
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

// plotFile is what --plot asks for.
type plotFile struct{ kind, path, format string }

func parsePlot(text string) (plotFile, error) {
	kind, path, ok := strings.Cut(text, "=")
	format := extensionOf(path)
	switch {
	case !ok:
		return plotFile{}, fmt.Errorf("bad plot %q: use KIND=FILE, as in ranking=ranking.pdf", text)
	case !slices.Contains(plots.Kinds(), kind):
		return plotFile{}, spec.Unknown("plot", kind, plots.Kinds())
	case format != "svg" && format != "png" && format != "pdf":
		return plotFile{}, fmt.Errorf("the name %q gives no format: end it in .svg, .png or .pdf", path)
	}
	return plotFile{kind, path, format}, nil
}

// savePlots touches no file until every plot is drawn.
func savePlots(files []plotFile, summary *harness.Summary) error {
	pictures := make([]bytes.Buffer, len(files))
	for i, p := range files {
		if err := plots.Write(&pictures[i], summary, p.kind, p.format); err != nil {
			return err
		}
	}
	for i, p := range files {
		if err := savefile.Write(p.path, pictures[i].Bytes()); err != nil {
			return err
		}
	}
	return nil
}
