// Package runfolder owns a run's folder: run.json, which describes the run, and
// games.csv, which has a row for each game in the plan's order.
//
// A folder is whole at every moment: run.json is replaced in one step and before the
// rows that need it, and games.csv changes only at its end, so a crash can leave no
// worse than a torn last row.
//
//   - manifest.go, boards.go and solver.go are run.json, and check.go says which plans it may hold.
//   - row.go is games.csv and its digest. reader.go reads it, and writer.go writes it.
//   - resume.go goes on from a stored run, merge.go joins shards, and condensed.go keeps only sums.
//   - masked.go keeps secrets and paths out of what is published.
//   - migrate.go reads what earlier releases stored.
//   - folderlock.go keeps a folder to one writer.
package runfolder

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// The contents of a run folder.
const (
	GamesFile    = "games.csv"
	manifestFile = "run.json"
	// sumsFile stands for the games in a condensed run.
	sumsFile = "sums.json"
	lockFile = ".lock"
	// extensionDir is a run folder in which games.csv is being rewritten.
	extensionDir = "extending"
)

// Run is a run as its folder describes it.
type Run struct {
	Manifest
	Path  string // as given to Open
	Dir   string
	alone bool // opened by the name of its run.json, without its games
}

// Open reads the description of a run, given its folder or its run.json alone.
func Open(path string) (*Run, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s does not exist: give a folder that a run wrote", path)
	case err != nil:
		return nil, err
	case !info.IsDir() && !strings.EqualFold(filepath.Ext(path), ".json"):
		return nil, fmt.Errorf("%s is not a run: give a run's folder, or its %s", path, manifestFile)
	}
	dir, file := filepath.Dir(path), path
	if info.IsDir() {
		dir, file = path, filepath.Join(path, manifestFile)
		if halfPromoted(dir) {
			file = filepath.Join(dir, extensionDir, manifestFile)
		}
	}
	m, err := readManifest(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s has no %s: give a folder that a run wrote", path, manifestFile)
	} else if err != nil {
		return nil, err
	}
	return &Run{Manifest: m, Path: path, Dir: dir, alone: !info.IsDir()}, nil
}

// HasRun reports whether a folder has a run.json.
func HasRun(dir string) bool { return exists(dir, manifestFile) }

func exists(path ...string) bool {
	_, err := os.Stat(filepath.Join(path...))
	return err == nil
}

// GamesPath returns where games.csv belongs.
func (run *Run) GamesPath() string { return filepath.Join(run.Dir, GamesFile) }

// HasGames reports whether the run comes with its games.csv.
func (run *Run) HasGames() bool { return !run.alone && exists(run.GamesPath()) }

// checkHasGames says why it does not.
func (run *Run) checkHasGames() error {
	switch {
	case run.alone && exists(run.GamesPath()):
		return fmt.Errorf("%s is only a part of a run: give its folder, %s", run.Path, run.Dir)
	case run.IsCondensed():
		return fmt.Errorf("%s is condensed, and has only the sums of its games: report on it alone, or run its plan again", run.Path)
	case !run.HasGames():
		return fmt.Errorf("%s comes without its %s: give the whole run folder, or run its plan again", run.Path, GamesFile)
	}
	return nil
}

// MostRows bounds the rows of games.csv by its size, whatever the plan claims.
func (run *Run) MostRows() int64 {
	info, err := os.Stat(run.GamesPath())
	if err != nil {
		return 0
	}
	return info.Size() / int64(len("a,1,none,1,win,1,1,0,0\n"))
}
