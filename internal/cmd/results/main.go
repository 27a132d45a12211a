// Command results regenerates results/ from experiments/. Run it in the
// repository's root, with the names of some studies or with none for all:
//
//	go run ./internal/cmd/results [NAME…]
//
// The games are kept in runs/, so it can be interrupted and run again.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/internal/spec"
	"github.com/sweeplab/sweeplab/internal/version"
)

func main() {
	if err := regenerate(context.Background(), os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "results:", err)
		os.Exit(1)
	}
}

func regenerate(ctx context.Context, names []string) error {
	studies, err := findStudies(names)
	if err != nil {
		return err
	}
	program, err := build(ctx, "runs")
	if err != nil {
		return err
	}
	for _, s := range studies {
		fmt.Fprintln(os.Stderr, "results:", s.experiment())
		if err := s.regenerate(ctx, program); err != nil {
			return fmt.Errorf("%s: %w", s, err)
		}
	}
	return nil
}

func findStudies(names []string) ([]study, error) {
	files, _ := filepath.Glob(study("*").experiment()) // the pattern is well formed
	if len(files) == 0 {
		return nil, errors.New("no experiments/*.toml here: run this in the repository's root")
	}
	known := make([]string, len(files))
	for i, file := range files {
		known[i] = strings.TrimSuffix(filepath.Base(file), ".toml")
	}
	if len(names) == 0 {
		names = known
	}
	studies := make([]study, len(names))
	for i, name := range names {
		if !slices.Contains(known, name) {
			return nil, spec.Unknown("study", name, known)
		}
		studies[i] = study(name)
	}
	return studies, nil
}

// build makes the real command, so that run.json records what a reader would type.
func build(ctx context.Context, dir string) (program string, err error) {
	if program, err = filepath.Abs(filepath.Join(dir, "sweeplab.exe")); err != nil {
		return "", err
	}
	cmd := exec.CommandContext(ctx, "go", "build", "-o", program, version.Module+"/cmd/sweeplab")
	cmd.Stderr = os.Stderr
	return program, cmd.Run()
}
