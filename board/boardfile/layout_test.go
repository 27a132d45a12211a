package boardfile_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/board/boardfile"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
)

// One layout in every format.
const (
	contest = "+----------\n--+-------+\n"
	mbf     = "\x0b\x02\x00\x03\x00\x00\x02\x01\x0a\x01"
	hex     = "0b 02 00 03 00 00 02 01 0a 01\n"
	rawvf   = "RawVF_Version: Rev5\nPlayer: A\nWidth: 11\nHeight: 2\nMines: 3\nBoard:\n*0000000000\n00*0000000*\nEvents:\n0.00 lc 2 1 (24 8)\n"
)

var formats = map[boardfile.Format]string{boardfile.FormatContest: contest, boardfile.FormatMBF: mbf, boardfile.FormatHex: hex}

func layoutFiles(tb testing.TB) map[string]string {
	tb.Helper()
	files := map[string]string{
		"MBF":                    mbf,
		"MBF in any order":       mbf[:4] + mbf[8:] + mbf[4:8],
		"hex without spaces":     strings.ReplaceAll(hex, " ", ""),
		"hex in a column":        strings.ReplaceAll(hex, " ", "\n"),
		"contest spaced out":     strings.Join(strings.Split(contest, ""), " \t"),
		"RAWVF by a GBK player":  strings.Replace(rawvf, "Player: A", "Player: \xd5\xc5\x81#\x1b\xf0", 1),
		"RAWVF with bare events": strings.Replace(rawvf, "Events:\n", "", 1),
	}
	for format, clean := range map[string]string{
		"contest": contest, "hex": hex, "RAWVF": rawvf,
		"bits":                 "10000000000\n00100000001\n",
		"spaced bits":          "1 0 0 0 0 0 0 0 0 0 0\n0 0 1 0 0 0 0 0 0 0 1\n",
		"JSON":                 "[[1,0,0,0,0,0,0,0,0,0,0],\n[0,0,1,0,0,0,0,0,0,0,1]]\n",
		"fenced":               "```\n" + contest + "```\n",
		"RAWVF without Mines":  strings.Replace(rawvf, "Mines: 3\n", "", 1),
		"RAWVF without Board":  strings.Replace(rawvf, "Board:\n", "", 1),
		"RAWVF without labels": strings.NewReplacer("Mines: 3\n", "", "Board:\n", "", "Events:\n", "").Replace(rawvf),
	} {
		for form, text := range saved(tb, clean, false) {
			files[format+", "+form] = text
		}
	}
	return files
}

func readLayout(text, name string) (board.Layout, error) {
	return boardfile.ReadLayout(strings.NewReader(text), name)
}

func TestALayoutReadsTheSameHoweverItWasSavedAndNamed(t *testing.T) {
	for form, text := range layoutFiles(t) {
		for _, name := range []string{"-", "f.txt", "f.MBF", "f.hex", "f.rawvf"} {
			layout, err := readLayout(text, name)
			require.NoError(t, err, form)
			assert.Equal(t, contest, layout.String(), form)
		}
	}
}

func TestAReplayMayBeOfAnyLength(t *testing.T) {
	layout, err := readLayout(rawvf+strings.Repeat("0.01 mv 2 1 (24 8)\n", 100_000), "f")
	require.NoError(t, err)
	assert.Equal(t, contest, layout.String())
}

func TestTheLargestLayoutFitsEvenSpacedOut(t *testing.T) {
	layout, err := readLayout(strings.Repeat(strings.Repeat("+ - ", 128)+"\r\n", 256), "f")
	require.NoError(t, err)
	assert.Equal(t, "256x256_32768", layout.Size().String())
}

func TestLayoutsAreWrittenAsTheFormatsSay(t *testing.T) {
	layout, err := readLayout(contest, "f")
	require.NoError(t, err)
	for format, want := range formats {
		var file strings.Builder
		require.NoError(t, boardfile.WriteLayout(&file, layout, format))
		assert.Equal(t, want, file.String())
	}
}

// The sides spell byte-order marks, +-, a comment, hex digits and a line end.
func TestMBFIsNeverTakenForText(t *testing.T) {
	for _, name := range []string{"254x255_300", "255x254_11520", "187x239_43000", "45x43_0", "32x35_10", "48x49_5", "10x13_10", "255x255_65024"} {
		b, err := board.Parse(name, board.Start{Rule: board.None})
		require.NoError(t, err)
		assertRoundTrips(t, boardtest.Deal(b, 1))
	}
}

func assertRoundTrips(t *testing.T, layout board.Layout) {
	t.Helper()
	for format := range formats {
		var file bytes.Buffer
		err := boardfile.WriteLayout(&file, layout, format)
		if format != boardfile.FormatContest && max(layout.Size().Height, layout.Size().Width) > 255 {
			require.ErrorContains(t, err, "MBF cannot hold board")
			assert.Zero(t, file.Len())
			continue
		}
		require.NoError(t, err)
		again, err := boardfile.ReadLayout(&file, "f"+format.Extension())
		require.NoError(t, err)
		assert.Equal(t, layout, again)
	}
}

func TestMBFRefusesASideOf256(t *testing.T) {
	layout, err := board.NewLayout(1, 256, nil)
	require.NoError(t, err)
	assertRoundTrips(t, layout)
}

var badLayouts = [][3]string{
	{"f", "+--\n\n-+\n", "f:3: this row has 2 cells, but the first has 3"},
	{"f", "+--\r\n\r\n-+--\r\n", "f:3: this row has 4 cells"},
	{"f", "+--\r-*-\r", "f:2: unexpected '*'"},
	{"f", "---\n#--\n", "f:2: unexpected '#'"},
	{"f", "--#\n--#\n", "f:1: unexpected '#'"},
	{"f", "+\x00-\x00", "f: neither text, in UTF-8 or in UTF-16 with a byte-order mark, nor MBF"},
	{"f", " \n", "f: no rows"},
	{"f", "++\n", "f: board 1x2_2 needs a safe cell"},
	{"f", strings.Repeat("-", 257), "f:1: the board is too large"},
	{"f", strings.Repeat("-\n", 257), "f:257: the board is too large"},
	{"f", "2x1x1\n1H\n", "f:1: unexpected '2': write + for a mine"},
	{"f.mbf", "\x08\x08", "2 bytes are too few"},
	{"f.abf", mbf[:9], "nor MBF: the header gives 3 mines, which makes 10 bytes, but there are 9"},
	{"f.mbf", mbf + "\x00\x01", "but there are 12"},
	{"f.mbf", "\x02\x0b" + mbf[2:], "a mine is in column 2 and row 1, counted from 0, but the header gives width 2 and height 11"},
	{"f.mbf", "\x02\x02\x00\x01\x02\x02", "column 2 and row 2, counted from 0"},
	{"f.mbf", "\x02\x02\x00\x02\x01\x00\x01\x00", "the mine at (0, 1) is listed twice"},
	{"f.mbf", "\x00\x02\x00\x00", "out of range"},
	{"f", "02 02 00 01\n0g 00\n", `f:2: "0g" is not MBF as hex`},
	{"f.hex", "2 2 0 0\n", `f.hex:1: "2" is not MBF as hex`},
	{"f", "02 02 00 01 00\n", "f: read as MBF in hex: the header gives 1 mine,"},
	{"f", "02 0b" + hex[5:], "the header gives width 2 and height 11"},
	{"f.rawvf", "Width: 2\n", "has no board"},
	{"f", "#--\n#--\n", "f:1: unexpected '#': write + for a mine"},
	{"f", "-1 -1\n-1 1\n", "f:1: unexpected '1': write + for a mine"},
	{"f", "Width: 2\nHeight: 2\n*0\n", "f:3: the grid has 1 row, but the header gives height 2"},
	{"f", "Width: 2\nHeight: 1\nMines: 2\n*0\n", "f:4: the grid has 1 mine, but the header gives 2"},
	{"f", strings.Replace(rawvf, "Height: 2\n", "", 1), `f:5: no "Height:" line`},
	{"f", strings.Replace(rawvf, "11", "wide", 1), `f:3: Width is "wide"`},
	{"f", strings.Replace(rawvf, "11", "300", 1), "f:6: a width of 300 and a height of 2 are out of range"},
	{"f", strings.Replace(rawvf, "11", "12", 1), "f:7: this row has 11 cells, but the header gives width 12"},
	{"f", strings.Replace(rawvf, "11\nHeight: 2", "2\nHeight: 11", 1), "f:7: this row has 11 cells, but the header gives width 2 and height 11"},
	{"f", strings.Replace(rawvf, "Height: 2", "Height: 3", 1), "f:6: the grid has 2 rows, but the header gives height 3"},
	{"f", strings.Replace(rawvf, "Height: 2", "Height: 1", 1), "f:8: this is row 2, but the header gives height 1"},
	{"f", strings.Replace(rawvf, "Mines: 3", "Mines: 4", 1), "f:6: the grid has 3 mines, but the header gives 4"},
	{"f", strings.Replace(rawvf, "00*0", "01*0", 1), "f:8: unexpected '1'"},
}

func TestLayoutErrorsNameTheFileTheLineAndTheCause(t *testing.T) {
	for _, c := range badLayouts {
		_, err := readLayout(c[1], c[0])
		assert.ErrorContains(t, err, c[2])
	}
	_, err := readLayout(contest+strings.Repeat(" ", 1<<20), "f")
	assert.ErrorContains(t, err, "f: larger than the limit of 1024 KiB")
}

// The name steers a damaged file to each of the parsers in turn.
func FuzzReadLayout(f *testing.F) {
	for _, text := range layoutFiles(f) {
		f.Add(text)
	}
	for _, c := range badLayouts {
		f.Add(c[1])
	}
	for text := range refusedLayouts {
		f.Add(slashed(text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"f", "f.mbf", "f.hex", "f.rawvf"} {
			if layout, err := readLayout(text, name); err != nil {
				require.Regexp(t, oneLineError, err.Error())
			} else {
				assertRoundTrips(t, layout)
			}
		}
	})
}

func TestSeveralBoardsInOneFileAreRefused(t *testing.T) {
	const want = "set:1: this is the heading of one of several boards"
	_, err := boardfile.ReadLayout(strings.NewReader("==> seed 1 <==\n+-\n\n==> seed 2 <==\n-+\n"), "set")
	assert.ErrorContains(t, err, want)
	_, err = boardfile.ReadPosition(strings.NewReader("==> seed 1 <==\n2x1x1\n1H\n\n==> seed 2 <==\n2x1x1\nH1\n"), "set", boardfile.PositionOptions{})
	assert.ErrorContains(t, err, want)
}

func TestALayoutInHexIsNoPosition(t *testing.T) {
	_, err := boardfile.ReadPosition(strings.NewReader("04 02 00 02 00 00 02 01\n"), "a.hex", boardfile.PositionOptions{Mines: 2})
	assert.ErrorContains(t, err, "a .hex file is a layout")
}

func TestABinaryReplayIsRefused(t *testing.T) {
	const avf = "\x34\x00\x00\x00\x00\x03\x01\x02[0|1.2.2020.10:00:00:000|1.10:00:09:000|B12T9.00]\x00\x01"
	for _, c := range [][3]string{
		{"f", "*rmv\x00\x01\x00\x00", "RMV"},
		{"f.avf", "*rmv\x00\x01\x00\x00", "RMV"},
		{"f.mbf", "\x11M\x00\x00\x00", "MVF"},
		{"f.mvf", "\x08\x08\x00\x01\x00", "MVF"},
		{"f", avf, "AVF"},
		{"f.EVF", "\x03\x80\x00\x08\x08\x00\x0a", "EVF"},
	} {
		_, err := readLayout(c[1], c[0])
		require.ErrorContains(t, err, "if it is a replay, convert it to RAWVF", c[2])
		_, err = boardfile.ReadPosition(strings.NewReader(c[1]), c[0], boardfile.PositionOptions{})
		require.ErrorContains(t, err, "not text", c[2])
	}
	layout, err := readLayout(rawvf, "f.avf")
	require.NoError(t, err)
	assert.Equal(t, contest, layout.String())
}
