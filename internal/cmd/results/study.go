package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/savefile"
	"github.com/sweeplab/sweeplab/internal/view/plots"
	"github.com/sweeplab/sweeplab/internal/view/report"
	"github.com/sweeplab/sweeplab/internal/view/table"
)

// study is the name of an experiment file. Its paths have slashes on every
// system, since they are published.
type study string

func (s study) experiment() string { return "experiments/" + string(s) + ".toml" }
func (s study) published() string  { return "experiments/" + string(s) + ".published.csv" }
func (s study) run() string        { return "runs/" + string(s) }
func (s study) results() string    { return "results/" + string(s) }

// files holds the contents of a folder by name.
type files map[string][]byte

// play finishes the study's run, and condenses it into an emptied folder of results.
func (s study) play(ctx context.Context, program string) error {
	play := exec.CommandContext(ctx, program, "run", s.experiment(), "-o", s.run())
	play.Stderr = os.Stderr
	if err := play.Run(); err != nil {
		return err
	}
	run, err := harness.Open(s.run())
	if err != nil {
		return err
	}
	if err := os.RemoveAll(s.results()); err != nil {
		return err
	}
	return run.Condense(ctx, s.results())
}

func (s study) publish(ctx context.Context) error {
	results, err := s.render(ctx)
	if err != nil {
		return err
	}
	return results.save(s.results())
}

// render returns the plots of the condensed run, and a README.md that shows them and the tables.
func (s study) render(ctx context.Context) (files, error) {
	rates, errRates := readPublished(s.published())
	summary, err := harness.Summarize(ctx, []harness.Input{{Path: s.results()}}, "")
	if err := cmp.Or(errRates, err); err != nil {
		return nil, err
	}
	var page bytes.Buffer
	fmt.Fprintf(&page, "# %s\n\nGenerated from [%s](../../%[2]s) by `go run ./internal/cmd/results %s`.\n"+
		"`sweeplab report %s` makes these tables and plots again, and `sweeplab verify %[4]s --sample 100` checks some of the games.\n\n",
		cmp.Or(summary.Title, string(s)), s.experiment(), s, s.results())
	if len(rates) > 0 {
		beside, err := publishedTable(summary, rates)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", s.published(), err)
		}
		if err := table.WriteMarkdown(&page, beside); err != nil {
			return nil, err
		}
		page.WriteString("\n")
	}
	results := make(files)
	for _, kind := range plots.Available(summary) {
		if len(summary.Standings) == 1 && (kind == "ranking" || kind == "time") {
			continue // a single point
		}
		var svg bytes.Buffer
		if err := plots.Write(&svg, summary, kind, "svg"); err != nil {
			return nil, err
		}
		results[kind+".svg"] = svg.Bytes()
		fmt.Fprintf(&page, "### %s\n\n![%[1]s](%s.svg)\n\n", plots.Title(kind), kind)
	}
	untitled := *summary
	untitled.Title = ""
	err = table.WriteMarkdown(&page, report.Tables(&untitled)...)
	results["README.md"] = page.Bytes()
	return results, err
}

func (f files) save(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for name, contents := range f {
		if err := savefile.Write(filepath.Join(dir, name), contents); err != nil {
			return err
		}
	}
	return nil
}
