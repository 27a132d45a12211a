package endtoend

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
)

// assertSound wants a solver to pass the check without a warning, and to be shown better than the random engine.
func assertSound(t *testing.T, dir, program, solver string) {
	t.Helper()
	assert.Regexp(t, `^No problems in `, output(t, dir, "", program, "check", solver, "-t", "60", "--patience", "60"))
	tables := output(t, dir, "", program, "compare", "example="+solver, "random", "--board", "2", "-t", "0", "-j", "1", "--require", "better")
	assert.Regexp(t, `example +\S+% +\S+ +\S+% +\S+ +0 `, tables, "no forfeits")
}

func TestPythonExamples(t *testing.T) {
	programtest.NeedPython(t)
	t.Parallel()
	assertSound(t, root+"examples/python", "sweeplab", "exec:python3 clues.py")
	assertSound(t, root+"examples/python", "sweeplab", "exec:python3 guesser.py --tie corner")
}

func TestPythonExperimentSweepsTheTieBreak(t *testing.T) {
	programtest.NeedPython(t)
	t.Parallel()
	figures := output(t, root, "", "sweeplab", "run", "examples/python/ties.toml", "-n", "20", "-j", "1", "--format", "csv")
	scores := make(map[string]bool)
	for _, row := range regexp.MustCompile(`(?m)^score,guesser:tie=\w+,,all,\w*,20,([\d.]+),`).FindAllStringSubmatch(figures, -1) {
		scores[row[1]] = true
	}
	assert.Len(t, scores, 3, "each tie-break plays its own way:\n%s", figures)
}

func TestGoExamples(t *testing.T) {
	t.Parallel()
	examples := map[string]string{"./examples/go": "corners"}
	if programtest.Tools { // each takes seconds to link
		examples["./examples/go/whole"], examples["./examples/go/deeper"] = "scout:explore=0.5", "deeper"
	}
	for folder, solver := range examples {
		program := filepath.Join(t.TempDir(), "example.exe")
		output(t, root, "", "go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", program, folder)
		assertSound(t, "", program, solver)
		name, _, _ := strings.Cut(solver, ":")
		assert.Regexp(t, `(?s)\n +=?\d+\*? +`+name+` .*\n +=?\d+\*? +simple `, output(t, "", "", program, "run", "--board", "2", "-n", "200"), "it ranks among ours")
	}
}

// A module of one's own can import nothing internal, which a folder of this module could.
func TestTheExampleDeeperNeedsNeitherSearchNorAnythingInternal(t *testing.T) {
	t.Parallel()
	imports := output(t, root, "", "go", "list", "-f", "{{.Imports}}", "./examples/go/deeper")
	assert.Contains(t, imports, "solver/value")
	assert.NotRegexp(t, "internal|solver/search", imports)
}

func tutorialsBot(t *testing.T) string {
	t.Helper()
	code := regexp.MustCompile("(?s)```python\n(.*?)```").FindStringSubmatch(readFile(t, root+"docs/tutorial.md"))
	require.NotNil(t, code)
	return code[1]
}

func TestTheTutorialsBotIsSound(t *testing.T) {
	t.Parallel()
	assertSound(t, tutorialFolder(t), "sweeplab", "exec:python3 bot.py")
}
