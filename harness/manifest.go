package harness

import (
	"runtime"

	"github.com/klauspost/cpuid/v2"

	"github.com/sweeplab/sweeplab/internal/version"
)

// formatVersion is that of the run folders this code writes.
const formatVersion = 1

// manifest is run.json.
type manifest struct {
	Format  int        `json:"format"`
	Version string     `json:"sweeplab"`
	Command string     `json:"command,omitempty"`
	Plan    storedPlan `json:"plan"`
	// Digest is empty until the run is finished.
	Digest  string  `json:"digest"`
	Clocked int64   `json:"clocked_games"`
	Machine machine `json:"machine"`
}

type storedPlan struct {
	Boards  []storedBoard  `json:"boards"`
	Solvers []storedSolver `json:"solvers"`
	Games   int64          `json:"games"`
	Seed    int64          `json:"seed"`
	Clock   float64        `json:"clock_seconds"`
}

type storedBoard struct {
	Board string `json:"board"`
	Start string `json:"start"`
}

type storedSolver struct {
	Label    string            `json:"label"`
	Name     string            `json:"name"`
	Revision int               `json:"revision"`
	Settings map[string]string `json:"settings"`
}

type machine struct {
	CPU   string `json:"cpu"`
	Cores int    `json:"cores"`
	OS    string `json:"os"`
	Arch  string `json:"arch"`
	Go    string `json:"go"`
}

func newManifest(plan Plan, command string) (manifest, error) {
	stored := storedPlan{Games: plan.Games, Seed: plan.Seed, Clock: plan.Clock.Seconds()}
	for _, b := range plan.Boards {
		stored.Boards = append(stored.Boards, storedBoard{b.Name(), b.Start().String()})
	}
	for _, e := range plan.Entrants {
		settings, err := e.Strategy.Configure(e.Settings)
		if err != nil {
			return manifest{}, err
		}
		stored.Solvers = append(stored.Solvers, storedSolver{e.Name(), e.Strategy.Name, e.Strategy.Revision, settings.Values()})
	}
	return manifest{
		Format: formatVersion, Version: version.String(), Command: command, Plan: stored,
		Machine: machine{cpuid.CPU.BrandName, runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, runtime.Version()},
	}, nil
}
