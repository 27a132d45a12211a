package boardfile

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// JSMinesweeper's getSimpleCompressedData (commit d8ff392) made all but the first of these, from
// positions of ours: without flags, with right ones, and with some that are wrong.
var links = map[string]string{
	"afaeaaafXlVxZ":                  "5x4x5 HHHHH H1HHH H3HHH HHHHH",
	"afaeaaabVlTbTdlTdS":             "5x4x1 HHHH1 HH0HH 0001H H000H",
	"aiaeaaalbObPeObObOcOeOcOdPc":    "8x4x11 2H4HH210 3H4H5H20 H3225H30 H201HH20",
	"agaeaaailSlS3Ss2SlbxTlWblS":     "6x4x8 1H2HFF H3FH32 3HH2HH HHH01H",
	"ajaeaaaub2S3S6lW4U2Ts2S2S2Ul":   "9x4x20 3FHFFHFFF FF5HHHHHF FFHHHFHH3 FHFHFHHH1",
	"ahaeaaapb2S2UbOTGVyT2U2S3":      "7x4x15 2FHFHHH 2HHH6HH HH54HHF HHHFHFF",
	"acasaaav6cOb99b3bQbS6S2Ts2Sl3S": "2x18x21 FF FF F4 2H 1F F2 FF 5H HH 4H FF FF FH FH H4 FH 4F FH",
	"akaeaaaih2fOf2b2OdOcOcSe2c":     "10x4x8 0011101F21 123H11223F 1FH211H23H 12H1012F21",
}

func TestLinks(t *testing.T) {
	for code, want := range links {
		for _, text := range []string{
			code, "analysis=" + code, "https://example.org/JSMinesweeper/index.html?board=30x16x99&analysis=" + code + "&seed=1",
			"\ufeff http://127.0.0.1:8099/#analysis=" + code + "\r\n", "[InternetShortcut]\r\nURL=https://example.org/?analysis=" + code, "<https://example.org/?analysis=" + code + ">.",
		} {
			marked, err := ReadPosition(strings.NewReader(text), "link", PositionOptions{})
			require.NoError(t, err, text)
			var file strings.Builder
			require.NoError(t, WritePosition(&file, marked))
			assert.Equal(t, strings.Fields(want), strings.Fields(file.String()), text)
		}
	}
}

func TestALinkInACommentIsAComment(t *testing.T) {
	for _, text := range []string{"2x1x1\nH1\nhttps://example.org/?analysis=afaeaaafXlVxZ", "# from https://example.org/?analysis=afaeaaafXlVxZ\n?1"} {
		marked, err := ReadPosition(strings.NewReader(text), "file", PositionOptions{Mines: 1})
		require.NoError(t, err)
		assert.Equal(t, "?1\n", marked.Position.String())
	}
}

func TestDamagedLinks(t *testing.T) {
	for code, message := range map[string]string{
		"":                                       "too short",
		"afaeaaafXlVx":                           "only 12 of its 20 cells",
		"afaeaaafXlVxZZ":                         "more than its 20 cells",
		"afaeaaaf" + strings.Repeat("Z", 1000):   "more than its 20 cells",
		"afaeaaafXl%20VxZ":                       `it has a '%'`,
		"9999aaafZ":                              "3843 columns",
		"afaeaazzXlVxZ":                          "0 to 19 mines",
		"acabaaabM2":                             "shows 9",
		"afaeaaafXlVxZ\n?analysis=afaeaaafXlVxZ": "several links",
	} {
		_, err := ReadPosition(strings.NewReader("?analysis="+code), "link", PositionOptions{})
		assert.ErrorContains(t, err, message, code)
	}
}

func TestALinkMayDistrustItsFlags(t *testing.T) {
	for more, flags := range map[string]bool{"": true, "&flags=ignore": false} {
		marked, err := ReadPosition(strings.NewReader("http://127.0.0.1/#analysis=adabaaab99S"+more), "link", PositionOptions{})
		require.NoError(t, err)
		assert.Equal(t, flags, len(marked.Flags) > 0)
	}
}
