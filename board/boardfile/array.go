package boardfile

import (
	"cmp"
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
	bracket    = regexp.MustCompile(`[][{}]`)
	// arrayCall is what NumPy's repr puts around the brackets.
	arrayCall  = regexp.MustCompile(`(?i)^[\w.]+\(|(dtype=[\w.]+)?\)$`)
	arrayToken = regexp.MustCompile(`[][{}]|[^][{}\s,;"]+`)
	emptyItem  = regexp.MustCompile(`(^\s*[,;]|\d"?(\s*[,;]\s*[,;]| *\t *\t)).*\d`)
	// spreadsheetError would pass for a comment, and take its row with it.
	spreadsheetError = regexp.MustCompile(`#(N/A|[A-Z/0]+[!?])`)
)

// An arrayKind says which symbol of a grid each item of an array stands for.
type arrayKind struct {
	symbols map[string]byte // by the item in lower case, or a number's shortest form
	advice  string
}

var (
	positionArray = arrayKind{
		map[string]byte{"-1": '?', "0": '0', "1": '1', "2": '2', "3": '3', "4": '4', "5": '5', "6": '6', "7": '7', "8": '8'},
		"write 0 to 8 for an open cell and -1 for a closed one",
	}
	layoutArray = arrayKind{map[string]byte{"0": '0', "1": '1', "false": '0', "true": '1'}, bitLayout.advice}
)

// symbol also reads -1.0 and the like, since NumPy's arrays hold floats by default.
func (k arrayKind) symbol(l line, item string) (byte, error) {
	key := strings.ToLower(strings.Replace(item, "−", "-", 1))
	if number, err := strconv.ParseFloat(key, 64); err == nil {
		key = fmt.Sprint(number + 0) // the sum makes a 0 of -0
	}
	symbol, known := k.symbols[key]
	switch {
	case item == "...":
		return 0, l.errorf("NumPy has left out cells here: print array.tolist(), or use numpy.savetxt")
	case !known:
		return 0, l.errorf("unexpected %.20q: %s", item, k.advice)
	}
	return symbol, nil
}

// grid reads an array. Where there are brackets those end the rows, since Java
// prints all on one line and NumPy wraps long ones.
func (k arrayKind) grid(lines []line) (grid, error) {
	a := array{kind: k, open: []list{{}}, bracketed: anyContent(lines, bracket)}
	for _, l := range lines {
		if err := a.addLine(l); err != nil {
			return nil, err
		}
	}
	if len(a.open) > 1 {
		return nil, lines[len(lines)-1].errorf(unmatchedBrackets)
	}
	outside := a.open[0]
	if len(outside.itemShape) > 1 {
		return a.plane(outside.itemShape)
	}
	// No brackets enclose all the rows, so nothing but their look makes them one board.
	g, err := a.plane(outside.shape())
	if err != nil {
		return nil, err
	}
	return g, cmp.Or(g.checkNotFlat(), g.checkOneBlock())
}

const (
	unmatchedBrackets = "the brackets do not match: check that the array is whole"
	maxAxes           = 8
)

// An array is what has been read of one so far.
type array struct {
	kind      arrayKind
	bracketed bool
	open      []list // the outermost first, which stands for the whole text
	cells     []byte
	lineOf    []int // each cell's
}

// A list has items of one shape, which for numbers is empty.
type list struct {
	items     int
	itemShape []int
}

func (l list) shape() []int { return append([]int{l.items}, l.itemShape...) }

func (a *array) addLine(l line) error {
	if item := spreadsheetError.FindString(l.text); item != "" {
		return l.errorf("unexpected %.20q: %s", item, a.kind.advice)
	}
	text := arrayCall.ReplaceAllString(l.content(), "")
	if emptyItem.MatchString(text) {
		return l.errorf("an item is empty: %s", a.kind.advice)
	}
	tokens := arrayToken.FindAllString(text, -1)
	if !a.bracketed && len(tokens) > 0 {
		tokens = slices.Concat([]string{"["}, tokens, []string{"]"})
	}
	for _, token := range tokens {
		if err := a.addToken(l, token); err != nil {
			return err
		}
	}
	return nil
}

func (a *array) addToken(l line, token string) error {
	depth := len(a.open) - 1
	switch token {
	case "[", "{":
		afterGap := a.bracketed && len(a.cells) > 0 && l.number > a.lineOf[len(a.cells)-1]+1
		if depth == 0 && (afterGap || len(a.open[0].itemShape) > 1) {
			return l.errorf("a second array starts here: give each board its own file, with all its rows in one pair of brackets")
		}
		if depth == maxAxes {
			return l.errorf("the array has more than %d axes: give the rows of one board", maxAxes)
		}
		a.open = append(a.open, list{})
		return nil
	case "]", "}":
		if depth == 0 {
			return l.errorf(unmatchedBrackets)
		}
		shape := a.open[depth].shape()
		a.open = a.open[:depth]
		return a.addItem(l, shape)
	}
	symbol, err := a.kind.symbol(l, token)
	if err != nil {
		return err
	}
	a.cells, a.lineOf = append(a.cells, symbol), append(a.lineOf, l.number)
	return a.addItem(l, nil)
}

func (a *array) addItem(l line, shape []int) error {
	inner := &a.open[len(a.open)-1]
	if inner.items > 0 && !slices.Equal(shape, inner.itemShape) {
		return l.errorf("the rows differ in their length or their brackets: give the rows of one board, all equally long")
	}
	*inner = list{inner.items + 1, shape}
	return nil
}

// plane returns the cells as a grid. The shape may have axes of length 1 before or after
// the height and width, as that of a batch of one board or a board of one channel has.
func (a *array) plane(shape []int) (grid, error) {
	if len(a.cells) == 0 {
		return nil, errNoRows(a.kind.advice)
	}
	sides := shape
	for len(shape) > 2 && len(sides) > 0 && sides[0] == 1 {
		sides = sides[1:]
	}
	for len(shape) > 2 && len(sides) > 0 && sides[len(sides)-1] == 1 {
		sides = sides[:len(sides)-1]
	}
	if len(sides) != 2 {
		return nil, fmt.Errorf("the array has the shape %s, as a batch of boards or a stack of planes does: give one board as height × width, and %s",
			strings.Join(lists.Map(shape, strconv.Itoa), " × "), a.kind.advice)
	}
	var g grid
	for end := sides[1]; end <= len(a.cells); end += sides[1] {
		g = append(g, line{a.lineOf[end-1], string(a.cells[end-sides[1] : end])})
	}
	return g, g.checkSides()
}
