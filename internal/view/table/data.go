package table

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
)

// Data is one rectangular table for programs.
type Data struct {
	Columns []string
	// Each row has one field for each column.
	Rows [][]Field
}

// Field is a value in Data. The zero Field is a missing value.
type Field struct{ csv string }

// Text returns a field that a spreadsheet will not take for a formula.
func Text(text string) Field { return Field{userfile.ForSpreadsheet(userfile.Printable(text))} }

// Int returns a whole number.
func Int(n int64) Field { return Field{strconv.FormatInt(n, 10)} }

// Float returns a number at full precision. One that is not finite is missing.
func Float(x float64) Field {
	if math.IsInf(x, 0) || math.IsNaN(x) {
		return Field{}
	}
	return Field{strconv.FormatFloat(x, 'g', -1, 64)}
}

// WriteCSV writes a header and the rows.
func WriteCSV(w io.Writer, data Data) error {
	lines := append([][]Field{lists.Map(data.Columns, Text)}, data.Rows...)
	return csv.NewWriter(w).WriteAll(lists.Map(lines, func(line []Field) []string {
		return lists.Map(line, func(f Field) string { return f.csv })
	}))
}

// WriteJSON writes a value as indented JSON that is safe to show on a terminal.
func WriteJSON(w io.Writer, value any) error {
	encoded, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	var text strings.Builder
	for _, r := range string(encoded) {
		if r != '\n' && userfile.SteersTerminal(r) { // the encoder lets those above U+001F through
			fmt.Fprintf(&text, `\u%04x`, r)
		} else {
			text.WriteRune(r)
		}
	}
	_, err = fmt.Fprintln(w, text.String())
	return err
}
