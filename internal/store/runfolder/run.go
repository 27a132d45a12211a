// Package runfolder owns a run's folder: run.json, which describes the run, and
// games.csv, which has a row for each game in the plan's order.
//
// A folder is whole at every moment: run.json is replaced in one step and before the
// rows that need it, and games.csv changes only at its end, so a crash can leave no
// worse than a torn last row.
//
//   - run.go opens a run, whole or condensed.
//   - manifest.go and solver.go are run.json, and check.go says which plans it may hold.
//   - row.go is games.csv and its digest. reader.go reads it, and writer.go writes it through rowfile.go.
//   - waiting.go keeps the games that end out of turn.
//   - resume.go goes on from a stored run, and merge.go joins shards.
//   - masked.go keeps secrets and paths out of what is published.
//   - migrate.go reads what earlier releases stored.
//   - folderlock.go keeps a folder to one writer.
package runfolder

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/userfile"
)

// The contents of a run folder.
const (
	GamesFile    = "games.csv"
	manifestFile = "run.json"
	// sumsFile stands for the games in a condensed run.
	sumsFile    = "sums.json"
	lockFile    = ".lock"
	waitingFile = ".waiting"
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

const (
	sumsFormat  = 1
	maxSumsSize = 256 << 20
	maxBlocks   = 1000
)

// Condensed is sums.json: what a run's tables need, and hashes by which some of its games can be checked.
type Condensed struct {
	Format int `json:"format"`
	// Checksum covers the rest of the file, and the run's digest.
	Checksum string `json:"checksum"`
	// Sums is for package tally to read.
	Sums json.RawMessage `json:"sums"`
	// Blocks has the start of the digest of each [Run.BlockRows] rows.
	Blocks []string `json:"blocks"`
}

// BlockRows returns the rows in each block but the last, which are whole rounds.
func (run *Run) BlockRows() int64 {
	rounds := run.Plan.Shard.Rounds(run.Plan.Games)
	return (rounds + maxBlocks - 1) / maxBlocks * run.Plan.RowsPerRound()
}

// BlockHasher takes the rows of whole blocks, in order.
type BlockHasher struct {
	size   int64
	block  *Digest
	hashes []string
}

// NewBlockHasher returns one for the run's blocks.
func (run *Run) NewBlockHasher() *BlockHasher {
	return &BlockHasher{size: run.BlockRows(), block: NewDigest(&run.Plan)}
}

// Add takes the next rows.
func (b *BlockHasher) Add(rows []Row) {
	for len(rows) > 0 {
		n := min(int64(len(rows)), b.size-b.block.Rows)
		b.block.Add(rows[:n])
		rows = rows[n:]
		if b.block.Rows == b.size {
			b.Hashes()
		}
	}
}

// Hashes ends the block in progress, and returns the hashes so far.
func (b *BlockHasher) Hashes() []string {
	const digits = 16
	if b.block.Rows > 0 {
		b.hashes = append(b.hashes, strings.TrimPrefix(b.block.String(), "sha256:")[:digits])
		b.block.hash.Reset()
		b.block.Rows = 0
	}
	return b.hashes
}

// IsCondensed reports whether the run has sums in place of its games.
func (run *Run) IsCondensed() bool { return !exists(run.GamesPath()) && exists(run.SumsPath()) }

// SumsPath returns where sums.json belongs.
func (run *Run) SumsPath() string { return filepath.Join(run.Dir, sumsFile) }

func (c Condensed) checksum(digest string) string {
	c.Checksum = digest
	text, _ := json.Marshal(c) // its numbers are finite
	return fmt.Sprintf("sha256:%x", sha256.Sum256(text))
}

// ReadCondensed returns the contents of sums.json.
func (run *Run) ReadCondensed() (c Condensed, err error) {
	if err := userfile.ReadJSON(run.SumsPath(), maxSumsSize, &c, &c.Format, sumsFormat); err != nil {
		return c, err
	}
	if c.Checksum != c.checksum(run.Digest) || int64(len(c.Blocks)) != (run.Plan.Rows()-1)/run.BlockRows()+1 {
		return c, &userfile.DamageError{Path: run.SumsPath(), Err: errors.New("it was changed, or belongs to another run")}
	}
	return c, nil
}

// WriteCondensed saves the run's description, masked, and its sums in a folder, which may hold no other run.
func (run *Run) WriteCondensed(dir string, c Condensed) error {
	portable, err := run.portable()
	if err != nil {
		return fmt.Errorf("cannot condense %s: %w", run.Path, err)
	}
	path := filepath.Join(dir, manifestFile)
	if exists(dir, GamesFile) {
		return fmt.Errorf("%s holds the games of a run: give another folder", dir)
	} else if other, err := readManifest(path); !errors.Is(err, fs.ErrNotExist) && (err != nil || other.Digest != run.Digest) {
		return fmt.Errorf("%s holds another run: give another folder, or remove that one", dir)
	}
	c.Format = sumsFormat
	c.Checksum = c.checksum(run.Digest)
	sums, errSums := json.Marshal(c)
	if len(sums) >= maxSumsSize {
		return fmt.Errorf("%s has too many solvers and boards to condense: publish its %s", run.Path, GamesFile)
	}
	description, err := portable.text(path)
	if err := cmp.Or(errSums, err, os.MkdirAll(dir, 0o777)); err != nil {
		return err
	}
	if err := userfile.Write(path, description); err != nil {
		return err
	}
	return userfile.Write(filepath.Join(dir, sumsFile), append(sums, '\n'))
}
