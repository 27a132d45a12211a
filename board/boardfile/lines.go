package boardfile

import (
	"errors"
	"fmt"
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

// A lineError is a mistake on one line of a file.
type lineError struct {
	error
	number int
}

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
