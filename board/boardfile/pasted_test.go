package boardfile_test

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/board/boardfile"
)

// slashed reads / as the end of a line, except in a link.
func slashed(text string) string {
	if strings.Contains(text, "://") {
		return text
	}
	return strings.ReplaceAll(text, "/", "\n")
}

var refusedPositions = map[string]string{
	"??1 1??/??1 1??/??1 1??":                         "f:1: a space may be an open 0",
	"??1\u00a01??/??1\u00a01??":                       "f:1: a space may be an open 0",
	"??1\t1??/??1\t1??":                               "the gaps do not tell how many cells",
	"? 1   1 ?/? 1   1 ?":                             "the gaps do not tell how many cells",
	"?\t1\t\t1\t?/?\t1\t\t1\t?":                       "the gaps do not tell how many cells",
	"  1 ?/? 1  ":                                     "f:2: a space may be an open 0",
	"   /111/???":                                     "f:1: a space may be an open 0",
	"-1\t1\t\t1\t-1/-1\t1\t\t1\t-1":                   "f:1: an item is empty",
	",1,-1/-1,1,":                                     "f:1: an item is empty",
	"2,2/[-1,-1]/[-1,1]":                              `f:1: "2,2" looks like the size of the grid`,
	"[-1,-1,-1,1]":                                    "the array is flat",
	"-1 -1 -1 1":                                      "the array is flat",
	"-1/-1/-1/1":                                      "the array is flat",
	"[-1 -1 -1 -1/ -1 -1  1 -1]":                      "the array is flat",
	"-1 -1/-1 1//-1 -1/-1 1":                          "f:4: a second board may start here",
	"-1 -1/-1 1/# next/-1 -1/-1 1":                    "f:4: a second board may start here",
	"??/?1//??/?1":                                    "f:4: a second board may start here",
	"[-1,-1,-1,1]//[-1,-1,1,-1]":                      "f:3: a second array starts here",
	"[[-1,-1],[-1,1]]//[[-1,-1]]":                     "f:3: a second array starts here",
	"[[[-1,1],[1,1]],[[1,1],[1,-1]]]":                 "the shape 2 × 2 × 2, as a batch",
	"[[[1,0,0],[0,0,1]],[[1,0,0],[1,0,0]]]":           "the shape 2 × 2 × 3, as a batch of boards or a stack of planes",
	"[[[-1,1]],[[1,-1]]]":                             "the shape 2 × 1 × 2",
	"[[[-1],[-1]],[[1]]]":                             "the rows differ in their length or their brackets",
	"[[-1,-1],-1,1]":                                  "the rows differ in their length or their brackets",
	"[[-1,-1],[[-1],[1]]]":                            "the rows differ in their length or their brackets",
	strings.Repeat("[", 100):                          "more than 8 axes",
	"  0 1/0 . ./1 . 1":                               "f:1: the rows or columns are numbered",
	"  | 0 1/--+----/0 | ? ?/1 | ? 1":                 "f:1: the rows or columns are numbered",
	"1 ###/2 #1#":                                     "f:1: the rows or columns are numbered",
	"012/???/?1?":                                     "f:1: the rows or columns are numbered",
	",0,1/0,-1,-1/1,-1,1":                             "f:1: the rows or columns are numbered",
	"0,1,2/-1,-1,-1/-1,1,-1":                          "f:1: the rows or columns are numbered",
	"⬜⬜/⬜1\ufe0f\u20e3":                               "f:1: emoji and other pictures are not read",
	"1\ufe0f\u20e3 ⬜/⬜ ⬜":                             "f:1: emoji and other pictures are not read",
	"??/?\u200b1":                                     "f:2: there is an invisible character, U+200B",
	"2 2 1/??/?1":                                     `f:1: "2 2 1" looks like the size of the grid`,
	"2 2 1/##/#1":                                     `f:1: "2 2 1" looks like the size of the grid`,
	"2 2 1/. ./. 1":                                   `f:1: "2 2 1" looks like the size of the grid`,
	"2,3/-1,-1,-1/-1,1,-1":                            `f:1: "2,3" looks like the size of the grid`,
	"Row one./? 1":                                    "f:1: unexpected 'R'",
	"```/?1/```/```/1?/```":                           "f:4: a second code block",
	"see https://example.org/?analysis=afaeaaafXlVxZ": "f: there are words before the link",
	"see https://example.org/#analysis=afaeaaafXlVxZ": "f: there are words before the link",
	"https://example.org/editor?b=1&m=00a0":           "f: this link holds a layout",
	"?b=1&m=00a0":                                     "f: this link holds a layout",
	"https://example.org/#board=expert&seed=1":        "f: this link has no analysis=CODE",
	"https://example.org/game/7":                      "f: this link has no analysis=CODE",
}

func TestADoubtfulPositionIsRefusedWithItsTrueCause(t *testing.T) {
	for text, want := range refusedPositions {
		_, err := asMine(t, slashed(text), "f", options{Mines: 1})
		assert.ErrorContains(t, err, want, text)
	}
}

func TestNumbersThatMayBeCellsAreCells(t *testing.T) {
	for text, want := range map[string]string{
		"# # #/1 # #/2 # #": "3x3x2/HHH/1HH/2HH/",
		"1 2 1/? ? ?":       "3x2x2/121/HHH/",
		"[[-1, 2, -1]]":     "3x1x2/H2H/",
		"```text/?2?/```":   "3x1x2/H2H/",
		"```xxx/x2x```":     "3x2x2/HHH/H2H/",
	} {
		got, err := asMine(t, slashed(text), "f", options{Mines: 2})
		require.NoError(t, err, text)
		assert.Equal(t, slashed(want), got, text)
	}
}

var advisedDialect = regexp.MustCompile(`choose the dialect (\w+)`)

// Each position of real games is drawn in each way. It is read rightly or refused, every
// dialect that a refusal offers reads it, and one of those gives the position back.
func TestNoDrawingIsMisreadAndAllAdviceWorks(t *testing.T) {
	b, err := board.Parse("5x7_5", board.Start{Rule: board.Opening, Any: true})
	require.NoError(t, err)
	random := rand.New(rand.NewPCG(1, 2))
	for seed := range int64(100) {
		var game board.Game
		game.Deal(b, seed+1)
		game.Open(board.Cell{Row: random.IntN(5), Col: random.IntN(7)})
		clean := game.Position().String()
		want := "7x5x5\n" + strings.ReplaceAll(clean, "?", "H")
		for _, symbols := range []string{"?0", "? ", "x ", "# ", ". ", ".0", "x.", "#."} {
			text := strings.NewReplacer("?", symbols[:1], "0", symbols[1:]).Replace(clean)
			checkDrawing(t, text, want)
			if symbols[1] != ' ' {
				checkDrawing(t, regexp.MustCompile(`(.)`).ReplaceAllString(text, "$1 "), want)
			}
		}
	}
}

func checkDrawing(t *testing.T, text, want string) {
	t.Helper()
	got, err := asMine(t, text, "f", options{Mines: 5})
	if err == nil {
		// Whole columns of spaces at the right may be left out, which moves no cell and changes no odds.
		_, rows, _ := strings.Cut(got, "\n")
		lost := strings.Repeat("0", 7-strings.Index(rows, "\n"))
		assert.Equal(t, want, "7x5x5\n"+strings.ReplaceAll(rows, "\n", lost+"\n"), "%q", text)
		return
	}
	var readings []string
	for _, match := range advisedDialect.FindAllStringSubmatch(err.Error(), -1) {
		got, err := asMine(t, text, "f", options{Mines: 5, Dialect: boardfile.Dialect(match[1])})
		require.NoError(t, err, "%q", text)
		readings = append(readings, got)
	}
	assert.Contains(t, readings, want, "%q: %v", text, err)
}

func TestALayoutMayBeZerosAndOnes(t *testing.T) {
	for _, text := range []string{
		"[[0,1],[0,0]]", "0 1/0 0", "01/00", "0,1/0,0", `"0";"1"/"0";"0"`, "[0, 1]/[0, 0]", "[[[0],[1]],[[0],[0]]]",
		"0.0e+00 1.0e+00/0.0e+00 0.0e+00", "0E+00,1E+00/0E+00,0E+00", "array([[False,  True],/       [False, False]])", "FALSE,TRUE/FALSE,FALSE",
	} {
		layout, err := readLayout(slashed(text), "f")
		require.NoError(t, err, text)
		assert.Equal(t, "-+\n--\n", layout.String(), text)
	}
}

var refusedLayouts = map[string]string{
	"[0,1,0,0]":                     "the array is flat",
	"0100":                          "the array is flat",
	"0 1/0 0//0 0/1 0":              "f:4: a second board may start here",
	"01/00//00/11":                  "f:4: a second board may start here",
	"-+/--//--/+-":                  "f:4: a second board may start here",
	"[[[0,1],[0,0]],[[0,0],[1,0]]]": "the shape 2 × 2 × 2",
	"[[1,9],[1,1]]":                 `f:1: unexpected "9": write 1 for a mine`,
	"  0 1 2/0 - + -/1 - - -":       "f:1: the rows or columns are numbered",
	",0,1/0,0,1/1,0,0":              "f:1: an item is empty",
	"2 2 1/-+/--":                   `f:1: "2 2 1" looks like the size of the grid`,
	"💣⬜/⬜⬜":                         "f:1: emoji and other pictures are not read",
	"https://example.org/?b=1&m=0a": "f:1: a layout is not read from a link",
	"1001/0000":                     "this may be rows of 0 and 1, or MBF as hex",
}

func TestADoubtfulLayoutIsRefusedWithItsTrueCause(t *testing.T) {
	for text, want := range refusedLayouts {
		_, err := readLayout(slashed(text), "f")
		assert.ErrorContains(t, err, want, text)
	}
}

func TestEitherAdviceOnBitsOrHexWorks(t *testing.T) {
	bits, err := readLayout("1 0 0 1\n0 0 0 0\n", "f")
	require.NoError(t, err)
	assert.Equal(t, "+--+\n----\n", bits.String())
	bytes, err := readLayout("1001\n0000\n", "f.hex")
	require.NoError(t, err)
	assert.Equal(t, "1x16_0", bytes.Size().String())
}
