package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// The contents of a run folder.
const (
	manifestFile = "run.json"
	gamesFile    = "games.csv"
	lockFile     = ".lock"
	// extensionDir is a run folder in which games.csv is being rewritten.
	extensionDir = "extending"
)

// readBatch is how many stored records are passed on at a time.
const readBatch = 1024

// Stored is a run as its folder describes it. Opening one starts no solver.
type Stored struct {
	// Plan has its defaults filled in. Its strategies have a name and a revision, and cannot play.
	Plan Plan
	// Digest is empty if the run is unfinished.
	Digest string

	path     string // as given to Open
	dir      string
	alone    bool // opened by the name of its run.json, without its games
	manifest manifest
	rows     int64 // in the finished run
}

// Open reads the description of a run, given its folder or its run.json alone.
func Open(path string) (*Stored, error) {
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
	stored, err := m.stored(dir)
	if err != nil {
		return nil, fmt.Errorf("%s: %w: %w: restore the file", file, errDamaged, err)
	}
	stored.path, stored.alone = path, !info.IsDir()
	return stored, nil
}

func (m manifest) stored(dir string) (*Stored, error) {
	plan, err := m.Plan.plan()
	if err != nil {
		return nil, err
	}
	return &Stored{Plan: plan, Digest: m.Digest, dir: dir, manifest: m, rows: plan.Rows()}, nil
}

func exists(path ...string) bool {
	_, err := os.Stat(filepath.Join(path...))
	return err == nil
}

func (s *Stored) gamesPath() string { return filepath.Join(s.dir, gamesFile) }

func (s *Stored) hasGames() bool { return !s.alone && exists(s.gamesPath()) }

// mostRows bounds the rows of games.csv by its size, whatever the plan claims.
func (s *Stored) mostRows() int64 {
	info, err := os.Stat(s.gamesPath())
	if err != nil {
		return 0
	}
	return info.Size() / int64(len("a,1,none,1,win,1,1,0,0\n"))
}

func (s *Stored) provenance(rows int64) Provenance {
	return Provenance{Path: s.dir, Rows: rows, Run: &RunInfo{
		Command: s.manifest.Command, Version: s.manifest.Version, Machine: s.manifest.Machine.String(), Digest: s.Digest,
		Games: s.Plan.Games, Seed: s.Plan.Seed, NextSeed: s.Plan.NextSeed(), Clock: s.Plan.Clock, Audit: s.Plan.Audit, Shard: s.Plan.Shard,
		StoppedByTest: s.manifest.Stopped,
	}}
}

// Read passes the run's records to visit in order, and reuses the slice. It
// fails if a row is damaged, or if a finished run's rows do not have its digest.
func (s *Stored) Read(ctx context.Context, visit func([]Record) error) error {
	if s.alone && exists(s.gamesPath()) {
		return fmt.Errorf("%s is only a part of a run: give its folder, %s", s.path, s.dir)
	} else if !s.hasGames() {
		return fmt.Errorf("%s comes without its %s: give the whole run folder, or run its plan again", s.path, gamesFile)
	}
	rows := newRowEncoder(s.Plan)
	if _, err := s.scan(ctx, rows, visit); err != nil {
		return err
	}
	if s.Digest != "" && rows.rows < s.rows {
		return fmt.Errorf("%s: %w: it has %d of its %d rows: run the same command again to replay the rest", s.gamesPath(), errDamaged, rows.rows, s.rows)
	}
	return nil
}

// errDigest says that rows are well formed, but not those that were played.
var errDigest = errors.New("the rows do not have the digest in " + manifestFile)

// scan adds whatever whole rows there are to the encoder, passes them to visit
// if that is not nil, and returns their size in bytes.
func (s *Stored) scan(ctx context.Context, rows *rowEncoder, visit func([]Record) error) (size int64, err error) {
	if !s.hasGames() {
		return 0, nil
	}
	reader, err := s.openRows()
	if err != nil {
		return 0, err
	}
	defer reader.close()
	batch := make([]Record, readBatch)
	for ended := false; !ended; {
		n := 0
		for ; n < len(batch); n++ {
			if err := reader.next(&batch[n]); errors.Is(err, io.EOF) {
				ended = true
				break
			} else if err != nil {
				return 0, err
			}
		}
		rows.add(batch[:n])
		if visit != nil && n > 0 {
			err = visit(batch[:n])
		}
		if err := cmp.Or(err, context.Cause(ctx)); err != nil {
			return 0, err
		}
	}
	if s.Digest != "" && rows.rows == s.rows && (rows.digest() != s.Digest || rows.clocked != s.manifest.Clocked) {
		return 0, fmt.Errorf("%s: %w: %w: verify names the first that was changed", s.gamesPath(), errDamaged, errDigest)
	}
	return reader.size, nil
}
