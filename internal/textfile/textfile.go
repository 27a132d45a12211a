// Package textfile turns users' files into text.
package textfile

import (
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// NewReader decodes r as UTF-8, or as what its byte-order mark says.
func NewReader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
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

// Read returns all of r as text, and refuses more than limit bytes of it.
func Read(r io.Reader, limit int) (string, error) {
	text, err := io.ReadAll(io.LimitReader(NewReader(r), int64(limit)+1))
	if err != nil {
		return "", err
	}
	if len(text) > limit {
		return "", fmt.Errorf("larger than the limit of %d KiB; check that it is the right file", limit>>10)
	}
	return string(text), nil
}
