package source

import "github.com/sweeplab/sweeplab/internal/engine/grid"

// hasTwin rejects half of all expert layouts without playing them. Two layouts
// are twins if every cell that is safe in both shows the same number in both.
// No clue tells them apart, so each needs a guess. It looks only for the two
// commonest ways to make a twin, in which the mines * move to the cells o, and
// each # is a mine or off the board:
//
//	# . . #      # . . #
//	# * o #      . * o .
//	# . . #      . o * .
//	             # . . #
func (d *draft) hasTwin() bool {
	const right = 1
	down := d.shape.Stride()
	for _, i := range d.mines {
		if d.slides(i, right, down) || d.slides(i, -right, down) || d.slides(i, down, right) || d.slides(i, -down, right) ||
			d.crosses(i, right, down) || d.crosses(i, -right, down) {
			return true
		}
	}
	return false
}

// slides reports whether the mine at i can take one step along, unseen.
func (d *draft) slides(i, along, across grid.Index) bool {
	behind, beyond := i-along, i+2*along
	return d.cells[i+along] == vacant &&
		d.mute(behind-across) && d.mute(behind) && d.mute(behind+across) &&
		d.mute(beyond-across) && d.mute(beyond) && d.mute(beyond+across)
}

// crosses reports whether the mine at i, and one diagonal to it, can take the
// other diagonal of their square, unseen.
func (d *draft) crosses(i, along, across grid.Index) bool {
	behind, beyond := i-along, i+2*along
	return d.cells[i+along+across] == mine && d.cells[i+along] == vacant && d.cells[i+across] == vacant &&
		d.mute(behind-across) && d.mute(behind+2*across) && d.mute(beyond-across) && d.mute(beyond+2*across)
}

// mute reports whether a cell never shows a number.
func (d *draft) mute(i grid.Index) bool { return d.cells[i] >= mine }
