// Command results regenerates results/. Run it in the repository's root, with the names of
// some studies in experiments/, with "cards", "leaderboard" or "optima", or with nothing for all:
//
//	go run ./internal/cmd/results [-stored] [NAME…]
//
// What is played is kept in runs/, so it can be interrupted and run again. With -stored no study
// is played: its tables and plots are made again from the sums that results/ has.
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
	"github.com/sweeplab/sweeplab/internal/base/version"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
)

// pages holds the ways to make the folders that are no study.
var pages = map[string]func(context.Context) error{cards: regenerateCards, "leaderboard": regenerateLeaderboard, "optima": regenerateOptima}

func main() {
	stored := flag.Bool("stored", false, "play no study, and use its stored sums")
	flag.Parse()
	if err := regenerate(context.Background(), flag.Args(), *stored); err != nil {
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
		if err := pages[name](ctx); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	if len(studies) == 0 {
		return nil
	}
	program, err := build(ctx, "runs", "sweeplab")
	if err != nil {
		return err
	}
	for _, s := range studies {
		fmt.Fprintln(os.Stderr, "results:", s.experiment())
		if !stored {
			err = s.play(ctx, program)
		}
		if err == nil {
			err = s.publish(ctx, program)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", s, err)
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

// build makes the real command, so that run.json records what a reader would type.
func build(ctx context.Context, dir, name string) (program string, err error) {
	if program, err = filepath.Abs(filepath.Join(dir, name+".exe")); err != nil {
		return "", err
	}
	cmd := exec.CommandContext(ctx, "go", "build", "-o", program, version.Module+"/cmd/"+name)
	cmd.Stderr = os.Stderr
	return program, cmd.Run()
}
