package boardfile

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/english"
)

var rawvfLayout = alphabet{"*0", "write * for a mine and 0 for any safe cell"}

// field splits a "Key: Value" line. Any other line has no key.
func (l line) field() (key, value string) {
	key, value, ok := strings.Cut(l.content(), ":")
	if !ok {
		return "", ""
	}
	return strings.TrimSpace(key), strings.TrimSpace(value)
}

func hasKey(want string) func(line) bool {
	return func(l line) bool {
		key, _ := l.field()
		return strings.EqualFold(key, want)
	}
}

func isRAWVF(l line) bool { return hasKey("Width")(l) || hasKey("Board")(l) }

func parseRAWVF(lines []line) (board.Layout, error) {
	if events := slices.IndexFunc(lines, hasKey("Events")); events >= 0 {
		lines = lines[:events]
	}
	at := slices.IndexFunc(lines, hasKey("Board"))
	if at < 0 {
		return board.Layout{}, errors.New(`this RAWVF replay has no "Board:" line: check that the file is whole`)
	}
	h, err := rawvfHeader(lines[:at], lines[at])
	if err != nil {
		return board.Layout{}, err
	}
	g, err := rawvfLayout.gridUnder(h, lines[at+1:])
	if err != nil {
		return board.Layout{}, err
	}
	if mines := len(g.find("*")); mines != h.size.Mines {
		return board.Layout{}, h.errorf("the grid has %s, but the header gives %d: correct one of them", english.Count(mines, "mine"), h.size.Mines)
	}
	return g.layout("*")
}

// rawvfHeader reads the fields above the line that opens the board.
func rawvfHeader(fields []line, opener line) (header, error) {
	var numbers [3]int
	for i, key := range [...]string{"Width", "Height", "Mines"} {
		at := slices.IndexFunc(fields, hasKey(key))
		if at < 0 {
			return header{}, opener.errorf(`no "%s:" line comes before the board: add one`, key)
		}
		_, value := fields[at].field()
		number, err := strconv.ParseUint(value, 10, 31)
		if err != nil {
			return header{}, fields[at].errorf("%s is %.20q: write a whole number", key, value)
		}
		numbers[i] = int(number)
	}
	return header{opener, board.Size{Width: numbers[0], Height: numbers[1], Mines: numbers[2]}}, nil
}
