package endtoend

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
)

const studyToRepeat = `
games = 6
seed = 41
clock = 0
audit = true
baseline = "it's $HOME"
start = ["safe", "opening@1,1"]
boards = ["beginner", "noguess:6x6_5"]

[[board]]
size = "6x6"
density = 0.2
start = "none"

[[solver]]
name = "pseq"
params = {filters = ["p", "ps"]}

[[solver]]
name = "simple"
label = "it's $HOME"
`

func TestAReaderWithOnlyThePageGetsItsDigests(t *testing.T) {
	programtest.Need(t, "sh")
	t.Parallel()
	digestsIn := func(text string) []string {
		return slices.Compact(slices.Sorted(slices.Values(regexp.MustCompile(`sha256:\w{64}`).FindAllString(text, -1))))
	}
	const stopped = "sweeplab compare prob simple --board expert -s 5 -o stopped"
	for name, c := range map[string]struct {
		commands string
		runs     int
	}{
		"an experiment file":   {"sweeplab run study.toml -n 7 --format html", 1},
		"a stopped comparison": {stopped + " --format html", 1},
		"a joined report":      {stopped + " >log; sweeplab run study.toml --shard 2/3 -o shard >log; sweeplab report stopped shard --format html", 2},
	} {
		author, reader := t.TempDir(), t.TempDir()
		require.NoError(t, os.WriteFile(filepath.Join(author, "study.toml"), []byte(studyToRepeat), 0o666))
		page := output(t, author, "", "sh", "-ec", c.commands)
		require.Len(t, digestsIn(page), c.runs, name)
		assert.Equal(t, digestsIn(page), digestsIn(repeated(t, reader, page)), name)
	}
}
