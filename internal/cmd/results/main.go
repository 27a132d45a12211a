// Command results regenerates results/. Run it in the repository's root, with the names of
// some studies in experiments/, with "cards", "leaderboard" or "optima", or with nothing for all:
//
//	go run ./internal/cmd/results [-stored] [NAME…]
//
// What is played is kept in runs/, so it can be interrupted and run again. With -stored no study
// is played: its tables and plots are made again from the sums that results/ has.
//
// It also makes or replaces a reference entry of the benchmark, from a folder that sweeplab bench
// wrote. NAME is that of the entry's folder, and its label is the one that the solver had in bench:
//
//	go run ./internal/cmd/results [-about TEXT] enter NAME DIR
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/base/version"
	"github.com/sweeplab/sweeplab/internal/study/benchmark"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
)

// files holds the contents of a folder by name.
type files map[string][]byte

// pages holds the ways to make the folders that are no study.
var pages = map[string]func(context.Context) (files, error){"cards": renderCards, "leaderboard": renderLeaderboard, "optima": renderOptima}

func main() {
	stored := flag.Bool("stored", false, "play no study, and use its stored sums")
	about := flag.String("about", "", "for enter: which program played, with its commit and its setting, and how")
	flag.Parse()
	var err error
	switch {
	case flag.Arg(0) != "enter":
		err = regenerate(context.Background(), flag.Args(), *stored)
	case flag.NArg() != 3:
		err = errors.New("usage: results [-about TEXT] enter NAME DIR")
	default:
		err = benchmark.Enter(context.Background(), flag.Arg(2), filepath.Join("internal/study/benchmark/entries", flag.Arg(1)), *about)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "results:", err)
		os.Exit(1)
	}
}

func regenerate(ctx context.Context, names []string, stored bool) error {
	studies, others, err := choose(names)
	if err != nil {
		return err
	}
	if stored && len(names) == 0 {
		others = []string{"leaderboard"} // the rest are played
	}
	for _, name := range others {
		if err := publish(ctx, name, pages[name]); err != nil {
			return err
		}
	}
	for _, s := range studies {
		fmt.Fprintln(os.Stderr, "results:", s.experiment())
		if !stored {
			if err := s.play(ctx); err != nil {
				return fmt.Errorf("%s: %w", s, err)
			}
		}
		if err := publish(ctx, string(s), s.render); err != nil {
			return err
		}
	}
	return nil
}

// choose returns the studies that the names ask for, and the other pages.
func choose(names []string) (studies []study, others []string, err error) {
	files, _ := filepath.Glob(study("*").experiment()) // the pattern is well formed
	if len(files) == 0 {
		return nil, nil, errors.New("no experiments/*.toml here: run this in the repository's root")
	}
	known := lists.Map(files, func(file string) string { return strings.TrimSuffix(filepath.Base(file), ".toml") })
	known = append(known, slices.Sorted(maps.Keys(pages))...)
	if len(names) == 0 {
		names = known
	}
	for _, name := range names {
		switch {
		case !slices.Contains(known, name):
			return nil, nil, experiment.Unknown("study", name, known)
		case pages[name] != nil:
			others = append(others, name)
		default:
			studies = append(studies, study(name))
		}
	}
	return studies, others, nil
}

// publish touches no file of a folder in results/ until all of them are made.
func publish(ctx context.Context, folder string, render func(context.Context) (files, error)) error {
	made, err := render(ctx)
	if err != nil {
		return fmt.Errorf("%s: %w", folder, err)
	}
	dir := filepath.Join("results", folder)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for name, contents := range made {
		if err := userfile.Write(filepath.Join(dir, name), contents); err != nil {
			return err
		}
	}
	return nil
}

// run returns what one of our commands prints. It is the real command, so that run.json records what a reader would type.
func run(ctx context.Context, name string, args ...string) ([]byte, error) {
	program, err := build(ctx, "runs", name)
	if err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stderr = os.Stderr
	return cmd.Output()
}

// build brings a command in a folder up to date. Go run would not do, since it stamps no commit. Tests replace it.
var build = func(ctx context.Context, dir, name string) (program string, err error) {
	program = filepath.Join(dir, name+".exe")
	cmd := exec.CommandContext(ctx, "go", "build", "-o", program, version.Module+"/cmd/"+name)
	cmd.Stderr = os.Stderr
	return program, cmd.Run()
}
