//go:build tools

package programtest

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// NeedJDK skips a test without a JDK, except in CI, and gives it an empty cache.
func NeedJDK(t testing.TB) {
	t.Helper()
	Need(t, "javac")
	UseCache(t, t.TempDir())
}

// NeedCachedJDK is NeedJDK for a test that is not about compiling. Its cache lasts from
// run to run, apart from the user's own, so the bridge is seldom compiled.
func NeedCachedJDK(t testing.TB) {
	t.Helper()
	dir, err := os.UserCacheDir()
	if err != nil {
		dir = t.TempDir()
	}
	Need(t, "javac")
	UseCache(t, filepath.Join(dir, "sweeplab-tests"))
}

// NeedVirtualThreads is NeedCachedJDK for a JDK of version 21 or later: the one
// in the folder that SWEEPLAB_TEST_JDK names, or else the one on the PATH.
func NeedVirtualThreads(t testing.TB) {
	t.Helper()
	if home := os.Getenv("SWEEPLAB_TEST_JDK"); home != "" {
		t.Setenv("PATH", filepath.Join(home, "bin")+string(os.PathListSeparator)+os.Getenv("PATH"))
	}
	if exec.CommandContext(t.Context(), "javac", "--release", "21", "-version").Run() != nil {
		Lack(t, "no JDK of version 21 or later on the PATH or in SWEEPLAB_TEST_JDK")
	}
	NeedCachedJDK(t)
}

// NeedAwkwardJDK is NeedJDK on a machine whose locale cannot spell the cache's path, and
// whose variables give every JVM options of their own.
func NeedAwkwardJDK(t testing.TB) {
	t.Helper()
	NeedJDK(t)
	t.Setenv("XDG_CACHE_HOME", filepath.Join(t.TempDir(), "č"))
	t.Setenv("LC_ALL", "C")
	t.Setenv("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC")
	t.Setenv("JDK_JAVA_OPTIONS", "-XX:+UseParallelGC")
	t.Setenv("_JAVA_OPTIONS", "-XX:+UseG1GC -Xms2g -verbose:gc")
	t.Setenv("JDK_JAVAC_OPTIONS", "--release 7")
}
