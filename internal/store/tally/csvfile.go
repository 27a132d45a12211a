package tally

import (
	"bufio"
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
)

// csvFile reads a table as people save it, whatever its separator, and past any title.
type csvFile struct {
	path, text string // the text, unless it is empty, stands for the file's
	// required has the names that each required column may have.
	required [][]string
	names    []string // of the columns, once the header is read
}

// column returns −1 if there is none of that name.
func (f *csvFile) column(name string) int { return slices.Index(f.names, name) }

// fieldAt is empty if there is no such column.
func fieldAt(fields []string, column int) string {
	if column < 0 {
		return ""
	}
	return fields[column]
}

// read calls begin, unless that is nil, after the header, and then visits each row that is not empty.
func (f *csvFile) read(ctx context.Context, begin func() error, visit func(fields []string, line int) error) error {
	var file io.Reader = strings.NewReader(f.text)
	if f.text == "" {
		opened, err := os.Open(f.path)
		if err != nil {
			return err
		}
		defer func() { _ = opened.Close() }()
		file = opened
	}
	lines := &runfolder.LineWatcher{Source: userfile.WithLF(userfile.NewStrictReader(file))}
	unreadable := func(err error) error {
		if errors.Is(err, userfile.ErrNotUTF8) {
			return fmt.Errorf("%s:%d: %w", f.path, lines.Lines+1, err)
		}
		return fmt.Errorf("%s: %w", f.path, err)
	}
	text := bufio.NewReader(lines)
	separator, headerLine, err := f.findHeader(text)
	if err != nil {
		return unreadable(err)
	}
	if begin != nil {
		err = begin()
	}
	for reader := fieldReader(text, separator); err == nil; err = context.Cause(ctx) {
		fields, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			return fmt.Errorf("%s:%d: %w: save it as CSV", f.path, headerLine+bad.StartLine, bad.Err)
		} else if err != nil {
			return unreadable(err)
		}
		line, _ := reader.FieldPos(0)
		if err := f.visitRow(fields, headerLine+line, visit); err != nil {
			return f.placed(lineError{headerLine + line, err})
		}
	}
	return err
}

// A lineError is about one of a file's rows.
type lineError struct {
	line int
	error
}

// placed names the file and the line of a lineError. Of two, one within the other, the inner one holds.
func (f *csvFile) placed(err error) error {
	at, ok := errors.AsType[lineError](err)
	if !ok {
		return err
	} else if inner, ok := errors.AsType[lineError](at.error); ok {
		at = inner
	}
	return fmt.Errorf("%s:%d: %w", f.path, at.line, at.error)
}

func (f *csvFile) visitRow(fields []string, line int, visit func([]string, int) error) error {
	for i := range fields {
		fields[i] = strings.TrimSpace(fields[i])
	}
	switch {
	case !slices.ContainsFunc(fields, func(field string) bool { return field != "" }):
		return nil
	case len(fields) != len(f.names):
		return fmt.Errorf("the row has %s, but the header has %d: give every row them all, and put a field with a comma in quotes",
			english.Count(len(fields), "field"), len(f.names))
	}
	return visit(fields, line)
}

// findHeader reads up to and including the header.
func (f *csvFile) findHeader(text *bufio.Reader) (separator rune, line int, err error) {
	const maxTitleLines = 50
	f.names = nil
	first, lacking := "", f.missingColumns()
	all := strings.Join(lacking, ", ")
	var nearly error // about the line that is most like a header
	for n := 1; n <= maxTitleLines; n++ {
		line, err := text.ReadString('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			return 0, 0, err
		}
		for _, separator := range ",;\t" {
			f.names = splitHeader(line, separator)
			if missing := f.missingColumns(); len(missing) == 0 {
				return separator, n, checkDistinct(f.names)
			} else if len(missing) < len(lacking) {
				lacking = missing
				nearly = fmt.Errorf("the header on line %d has no column %s: add what is missing, or rename a column", n, strings.Join(missing, ", and no "))
			}
		}
		first = cmp.Or(first, strings.TrimSpace(line))
	}
	return 0, 0, cmp.Or(nearly, fmt.Errorf("no header, the first line being %.80q: begin with a line of columns, set apart by commas, that has %s", first, all))
}

func fieldReader(text io.Reader, separator rune) *csv.Reader {
	reader := csv.NewReader(text)
	reader.Comma, reader.ReuseRecord, reader.FieldsPerRecord = separator, true, -1
	reader.TrimLeadingSpace = separator != '\t' // or empty fields vanish
	return reader
}

func splitHeader(line string, separator rune) []string {
	names, err := fieldReader(strings.NewReader(strings.ToLower(line)), separator).Read()
	if err != nil {
		return nil
	}
	for i := range names {
		names[i] = strings.TrimSpace(names[i])
	}
	return names
}

func (f *csvFile) missingColumns() (missing []string) {
	for _, choices := range f.required {
		if !slices.ContainsFunc(choices, func(name string) bool { return f.column(name) >= 0 }) {
			missing = append(missing, `"`+strings.Join(choices, `" or "`)+`"`)
		}
	}
	return missing
}

func checkDistinct(names []string) error {
	seen := make(map[string]bool)
	for _, name := range names {
		if name != "" && seen[name] {
			return fmt.Errorf("two columns are called %q: keep one", name)
		}
		seen[name] = true
	}
	return nil
}
