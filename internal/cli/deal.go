package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/board/boardfile"
)

// deal is the layout of a single game, and where it came from.
type deal struct {
	title  string // says all that is needed to repeat the game
	board  board.Board
	layout board.Layout
	seed   int64
}

func dealFromSeed(b board.Board, seed int64) deal {
	return deal{
		title: fmt.Sprintf("Board %s, start %v, seed %d", b.Name(), b.Start(), seed),
		board: b, layout: b.Deal(seed), seed: seed,
	}
}

// dealFromFile refuses a layout that breaks the start's guarantee. A file has no
// seed, so solvers get the same random number for every one.
func dealFromFile(path string, start board.Start) (deal, error) {
	layout, err := readLayout(path)
	if err != nil {
		return deal{}, err
	}
	b, err := board.New(layout.Size(), start)
	if err != nil {
		return deal{}, fmt.Errorf("%s: %w", path, err)
	}
	for cell := range layout.Size().Cells() {
		if layout.Mine(cell) && b.Start().Guarantees(cell) {
			return deal{}, fmt.Errorf("%s: cell %v holds a mine, but start %v says it is safe: use another rule, or leave out --start", path, cell, start)
		}
	}
	return deal{
		title: fmt.Sprintf("Board %s, start %v, read from a file", b.Name(), b.Start()),
		board: b, layout: layout, seed: defaultSeed,
	}, nil
}

func readLayout(path string) (board.Layout, error) {
	file, err := os.Open(path)
	if err != nil {
		return board.Layout{}, unreadable(err)
	}
	defer file.Close()
	layout, err := boardfile.ReadLayout(file, path)
	return layout, unreadable(err)
}

// unreadable adds the remedy to an error of the file system.
func unreadable(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("%s: %w: give the path of a layout file", failure.Path, failure.Err)
	}
	return err
}
