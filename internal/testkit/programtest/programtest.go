// Package programtest is for tests that run programs: our commands through scripts (script.go), and
// others that a user may not have. What drives a browser, a terminal or a JDK is built only under
// the tag tools, as are the tests that use it, so that a plain go test needs little but Go.
package programtest

import (
	"archive/zip"
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// patience is long, since the machine may be busy.
const patience, pause = time.Minute, 10 * time.Millisecond

// Need skips a test without the program, or fails it in CI.
func Need(tb testing.TB, program string) {
	tb.Helper()
	if _, err := exec.LookPath(program); err != nil {
		Lack(tb, "no "+program+" on the PATH")
	}
}

// NeedPython is Need for a python3 that can run the examples.
func NeedPython(tb testing.TB) {
	tb.Helper()
	if exec.CommandContext(tb.Context(), "python3", "-c", "match 0:\n case _: pass").Run() != nil {
		Lack(tb, "no python3 of version 3.10 or later on the PATH")
	}
}

// Lack skips a test for want of something. CI must have everything, so there it fails.
func Lack(tb testing.TB, reason string) {
	tb.Helper()
	if os.Getenv("CI") == "true" {
		tb.Fatal(reason)
	}
	tb.Skip(reason)
}

// UseCache makes a folder the user's cache, on any system, until the test ends.
func UseCache(tb testing.TB, dir string) {
	for _, variable := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		tb.Setenv(variable, dir)
	}
}

// Size chooses how large a slow test is: full under the tag tools, and small without.
func Size[T any](small, full T) T {
	if Tools {
		return full
	}
	return small
}

// Files holds contents by slash-separated name.
type Files map[string]string

// Folder writes the files to a new folder, and returns its path.
func (f Files) Folder(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range f {
		path := filepath.Join(dir, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
		require.NoError(t, os.WriteFile(path, []byte(content), 0o666))
	}
	return dir
}

// Zipped returns the content of a ZIP of the files.
func (f Files) Zipped(t testing.TB) string {
	t.Helper()
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for name, content := range f {
		file, err := w.Create(name)
		require.NoError(t, err)
		_, err = file.Write([]byte(content))
		require.NoError(t, err)
	}
	require.NoError(t, w.Close())
	return packed.String()
}

// Zip writes the files to a new ZIP, and returns its path.
func (f Files) Zip(t testing.TB) string {
	t.Helper()
	return filepath.Join(Files{"entry.zip": f.Zipped(t)}.Folder(t), "entry.zip")
}

// Waits skips a test that is mostly waiting for clocks to run out, unless it has the tag tools.
func Waits(t *testing.T) {
	t.Helper()
	if !Tools {
		t.Skip("it waits for clocks: add -tags tools")
	}
}
