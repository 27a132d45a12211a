package boardfile

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/lists"
)

// A grid is rows of equal length. A row's text has one byte for each cell.
type grid []line

func (g grid) size(mines int) board.Size {
	return board.Size{Height: len(g), Width: len(g[0].text), Mines: mines}
}

func (g grid) at(c board.Cell) byte { return g[c.Row].text[c.Col] }

// find returns the cells that show one of the symbols, in row-major order.
func (g grid) find(symbols string) []board.Cell {
	var cells []board.Cell
	for cell := range g.size(0).Cells() {
		if strings.IndexByte(symbols, g.at(cell)) >= 0 {
			cells = append(cells, cell)
		}
	}
	return cells
}

func errNoRows(advice string) error {
	return fmt.Errorf("no rows: on one line for each row, %s", advice)
}

func (g grid) checkSides() error {
	for i, row := range g {
		if len(row.text) > board.MaxSide || i == board.MaxSide {
			return row.errorf("the board is too large: use at most %d rows and columns", board.MaxSide)
		}
		if len(row.text) != len(g[0].text) {
			return row.errorf("this row has %s, but the first has %d: make all rows equally long", english.Count(len(row.text), "cell"), len(g[0].text))
		}
	}
	return nil
}

// checkOneBlock refuses rows that stand in several blocks. Those that all stand apart are one grid.
func (g grid) checkOneBlock() error {
	var apart []line
	for i := 1; i < len(g); i++ {
		if g[i].number > g[i-1].number+1 {
			apart = append(apart, g[i])
		}
	}
	if len(apart) > 0 && len(apart) < len(g)-1 {
		return apart[0].errorf("a second board may start here, after a line with no cells: give each its own file, or delete that line")
	}
	return nil
}

// checkNotFlat refuses one row or one column of numbers, which may be any board's cells in a line.
func (g grid) checkNotFlat() error {
	if len(g) == 1 || len(g[0].text) == 1 {
		return errors.New("the array is flat, so it does not say how wide the board is: put each row in brackets, and all in one more pair")
	}
	return nil
}

// An alphabet is the symbols that a format draws its cells with. White space
// that is not among them only sets cells apart.
type alphabet struct {
	symbols string
	closed  string // those of them that a position draws a closed cell with
	advice  string // what to write in place of any other symbol
}

func (a alphabet) lacks(symbol rune) bool { return !strings.ContainsRune(a.symbols, symbol) }

// row returns a line's symbols, whether or not they are the alphabet's. A #
// with only symbols after it is kept, since it may have been meant as a cell.
func (a alphabet) row(l line) line {
	text := strings.Map(func(symbol rune) rune {
		if unicode.IsSpace(symbol) && a.lacks(symbol) {
			return -1
		}
		return symbol
	}, l.text)
	cells, comment, _ := strings.Cut(text, "#")
	if strings.ContainsFunc(strings.ReplaceAll(comment, "#", ""), a.lacks) {
		return line{l.number, cells}
	}
	return line{l.number, text}
}

// rows returns the cells of every line that may be a row, unchecked. A line of
// spaces or one that starts with # is a row only if it is as wide as the grid, or
// if no other line gives the width.
func (a alphabet) rows(lines []line) []line {
	first, _ := opening(lines)
	width := len(a.row(first).text)
	var rows []line
	for _, l := range lines {
		row := a.row(l)
		if l.content() != "" || width > 0 && len(row.text) == width || width == 0 && strings.Contains(row.text, "#") {
			rows = append(rows, row)
		}
	}
	return rows
}

func (a alphabet) check(rows ...line) error {
	for _, row := range rows {
		for _, symbol := range row.text {
			switch {
			case !a.lacks(symbol):
			case isPicture(symbol):
				return row.errorf("emoji and other pictures are not read: %s", a.advice)
			case unicode.Is(unicode.Cf, symbol):
				return row.errorf("there is an invisible character, %U: delete it, or type the row again", symbol)
			default:
				return row.errorf("unexpected %q: %s", symbol, a.advice)
			}
		}
	}
	return nil
}

// isPicture includes the two marks that turn a digit into an emoji.
func isPicture(symbol rune) bool {
	return symbol != utf8.RuneError && unicode.In(symbol, unicode.So, unicode.Variation_Selector, unicode.Me)
}

// grid reads lines that hold a grid and nothing else.
func (a alphabet) grid(lines []line) (grid, error) {
	g := grid(a.rows(lines))
	if len(g) == 0 {
		return nil, errNoRows(a.advice)
	}
	return g, cmp.Or(a.check(g...), g.checkSides(), g.checkOneBlock())
}

// gridUnder reads the grid whose size a header gives. Anything may follow it but one more row.
func (a alphabet) gridUnder(header line, size board.Size, lines []line) (grid, error) {
	height, width := size.Height, size.Width
	if min(height, width) < 1 || max(height, width) > board.MaxSide {
		return nil, header.errorf("a width of %d and a height of %d are out of range: use sides from 1 to %d", width, height, board.MaxSide)
	}
	checkRow := func(row line) error {
		err := a.check(row)
		if err == nil && len(row.text) != width {
			return row.errorf("this row has %s, but the header gives width %d and height %d: correct one of them", english.Count(len(row.text), "cell"), width, height)
		}
		return err
	}
	rows := a.rows(lines)
	for _, row := range rows[:min(height, len(rows))] {
		if err := checkRow(row); err != nil {
			return nil, err
		}
	}
	switch {
	case len(rows) < height:
		return nil, header.errorf("the grid has %s, but the header gives height %d: correct one of them", english.Count(len(rows), "row"), height)
	case len(rows) > height && rows[height].number == rows[height-1].number+1 && checkRow(rows[height]) == nil:
		return nil, rows[height].errorf("this is row %d, but the header gives height %d: correct one of them", height+1, height)
	}
	return rows[:height], nil
}

// wordedComment is a comment that cannot be taken for cells: a # that stands
// alone, and then two letters that no format has for a symbol.
var wordedComment = regexp.MustCompile(`(^|\s)#\s[^#]*[^\PLFfHhMmXx]{2}.*`)

func (l line) withoutWords() line { return line{l.number, wordedComment.ReplaceAllString(l.text, "")} }

// closeHashes rewrites the lines of a position that draws its closed cells with
// #, and returns any other's as they are. The function picks the grid's rows.
//
// Once # is a cell, it starts no comment but a worded one. Otherwise a row with
// a typo in it would vanish unnoticed.
func (a alphabet) closeHashes(lines []line, pick func([]line) []line) ([]line, error) {
	bare := lists.Map(lines, line.withoutWords)
	rows := pick(bare)
	hashed := slices.IndexFunc(rows, func(row line) bool { return strings.Contains(row.text, "#") })
	if hashed < 0 {
		return lines, nil
	}
	for _, row := range rows {
		if at := strings.IndexAny(row.text, a.closed); at >= 0 {
			return nil, rows[hashed].errorf("a # may be a closed cell or a mine, in a grid that also has %c for a closed cell: %s", row.text[at], a.advice)
		}
	}
	for i := range bare {
		bare[i].text = strings.ReplaceAll(bare[i].text, "#", a.closed[:1])
	}
	return bare, nil
}

var (
	separators = regexp.MustCompile(`[\s,;|"]+`)
	rowLabel   = regexp.MustCompile(`^"?(\d+)[\s,;|":]`)
)

// separated is the content with one space in place of whatever sets its items apart.
func (l line) separated() string {
	return strings.TrimSpace(separators.ReplaceAllString(l.content(), " "))
}

// items are a line's symbols, if nothing sets them apart.
func (l line) items() []string {
	if text := l.separated(); !strings.Contains(text, " ") {
		return strings.Split(text, "")
	}
	return strings.Fields(l.separated())
}

// checkNotNumbered refuses a first row or column that counts up, over so many
// cells at least. No position has one: its last number could not hold in the corner.
func checkNotNumbered(lines []line, least int) error {
	rows := withContent(lines)
	if len(rows) < 2 {
		return nil
	}
	labels := make([]string, len(rows))
	for i, row := range rows {
		if match := rowLabel.FindStringSubmatch(row.content()); match != nil {
			labels[i] = match[1]
		}
	}
	if countsUp(rows[0].items(), least) || countsUp(labels, least) {
		return rows[0].errorf("the rows or columns are numbered: give the cells alone, without those numbers or any border")
	}
	return nil
}

// countsUp reports whether the numbers run on from 0 or 1, if only in their last digits.
func countsUp(numbers []string, least int) bool {
	if len(numbers) < least {
		return false
	}
	first, _ := strconv.Atoi(numbers[0])
	for i, text := range numbers {
		if n, err := strconv.Atoi(text); err != nil || n != first+i && n != (first+i)%10 {
			return false
		}
	}
	return first == 0 || first == 1
}

// checkNoSizeLine refuses a first line that gives the sides of the grid below it, and
// perhaps its mines. That may be a row too, so it is for a grid that cannot be read.
func checkNoSizeLine(lines []line) error {
	rows := withContent(lists.Map(lines, func(l line) line {
		return line{l.number, strings.ReplaceAll(l.withoutWords().text, "#", "?")}
	}))
	if len(rows) < 2 {
		return nil
	}
	height, width := len(rows)-1, len(rows[1].items())
	sizeLine := regexp.MustCompile(fmt.Sprintf(`^(%d %d|%[2]d %[1]d)( \d+)?$`, height, width))
	if sizeLine.MatchString(rows[0].separated()) {
		return rows[0].errorf("%.30q looks like the size of the grid, which is not read in this form: delete the line", rows[0].content())
	}
	return nil
}
