// Package jdktest helps tests that hand in Java entries.
package jdktest

import (
	"archive/zip"
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
)

// Need skips a test without a JDK, except in CI, and gives it an empty cache.
func Need(t testing.TB) {
	t.Helper()
	needWithCache(t, t.TempDir())
}

// NeedCached is Need for a test that is not about compiling. Its cache lasts from
// run to run, apart from the user's own, so the bridge is seldom compiled.
func NeedCached(t testing.TB) {
	t.Helper()
	dir, err := os.UserCacheDir()
	if err != nil {
		dir = t.TempDir()
	}
	needWithCache(t, filepath.Join(dir, "sweeplab-tests"))
}

// NeedVirtualThreads is NeedCached for a JDK of version 21 or later: the one
// in the folder that SWEEPLAB_TEST_JDK names, or else the one on the PATH.
func NeedVirtualThreads(t testing.TB) {
	t.Helper()
	if home := os.Getenv("SWEEPLAB_TEST_JDK"); home != "" {
		t.Setenv("PATH", filepath.Join(home, "bin")+string(os.PathListSeparator)+os.Getenv("PATH"))
	}
	if exec.CommandContext(t.Context(), "javac", "--release", "21", "-version").Run() != nil {
		programtest.Lack(t, "no JDK of version 21 or later on the PATH or in SWEEPLAB_TEST_JDK")
	}
	NeedCached(t)
}

func needWithCache(t testing.TB, cache string) {
	t.Helper()
	programtest.Need(t, "javac")
	for _, variable := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(variable, cache)
	}
}

// Awkward is Need on a machine whose locale cannot spell the cache's path, and
// whose variables give every JVM options of their own.
func Awkward(t testing.TB) {
	t.Helper()
	Need(t)
	t.Setenv("XDG_CACHE_HOME", filepath.Join(t.TempDir(), "č"))
	t.Setenv("LC_ALL", "C")
	t.Setenv("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC")
	t.Setenv("JDK_JAVA_OPTIONS", "-XX:+UseParallelGC")
	t.Setenv("_JAVA_OPTIONS", "-XX:+UseG1GC -Xms2g -verbose:gc")
	t.Setenv("JDK_JAVAC_OPTIONS", "--release 7")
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
