package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
	"github.com/sweeplab/sweeplab/internal/view/plots"
	"github.com/sweeplab/sweeplab/internal/view/printout"
	"github.com/sweeplab/sweeplab/internal/view/report"
)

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
