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
