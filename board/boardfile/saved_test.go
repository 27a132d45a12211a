package boardfile_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

// oneLineError is the shape of every reader's errors, for a file whose name starts with f.
const oneLineError = `^f[.a-z]*(:\d+)?: [^\x00-\x1f]+$`

// saved returns a clean text in the forms that people save it in. If spaces
// are cells, it adds none.
func saved(tb testing.TB, clean string, spacesAreCells bool) map[string]string {
	tb.Helper()
	ending := func(end string) string { return strings.ReplaceAll(clean, "\n", end) }
	utf16 := func(order unicode.Endianness) string {
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(ending("\r\n"))
		require.NoError(tb, err)
		return text
	}
	forms := map[string]string{
		"clean":            clean,
		"no final newline": strings.TrimSuffix(clean, "\n"),
		"CRLF":             ending("\r\n"),
		"CR":               ending("\r"),
		"BOM":              "\ufeff" + clean,
		"UTF-16LE":         utf16(unicode.LittleEndian),
		"UTF-16BE":         utf16(unicode.BigEndian),
		"upper case":       strings.ToUpper(clean),
		"lower case":       strings.ToLower(clean),
		"empty lines":      "\n\n" + ending("\n\n \t\n"),
		"comment lines":    "# Board: 1. Caf\xe9?\n#\n############\n" + ending("\n  # a note\n"),
		"comments":         ending("# a note\n"),
	}
	if !spacesAreCells {
		forms["trailing spaces"] = ending(" \t\u00a0 \n")
		forms["spaced comments"] = ending("  # a note\n")
	}
	return forms
}
