package board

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
	return b
}

// Source returns the board's source, or nil if its layouts are drawn uniformly.
func (b Board) Source() Source { return b.source }

// Layout returns the layout of a run's game, counted from 0, whose seed is
// given. It can fail only on a board with a [Source].
func (b Board) Layout(game, seed int64) (Layout, error) {
	if b.source != nil {
		return b.source.Layout(game, seed)
	}
	return b.Deal(seed), nil
}
