package report

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/internal/store/tally"
)

const ratesHeader = "solver,board,start,win_percent,source,games\n"

func readRates(t *testing.T, text string) ([]tally.Published, error) {
	path := filepath.Join(t.TempDir(), "rates.csv")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o666))
	return tally.ReadPublished(t.Context(), path)
}

func TestPublishedRatesAsPeopleSaveThem(t *testing.T) {
	for name, text := range map[string]string{
		"clean":  ratesHeader + "OH,8x8_10,safe,80.2,\"Smith, 2012\",100000\n",
		"Excel":  "\ufeffRates;;;;;\r\nSource;Solver;Board;Start;Win_Percent;Games\r\nSmith, 2012;OH;8X8_10;Safe;80,2 %;100000\r\n;;;;;\r\n",
		"pandas": "," + ratesHeader + "0,OH,8x8_10,safe,80.2,\"Smith,\n2012\",100000.0\n",
	} {
		rates, err := readRates(t, text)
		require.NoError(t, err, name)
		require.Len(t, rates, 1, name)
		r := rates[0]
		assert.Equal(t, []any{"OH", "8x8_10 safe", 80.2, "Smith, 2012", int64(100_000)}, []any{r.Solver, r.Board.String(), r.Percent, r.Source, r.Games}, name)
	}
}

var badRates = map[string]string{
	"":                                     "has no rates",
	"OH,1,,80,S,\n":                        ":2: a rate needs its start rule",
	"OH,1,safe,80,,\n":                     ":2: a rate needs its start rule and its source",
	"OH,1,safe,101,S,\n":                   `:2: bad win_percent "101"`,
	"OH,1,safe,NaN,S,\n":                   `:2: bad win_percent "NaN"`,
	"OH,1,safe,70 ± 0.9,S,\n":              ":2: bad win_percent",
	"OH,1,safe,80,S,10.000\n":              `:2: bad games "10.000"`,
	"OH,huge,safe,80,S,\n":                 `:2: unknown board "huge"`,
	"OH,1,safe,80,S,\nOH,9x9_10,safe,8,S,": ":3: OH has a second rate",
}

func TestBadPublishedRatesNameTheirLine(t *testing.T) {
	for rows, want := range badRates {
		_, err := readRates(t, ratesHeader+rows)
		assert.ErrorContains(t, err, want)
	}
}

func FuzzPublishedRates(f *testing.F) {
	f.Add("OH,expert,\"safe@0,0\",38.7,S,1e5\n")
	for rows := range badRates {
		f.Add(rows)
	}
	f.Fuzz(func(t *testing.T, rows string) {
		rates, err := readRates(t, ratesHeader+rows)
		if err != nil {
			return
		}
		for _, r := range rates {
			assert.True(t, r.Percent >= 0 && r.Percent <= 100 && r.Games >= 0 && r.Solver != "" && r.Source != "", r)
		}
	})
}
