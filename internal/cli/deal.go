package cli

import (
	"cmp"
	"fmt"
	"math/rand/v2"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/boards/source"
)

// deal is the layout of a single game, and where it came from.
type deal struct {
	title  string // says all that is needed to repeat the game
	board  board.Board
	layout board.Layout
	seed   int64
}

// dealFromName deals a game of any board. A seed of 0 stands for a random one,
// or on a board from a file, where it only seeds the solver, for the default.
func dealFromName(name string, start *board.Start, seed int64) (deal, error) {
	b, err := source.Parse(name, start, "")
	if err != nil {
		return deal{}, boardError(err)
	}
	if err := checkOneLayout(b); err != nil {
		return deal{}, err
	}
	if source.IsFile(name) {
		seed = cmp.Or(seed, defaultSeed)
	}
	const distinctSeeds = 1 << 48 // in the contest's generator
	return dealFromSeed(b, cmp.Or(seed, 1+rand.Int64N(distinctSeeds)))
}

// checkOneLayout refuses a folder, in which a seed picks no layout.
func checkOneLayout(b board.Board) error {
	if list := source.ListOf(b); list != nil && list.Len() > 1 {
		return usage(fmt.Errorf("board %s has %d layouts, and a game takes one: give the path of a file in it, such as %s", b.Name(), list.Len(), list.Path(0)))
	}
	return nil
}

func dealFromSeed(b board.Board, seed int64) (deal, error) {
	layout, err := b.Layout(0, seed)
	return deal{title: fmt.Sprintf("Board %s, start %v, seed %d", b.Name(), b.Start(), seed), board: b, layout: layout, seed: seed}, err
}

// dealFromFile refuses a layout that breaks the start's guarantee. A file has no
// seed, so solvers get the same random number for every one.
func dealFromFile(path string, start *board.Start) (deal, error) {
	if isFolder(path) {
		return deal{}, fmt.Errorf("%s is a folder: give the path of a layout file", path)
	}
	d, err := dealFromName("file:"+path, start, defaultSeed)
	d.title = fmt.Sprintf("Board %v, start %v, read from a file", d.board.Size(), d.board.Start())
	return d, err
}
