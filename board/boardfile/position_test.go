package boardfile_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/board/boardfile"
)

const mine = "5x3x3\nH1000\nH3210\nHFH10\n"

type options = boardfile.PositionOptions

// spellings are the same position in every format.
var spellings = []struct {
	text    string
	options options
}{
	{mine, options{}},
	{mine, options{Mines: 3}},
	{mine + "Game: 7.\n\nHHHHH\n", options{}},
	{"?1000\n?3210\n?M?10\n", options{Mines: 3}},
	{" ? 1 0 0 0\n ? 3 2 1 0\n ? * ? 1 0\n", options{Mines: 3}},
	{"x1000\nx3210\nx*x10\n", options{Mines: 3}},
	{"x 1 0 0 0\nx 3 2 1 0\nx * x 1 0\n", options{Dialect: boardfile.DialectContest, Mines: 3}},
	{"x1...\nx321.\nx*x1.\n", options{Dialect: boardfile.DialectMinesweepr, Mines: 3}},
	{".1   \n.321 \n.*.1 \n", options{Dialect: boardfile.DialectMinesolve, Mines: 3}},
}

// asMine reads a position, and writes it again.
func asMine(t *testing.T, text, name string, o options) (string, error) {
	t.Helper()
	marked, err := boardfile.ReadPosition(strings.NewReader(text), name, o)
	if err != nil {
		return "", err
	}
	var file strings.Builder
	require.NoError(t, boardfile.WritePosition(&file, marked))
	return file.String(), nil
}

func TestAPositionReadsTheSameHoweverItWasSaved(t *testing.T) {
	for _, s := range spellings {
		for form, text := range saved(t, s.text, s.options.Dialect == boardfile.DialectMinesolve) {
			got, err := asMine(t, text, "f", s.options)
			require.NoError(t, err, "%s of %q", form, s.text)
			assert.Equal(t, mine, got, "%s of %q", form, s.text)
		}
	}
}

func TestProgramsPrintAPositionInManyWays(t *testing.T) {
	const want = "3x2x1\nHHH\nH1H\n"
	for _, clean := range []string{
		"###\n#1#\n",
		"# # #\n# 1 #\n",
		"# a note on #1\n### # the top\n#1#\n",
		"3x2x1\n###\n#1#\nGame 7\n",
		"x x x\nx 1 x\n",
		"-1 -1 -1\n-1  1 -1\n",
		"-1,-1,-1\n-1,1,-1\n",
		"-1;-1;-1;\n-1;1;-1;\n;;;\n",
		"−1\t−1\t−1\n−1\t1\t−1\n",
		"[-1, -1, -1]\n[-1, 1, -1]\n",
		"[[-1, -1, -1], [-1, 1, -1]]\n",
		"{{-1, -1, -1},\n {-1, 1, -1}};\n",
		"[[-1 -1 -1]\n [-1  1 -1]]\n",
		"[[-1. -1.\n  -1.]\n [-1.  1.\n  -1.]]\n",
		"[[[-1], [-1], [-1]], [[-1], [1], [-1]]]\n",
		"[[[-1]\n  [-1]\n  [-1]]\n\n [[-1]\n  [ 1]\n  [-1]]]\n",
		"tensor([[[-1., -1., -1.],\n         [-1.,  1., -1.]]])\n",
		"[[[[-1], [-1], [-1]], [[-1], [1], [-1]]]]\n",
		"?\t?\t?\n?\t1\t?\n",
		"```\n???\n?1?\n```\n",
		"```???\n?1?```\n",
		"Is this a guess?\n  ~~~\n  xxx\n  x1x\n  ~~~\nThanks.\n",
		"```\n3x2x1\nHHH\nH1H\n```\n",
		"array([[-1, -1, -1],\n       [-1,  1, -1]], dtype=int8)\n",
		"-1.0e+00 -1.0e+00 -1.0e+00\n-1.0e+00 1.0e+00 -1.0e+00\n",
	} {
		for form, text := range saved(t, clean, false) {
			// Where # is a cell, only a comment that stands apart and has words is one.
			if strings.Contains(clean, "#") && strings.HasPrefix(form, "comment") {
				continue
			}
			// Lists that stand apart, with no brackets around them all, may each be a board.
			if strings.HasPrefix(clean, "[-1") && strings.HasSuffix(form, " lines") {
				continue
			}
			got, err := asMine(t, text, "f", options{Mines: 1})
			require.NoError(t, err, "%s of %q", form, clean)
			assert.Equal(t, want, got, "%s of %q", form, clean)
		}
	}
}

func TestAPositionMayHaveNoMines(t *testing.T) {
	got, err := asMine(t, "??\n00\n", "f", options{NoMines: true})
	require.NoError(t, err)
	assert.Equal(t, "2x2x0\nHH\n00\n", got)
}

func TestAMineFileGivesItsWidthFirstAndItsFlagsApart(t *testing.T) {
	marked, err := boardfile.ReadPosition(strings.NewReader("4x2x3\nHhm?\nFM1f\n"), "f", options{})
	require.NoError(t, err)
	assert.Equal(t, board.Size{Height: 2, Width: 4, Mines: 3}, marked.Position.Size())
	assert.Equal(t, "????\n??1?\n", marked.Position.String())
	assert.Equal(t, []board.Cell{{Row: 1, Col: 0}, {Row: 1, Col: 1}, {Row: 1, Col: 3}}, marked.Flags)
}

func TestTheDialectDecides(t *testing.T) {
	for _, c := range []struct {
		dialect    boardfile.Dialect
		text, want string
	}{
		{boardfile.DialectMinesweepr, ".1x\n", "3x1x1\n01H\n"},
		{boardfile.DialectMinesolve, ".1x\n", "3x1x1\nH1H\n"},
		{boardfile.DialectMinesolve, "  \n11\n..\n", "2x3x1\n00\n11\nHH\n"},
		{boardfile.DialectMinesweepr, "#F1.\n", "4x1x1\nHF10\n"},
		{boardfile.DialectMinesolve, "#1 \n#1 \n", "3x2x1\nH10\nH10\n"},
		{boardfile.DialectMinesweepr, "1x1x0\n", "5x1x1\n1H1H0\n"},
	} {
		got, err := asMine(t, c.text, "f", options{Dialect: c.dialect, Mines: 1})
		require.NoError(t, err)
		assert.Equal(t, c.want, got)
	}
}

var badPositions = []struct {
	name, text string
	options    options
	want       string
}{
	{"f.mine", "", options{}, "f.mine: no header"},
	{"f.mine", "\n1H\n", options{}, "f.mine: no header"},
	{"f", "3x5x3" + mine[5:], options{}, "f:2: this row has 5 cells, but the header gives width 3 and height 5"},
	{"f", "5x4x3" + mine[5:], options{}, "f:1: the grid has 3 rows, but the header gives height 4"},
	{"f", "5x4x3" + mine[5:] + "Game 77\n", options{}, "f:5: unexpected 'G'"},
	{"f", "5x2x3" + mine[5:], options{}, "f:4: this is row 3, but the header gives height 2"},
	{"f", "2x2x1\n1H\nH\n", options{}, "f:3: this row has 1 cell, but the header gives width 2"},
	{"f", "2x1x1\n9H\n", options{}, "f:2: unexpected '9'"},
	{"f", "999999999x999999999x1\n", options{}, "f:1: a width of 999999999 and a height of 999999999 are out of range"},
	{"f", "2x1x2\n1H\n", options{}, "f: 2 mines cannot lie in 1 closed cell:"},
	{"f", "3x2x1\nH10\n210\n", options{}, "f:3: the 2 at (1, 0) cannot hold, as it touches 1 closed cell:"},
	{"f.mine", mine, options{Mines: 4}, "f.mine: the header gives 3 mines, not 4"},
	{"f", mine, options{Dialect: boardfile.DialectContest}, "f:1: the 5 at (0, 0) cannot hold"},
	{"f", "1x2x1\nxxxxx\n", options{Mines: 2}, "f:2: unexpected 'x'"},
	{"f", "x1\n1.\n", options{Mines: 1}, "f:2: a dot may be an open 0 or a closed cell"},
	{"f", " 1x\n 1x\n", options{Mines: 1}, "f:1: a space may be an open 0"},
	{"f", "1?\n", options{}, "f: a plain grid does not say how many mines"},
	{"f", "1?\n", options{Mines: -1}, "f: board 1x2_-1 needs a safe cell"},
	{"f", "1?\n", options{Dialect: "other", Mines: 1}, `unknown dialect "other"`},
	{"f", "1?\n?\n", options{Mines: 1}, "f:2: this row has 1 cell, but the first has 2"},
	{"f", "1?\n##\n", options{Mines: 1}, "f:2: a # may be a closed cell or a mine, in a grid that also has ? for a closed cell: write"},
	{"f", "#x\n#1\n", options{Mines: 1}, "f:1: a # may be a closed cell or a mine"},
	{"f", "#.\n#1\n", options{Dialect: boardfile.DialectMinesolve, Mines: 1}, "f:1: a # may be a closed cell or a mine"},
	{"f", "2x2x1\n#H\n#1\n", options{}, "f:2: a # may be a closed cell or a mine"},
	{"f", "#1.\n#1.\n", options{Mines: 1}, "f:1: a dot may be an open 0"},
	{"f", "#1 1#\n#1 1#\n", options{Mines: 2}, "f:1: a space may be an open 0"},
	{"f", "###\n#1#\n####\n", options{Mines: 1}, "f:3: this row has 4 cells"},
	{"f", "###\n#1#\n#o#\n", options{Mines: 1}, "f:3: unexpected 'o'"},
	{"f", "---\n-1-\n", options{Mines: 1}, "f:1: unexpected '-'"},
	{"f", "-1 -1\n-1 -2\n", options{Mines: 1}, `f:2: unexpected "-2": write 0 to 8 for an open cell and -1 for a closed one`},
	{"f", "-1 0.5\n", options{Mines: 1}, `f:1: unexpected "0.5"`},
	{"f", "-1 nan\n", options{Mines: 1}, `f:1: unexpected "nan"`},
	{"f", "#DIV/0!,-1\n-1,1\n", options{Mines: 1}, `f:1: unexpected "#DIV/0!"`},
	{"f", "-1,,1\n-1,,1\n", options{Mines: 1}, "f:1: an item is empty"},
	{"f", "[-1 -1; -1 1]\n", options{Mines: 1}, "f: the array is flat"},
	{"f", "[[-1, -1], [1]]\n", options{Mines: 1}, "f:1: the rows differ in their length"},
	{"f", "[[-1 ... -1]\n [-1 ... 1]]\n", options{Mines: 1}, "f:1: NumPy has left out cells"},
	{"f", "[[-1 -1]\n [-1 1]\n", options{Mines: 1}, "f:2: the brackets do not match"},
	{"f", "[[-1, -1]]\n[[-1, 1]]\n", options{Mines: 1}, "f:2: a second array starts here"},
	{"f", "[]\n", options{Mines: 1}, "f: no rows"},
	{"f", "[[-1 1]]\n", options{}, "f: a plain grid does not say how many mines"},
	{"f", mine, options{NoMines: true}, "f: the header gives 3 mines, not 0"},
	{"f", "Program: A\nWidth: 2\nHeight: 1\n*0\n", options{}, "f:1: unexpected 'P'"},
	{"f", ".1 \n.1\n", options{Dialect: boardfile.DialectMinesolve, Mines: 1}, "f:2: this row has 2 cells, but the first has 3: make all rows equally long"},
	{"f", " 11  \n 1.  \n", options{Dialect: boardfile.DialectMinesolve, Mines: 1}, "f:2: every row ends in a space"},
	{"f", strings.Repeat("?", 257), options{Mines: 1}, "f:1: the board is too large"},
	{"f", "# nothing\n", options{Mines: 1}, "f: no rows"},
	{"f", contest, options{}, "f:1: unexpected '+': write 0 to 8"},
	{"f", rawvf, options{}, "f:1: unexpected 'R'"},
	{"f", mbf, options{}, "f: not text"},
}

func TestPositionErrorsNameTheFileTheLineAndTheCause(t *testing.T) {
	for _, c := range badPositions {
		_, err := asMine(t, c.text, c.name, c.options)
		assert.ErrorContains(t, err, c.want)
	}
	_, err := asMine(t, mine+strings.Repeat(" ", 1<<20), "f", options{})
	assert.ErrorContains(t, err, "f: larger than the limit of 1024 KiB")
}

func TestAnErrorNamesTheOptionThatMayMendItAndNoFlag(t *testing.T) {
	for _, c := range []struct {
		text    string
		options options
		want    string
	}{
		{"1?\n", options{}, "mines"},
		{mine, options{Mines: 4}, "mines"},
		{"analysis=afaeaaafXlVxZ", options{Mines: 4}, "mines"},
		{". .\n. 1\n", options{Mines: 1}, "dialect"},
		{"??1 1??\n??1 1??\n", options{Mines: 2}, "dialect"},
	} {
		_, err := asMine(t, c.text, "f", c.options)
		var mendable boardfile.OptionError
		require.ErrorAs(t, err, &mendable, c.text)
		assert.Equal(t, c.want, mendable.Option)
		assert.NotContains(t, err.Error(), "--")
	}
}

func TestAFlagMustBeOnAClosedCell(t *testing.T) {
	marked, err := boardfile.ReadPosition(strings.NewReader(mine), "f", options{})
	require.NoError(t, err)
	for _, flag := range []board.Cell{{Row: 0, Col: 1}, {Row: 3, Col: 0}, {Row: 0, Col: -1}} {
		var file strings.Builder
		marked.Flags = []board.Cell{flag}
		require.ErrorContains(t, boardfile.WritePosition(&file, marked), "is not on a closed cell")
		assert.Empty(t, file.String())
	}
}

func FuzzReadPosition(f *testing.F) {
	for _, s := range spellings {
		f.Add(s.text, s.options.Mines)
	}
	for _, c := range badPositions {
		f.Add(c.text, c.options.Mines)
	}
	for text := range refusedPositions {
		f.Add(slashed(text), 1)
	}
	f.Fuzz(func(t *testing.T, text string, mines int) {
		for _, dialect := range []boardfile.Dialect{"", boardfile.DialectContest, boardfile.DialectMinesweepr, boardfile.DialectMinesolve} {
			written, err := asMine(t, text, "f", options{Dialect: dialect, Mines: mines})
			if err != nil {
				require.Regexp(t, oneLineError, err.Error())
				continue
			}
			again, err := asMine(t, written, "f.mine", options{})
			require.NoError(t, err)
			assert.Equal(t, written, again)
		}
	})
}
