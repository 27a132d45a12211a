package endtoend

import (
	"encoding/csv"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// testdata/release0.2 has runs that release 0.2.0 left, each beside the CSV of its report. They never change.
const release02 = "testdata/release0.2/"

func reportOf(t *testing.T, run, format string) string {
	t.Helper()
	text, err := exec.CommandContext(t.Context(), "sweeplab", "report", release02+run, "--format", format).Output()
	require.NoError(t, err)
	return string(text)
}

// figuresIn returns each row's fields by their columns, under the words that say what the row is about.
func figuresIn(t *testing.T, text string) map[string]map[string]string {
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	require.NoError(t, err)
	figures := make(map[string]map[string]string)
	for _, row := range rows[1:] {
		fields := make(map[string]string)
		for i, column := range rows[0] {
			fields[column] = row[i]
		}
		figures[strings.Join(row[:5], ",")] = fields
	}
	return figures
}

func TestTheRunsOfRelease02KeepTheirFigures(t *testing.T) {
	sequential := []string{"low", "high", "p", "holm_p", "verdict", "games_needed"}
	for _, run := range []string{"condensed", "stopped"} {
		old, err := os.ReadFile(release02 + run + ".csv")
		require.NoError(t, err)
		now := figuresIn(t, reportOf(t, run, "csv"))
		for row, fields := range figuresIn(t, string(old)) {
			require.Contains(t, now, row, run)
			for column, want := range fields {
				number, notNumber := strconv.ParseFloat(want, 64)
				switch {
				case run == "stopped" && fields["against"] != "" && slices.Contains(sequential, column):
					// That release gave these by a fixed-size test.
				case notNumber != nil:
					assert.Equal(t, want, now[row][column], "%s: %s of %s", run, column, row)
				default:
					got, err := strconv.ParseFloat(now[row][column], 64)
					require.NoError(t, err, "%s: %s of %s", run, column, row)
					assert.InDelta(t, number, got, 1e-9, "%s: %s of %s", run, column, row)
				}
			}
		}
	}
}

// That release kept the test only in the command. These are the verdict and the interval that it printed.
func TestAComparisonOfRelease02KeepsItsVerdict(t *testing.T) {
	text := reportOf(t, "stopped", "text")
	assert.Contains(t, text, "Verdict: prob is better than simple.")
	assert.Contains(t, text, "Difference in win rate: +25.16 percentage points, 99% interval +1.34 to +48.98.")
	assert.Contains(t, text, "Margin: ±30 percentage points.")
}
