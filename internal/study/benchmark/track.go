// Package benchmark is the standard that solvers are measured by: its frozen plans, the
// reference entries that have played them, and a solver's scorecard against those.
package benchmark

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/boards/source"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
)

// Nothing of a version ever changes.
const (
	Version    = 1
	Seed       = 1
	Games      = 10_000
	QuickGames = 500
)

// A Track is one run of the benchmark.
type Track string

// The tracks. The contest's is ranked by the score, and the others by the win rate on each board.
const (
	Contest Track = "contest"
	Classic Track = "classic"
	Modern  Track = "modern"
)

// Tracks returns them all.
func Tracks() []Track { return []Track{Contest, Classic, Modern} }

var levels = []string{"beginner", "intermediate", "expert"}

// Boards returns those of the track.
func (t Track) Boards() []board.Board {
	if t == Contest {
		return board.Presets()
	}
	return lists.Map(levels, func(level string) board.Board {
		start, _ := board.ParseStart(string(t)) // which has the track's name
		b, _ := board.Parse(level, start)
		return b
	})
}

func (t Track) boardLabels() []string {
	if t == Contest {
		return nil
	}
	return levels
}

func (t Track) clock() time.Duration {
	if t == Contest {
		return harness.ContestClock
	}
	return 0
}

// Folder returns where a benchmark's folder has the track's run.
func (t Track) Folder(dir string) string { return filepath.Join(dir, string(t)) }

// TracksIn returns the tracks of a benchmark's folder, and none for any other.
func TracksIn(dir string) []Track {
	return slices.DeleteFunc(Tracks(), func(t Track) bool { return runfolder.HasRun(dir) || !runfolder.HasRun(t.Folder(dir)) })
}

// CheckOneSolver fails if the tracks in a benchmark's folder were played by different solvers.
func CheckOneSolver(dir string) error {
	var first *runfolder.Run
	for _, t := range TracksIn(dir) {
		run, err := runfolder.Open(t.Folder(dir))
		switch {
		case err != nil:
			return err
		case first == nil:
			first = run
		}
		if err := first.Plan.CheckHasSolvers(run.Plan); err != nil {
			return fmt.Errorf("%s was not played by the solver of %s: %w", run.Path, first.Path, err)
		}
	}
	return nil
}

// Request says who plays how much of the benchmark.
type Request struct {
	Entrant harness.Entrant
	Tracks  []Track
	Quick   bool
	// FreshSeed, unless it is 0, gives other boards than the standard's.
	FreshSeed int64
	Shard     harness.Shard
}

// Games returns the number on each board.
func (r Request) Games() int64 {
	if r.Quick {
		return QuickGames
	}
	return Games
}

// Plan returns the run of a track.
func (r Request) Plan(t Track) harness.Plan {
	return harness.Plan{
		Title: fmt.Sprintf("Benchmark %d, %s track", Version, t), Boards: t.Boards(), BoardLabels: t.boardLabels(), Entrants: []harness.Entrant{r.Entrant},
		Games: r.Games(), Seed: cmp.Or(r.FreshSeed, Seed), Clock: t.clock(), Audit: true, Shard: r.Shard,
	}
}

// Check reports why the request cannot be played.
func (r Request) Check() error {
	for _, t := range r.Tracks {
		if r.FreshSeed == Seed || r.FreshSeed != 0 && source.SharedGames(t.Boards(), Games, Seed, r.FreshSeed) > 0 {
			return fmt.Errorf("the games of seed %d overlap the standard's: for fresh ones use a seed such as %d, and for the standard's give none",
				r.FreshSeed, Request{}.Plan(Contest).NextSeed())
		}
		if err := r.Plan(t).Check(); err != nil {
			return err
		}
	}
	return nil
}
