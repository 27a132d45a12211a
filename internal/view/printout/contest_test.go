package printout

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/study/contest"
)

func TestContestListsFlagsAndFailures(t *testing.T) {
	results := contest.Results{
		MaxTotal: 30,
		Ranking:  []contest.Place{{Rank: 1, Solver: "a", File: "=1+1", Flags: []string{"processes"}}},
		Failed:   []contest.Failure{{File: "late.rar", Error: "no ZIP"}},
	}
	for format, want := range map[string]string{
		"text": `(?s)total out of 30\n.*Flagged for the organiser.*=1\+1 +processes.*Did not play.*late.rar.*First place: a\.`,
		"csv":  `,'=1\+1,`,
	} {
		var text strings.Builder
		require.NoError(t, Contest(&text, results, &harness.Summary{}, format))
		assert.Regexp(t, want, text.String())
	}
}
