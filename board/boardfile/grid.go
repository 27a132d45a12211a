package boardfile

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/english"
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

// An alphabet is the symbols that a format draws its cells with. White space
// that is not among them only sets cells apart.
type alphabet struct {
	symbols string
	closed  string // those of them that a position draws a closed cell with
	advice  string // what to write in place of any other symbol
}

func (a alphabet) lacks(symbol rune) bool { return !strings.ContainsRune(a.symbols, symbol) }

// cells returns a line's symbols, whether or not they are the alphabet's. A #
// with only symbols after it is kept, since it may have been meant as a cell.
func (a alphabet) cells(l line) string {
	text := strings.Map(func(symbol rune) rune {
		if unicode.IsSpace(symbol) && a.lacks(symbol) {
			return -1
		}
		return symbol
	}, l.text)
	cells, comment, _ := strings.Cut(text, "#")
	if strings.ContainsFunc(strings.ReplaceAll(comment, "#", ""), a.lacks) {
		return cells
	}
	return text
}

// rows returns the cells of every line that may be a row, unchecked. A line of
// spaces or one that starts with # is a row only if it is as wide as the grid, or
// if no other line gives the width.
func (a alphabet) rows(lines []line) []line {
	first, _ := opening(lines)
	width := len(a.cells(first))
	var rows []line
	for _, l := range lines {
		cells := a.cells(l)
		if l.content() != "" || width > 0 && len(cells) == width || width == 0 && strings.Contains(cells, "#") {
			rows = append(rows, line{l.number, cells})
		}
	}
	return rows
}

func (a alphabet) check(row line) error {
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
	return nil
}

// isPicture includes the two marks that turn a digit into an emoji.
func isPicture(symbol rune) bool {
	return symbol != utf8.RuneError && unicode.In(symbol, unicode.So, unicode.Variation_Selector, unicode.Me)
}

var errTooLarge = fmt.Errorf("the board is too large: use at most %d rows and columns", board.MaxSide)

// wholeGrid reads lines that hold a grid and nothing else.
func (a alphabet) wholeGrid(lines []line) (grid, error) {
	rows := a.rows(lines)
	if len(rows) == 0 {
		return nil, fmt.Errorf("no rows: on one line for each row, %s", a.advice)
	}
	for i, row := range rows {
		if err := a.check(row); err != nil {
			return nil, err
		}
		if len(row.text) > board.MaxSide || i == board.MaxSide {
			return nil, lineError{errTooLarge, row.number}
		}
		if len(row.text) != len(rows[0].text) {
			return nil, row.errorf("this row has %s, but the first has %d: %s", english.Count(len(row.text), "cell"), len(rows[0].text), a.raggedAdvice())
		}
	}
	return rows, nil
}

func (a alphabet) raggedAdvice() string {
	if a.lacks(' ') {
		return "make all rows equally long"
	}
	return "make all rows equally long, counting the spaces at their ends, which are open cells"
}

// A header says how large the grid below it is.
type header struct {
	line
	size board.Size
}

// announced returns the cells of the first lines that are as wide as a header
// says, up to its height.
func (a alphabet) announced(h header, lines []line) []line {
	var rows []line
	for _, l := range lines {
		if cells := a.cells(l); len(cells) == h.size.Width && len(rows) < h.size.Height {
			rows = append(rows, line{l.number, cells})
		}
	}
	return rows
}

// gridUnder reads the grid that a header announces. Anything may follow it but
// one more row.
func (a alphabet) gridUnder(h header, lines []line) (grid, error) {
	height, width := h.size.Height, h.size.Width
	if min(height, width) < 1 || max(height, width) > board.MaxSide {
		return nil, h.errorf("a width of %d and a height of %d are out of range: use sides from 1 to %d", width, height, board.MaxSide)
	}
	rows := a.rows(lines)
	if height != width && a.leading(rows, height) == width {
		return nil, h.errorf("the header gives width %d and height %d, but the grid has width %[2]d and height %[1]d: they look swapped, so exchange them", width, height)
	}
	found := a.leading(rows, width)
	switch {
	case found > height && rows[height].number == rows[height-1].number+1:
		return nil, rows[height].errorf("the grid has %s, but the header gives height %d: correct one of them", english.Count(found, "row"), height)
	case found >= height:
		return rows[:height], nil
	case found == len(rows):
		return nil, h.errorf("the grid has %s, but the header gives height %d: correct one of them", english.Count(found, "row"), height)
	}
	odd := rows[found]
	err := a.check(odd)
	switch {
	case err == nil:
		return nil, odd.errorf("this row has %s, but the header gives width %d: correct one of them", english.Count(len(odd.text), "cell"), width)
	case utf8.RuneCountInString(odd.text) != width:
		return nil, fmt.Errorf("the header gives height %d, but after %s: %w", height, english.Count(found, "row"), err)
	}
	return nil, err
}

// leading counts the rows at the top that are well formed and of the width.
func (a alphabet) leading(rows []line, width int) int {
	for i, row := range rows {
		if len(row.text) != width || a.check(row) != nil {
			return i
		}
	}
	return len(rows)
}

// wordedComment is a comment that cannot be taken for cells: a # that stands
// alone, and then two letters that no format has for a symbol.
var wordedComment = regexp.MustCompile(`(^|\s)#\s[^#]*[^\PLFfHhMmXx]{2}.*`)

// closeHashes rewrites the lines of a position that draws its closed cells with
// #, and returns any other's as they are. The function picks the grid's rows.
//
// Once # is a cell, it starts no comment but a worded one. Otherwise a row with
// a typo in it would vanish unnoticed.
func (a alphabet) closeHashes(lines []line, pick func([]line) []line) ([]line, error) {
	var bare []line
	for _, l := range lines {
		bare = append(bare, line{l.number, wordedComment.ReplaceAllString(l.text, "")})
	}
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
