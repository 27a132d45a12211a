// Package textfile turns users' files into text, and keeps their text harmless
// where it is written.
package userfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// NewTextReader decodes r as UTF-8, or as what its byte-order mark says.
func NewTextReader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
}

// ErrNotUTF8 says that a text has bytes which stand for no character.
var ErrNotUTF8 = errors.New("the text has a character that cannot be read: save it as UTF-8")

// NewStrictReader is NewReader for text that names things, where U+FFFD in place
// of bad bytes would make different names equal. It stops at them with ErrNotUTF8.
func NewStrictReader(r io.Reader) io.Reader {
	return strictReader{transform.NewReader(r, transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator))}
}

type strictReader struct{ text io.Reader }

func (s strictReader) Read(p []byte) (int, error) {
	n, err := s.text.Read(p)
	if errors.Is(err, encoding.ErrInvalidUTF8) {
		err = ErrNotUTF8
	}
	return n, err
}

// WithLF passes text on with LF for every line end, be it LF, CRLF or CR.
func WithLF(text io.Reader) io.Reader { return &lineEnds{text: text} }

type lineEnds struct {
	text    io.Reader
	afterCR bool
}

func (e *lineEnds) Read(p []byte) (int, error) {
	n, err := e.text.Read(p)
	kept := p[:0]
	for _, b := range p[:n] {
		if b == '\r' {
			kept = append(kept, '\n')
		} else if b != '\n' || !e.afterCR {
			kept = append(kept, b)
		}
		e.afterCR = b == '\r'
	}
	return len(kept), err
}

// ReadText returns all of r as text, and refuses more than limit bytes of it.
func ReadText(r io.Reader, limit int) (string, error) { return readAll(NewTextReader(r), limit) }

// ReadStrict is Read, but refuses bytes that are not UTF-8, and names their line.
func ReadStrict(r io.Reader, limit int) (string, error) { return readAll(NewStrictReader(r), limit) }

func readAll(r io.Reader, limit int) (string, error) {
	text, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	if errors.Is(err, ErrNotUTF8) {
		return "", fmt.Errorf("line %d: %w", 1+bytes.Count(text, []byte("\n")), err)
	} else if err != nil {
		return "", err
	}
	if len(text) > limit {
		return "", fmt.Errorf("larger than the limit of %d KiB; check that it is the right file", limit>>10)
	}
	return string(text), nil
}

// Lines yields the lines that are not empty, without their ends, each with its
// number from 1. A line ends with LF, CRLF or CR.
func Lines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.SplitSeq(toLF.Replace(text), "\n") {
			if number++; line != "" && !yield(number, line) {
				return
			}
		}
	}
}

var toLF = strings.NewReplacer("\r\n", "\n", "\r", "\n")
