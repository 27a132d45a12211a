package boardfile

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/lists"
)

// This file deals with what comes along when a grid is copied from a page, a chat or a console.

// A fence's language has a letter that no grid has for a cell. Anything else beside it is a row, as in a chat.
var fence = regexp.MustCompile("(```+|~~~+)( *[a-z]*[a-eg-ln-wyz][a-z]*\\s*$)?")

// unfence returns the lines of a Markdown code block, or all the lines if there is none.
func unfence(lines []line) ([]line, error) {
	if !slices.ContainsFunc(lines, func(l line) bool { return strings.ContainsAny(l.text, "`~") }) {
		return lines, nil
	}
	var block []line
	fences, indent := 0, ""
	for _, l := range lines {
		if fences == 0 {
			indent = l.text[:len(l.text)-len(strings.TrimLeft(l.text, " "))]
		}
		for i, part := range fence.Split(l.text, -1) {
			fences += min(i, 1)
			text := strings.TrimPrefix(part, indent)
			if fences > 2 {
				return nil, l.errorf("a second code block starts here: give each its own file")
			}
			if fences == 1 && text != "" && (part == l.text || strings.TrimSpace(text) != "") {
				block = append(block, line{l.number, text})
			}
		}
	}
	if len(block) == 0 {
		return lines, nil
	}
	return block, nil
}

var (
	separators = regexp.MustCompile(`[\s,;|"]+`)
	rowLabel   = regexp.MustCompile(`^"?(\d+)[\s,;|":]`)
)

func (l line) items() []string { return strings.Fields(separators.ReplaceAllString(l.content(), " ")) }

func withContent(lines []line) []line {
	return slices.DeleteFunc(slices.Clone(lines), func(l line) bool { return l.content() == "" })
}

// checkNotNumbered refuses a first row or column that counts up, over so many
// cells at least. No position has one: its last number could not hold in the corner.
func checkNotNumbered(lines []line, least int) error {
	rows := withContent(lines)
	if len(rows) < 2 {
		return nil
	}
	heading := rows[0].items()
	if len(heading) == 1 {
		heading = strings.Split(heading[0], "")
	}
	labels := make([]string, len(rows))
	for i, row := range rows {
		if match := rowLabel.FindStringSubmatch(row.content()); match != nil {
			labels[i] = match[1]
		}
	}
	if countsUp(heading, least) || countsUp(labels, least) {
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
		return line{l.number, strings.ReplaceAll(wordedComment.ReplaceAllString(l.text, ""), "#", "?")}
	}))
	if len(rows) < 2 {
		return nil
	}
	numbers := rows[0].items()
	if len(numbers) < 2 || len(numbers) > 3 {
		return nil
	}
	width := len(rows[1].items())
	if width == 1 {
		width = len(rows[1].content())
	}
	sides := []string{strconv.Itoa(len(rows) - 1), strconv.Itoa(width)}
	if slices.Equal(numbers[:2], sides) || numbers[0] == sides[1] && numbers[1] == sides[0] {
		return rows[0].errorf("%.30q looks like the size of the grid, which is not read in this form: delete the line", rows[0].content())
	}
	return nil
}

// checkOneGrid refuses rows that stand in several blocks. Those that all stand apart are one grid.
func checkOneGrid(rows []line) error {
	var apart []line
	for i := 1; i < len(rows); i++ {
		if rows[i].number > rows[i-1].number+1 {
			apart = append(apart, rows[i])
		}
	}
	if len(apart) > 0 && len(apart) < len(rows)-1 {
		return apart[0].errorf("a second board may start here, after a line with no cells: give each its own file, or delete that line")
	}
	return nil
}
