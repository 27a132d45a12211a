package board

import (
	"fmt"
	"math"
)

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
