package userfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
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

// NewStrictReader is NewTextReader for text that names things, where U+FFFD in place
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
	if !e.afterCR && bytes.IndexByte(p[:n], '\r') < 0 {
		return n, err
	}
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

func readAll(r io.Reader, limit int) (string, error) {
	text, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	if errors.Is(err, ErrNotUTF8) {
		return "", fmt.Errorf("line %d: %w", 1+bytes.Count(text, []byte("\n")), err)
	}
	if err != nil {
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
			number++
			if line != "" && !yield(number, line) {
				return
			}
		}
	}
}

var toLF = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// DamageError says that a file is not as it was written.
type DamageError struct {
	Path string
	Err  error
	text string // in which to find the line
}

func (e *DamageError) Error() string {
	place, cause := e.Path, e.Err
	line := func(offset int64) string { return fmt.Sprintf("%s:%d", e.Path, 1+strings.Count(e.text[:offset], "\n")) }
	if syntax, ok := errors.AsType[*json.SyntaxError](cause); ok {
		place = line(syntax.Offset)
	} else if field, ok := errors.AsType[*json.UnmarshalTypeError](cause); ok {
		place, cause = line(field.Offset), fmt.Errorf("%s cannot be a JSON %.40s", cmp.Or(field.Field, "the whole"), field.Value)
	}
	return fmt.Sprintf("%s: damaged: %v: restore the file", place, cause)
}

// ReadJSON decodes a file that names its format, such as run.json, into v. The
// field that format points to must come out from 1 to newest.
func ReadJSON(path string, maxSize int, v any, format *int, newest int) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	text, err := readAll(NewStrictReader(file), maxSize)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	// Unmarshal goes on past a field of another type, so a newer format is known as such.
	switch err := json.Unmarshal([]byte(text), v); {
	case *format > newest:
		return fmt.Errorf("%s has format %d, and this sweeplab reads up to %d: install a newer one", path, *format, newest)
	case err != nil || *format < 1:
		return &DamageError{path, cmp.Or(err, errors.New("it names no format")), text}
	}
	return nil
}
