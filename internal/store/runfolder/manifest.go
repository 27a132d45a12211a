package runfolder

import (
	"cmp"
	"encoding/json"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/klauspost/cpuid/v2"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/base/version"
)

const (
	// formatVersion is that of the run folders this code writes, and the newest it reads.
	formatVersion = 1
	maxSize       = 64 << 20
)

// Manifest is run.json.
type Manifest struct {
	Format  int    `json:"format"`
	Version string `json:"sweeplab"`
	Commit  string `json:"commit,omitempty"`
	Command string `json:"command,omitempty"`
	Plan    Plan   `json:"plan"`
	// Digest is empty until the run is finished.
	Digest  string `json:"digest"`
	Clocked int64  `json:"clocked_games"`
	// Stopped says that a sequential test chose the number of games.
	Stopped bool    `json:"stopped_by_test,omitzero"`
	Machine machine `json:"machine"`
	// Own is the program that played, if the plan has a Go strategy that is not sweeplab's.
	Own *version.Own `json:"own_build,omitempty"`
}

// Plan says which games the run plays.
type Plan struct {
	Title string `json:"title"`
	// Boards is written as StoredBoards. newManifest and readManifest fill in the one from the other.
	Boards       []board.Board `json:"-"`
	StoredBoards []storedBoard `json:"boards"`
	Solvers      []Solver      `json:"solvers"`
	Games        int64         `json:"games"`
	Seed         int64         `json:"seed"`
	Clock        float64       `json:"clock_seconds"`
	Baseline     string        `json:"baseline"`
	// Audit is the version of the stakes, or 0 without an audit.
	Audit int   `json:"audit"`
	Shard Shard `json:"shard,omitzero"`
	// Names has what the user called each board, or "" for its own name. It may be nil.
	Names []string `json:"board_labels,omitempty"`
	// Leading is the measure that the user chose to rank by, if any.
	Leading string `json:"measure,omitempty"`
	Test    *Test  `json:"test,omitempty"`
}

// BoardLabels returns what tables call each board.
func (p *Plan) BoardLabels() []string {
	labels := lists.Map(p.Boards, board.Board.Name)
	for i, name := range p.Names {
		labels[i] = cmp.Or(name, labels[i])
	}
	return labels
}

// Rows returns the number of games in all, or in the shard.
func (p *Plan) Rows() int64 { return p.Shard.Rounds(p.Games) * p.RowsPerRound() }

// RowsPerRound counts a game of each solver on each board.
func (p *Plan) RowsPerRound() int64 { return int64(len(p.Boards) * len(p.Solvers)) }

// Shard is part Index of Count, or zero for a whole run.
type Shard struct {
	Index int `json:"index"`
	Count int `json:"count"`
}

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

// Rounds returns how many of so many game numbers are the shard's.
func (s Shard) Rounds(games int64) int64 {
	return (games-int64(max(s.Index, 1)))/int64(max(s.Count, 1)) + 1
}

// game returns the number of the shard's n-th game.
func (s Shard) game(n int64) int64 { return n*int64(max(s.Count, 1)) + int64(max(s.Index-1, 0)) }

type machine struct {
	CPU   string `json:"cpu"`
	Cores int    `json:"cores"`
	OS    string `json:"os"`
	Arch  string `json:"arch"`
	Go    string `json:"go"`
}

func (m machine) String() string {
	return strings.TrimPrefix(fmt.Sprintf("%s, %s, %s/%s, %s", m.CPU, english.Count(m.Cores, "core"), m.OS, m.Arch, m.Go), ", ")
}

// newManifest describes an unfinished run of the plan by this build, on this machine.
func newManifest(plan Plan, command string) *Manifest {
	for _, b := range plan.Boards {
		plan.StoredBoards = append(plan.StoredBoards, storeBoard(b))
	}
	build := version.Current()
	m := &Manifest{
		Format: formatVersion, Version: build.Version, Commit: build.Commit, Command: maskCommand(command), Plan: plan,
		Machine: machine{cpuid.CPU.BrandName, runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, runtime.Version()},
	}
	if slices.ContainsFunc(plan.Solvers, Solver.IsOwn) {
		m.Own = new(version.CurrentOwn())
	}
	return m
}

// readManifest returns a manifest whose plan has passed its check.
func readManifest(path string) (Manifest, error) {
	var m Manifest
	err := userfile.ReadJSON(path, maxSize, &m, &m.Format, formatVersion)
	if m.Format > formatVersion {
		return m, fmt.Errorf("%w (it was written by %.40s)", err, m.Version)
	} else if err != nil {
		return m, err
	}
	if err := cmp.Or(m.Plan.parseBoards(), m.Plan.Check()); err != nil {
		return m, &userfile.DamageError{Path: path, Err: err}
	}
	m.migrate()
	return m, nil
}

// Test is the sequential test by which compare decides when to stop.
type Test struct {
	Margin float64 `json:"margin"`
	Alpha  float64 `json:"alpha"`
}

// text returns the contents for the file at the path, which readManifest must be able to take.
func (m *Manifest) text(path string) ([]byte, error) {
	text, err := json.MarshalIndent(m, "", "  ")
	if len(text) >= maxSize {
		return nil, fmt.Errorf("%s would be larger than %d MiB: use fewer layouts from files", path, maxSize>>20)
	}
	return append(text, '\n'), err
}
