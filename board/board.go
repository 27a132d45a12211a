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

// A Source gives a board its layouts in place of the uniform draw, as a folder
// of files does. It must be safe for concurrent use.
//
// A run can record only the sources that harness.ParseBoard makes, and refuses
// any other. Play the layouts of your own with harness.Play, or save them as files.
type Source interface {
	// Name is the board's name.
	Name() string
	// Layout returns the layout of a run's game, from its number and its seed.
	Layout(game, seed int64) (Layout, error)
}

// WithSource returns a custom board with b's size and start, and the source's
// layouts. They must keep the start's guarantee, but may be of other sizes.
// They cannot wait for the first cell, so a start with Any keeps to its recommended one:
// see [Position.ForcedCell].
func (b Board) WithSource(source Source) Board {
	if b.start.Any {
		b = newBoard(b.size, Start{Rule: b.start.Rule, Cell: b.start.Cell})
	}
	// By the cell, and not by Any, since a run stores the start with its cell.
	b.start.forced = (b.start.Rule == Safe || b.start.Rule == Opening) && b.start.Cell == b.start.recommended(b.size)
	b.preset, b.source = 0, source
	b.fixed, _ = source.(FixedSource)
	return b
}

// A FixedSource has one layout for each game, whatever its seed, as a folder of files does.
type FixedSource interface {
	Source
	// Len returns the number of games.
	Len() int64
	// Hash identifies the layouts, wherever they are kept.
	Hash() string
}

// Source returns the board's source, or nil if it is [Board.Uniform].
func (b Board) Source() Source { return b.source }

// Uniform reports whether every layout that keeps the start's guarantee is equally
// likely, as exact probabilities and the reckoning of luck assume.
func (b Board) Uniform() bool { return b.source == nil }

// Fixed reports whether the board has a [FixedSource].
func (b Board) Fixed() bool { return b.fixed != nil }

// Games returns how many games the board has layouts for.
func (b Board) Games() int64 {
	if b.fixed == nil {
		return math.MaxInt64
	}
	return b.fixed.Len()
}

// Layout returns the layout of a run's game, counted from 0, whose seed is given. It can
// fail only on a board with a [Source]. Under the contest's rule it is the original
// referee's, and under the others it is drawn with PCG. Neither will ever change. Under a
// start with Any, it is that of a game which begins at the recommended cell: see [Game.Deal].
func (b Board) Layout(game, seed int64) (Layout, error) {
	if b.source != nil {
		return b.source.Layout(game, seed)
	}
	return b.deal(seed), nil
}

// SizeOf returns the size of a game's layout, which only a [FixedSource] varies.
func (b *Board) SizeOf(game int64) Size {
	if b.fixed == nil {
		return b.size
	}
	layout, _ := b.fixed.Layout(game, 0) // a game that it lacks has no size
	return layout.size
}

// Key is equal for two boards exactly if they have the same games, start and
// weight. The name of a [FixedSource] is no part of it.
func (b Board) Key() string {
	if b.fixed != nil {
		return b.LayoutKey()
	}
	return b.Name() + " " + b.start.String()
}

// LayoutKey is Key, but equal too for a preset and the board of its size, which
// deal the same layout for a game's seed.
func (b Board) LayoutKey() string {
	if b.fixed != nil {
		return b.fixed.Hash() + " " + b.start.String()
	}
	return fmt.Sprint(b.size, b.start, b.Uniform())
}
