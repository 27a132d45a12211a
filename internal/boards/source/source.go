// Package source reads any board's name, and makes the boards whose layouts are not
// drawn uniformly: file:PATH, and noguess: in front of a preset or a size.
//
//	source.go    names, default starts, and what holds for several boards
//	files.go     layouts from a file or a folder
//	noguess.go   layouts that deduction alone can clear
//	generate.go  a board's layouts one after another, and their files
//	threebv.go   the clicks that a layout takes, by which those are picked
package source

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/lists"
)

const (
	filePrefix    = "file:"
	noGuessPrefix = "noguess:"
)

// IsFile reports whether the name is that of a board from files.
func IsFile(name string) bool { return strings.HasPrefix(name, filePrefix) }

// Path returns the path in the name of a board from files, and "" for any other.
func Path(name string) string {
	if path, ok := strings.CutPrefix(name, filePrefix); ok {
		return filepath.FromSlash(path)
	}
	return ""
}

func hasPrefix(name string) bool { return IsFile(name) || strings.HasPrefix(name, noGuessPrefix) }

// isLevel reports whether the name is a word that package board knows, such as expert.
func isLevel(name string) bool {
	if strings.IndexFunc(name, unicode.IsLetter) != 0 {
		return false
	}
	_, err := board.Parse(name, board.Start{Rule: board.None})
	return err == nil
}

// IsNamed reports whether the name is that of a board, and begins with a word.
func IsNamed(name string) bool { return hasPrefix(name) || isLevel(name) }

// StoredName returns the name as a run stores it. It reads no file.
func StoredName(name string) string {
	plain := strings.TrimPrefix(name, noGuessPrefix)
	if b, err := board.Parse(plain, board.Start{Rule: board.None}); err == nil {
		return strings.TrimSuffix(name, plain) + b.Name()
	}
	return name
}

// ParseStart reads a rule, or returns nil for none, which leaves a board its default.
func ParseStart(text string) (*board.Start, error) {
	if text == "" {
		return nil, nil
	}
	start, err := board.ParseStart(text)
	return &start, err
}

// startOf returns the given start, or else the rule that goes with a board's name.
func startOf(name string, given *board.Start) board.Start {
	switch {
	case given != nil:
		return *given
	case IsFile(name):
		return board.Start{Rule: board.None}
	case isLevel(strings.TrimPrefix(name, noGuessPrefix)):
		return board.Start{Rule: board.Safe, Any: true}
	}
	return board.Start{Rule: board.Contest}
}

// Parse reads any board's name. Without a start it has its default. A relative path starts from dir.
func Parse(name string, start *board.Start, dir string) (board.Board, error) {
	if IsFile(name) {
		list, err := readList(name, dir)
		if err != nil {
			return board.Board{}, err
		}
		return list.Board(startOf(name, start))
	}
	b, err := ParseSeeded(name, start)
	if isNumbers := strings.Trim(name, "0123456789xX_") == ""; err != nil && !isNumbers && !IsNamed(name) {
		err = fmt.Errorf("%w, or file:PATH for layouts in files", err)
	}
	return b, err
}

// ParseSeeded is Parse for the name of any board that is not from files. It looks at no file.
func ParseSeeded(name string, start *board.Start) (board.Board, error) {
	plain, guessFree := strings.CutPrefix(name, noGuessPrefix)
	b, err := board.Parse(plain, startOf(name, start))
	switch {
	case guessFree && (plain == "" || hasPrefix(plain)):
		return b, fmt.Errorf("bad board %q: follow noguess: with a preset or a size, as in noguess:3", name)
	case err != nil || !guessFree:
		return b, err
	case b.Start().Rule == board.None:
		return b, errors.New("a no-guess board needs a safe cell to start from: use start contest, safe@ROW,COL or opening@ROW,COL")
	}
	return b.WithSource(noGuess{b}), nil
}

// WithStart returns the board under another rule. It reads no file.
func WithStart(b board.Board, start board.Start) (board.Board, error) {
	if list := ListOf(b); list != nil {
		return list.Board(start)
	}
	return Parse(b.Name(), &start, "")
}

// Check refuses a board that Parse cannot have made.
func Check(b board.Board) error {
	switch b.Source().(type) {
	case nil, noGuess, *List:
		return nil
	}
	return fmt.Errorf("a run cannot record the source of board %v: write its layouts to files, and play those", b)
}

// Uniform reports whether all the boards draw their layouts uniformly, as the
// reckoning of luck assumes.
func Uniform(boards ...board.Board) bool {
	return !slices.ContainsFunc(boards, func(b board.Board) bool { return !b.Uniform() })
}

// IsNoGuess reports whether the board has only layouts that need no guess.
func IsNoGuess(b board.Board) bool {
	_, is := b.Source().(noGuess)
	return is
}

// CheckOneSize refuses a board whose positions would not go into one array.
func CheckOneSize(b board.Board) error {
	list := ListOf(b)
	for game := 1; list != nil && game < len(list.files); game++ {
		if size := list.files[game].Layout.Size(); size.Height != b.Size().Height || size.Width != b.Size().Width {
			return fmt.Errorf("%s is %v, but %s is %v: give layouts with the same height and width", list.Path(0), b.Size(), list.Path(game), size)
		}
	}
	return nil
}

// IsPreset reports whether the board is named by a preset's number.
func IsPreset(b board.Board) bool {
	return !b.Fixed() && strings.TrimPrefix(b.Name(), noGuessPrefix) != b.Size().String()
}

// Size spells the size of a board's layouts, or says that they have several.
func Size(b board.Board) string {
	if list := ListOf(b); list != nil && list.mixed {
		return "mixed sizes"
	}
	return b.Size().String()
}

// Label returns the name by which a board was given, such as expert, or "" if that is its own or a path.
func Label(given string, b board.Board) string {
	given = strings.TrimSpace(given)
	if given != b.Name() && !b.Fixed() {
		return given
	}
	return ""
}

// FileNote names a game's file in brackets, after a space, if the board has several.
func FileNote(b board.Board, game int64) string {
	if list := ListOf(b); list != nil && list.Len() > 1 {
		return " (" + strings.Join(strings.FieldsFunc(list.File(game).Name, unicode.IsControl), " ") + ")"
	}
	return ""
}

// MostGames returns how many games all the boards have layouts for.
func MostGames(boards []board.Board) int64 { return slices.Min(lists.Map(boards, board.Board.Games)) }

// DefaultGames returns the games of a run for which the user gives no number:
// all that there are if every board is from files, and otherwise at most usual.
func DefaultGames(boards []board.Board, usual int64) int64 {
	if slices.ContainsFunc(boards, func(b board.Board) bool { return !b.Fixed() }) {
		return min(usual, MostGames(boards))
	}
	return MostGames(boards)
}

// SharedGames returns how many games two runs of a size, from two seeds, have in
// common on one of the boards. Only the contest's seeds overlap.
func SharedGames(boards []board.Board, games, seed, other int64) int64 {
	const period = 1 << 48 // the contest's generator ignores the higher bits
	i := slices.IndexFunc(boards, board.Board.SeedsAreConsecutive)
	if i < 0 {
		return 0
	}
	step, apart := boards[i].Seed(0, 1)-boards[i].Seed(0, 0), (other-seed)&(period-1)
	apart = min(apart, period-apart)
	if apart%step != 0 {
		return 0
	}
	return max(0, games-apart/step)
}
