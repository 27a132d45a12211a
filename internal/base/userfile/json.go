package userfile

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
)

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
	text, err := ReadStrict(file, maxSize)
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
