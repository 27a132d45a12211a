package board

// A Source gives a board its layouts in place of the uniform draw, as a folder
// of files does. It must be safe for concurrent use.
type Source interface {
	// Name is the board's name.
	Name() string
	// Layout returns the layout of a run's game, from its number and its seed.
	Layout(game, seed int64) (Layout, error)
}

// From returns a custom board with b's size and start, and the source's
// layouts. They must keep the start's guarantee, but may be of other sizes.
func (b Board) From(source Source) Board {
	b.preset, b.source = 0, source
	return b
}

// Source returns nil if the board's layouts are drawn uniformly.
func (b Board) Source() Source { return b.source }

// Layout returns the layout of a run's game, counted from 0, whose seed is
// given. It can fail only on a board with a [Source].
func (b Board) Layout(game, seed int64) (Layout, error) {
	if b.source != nil {
		return b.source.Layout(game, seed)
	}
	return b.Deal(seed), nil
}
