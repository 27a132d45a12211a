package boardfile

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/english"
)

var rawvfLayout = alphabet{symbols: "*0", advice: "write * for a mine and 0 for any safe cell"}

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
	// Some writers put the grid directly under the fields, with no "Board:".
	at := slices.IndexFunc(lines, hasKey("Board"))
	if at < 0 {
		at = slices.IndexFunc(lines, startsLikeRAWVFRow)
	}
	if at < 0 {
		return board.Layout{}, errors.New("this RAWVF replay has no board: check that the file is whole")
	}
	fields, opener, rows := lines[:at], lines[at], lines[at:]
	if hasKey("Board")(opener) {
		rows = rows[1:]
	}
	width, errWidth := rawvfNumber(fields, "Width", opener)
	height, errHeight := rawvfNumber(fields, "Height", opener)
	g, errGrid := rawvfLayout.gridUnder(opener, board.Size{Height: height, Width: width}, rows)
	layout, err := layoutOf(g, cmp.Or(errWidth, errHeight, errGrid))
	if err != nil || !slices.ContainsFunc(fields, hasKey("Mines")) {
		return layout, err
	}
	stated, err := rawvfNumber(fields, "Mines", opener)
	if mines := layout.Size().Mines; err == nil && mines != stated {
		err = opener.errorf("the grid has %s, but the header gives %d: correct one of them", english.Count(mines, "mine"), stated)
	}
	if err != nil {
		return board.Layout{}, err
	}
	return layout, nil
}

func startsLikeRAWVFRow(l line) bool {
	key, _ := l.field()
	return key == "" && strings.IndexAny(l.content(), rawvfLayout.symbols) == 0
}

// rawvfNumber reads one of the fields above the line that opens the board.
func rawvfNumber(fields []line, key string, opener line) (int, error) {
	at := slices.IndexFunc(fields, hasKey(key))
	if at < 0 {
		return 0, opener.errorf(`no "%s:" line comes before the board: add one`, key)
	}
	_, value := fields[at].field()
	number, err := strconv.ParseUint(value, 10, 31)
	if err != nil {
		return 0, fields[at].errorf("%s is %.20q: write a whole number", key, value)
	}
	return int(number), nil
}
