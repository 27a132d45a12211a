package endtoend

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, "pin what is new in the API and the commands")

// pin compares features, one to a line, with a file of those that are promised.
// Updating adds lines to the file, and never takes one away.
func pin(t *testing.T, path string, features []string) {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	promised := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	if lost := without(promised, features); len(lost) > 0 {
		t.Fatalf("%s promises these. Bring them back, or delete their lines and say in CHANGELOG.md what to do instead:\n%s", path, strings.Join(lost, "\n"))
	}
	added := without(features, promised)
	if *update {
		all := slices.Sorted(slices.Values(slices.Concat(promised, added)))
		require.NoError(t, os.WriteFile(path, []byte(strings.Join(all, "\n")+"\n"), 0o666))
	} else if len(added) > 0 {
		assert.Fail(t, "new in "+path, "To promise these for good, run go test ./internal/testkit/endtoend -run OnlyGrow -update:\n%s", strings.Join(added, "\n"))
	}
}

func without(lines, others []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) })
}
