package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/cli"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
	"github.com/sweeplab/sweeplab/internal/view/report"
	"github.com/sweeplab/sweeplab/solver/bot"
	"github.com/sweeplab/sweeplab/solver/builtin"
)

// study is the name of an experiment file. Its paths have slashes on every
// system, since they are published.
type study string

func (s study) experiment() string { return "experiments/" + string(s) + ".toml" }
func (s study) run() string        { return "runs/" + string(s) }
func (s study) results() string    { return "results/" + string(s) }

// play finishes the study's run, and condenses it into an emptied folder of results.
func (s study) play(ctx context.Context) error {
	if _, err := run(ctx, "sweeplab", "run", s.experiment(), "-o", s.run()); err != nil {
		return err
	}
	if err := os.RemoveAll(s.results()); err != nil {
		return err
	}
	_, err := run(ctx, "sweeplab", "condense", s.run(), "-o", s.results())
	return err
}

const studyHead = "# %s\n\nThese are the tables and plots that [%s](../../%[2]s) lists, pasted here by `go run ./internal/cmd/results %s`.\n" +
	"`sweeplab report %s` makes any others, and `sweeplab verify %[4]s --sample 100` checks some of the games.\n"

// render returns the plots that the experiment file lists, and a README.md that shows them and its tables.
func (s study) render(ctx context.Context) (files, error) {
	listed, errListed := experiment.Load(s.experiment(), builtin.All(), 1, bot.Options{})
	summary, err := harness.Summarize(ctx, []harness.Input{{Path: s.results()}}, "")
	if err := cmp.Or(errListed, err); err != nil {
		return nil, err
	}
	results := make(files)
	page := fmt.Sprintf(studyHead, listed.Plan.Title, s.experiment(), s, s.results())
	for _, out := range listed.Outputs {
		contents, caption, err := cli.Draw(ctx, report.All(summary), out)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", out.Place, err)
		}
		if out.IsPlot {
			results[out.File] = contents
			page += picture(out.Name, out.File, caption)
		} else {
			page += "\n" + string(contents)
		}
	}
	results["README.md"] = []byte(page)
	return results, nil
}

func picture(name, file, caption string) string {
	return fmt.Sprintf("\n![The plot %s](%s)\n\n%s\n", name, file, strings.TrimSpace(caption))
}
