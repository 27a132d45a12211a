package boardfile

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/lists"
)

// Dialect says what a dot and a space mean in a plain grid. In every dialect a
// digit is an open cell, ?, x, H and # are closed cells, and *, M and F are known mines.
type Dialect string

// The dialects are named after the programs that use them.
const (
	DialectContest    Dialect = "contest"    // there are no dots, and spaces only set cells apart
	DialectMinesweepr Dialect = "minesweepr" // a dot is an open 0, and spaces only set cells apart
	DialectMinesolve  Dialect = "minesolve"  // a dot is a closed cell, and a space is an open 0
)

const (
	plainFlags   = "*MmFf"
	plainClosed  = "xX?Hh"
	plainSymbols = "012345678" + plainClosed + plainFlags
)

var dialects = map[Dialect]struct {
	alphabet
	zeros string
}{
	DialectContest:    {alphabet{plainSymbols, plainClosed, "write 0 to 8 for an open cell, ? for a closed one and * for a known mine"}, ""},
	DialectMinesweepr: {alphabet{plainSymbols + ".", plainClosed, "write a dot or 1 to 8 for an open cell, x for a closed one and * for a known mine"}, "."},
	DialectMinesolve:  {alphabet{plainSymbols + ". ", plainClosed + ".", "write a space or 1 to 8 for an open cell, a dot for a closed one and * for a known mine"}, " "},
}

// anyDialect reads a grid far enough to tell whether its dialect matters.
var anyDialect = alphabet{plainSymbols + ".", plainClosed, dialects[DialectContest].advice}

// ParseDialect reads contest, minesweepr or minesolve.
func ParseDialect(text string) (Dialect, error) {
	dialect := Dialect(strings.ToLower(text))
	if _, ok := dialects[dialect]; !ok {
		return "", fmt.Errorf("unknown dialect %q: use contest, minesweepr or minesolve", text)
	}
	return dialect, nil
}

// parsePlain reads a position that has no header: an array, or a grid of symbols.
func parsePlain(lines []line, options PositionOptions) (Marked, error) {
	marked, err := parseCells(lines, options)
	switch {
	case err != nil:
		return Marked{}, cmp.Or(checkNoSizeLine(lines), err)
	case !options.givesMines():
		return Marked{}, OptionError{errors.New("a plain grid does not say how many mines there are: give their number, known ones included"), "mines"}
	}
	return marked, nil
}

func parseCells(lines []line, options PositionOptions) (Marked, error) {
	dialect, err := ParseDialect(string(cmp.Or(options.Dialect, DialectContest)))
	if err != nil {
		return Marked{}, err
	}
	if first, _ := opening(lines); arrayStart.MatchString(first.content()) || anyContent(lines, minusOne) {
		g, err := positionArray.grid(lines)
		if err := cmp.Or(checkNotNumbered(lines, 2), err); err != nil {
			return Marked{}, err
		}
		return g.position(options.Mines, "", "")
	}
	if options.Dialect == "" {
		if err := checkUnambiguous(lines, options.Mines); err != nil {
			return Marked{}, err
		}
	}
	return dialect.parse(lines, options.Mines)
}

// drawn returns the lines of a grid of symbols, with # rewritten where it is a closed cell.
func (a alphabet) drawn(lines []line) ([]line, error) {
	// A dot must not make a comment of a row, even where it is a mistake.
	dotted := alphabet{symbols: a.symbols + "."}
	lines, err := a.closeHashes(lines, func(lines []line) []line {
		rows := dotted.rows(lines)
		if strings.ContainsAny(joinLines(rows), a.closed) {
			return rows
		}
		// With no other closed cell, a line of # is a row even if its width is wrong.
		return lists.Map(lines, dotted.row)
	})
	if err != nil {
		return nil, err
	}
	return lines, checkNotNumbered(lines, 2)
}

func (d Dialect) parse(lines []line, mines int) (Marked, error) {
	dialect := dialects[d]
	lines, err := dialect.drawn(lines)
	if err != nil {
		return Marked{}, err
	}
	if d == DialectMinesolve {
		rows := withContent(lines)
		if err := checkZerosCanBeCounted(rows); err != nil {
			return Marked{}, err
		}
		if isSpacedOut(rows) { // as zeros, these spaces would leave no room for a mine
			dialect.symbols = anyDialect.symbols
		}
	}
	g, err := dialect.grid(lines)
	if err := cmp.Or(err, checkLastColumn(g)); err != nil {
		return Marked{}, err
	}
	return g.position(mines, dialect.zeros, plainFlags)
}

// checkZerosCanBeCounted refuses white space that stands for an unknown number of open zeros.
func checkZerosCanBeCounted(rows []line) error {
	at := slices.IndexFunc(rows, func(row line) bool { return strings.Contains(row.indented(), "\t") })
	if isSpacedOut(rows) {
		at = unevenRow(rows)
	}
	if at >= 0 {
		return rows[at].errorf("the gaps do not tell how many cells they stand for: write 0 for each, and line up the columns")
	}
	return nil
}

// checkLastColumn refuses a column of spaces that looks like padding: in play,
// an open 0 opens its neighbours.
func checkLastColumn(g grid) error {
	if slices.ContainsFunc(g, func(row line) bool { return !strings.HasSuffix(row.text, " ") }) {
		return nil
	}
	for _, row := range g {
		if cells := strings.TrimRight(row.text, " "); strings.TrimRight(cells, "012345678") == cells && cells != "" {
			return row.errorf("every row ends in a space, which would be an open 0 beside a closed cell: remove the trailing spaces, or write 0 for them")
		}
	}
	return nil
}

// checkUnambiguous refuses a grid that the dialects read differently.
func checkUnambiguous(lines []line, mines int) error {
	drawn, err := anyDialect.drawn(lines)
	if err != nil {
		return err
	}
	rows := anyDialect.rows(drawn)
	if err := anyDialect.check(rows...); err != nil {
		return err
	}
	if at := slices.IndexFunc(rows, func(row line) bool { return strings.Contains(row.text, ".") }); at >= 0 {
		return rows[at].errorf("a dot may be an open 0 or a closed cell: %w",
			adviseDialect(lines, mines, meaning{DialectMinesweepr, "an open 0"}, meaning{DialectMinesolve, "a closed cell"}))
	}
	if gap, found := firstGap(drawn); found {
		return gap.errorf("a space may be an open 0 or no cell: %w",
			adviseDialect(lines, mines, meaning{DialectMinesolve, "an open 0"}, meaning{DialectContest, "no cell"}))
	}
	return nil
}

// A meaning is what a dialect takes a doubtful symbol for.
type meaning struct {
	dialect Dialect
	of      string
}

// adviseDialect offers a dialect only if it reads the grid, and says why another does not.
func adviseDialect(lines []line, mines int, meanings ...meaning) error {
	advice := lists.Map(meanings, func(m meaning) string {
		_, err := m.dialect.parse(lines, mines)
		if at, ok := errors.AsType[lineError](err); ok {
			return fmt.Sprintf("if it is %s, on line %d, %v", m.of, at.number, err)
		}
		if err != nil {
			return fmt.Sprintf("if it is %s, %v", m.of, err)
		}
		return fmt.Sprintf("if it is %s, choose the dialect %s", m.of, m.dialect)
	})
	return OptionError{errors.New(strings.Join(advice, "; ")), "dialect"}
}

// firstGap returns the first line with white space that may stand for a cell.
func firstGap(lines []line) (gap line, found bool) {
	rows := withContent(lines)
	if isSpacedOut(rows) {
		if at := unevenRow(rows); at >= 0 {
			return rows[at], true
		}
		return line{}, false
	}
	// Spaces at the ends of lines matter only if they fill the grid out to a rectangle.
	spaced := dialects[DialectMinesolve].rows(lines)
	filled := !slices.ContainsFunc(spaced, func(row line) bool { return len(row.text) != len(spaced[0].text) })
	for _, row := range spaced {
		if filled && len(row.content()) != len(rows[0].content()) {
			return row, true
		}
	}
	for _, row := range rows {
		if strings.ContainsAny(row.indented(), " \t") {
			return row, true
		}
	}
	return line{}, false
}

// unevenRow returns the first row whose cells, which all stand apart, have other
// gaps or another indentation than the first one's. It returns -1 if there is none.
func unevenRow(rows []line) int {
	var indent, gap string
	for i, row := range rows {
		gaps := nonSpace.Split(row.indented(), -1)
		if i == 0 {
			indent, gap = gaps[0], gaps[1]
		}
		if gaps[0] != indent || slices.ContainsFunc(gaps[1:len(gaps)-1], func(other string) bool { return other != gap }) {
			return i
		}
	}
	return -1
}

var (
	nonSpace      = regexp.MustCompile(`\S`)
	adjacentCells = regexp.MustCompile(`\S\S`)
)

// isSpacedOut reports whether white space sets every cell apart.
func isSpacedOut(rows []line) bool {
	return !slices.ContainsFunc(rows, func(row line) bool { return adjacentCells.MatchString(row.content()) })
}
