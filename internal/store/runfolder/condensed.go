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
