package source

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/board/boardfile"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
)

// budget is the work that the search for one layout may take: a few seconds. A
// layout costs its price and a unit for each cell, and a no-guess one its dealing too.
const (
	budget      = 200_000_000
	layoutPrice = 20
)

// ErrNoMore says that a board from files has no further layout in the range.
var ErrNoMore = errors.New("no more layouts")

// Series yields the layouts of consecutive seeds, or those of a board's files,
// and passes over any with a 3BV outside the range.
type Series struct {
	Board board.Board
	Seed  int64 // the first one
	Range Range
	// Tries, if not 0, is how many seeds the search for one layout may take, in place of the budget.
	Tries int64

	tried int64
}

// Pick is a layout, and where it came from.
type Pick struct {
	Layout  board.Layout
	Start   board.Start
	ThreeBV int
	Origin  string // its seed or its file, for a message
	Name    string // for its file, without an extension
}

// Next returns the next layout in the range.
func (s *Series) Next(ctx context.Context) (Pick, error) {
	first, seen := s.tried, Range{math.MaxInt, 0}
	for work := int64(0); s.mayTry(s.tried-first, work); {
		if ctx.Err() != nil {
			return Pick{}, context.Cause(ctx)
		}
		layout, cost, err := s.deal()
		if err != nil {
			return Pick{}, err
		}
		s.tried++
		clicks := threeBV(layout)
		if s.Range.holds(clicks) {
			return s.pick(layout, clicks), nil
		}
		seen = Range{min(seen.Min, clicks), max(seen.Max, clicks)}
		work += layoutPrice + cost + int64(layout.Size().Height*layout.Size().Width)
	}
	return Pick{}, fmt.Errorf("seeds %d to %d used up the budget for one layout, and have a 3BV of %v but none of %v: widen the range, or allow more tries",
		s.Seed+first, s.Seed+s.tried-1, seen, s.Range)
}

func (s *Series) mayTry(tried, work int64) bool {
	switch {
	case s.Board.Fixed():
		return true
	case s.Tries > 0:
		return tried < s.Tries
	}
	return work < budget
}

func (s *Series) deal() (layout board.Layout, work int64, err error) {
	switch list := ListOf(s.Board); {
	case list != nil && s.tried == list.Len() && s.Range != Any:
		return layout, 0, fmt.Errorf("board %s has %w with a 3BV of %v: widen the range", list.Name(), ErrNoMore, s.Range)
	case list != nil && s.tried == list.Len():
		return layout, 0, fmt.Errorf("board %s has %w: ask for fewer", list.Name(), ErrNoMore)
	case list != nil:
		return list.File(s.tried).Layout, 0, nil
	case s.tried > math.MaxInt64-s.Seed:
		return layout, 0, errors.New("there is no higher seed: start from a lower one")
	case !s.Board.Uniform():
		return dealNoGuess(s.Board, s.Seed+s.tried, noGuessBudget)
	}
	layout, err = s.Board.Layout(0, s.Seed+s.tried)
	return layout, 0, err
}

// pick describes the layout that was dealt last.
func (s *Series) pick(layout board.Layout, clicks int) Pick {
	p := Pick{Layout: layout, Start: s.Board.Start(), ThreeBV: clicks}
	p.Start.Any = false // the layout is dealt, for the recommended cell
	if list := ListOf(s.Board); list != nil {
		p.Origin = list.File(s.tried - 1).Name
		p.Name = strings.TrimSuffix(p.Origin, filepath.Ext(p.Origin))
		return p
	}
	seed := s.Seed + s.tried - 1
	p.Origin = fmt.Sprint("seed ", seed)
	// The zeros put names in the order of seeds. Windows allows no colon in a name.
	p.Name = fmt.Sprintf("%s-%v-%08d", strings.ReplaceAll(s.Board.Name(), ":", "-"), p.Start, seed)
	return p
}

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
	game.Reset(p.Layout, p.Start)
	if p.Start.Rule != board.None {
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
	err = userfile.Create(path, data, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists, and is left as it is: use another folder, or other seeds", path)
	}
	return err
}
