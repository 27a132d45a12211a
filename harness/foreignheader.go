package harness

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// foreignHeader is the line that names the columns of a file of games played elsewhere.
type foreignHeader struct {
	names     []string
	separator rune
	line      int
}

// findHeader reads up to and including the header, past any title above it.
func findHeader(text *bufio.Reader) (foreignHeader, error) {
	const maxTitleLines = 50
	first := ""
	for n := 1; n <= maxTitleLines; n++ {
		line, err := text.ReadString('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			return foreignHeader{}, err
		}
		for _, separator := range ",;\t" {
			if names := splitHeader(line, separator); describesGames(names) {
				return foreignHeader{names: names, separator: separator, line: n}, checkDistinct(names)
			}
		}
		first = cmp.Or(first, strings.TrimSpace(line))
	}
	return foreignHeader{}, fmt.Errorf(
		"no header, the first line being %.80q: begin with a line of columns, set apart by commas, that has board, seed, opened, and won or outcome", first)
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

func describesGames(names []string) bool {
	has := func(name string) bool { return slices.Contains(names, name) }
	return has("board") && has("seed") && has("opened") && (has("won") || has("outcome"))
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
