package boardfile

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/lists"
)

var (
	minusOne   = regexp.MustCompile(`(^|[\s,;"[{])[-−]1($|[\s,;"\]}.])`)
	arrayStart = regexp.MustCompile(`^([\w.]+\()?[[{]|^"?\d?(\.0+)?"?\s*[,;]`)
	// arrayCall is what NumPy's repr puts around the brackets.
	arrayCall  = regexp.MustCompile(`(?i)^[\w.]+\(|(dtype=[\w.]+)?\)$`)
	arrayToken = regexp.MustCompile(`[][{}]|[^][{}\s,;"]+`)
	emptyItem  = regexp.MustCompile(`(^\s*[,;]|\d"?(\s*[,;]\s*[,;]| *\t *\t)).*\d`)
	// spreadsheetError would pass for a comment, and take its row with it.
	spreadsheetError = regexp.MustCompile(`#(N/A|[A-Z/0]+[!?])`)
)

func hasMinusOne(l line) bool { return minusOne.MatchString(l.content()) }

func isArray(lines []line) bool {
	first, _ := opening(lines)
	return arrayStart.MatchString(first.content()) || slices.ContainsFunc(lines, hasMinusOne)
}

// An arrayKind says what the items of an array stand for.
type arrayKind struct {
	symbols map[float64]byte
	words   map[string]float64 // other spellings of its numbers, in lower case
	advice  string
}

var (
	positionArray = arrayKind{
		symbols: map[float64]byte{-1: '?', 0: '0', 1: '1', 2: '2', 3: '3', 4: '4', 5: '5', 6: '6', 7: '7', 8: '8'},
		advice:  "write 0 to 8 for an open cell and -1 for a closed one",
	}
	layoutArray = arrayKind{
		symbols: map[float64]byte{0: '0', 1: '1'},
		words:   map[string]float64{"false": 0, "true": 1},
		advice:  bitLayout.advice,
	}
)

// symbol also reads -1.0 and the like, since NumPy's arrays hold floats by default.
func (k arrayKind) symbol(l line, item string) (byte, error) {
	if item == "..." {
		return 0, l.errorf("NumPy has left out cells here: print array.tolist(), or use numpy.savetxt")
	}
	var err error
	number, isWord := k.words[strings.ToLower(item)]
	if !isWord {
		number, err = strconv.ParseFloat(strings.Replace(item, "−", "-", 1), 64)
	}
	symbol, known := k.symbols[number]
	if err != nil || !known {
		return 0, l.errorf("unexpected %.20q: %s", item, k.advice)
	}
	return symbol, nil
}

// rows rewrites an array as the rows of a plain grid. Where there are brackets
// those end the rows, since Java prints all on one line and NumPy wraps long ones.
func (k arrayKind) rows(lines []line) ([]line, error) {
	a := array{kind: k}
	for _, l := range lines {
		if err := a.add(l); err != nil {
			return nil, err
		}
	}
	switch {
	case len(a.counts) > 0:
		return nil, lines[len(lines)-1].errorf(unmatchedBrackets)
	case len(a.shape) > 2:
		return a.plane()
	case len(a.shape) == 2:
		return a.rows, nil
	case len(a.shape) == 1:
		return a.rows, checkNotFlat(a.rows)
	}
	return a.rows, cmp.Or(checkNotFlat(a.rows), checkOneGrid(a.rows))
}

const (
	unmatchedBrackets = "the brackets do not match: check that the array is whole"
	unevenBrackets    = "some items are inside more brackets than others: give the rows of one board, and nothing else"
	maxAxes           = 8
)

// An array is what has been read of one so far.
type array struct {
	kind   arrayKind
	rows   []line // the innermost lists, or without brackets the lines
	row    []byte
	counts []int // the items of each list that is open, the outermost first
	shape  []int // the length of each axis, as far as its first list has ended
	ragged bool  // some lists of an axis have another length
	ended  bool  // an outermost list of lists has ended
}

func (a *array) add(l line) error {
	if item := spreadsheetError.FindString(l.text); item != "" {
		return l.errorf("unexpected %.20q: %s", item, a.kind.advice)
	}
	text := arrayCall.ReplaceAllString(l.content(), "")
	if emptyItem.MatchString(text) {
		return l.errorf("an item is empty: %s", a.kind.advice)
	}
	for _, token := range arrayToken.FindAllString(text, -1) {
		if err := a.addToken(l, token); err != nil {
			return err
		}
	}
	if len(a.counts) == 0 {
		a.endRow(l)
	}
	return nil
}

func (a *array) addToken(l line, token string) error {
	depth := len(a.counts)
	if token == "]" || token == "}" {
		return a.endList(l)
	}
	if depth > 0 {
		a.counts[depth-1]++
	}
	if token == "[" || token == "{" {
		return a.beginList(l)
	}
	symbol, err := a.kind.symbol(l, token)
	if err == nil && depth < len(a.shape) {
		return l.errorf(unevenBrackets)
	}
	a.row = append(a.row, symbol)
	return err
}

func (a *array) beginList(l line) error {
	depth := len(a.counts)
	afterGap := len(a.rows) > 0 && l.number > a.rows[len(a.rows)-1].number+1
	switch {
	case a.ended, depth == 0 && afterGap:
		return l.errorf("a second array starts here: give each board its own file, with all its rows in one pair of brackets")
	case depth == maxAxes:
		return l.errorf("the array has more than %d axes: give the rows of one board", maxAxes)
	case depth == len(a.shape) && len(a.rows)+len(a.row) > 0:
		return l.errorf(unevenBrackets)
	case depth == len(a.shape):
		a.shape = append(a.shape, 0)
	}
	a.counts = append(a.counts, 0)
	return nil
}

func (a *array) endList(l line) error {
	axis := len(a.counts) - 1
	if axis < 0 {
		return l.errorf(unmatchedBrackets)
	}
	a.shape[axis] = cmp.Or(a.shape[axis], a.counts[axis])
	a.ragged = a.ragged || a.counts[axis] != a.shape[axis] || a.counts[axis] == 0
	a.counts = a.counts[:axis]
	a.ended = axis == 0 && len(a.shape) > 1
	a.endRow(l)
	return nil
}

func (a *array) endRow(l line) {
	if len(a.row) > 0 {
		a.rows, a.row = append(a.rows, line{l.number, string(a.row)}), nil
	}
}

// plane returns the rows of an array that has axes of length 1 before or after its
// height and width, as a batch of one board or a board of one channel has.
func (a *array) plane() ([]line, error) {
	if a.ragged {
		return nil, fmt.Errorf("the array has %d axes, and lists of unequal length: give the rows of one board", len(a.shape))
	}
	sides := a.shape
	for len(sides) > 0 && sides[0] == 1 {
		sides = sides[1:]
	}
	for len(sides) > 0 && sides[len(sides)-1] == 1 {
		sides = sides[:len(sides)-1]
	}
	if len(sides) != 2 {
		return nil, fmt.Errorf("the array has the shape %s, as a batch of boards or a stack of planes does: give one board as height × width, and %s",
			strings.Join(lists.Map(a.shape, strconv.Itoa), " × "), a.kind.advice)
	}
	var rows []line
	for parts := range slices.Chunk(a.rows, len(a.rows)/sides[0]) {
		rows = append(rows, line{parts[0].number, strings.ReplaceAll(joinLines(parts), "\n", "")})
	}
	return rows, nil
}

// checkNotFlat refuses one row or one column of numbers, which may be any board's cells in a line.
func checkNotFlat(rows []line) error {
	if len(rows) == 1 || len(rows) > 1 && !slices.ContainsFunc(rows, func(row line) bool { return len(row.text) > 1 }) {
		return errors.New("the array is flat, so it does not say how wide the board is: put each row in brackets, and all in one more pair")
	}
	return nil
}
