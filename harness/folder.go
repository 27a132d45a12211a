package harness

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

const (
	manifestFile = "run.json"
	gamesFile    = "games.csv"
)

// folder is a run folder that is being written.
type folder struct {
	dir      string
	manifest manifest
	missing  int64 // rows that are yet to be written
	games    *os.File
	encoder  *rowEncoder
}

func createFolder(dir string, plan Plan, command string) (*folder, error) {
	m, err := newManifest(plan, command)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	taken := fmt.Errorf("%s already holds a run: choose another folder", dir)
	if _, err := os.Stat(filepath.Join(dir, manifestFile)); err == nil {
		return nil, taken
	}
	games, err := os.OpenFile(filepath.Join(dir, gamesFile), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return nil, taken
	} else if err != nil {
		return nil, err
	}
	f := &folder{dir: dir, manifest: m, missing: plan.Rows(), games: games, encoder: newRowEncoder(plan)}
	_, err = games.WriteString(gamesHeader)
	if err := firstError(err, f.saveManifest()); err != nil {
		return nil, errors.Join(err, games.Close())
	}
	return f, nil
}

func (f *folder) append(records []Record) error {
	if _, err := f.games.Write(f.encoder.encode(records)); err != nil {
		return err
	}
	f.missing -= int64(len(records))
	return nil
}

// close seals the run with its digest if all its rows are there.
func (f *folder) close() error {
	if err := firstError(f.games.Sync(), f.games.Close()); err != nil || f.missing > 0 {
		return err
	}
	f.manifest.Digest, f.manifest.Clocked = f.encoder.digest(), f.encoder.clocked
	return f.saveManifest()
}

func (f *folder) saveManifest() error {
	text, err := json.MarshalIndent(f.manifest, "", "  ")
	if err != nil {
		return err
	}
	path := filepath.Join(f.dir, manifestFile)
	if err := os.WriteFile(path+".tmp", append(text, '\n'), 0o666); err != nil {
		return err
	}
	return os.Rename(path+".tmp", path)
}
