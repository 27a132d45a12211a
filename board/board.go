package board

import (
	"fmt"
	"math"
	"strconv"

	"github.com/sweeplab/sweeplab/internal/base/rng"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
)

var presetSizes = [...]Size{{9, 9, 10}, {16, 16, 40}, {16, 30, 99}, {24, 30, 180}}

// Board deals layouts of one size under one start rule. It
// is immutable. The zero Board is not usable.
type Board struct {
	size     Size
	start    Start
	preset   int          // 0 for a custom board
	eligible []grid.Index // the cells that may hold a mine, in row-major order: under Any, all
	source   Source       // nil for the uniform draw
	fixed    FixedSource  // the same, if it is one
}

// Presets returns the contest's four boards under its start rule.
func Presets() []Board {
	boards := make([]Board, len(presetSizes))
	for i, size := range presetSizes {
		boards[i] = newBoard(size, Start{Rule: Contest, Cell: size.Centre()})
		boards[i].preset = i + 1
	}
	return boards
}

// Parse reads a preset's number, 1 to 4, or a custom size: HxW_M, WxHxM with
// the width first, beginner, intermediate, expert or evil.
func Parse(name string, start Start) (Board, error) {
	for i, size := range presetSizes {
		if name == strconv.Itoa(i+1) {
			b, err := New(size, start)
			b.preset = i + 1
			return b, err
		}
	}
	size, ok := parseSize(name)
	if !ok {
		return Board{}, fmt.Errorf("unknown board %q: use beginner, intermediate, expert, evil, a preset from 1 to 4, or HEIGHTxWIDTH_MINES as in 16x30_99", name)
	}
	return New(size, start)
}

// New returns a custom board. Its weight is 1 even if a preset has its size.
func New(size Size, start Start) (Board, error) {
	if err := size.check(); err != nil {
		return Board{}, err
	}
	start, err := start.on(size)
	if err != nil {
		return Board{}, err
	}
	tightest := start
	if start.Any {
		tightest.Cell = size.Centre()
	}
	if room := size.Height*size.Width - len(tightest.appendGuaranteed(nil, size)); size.Mines > room {
		return Board{}, fmt.Errorf("board %v has no room for its mines under start %v: use at most %d", size, start, room)
	}
	return newBoard(size, start), nil
}

func newBoard(size Size, start Start) Board {
	b, shape := Board{size: size, start: start}, size.shape()
	for cell := range size.Cells() {
		if start.Any || !start.Guarantees(cell) {
			b.eligible = append(b.eligible, shape.Index(cell.Row, cell.Col))
		}
	}
	return b
}

// Name returns the board as Parse reads it, or its source's name.
func (b Board) Name() string {
	if b.source != nil {
		return b.source.Name()
	}
	if b.preset > 0 {
		return strconv.Itoa(b.preset)
	}
	return b.size.String()
}

// String returns the name, and the start rule unless it is the contest's.
func (b Board) String() string {
	if b.start.Rule == Contest {
		return b.Name()
	}
	return b.Name() + " " + b.start.String()
}

// Size returns the size of every layout, though a [Source] may have others too.
func (b Board) Size() Size { return b.size }

// Start returns what every layout guarantees.
func (b Board) Start() Start { return b.start }

// Weight is the score of a won game: 2^(k−1) on preset k, and 1 elsewhere.
func (b Board) Weight() int { return 1 << max(b.preset-1, 0) }

// Seed returns the seed of a run's game, counted from 0.
//
// On preset k under the contest's rule it is run + 4·game + k − 1, as in the
// contest, so runs with nearby seeds share boards. Elsewhere it is a fixed hash
// of run and game, from 1 to 2⁶³−1.
func (b Board) Seed(run, game int64) int64 {
	if b.SeedsAreConsecutive() {
		return run + int64(len(presetSizes))*game + int64(b.preset-1)
	}
	return int64(rng.Hash(uint64(run), uint64(game))%math.MaxInt64) + 1
}

// SeedsAreConsecutive reports whether Seed counts up, as in the contest,
// rather than hashing.
func (b Board) SeedsAreConsecutive() bool { return b.preset > 0 && b.start.Rule == Contest }

// ParseSeed reads a seed: a whole number from 1 to 2⁶³−1.
func ParseSeed(text string) (int64, error) {
	seed, err := strconv.ParseInt(text, 10, 64)
	if err != nil || seed < 1 {
		return 0, fmt.Errorf("bad seed %q: use a whole number from 1 to %d", text, int64(math.MaxInt64))
	}
	return seed, nil
}
