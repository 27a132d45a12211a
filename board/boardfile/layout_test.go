package boardfile_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/sweeplab/sweeplab/board/boardfile"
)

const clean = "+--\n-+-\n"

func spellings(tb testing.TB) map[string]string {
	tb.Helper()
	utf16 := func(order unicode.Endianness) string {
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String("+--\r\n-+-\r\n")
		require.NoError(tb, err)
		return text
	}
	return map[string]string{
		"clean":            clean,
		"no final newline": "+--\n-+-",
		"CRLF":             "+--\r\n-+-\r\n",
		"CR":               "+--\r-+-\r",
		"BOM":              "\ufeff" + clean,
		"UTF-16LE":         utf16(unicode.LittleEndian),
		"UTF-16BE":         utf16(unicode.BigEndian),
		"spaces and tabs":  " + - -\u00a0\n\t-\t+\t- \n",
		"blank lines":      "\n\n+--\n \t\n-+-\n\n",
	}
}

func TestALayoutReadsTheSameHoweverItWasSaved(t *testing.T) {
	for name, text := range spellings(t) {
		layout, err := boardfile.ReadLayout(strings.NewReader(text), name)
		require.NoError(t, err)
		assert.Equal(t, clean, layout.String(), name)
	}
}

func TestTheLargestLayoutFitsEvenSpacedOut(t *testing.T) {
	layout, err := boardfile.ReadLayout(strings.NewReader(strings.Repeat(strings.Repeat("+ - ", 128)+"\r\n", 256)), "f")
	require.NoError(t, err)
	assert.Equal(t, "256x256_32768", layout.Size().String())
}

func TestErrorsNameTheFileTheLineAndTheCause(t *testing.T) {
	for _, c := range [][2]string{
		{"+--\n\n-+\n", "f:3: this row has 2 cells, but the first has 3"},
		{"+--\r\n\r\n-+--\r\n", "f:3: this row has 4 cells"},
		{"+--\r-*-\r", "f:2: unexpected '*'"},
		{"+\x00-\x00", `f:1: unexpected '\x00'`},
		{" \n", "f: no rows"},
		{"++\n", "f: board 1x2_2 needs a safe cell"},
		{strings.Repeat("-", 257), "f:1: the board is too large"},
		{strings.Repeat("-\n", 257), "f:257: the board is too large"},
		{strings.Repeat(" ", 1<<20+1), "f: larger than the limit of 1024 KiB"},
	} {
		_, err := boardfile.ReadLayout(strings.NewReader(c[0]), "f")
		assert.ErrorContains(t, err, c[1])
	}
}

func FuzzReadLayout(f *testing.F) {
	for _, text := range spellings(f) {
		f.Add(text)
	}
	f.Add("+-\n+\n")
	f.Add("\xff\xfe+")
	f.Fuzz(func(t *testing.T, text string) {
		layout, err := boardfile.ReadLayout(strings.NewReader(text), "f")
		if err != nil {
			require.Regexp(t, `^f(:\d+)?: [^\r\n]+$`, err.Error())
			return
		}
		again, err := boardfile.ReadLayout(strings.NewReader(layout.String()), "f")
		require.NoError(t, err)
		assert.Equal(t, layout, again)
	})
}
