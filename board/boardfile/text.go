// Package boardfile reads and writes the files that Minesweeper people exchange.
//
// A layout says where the mines are: [ReadLayout] reads the contest's format,
// MBF as bytes or as hex, RAWVF, and rows of 0 and 1. A position is what a player sees:
// [ReadPosition] reads .mine files, links, plain grids and arrays of integers.
//
// Text may be UTF-8, or UTF-16 with a byte-order mark, with any system's line
// ends. Of Markdown, the one code block is read. A # starts a comment, unless a position
// draws its closed cells with it. What could be read in two ways is refused, and
// errors name the file, the line and the cause.
//
// A text becomes lines (text.go), and those a grid with one byte for each cell, whether
// they are rows of symbols (grid.go) or an array (array.go). The grid becomes a
// layout (layout.go) or a position (position.go, and plain.go for the dialects).
package boardfile

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
)

// maxFileSize is many times the text of the largest board.
const maxFileSize = 1 << 20

// A line is one line of a file, without its end.
type line struct {
	number int // from 1
	text   string
}

// splitLines leaves out the lines that hold nothing at all.
func splitLines(text string) (lines []line) {
	for number, content := range userfile.Lines(text) {
		lines = append(lines, line{number, strings.Map(plainSpace, content)})
	}
	return lines
}

func joinLines(lines []line) string {
	return strings.Join(lists.Map(lines, func(l line) string { return l.text }), "\n")
}

// plainSpace makes all white space but a tab a space, since pages keep a grid's as no-break ones.
func plainSpace(symbol rune) rune {
	if symbol != '\t' && unicode.IsSpace(symbol) {
		return ' '
	}
	return symbol
}

// content is the line without its comment and the white space around it.
func (l line) content() string { return strings.TrimSpace(l.indented()) }

// indented is the content with the white space before it.
func (l line) indented() string {
	text, _, _ := strings.Cut(l.text, "#")
	return strings.TrimRightFunc(text, unicode.IsSpace)
}

// opening returns the first line with any content, if there is one, and the lines after it.
func opening(lines []line) (first line, rest []line) {
	at := slices.IndexFunc(lines, func(l line) bool { return l.content() != "" })
	if at < 0 {
		return line{}, nil
	}
	return lines[at], lines[at+1:]
}

func withContent(lines []line) []line {
	return slices.DeleteFunc(slices.Clone(lines), func(l line) bool { return l.content() == "" })
}

func anyContent(lines []line, pattern *regexp.Regexp) bool {
	return slices.ContainsFunc(lines, func(l line) bool { return pattern.MatchString(l.content()) })
}

func isBinary(symbol rune) bool { return unicode.IsControl(symbol) && !unicode.IsSpace(symbol) }

func extension(name string) string { return strings.ToLower(filepath.Ext(name)) }

// boardLines returns the lines that hold the text's one board.
func boardLines(lines []line) ([]line, error) {
	lines, err := unfence(lines)
	// head and sweeplab generate print such a line above each of several files.
	if first, _ := opening(lines); strings.HasPrefix(first.content(), "==> ") {
		return nil, first.errorf("this is the heading of one of several boards: give each its own file")
	}
	return lines, err
}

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

// A lineError is a mistake on one line of a file.
type lineError struct {
	error
	number int
}

func (e lineError) Unwrap() error { return e.error }

func (l line) errorf(format string, args ...any) error {
	return lineError{fmt.Errorf(format, args...), l.number}
}

// locate puts the file's name, and the line if it is known, in front of an error.
func locate(name string, err error) error {
	if err == nil {
		return nil
	}
	if at, ok := errors.AsType[lineError](err); ok {
		return fmt.Errorf("%s:%d: %w", name, at.number, err)
	}
	return fmt.Errorf("%s: %w", name, err)
}
