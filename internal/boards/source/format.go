package source

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/board/boardfile"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
)

// Format is one of boardfile's formats of layouts, or Position.
type Format boardfile.Format

// The formats that callers tell apart.
const (
	Contest         = Format(boardfile.FormatContest)
	Binary          = Format(boardfile.FormatMBF)
	Position Format = "mine" // what a player sees once the start cell is open
)

// ParseFormat reads contest, mbf, hex or mine.
func ParseFormat(text string) (Format, error) {
	if strings.EqualFold(text, string(Position)) {
		return Position, nil
	}
	format, err := boardfile.ParseFormat(text)
	if err != nil {
		return "", fmt.Errorf("unknown format %q: use contest, mbf, hex or mine", text)
	}
	return Format(format), nil
}

// Encode returns the contents of a pick's file.
func (f Format) Encode(p Pick) ([]byte, error) {
	var data bytes.Buffer
	if f != Position {
		err := boardfile.WriteLayout(&data, p.Layout, boardfile.Format(f))
		return data.Bytes(), err
	}
	var game board.Game
	if game.Reset(p.Layout, p.Start); p.Start.Rule != board.None {
		game.Open(game.Position().Start().Cell)
	}
	err := boardfile.WritePosition(&data, boardfile.Marked{Position: game.Position()})
	return data.Bytes(), err
}

func (f Format) extension() string {
	if f == Position {
		return ".mine"
	}
	return boardfile.Format(f).Extension()
}

// Save adds a pick's file to a folder, which it makes if need be. It never
// replaces a file, and leaves none that it could not finish.
func (f Format) Save(dir string, p Pick) error {
	data, err := f.Encode(p)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	path := filepath.Join(dir, p.Name+f.extension())
	if err = userfile.Create(path, data, 0o666); errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists, and is left as it is: use another folder, or other seeds", path)
	}
	return err
}
