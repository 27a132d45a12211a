package sweeplab_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// output runs a program in a folder, and returns what it prints. It must succeed.
func output(t *testing.T, dir, input, program string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Stdin, cmd.Stderr = dir, strings.NewReader(input), &stderr
	stdout, err := cmd.Output()
	require.NoError(t, err, "%v: %s", cmd.Args, &stderr)
	return string(stdout)
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func TestDocumentedCommandsWork(t *testing.T) {
	documents := []string{readFile(t, "README.md"), output(t, "", "", "sweeplab", "--help")}
	for _, command := range []string{"run", "play", "generate", "solvers"} {
		documents = append(documents, output(t, "", "", "sweeplab", "help", command))
	}
	// An example is a command line with no PLACEHOLDER, and perhaps a comment.
	example := regexp.MustCompile(`(?m)^ *sweeplab ([^A-Z#\[\n]+)(#.*)?$`)
	for _, document := range documents {
		examples := example.FindAllStringSubmatch(document, -1)
		require.NotEmpty(t, examples, document)
		for _, match := range examples {
			dir, args := t.TempDir(), strings.Fields(match[1])
			require.NoError(t, os.WriteFile(filepath.Join(dir, "layout.txt"), []byte("--+\n---\n"), 0o666))
			if args[0] == "run" {
				args = append(args, "-n", "2")
			}
			const sameMoveTwice = "0 0\n0 0\n" // ends any game
			assert.NotEmpty(t, output(t, dir, sameMoveTwice, "sweeplab", args...), match[0])
		}
	}
}

func TestReadmeShowsTheGoExample(t *testing.T) {
	code := regexp.MustCompile("(?s)```go\n(.*?)```").FindStringSubmatch(readFile(t, "README.md"))
	require.NotNil(t, code)
	assert.Contains(t, readFile(t, "examples/go/main.go"), code[1])
}
