package userfile

import (
	"io"
	"maps"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheLimitCountsDecodedText(t *testing.T) {
	for _, saved := range []string{"ač", "\ufeffač", "\xff\xfea\x00\x0d\x01", "\xfe\xff\x00a\x01\x0d"} {
		text, err := ReadText(strings.NewReader(saved), 3)
		require.NoError(t, err)
		assert.Equal(t, "ač", text)
		_, err = ReadText(strings.NewReader(saved), 2)
		assert.ErrorContains(t, err, "larger than the limit")
	}
}

func TestStrictReadingRefusesOnlyBadBytes(t *testing.T) {
	for _, saved := range []string{"a\ufffd", "\ufeffa\ufffd", "\xff\xfea\x00\xfd\xff"} {
		text, err := readAll(NewStrictReader(iotest.OneByteReader(strings.NewReader(saved))), 10)
		require.NoError(t, err)
		assert.Equal(t, "a\ufffd", text)
	}
	for _, saved := range []string{"a\n\xe9b\n", "\ufeffa\n\xe9b\n", "a\n\xc4"} {
		_, err := readAll(NewStrictReader(strings.NewReader(saved)), 10)
		require.ErrorIs(t, err, ErrNotUTF8)
		assert.ErrorContains(t, err, "line 2: ")
	}
}

func TestEveryLineEndBecomesOneLF(t *testing.T) {
	const saved = "a\r\nb\rc\n\r\r\n\nd\r"
	for _, r := range []io.Reader{strings.NewReader(saved), iotest.OneByteReader(strings.NewReader(saved))} {
		text, err := io.ReadAll(WithLF(r))
		require.NoError(t, err)
		assert.Equal(t, "a\nb\nc\n\n\n\nd\n", string(text))
	}
}

func TestLinesKeepTheirNumbers(t *testing.T) {
	assert.Equal(t, map[int]string{1: "a", 3: " b c\t", 4: "d", 5: " ", 6: "e"}, maps.Collect(Lines("a\r\n\r\n b c\t\rd\n \ne")))
}
