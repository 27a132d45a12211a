package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
	"github.com/sweeplab/sweeplab/solver/bot"
	"github.com/sweeplab/sweeplab/solver/builtin"
)

// study is the name of an experiment file. Its paths have slashes on every
// system, since they are published.
type study string

func (s study) experiment() string { return "experiments/" + string(s) + ".toml" }
func (s study) run() string        { return "runs/" + string(s) }
func (s study) results() string    { return "results/" + string(s) }

// files holds the contents of a folder by name.
type files map[string][]byte

// play finishes the study's run, and condenses it into an emptied folder of results.
func (s study) play(ctx context.Context, program string) error {
	sweeplab := func(args ...string) error {
		cmd := exec.CommandContext(ctx, program, args...)
		cmd.Stderr = os.Stderr
		return cmd.Run()
	}
	if err := sweeplab("run", s.experiment(), "-o", s.run()); err != nil {
		return err
	}
	if err := os.RemoveAll(s.results()); err != nil {
		return err
	}
	return sweeplab("condense", s.run(), "-o", s.results())
}

func (s study) publish(ctx context.Context, program string) error {
	results, err := s.render(ctx, program)
	if err != nil {
		return err
	}
	return results.save(s.results())
}

const studyHead = "# %s\n\nThese are the tables and plots that [%s](../../%[2]s) lists, pasted here by `go run ./internal/cmd/results %s`.\n" +
	"`sweeplab report %s` makes any others, and `sweeplab verify %[4]s --sample 100` checks some of the games.\n"

// render returns the plots that the experiment file lists, and a README.md that shows them and its tables.
func (s study) render(ctx context.Context, program string) (files, error) {
	listed, err := experiment.Load(s.experiment(), builtin.All(), 1, bot.Options{})
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "results")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	results := make(files)
	page := fmt.Sprintf(studyHead, listed.Plan.Title, s.experiment(), s, s.results())
	for _, out := range listed.Outputs {
		path := filepath.Join(scratch, out.File)
		var said strings.Builder
		report := exec.CommandContext(ctx, program, s.reportArgs(out, path)...)
		report.Stderr = &said
		if err := report.Run(); err != nil {
			return nil, fmt.Errorf("%s: %w: %s", out.Place, err, &said)
		}
		contents, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		if !out.IsPlot {
			page += "\n" + string(contents)
			continue
		}
		_, caption, _ := strings.Cut(said.String(), path+": ")
		results[out.File] = contents
		page += picture(out.Name, out.File, caption)
	}
	results["README.md"] = []byte(page)
	return results, nil
}

// reportArgs asks report for one of the file's tables or plots, since run takes no condensed run.
func (s study) reportArgs(out experiment.Output, path string) []string {
	flag := "--table"
	if out.IsPlot {
		flag = "--plot"
	}
	args := []string{"report", s.results(), flag, out.Name + "=" + path}
	for _, solver := range out.Solvers {
		args = append(args, "--solver", solver)
	}
	for _, board := range out.Boards {
		args = append(args, "--board", board)
	}
	if out.Measure != "" {
		args = append(args, "--measure", out.Measure)
	}
	if out.Published != "" {
		args = append(args, "--published", out.Published)
	}
	if out.Width != 0 {
		args = append(args, "--width", fmt.Sprint(out.Width))
	}
	return args
}

func picture(name, file, caption string) string {
	return fmt.Sprintf("\n![The plot %s](%s)\n\n%s\n", name, file, strings.TrimSpace(caption))
}

func (f files) save(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for name, contents := range f {
		if err := userfile.Write(filepath.Join(dir, name), contents); err != nil {
			return err
		}
	}
	return nil
}
