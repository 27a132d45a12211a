package harness_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/harness"
)

func summarizeForeign(t *testing.T, text string) (*harness.Summary, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "games.csv")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o666))
	return harness.Summarize(t.Context(), []harness.Input{{Path: path, Label: "theirs"}}, "")
}

func TestForeignFilesAsPeopleSaveThem(t *testing.T) {
	for name, text := range map[string]string{
		"clean":      "board,seed,won,opened\n1,1,1,71\n1,5,0,10\n",
		"Excel":      "\ufeffsep=;\r\nBoard;Seed;Won;Opened\r\n1;1;TRUE;71,00\r\n;;;\r\n1;5;FALSE;10,00\r\n",
		"tabs":       "board\tnote\tseed\twon\topened\n1\t\t1\tyes\t71\n1\t\t5\tNo\t10",
		"pandas":     ",board,seed,won,opened\n0,1.0,1.0,1.0,71.0\n1,1.0,5.0,0.0,10.0\n",
		"title rows": "My \"best\" games,,,\n\nboard, seed, outcome, opened\n1, 1, win, 71\n1, 5, mine, 10\n",
	} {
		summary, err := summarizeForeign(t, text)
		require.NoError(t, err, name)
		result := summary.Standings[0].Boards[0]
		assert.Equal(t, "theirs", summary.Standings[0].Label, name)
		assert.EqualValues(t, 2, result.Games, name)
		assert.InDelta(t, 0.5, result.WinRate.Value, 1e-12, name)
		assert.InDelta(t, 81.0/142, result.Opened.Value, 1e-12, name)
	}
}

func TestForeignFileErrorsNameThePlace(t *testing.T) {
	const header = "Title\n\nboard,seed,won,opened\n"
	for text, want := range map[string]string{
		header + "1,1,1,71\n1,5,2,3\n":     `games.csv:5: won is "2"`,
		header + "1,1,0,1.000\n":           `games.csv:4: opened is "1.000"`,
		header + "1,1,0,1\"\n":             `games.csv:4: bare "`,
		header + "1,1,0\n":                 "games.csv:4: the row has 3 fields",
		header:                             "has no games",
		"board,seed,won\n1,1,1\n":          `no header, the first line being "board,seed,won"`,
		"board,seed,won,opened,Seed\n":     `two columns are called "seed"`,
		"solver,board,seed,won,opened\n\n": `leave out the label "theirs"`,
	} {
		_, err := summarizeForeign(t, text)
		assert.ErrorContains(t, err, want)
	}
}
