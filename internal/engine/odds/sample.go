package odds

import (
	"math/rand/v2"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/engine/frontier"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
)

// A Sample is one layout that fits a position.
type Sample struct {
	mined  []uint8 // by index
	around [8]grid.Index
}

// Draw makes it any layout of an exact table, each as likely as any other, and pays for that.
func (s *Sample) Draw(table *Table, random *rand.Rand, work *Budget) {
	shape := table.state.Shape
	s.mined, s.around = append(s.mined[:0], table.draw(random)...), shape.Around()
	work.Spend(drawCost(table))
}

// Copy makes it the same layout as another.
func (s *Sample) Copy(other *Sample) {
	s.mined, s.around = append(s.mined[:0], other.mined...), other.around
}

// Layout returns it as one of the table's board.
func (s *Sample) Layout(table *Table) board.Layout { return table.LayoutOf(s.mined) }

// Mine reports whether a cell holds a mine.
func (s *Sample) Mine(i grid.Index) bool { return s.mined[i] == 1 }

// Number returns the number that a safe cell shows.
func (s *Sample) Number(i grid.Index) (mines int) {
	for _, offset := range &s.around {
		mines += int(s.mined[i+offset])
	}
	return mines
}

// Clear takes a layout that has a mine on an undecided cell, and makes it one that has none there.
// If each of the former was as likely, so is each of the latter. Most other mines stay where they are.
//
// It draws a fresh layout. The cells in which the two differ fall into clusters that share no
// clue, and any cluster can be taken over alone. It takes that of the cell, and then others,
// from the far end of the board on, until the number of mines is right. Swapping all the rest
// between the two layouts would change neither that choice nor the chance of the pair, so the
// result is distributed as the fresh one is.
func (s *Sample) Clear(table *Table, cell grid.Index, random *rand.Rand, work *Budget) {
	var fresh []uint8
	for fresh == nil || fresh[cell] == 1 {
		fresh = table.draw(random)
		work.Spend(drawCost(table))
	}
	i, step := grid.Index(0), grid.Index(1)
	if 2*int(cell) < len(fresh) {
		i, step = grid.Index(len(fresh)-1), -1
	}
	for gained := s.takeCluster(&table.state, fresh, cell); gained != 0; i += step {
		if s.mined[i] != fresh[i] {
			gained += s.takeCluster(&table.state, fresh, i)
		}
	}
}

// takeCluster copies the cluster of a cell in which the layouts differ, and returns the mines gained.
func (s *Sample) takeCluster(state *frontier.State, fresh []uint8, i grid.Index) (gained int) {
	gained, s.mined[i] = int(fresh[i])-int(s.mined[i]), fresh[i]
	for clues := state.Around(i, frontier.Open); clues != 0; clues &= clues - 1 {
		clue := state.First(clues, i)
		for cells := state.Around(clue, frontier.Undecided); cells != 0; cells &= cells - 1 {
			if next := state.First(cells, clue); s.mined[next] != fresh[next] {
				gained += s.takeCluster(state, fresh, next)
			}
		}
	}
	return gained
}

func drawCost(table *Table) int { return 10*table.state.Shape.Len() + table.Cost()/4 }
