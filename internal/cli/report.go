package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
	"github.com/sweeplab/sweeplab/internal/view/heatmap"
	"github.com/sweeplab/sweeplab/internal/view/plots"
	"github.com/sweeplab/sweeplab/internal/view/printout"
	"github.com/sweeplab/sweeplab/internal/view/report"
)

func reportCommand(strategies experiment.Catalogue) *cobra.Command {
	var (
		out              output
		full, audit      bool
		baseline         string
		selection        experiment.Selection
		tables, pictures []experiment.Output
	)
	cmd := &cobra.Command{
		Use:   "report INPUT...",
		Short: "Make tables and plots from stored games",
		Long: `Make tables and plots from stored games. No solver is started, but that --audit has
those in Go play their games again if their moves were not kept.

An INPUT is a run folder, or a CSV file of games played elsewhere with the columns
board, seed, and either cells or won and opened. LABEL=FILE names the solver of such a file.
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
			endProgress := func() {}
			if audit {
				endProgress = askForAudit(cmd, inputs, strategies)
			}
			summary, err := harness.Summarize(cmd.Context(), inputs, baseline)
			endProgress()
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
	out.addTo(flags, printout.Formats()...)
	addFullFlag(flags, &full)
	flags.BoolVar(&audit, "audit", false, "compute the exact risk of every stored move, to take luck out of the figures")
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

// askForAudit shows the progress of the runs among the inputs, whose sizes are known, until the result is called.
func askForAudit(cmd *cobra.Command, inputs []harness.Input, strategies experiment.Catalogue) (endProgress func()) {
	var games int64
	var bar *command.Bar
	for i, input := range inputs {
		inputs[i].Audit = &harness.AuditOptions{Strategies: strategies}
		if run, err := harness.Open(input.Path); err == nil && !run.Plan.Audit { // summing up reports any fault
			games += run.Games()
			inputs[i].Audit.Progress = func(games int) { bar.Add(games) }
		}
	}
	bar = command.StartBar(cmd.ErrOrStderr(), games, "games")
	return bar.Close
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

// formatOf checks the name of a table or a plot, and returns the format that its file's name gives.
func formatOf(out experiment.Output) (string, error) {
	kind, names, file := "table", report.TableNames(), output{formats: []string{"text", "markdown", "csv", "latex", "html"}, path: out.File}
	if out.IsPlot {
		kind, names, file.formats = "plot", plots.Names(), []string{"svg", "png", "pdf"}
	}
	if !slices.Contains(names, out.Name) {
		return "", experiment.Unknown(kind, out.Name, names)
	}
	if err := file.settle(); err != nil || slices.Contains(file.formats, file.format) {
		return file.format, err
	}
	return "", fmt.Errorf("the name %q gives no format: end it in %s", out.File, file.endings())
}

// outputFlag reads NAME=FILE.
func outputFlag(isPlot bool) func(string) (experiment.Output, error) {
	return func(text string) (experiment.Output, error) {
		name, file, found := strings.Cut(text, "=")
		if !found {
			return experiment.Output{}, fmt.Errorf("bad value %q: use NAME=FILE, as in --table results=main.tex or --plot ranking=ranking.pdf", text)
		}
		out := experiment.Output{IsPlot: isPlot, Name: name, File: file}
		_, err := formatOf(out)
		return out, err
	}
}

// Draw returns the contents of a table's or a plot's file, and what a plot's caption should say.
func Draw(ctx context.Context, whole *report.View, out experiment.Output) (contents []byte, caption string, err error) {
	format, errFormat := formatOf(out)
	v, err := whole.Select(ctx, out.Selection)
	if err := cmp.Or(errFormat, err); err != nil {
		return nil, "", err
	}
	var file bytes.Buffer
	if out.IsPlot {
		caption, err := plots.Write(&file, v, out.Name, format, cmp.Or(out.Width, plots.PageWidth))
		return file.Bytes(), caption, err
	}
	label := strings.TrimSuffix(filepath.Base(out.File), filepath.Ext(out.File)) // a paper may have two tables of a kind
	err = printout.Table(&file, v, out.Name, label, format)
	return file.Bytes(), "", err
}

// saveOutputs touches no file until every one is drawn.
func saveOutputs(cmd *cobra.Command, whole *report.View, outputs []experiment.Output) error {
	contents, captions := make([][]byte, len(outputs)), make([]string, len(outputs))
	for i, out := range outputs {
		var err error
		contents[i], captions[i], err = Draw(cmd.Context(), whole, out)
		if err != nil {
			return placed(out, err)
		}
	}
	for i, out := range outputs {
		if err := cmp.Or(os.MkdirAll(filepath.Dir(out.File), 0o777), userfile.Write(out.File, contents[i])); err != nil {
			return err
		}
		if captions[i] != "" {
			say(cmd.ErrOrStderr(), "for the caption of "+out.File+": "+captions[i])
		}
	}
	return nil
}

func placed(out experiment.Output, err error) error {
	if err == nil || out.Place == "" {
		return err
	}
	return fmt.Errorf("%s: %w", out.Place, err)
}

// studyOutputs returns an experiment file's tables and plots with their paths in the
// run's folder. It finds what mistakes it can before any game is played.
func studyOutputs(cmd *cobra.Command, games *planFlags, plan harness.Plan, dir string) ([]experiment.Output, error) {
	var outputs []experiment.Output
	var files []string
	inputs := slices.Concat(games.inputs, lists.Map(games.outputs, func(out experiment.Output) string { return out.Published }))
	for _, out := range games.outputs {
		_, errFormat := formatOf(out)
		_, err := report.All(plan.Unplayed()).Select(cmd.Context(), out.Selection)
		if !plan.Audit && (out.Name == "audit" || needsAudit(harness.Measure(out.Measure))) {
			err = errors.New("this needs an audit of the games: add audit = true")
		}
		if err := cmp.Or(errFormat, err, command.GuardWithin(dir, out.File, files, inputs)); err != nil {
			return nil, placed(out, err)
		}
		files = append(files, out.File)
		out.File = filepath.Join(dir, out.File)
		outputs = append(outputs, out)
	}
	return outputs, nil
}

func needsAudit(m harness.Measure) bool {
	return m != m.Plain() || slices.Contains([]harness.Measure{harness.Guesses, harness.NeedlessGuesses, harness.CertainMines, harness.WonWithoutGuess}, m)
}
