// Command enter makes a reference entry of the benchmark from a folder that
// sweeplab bench wrote, or replaces one. Run it in the repository's root:
//
//	go run ./internal/cmd/enter [-about TEXT] NAME DIR
//
// NAME is that of the entry's folder. Its label is the one that the solver had in bench.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"github.com/sweeplab/sweeplab/internal/study/benchmark"
)

func main() {
	about := flag.String("about", "", "which program played, with its commit and its setting, and how")
	if flag.Parse(); flag.NArg() != 2 {
		fmt.Fprintln(os.Stderr, "usage: enter [-about TEXT] NAME DIR")
		os.Exit(2)
	}
	if err := benchmark.Enter(context.Background(), flag.Arg(1), filepath.Join("internal/study/benchmark/entries", flag.Arg(0)), *about); err != nil {
		fmt.Fprintln(os.Stderr, "enter:", err)
		os.Exit(1)
	}
}
