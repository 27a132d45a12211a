package jdk

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
)

// fakeJDK puts a shim on the PATH. It stands for a JDK of version $VERSION,
// whose tools run the shell commands $JAVAC and $JAVA.
func fakeJDK(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the fake JDK is a shell script")
	}
	programtest.UseCache(t, t.TempDir())
	dir := t.TempDir()
	for name, script := range map[string]string{
		"shims/javac": fmt.Sprintf(`echo "    java.home = %s"; echo "    java.runtime.version = $VERSION"`, dir),
		"bin/javac":   `eval "$JAVAC"`,
		"bin/java":    `eval "$JAVA"`,
	} {
		path := filepath.Join(dir, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
		require.NoError(t, os.WriteFile(path, []byte("#!/bin/sh\n"+script), 0o777))
	}
	t.Setenv("PATH", filepath.Join(dir, "shims"))
	t.Setenv("JAVAC", "")
	t.Setenv("JAVA", "")
}

func bridgeWith(t *testing.T, skupno string) *Bridge {
	bridge, err := NewBridge(t.Context(), fstest.MapFS{"java/skupno/Polje.java": {Data: []byte(skupno)}}, "Main")
	require.NoError(t, err)
	return bridge
}

func entryIn(file, source string) Program {
	return Program{Class: Class{Name: "A", File: file}, files: files{file: []byte(source)}}
}

func TestCacheGoesByTheJDKAndBySkupno(t *testing.T) {
	fakeJDK(t)
	jar := func(version, skupno string) string {
		t.Setenv("VERSION", version)
		build, err := bridgeWith(t, skupno).Build(t.Context(), entryIn("A.java", ""))
		require.NoError(t, err)
		return build.jar
	}
	first := jar("25", "old")
	assert.Equal(t, first, jar("25", "old"))
	assert.NotEqual(t, first, jar("17", "old"))
	assert.NotEqual(t, first, jar("25", "new"))
}

func TestMachineIsToldFromEntry(t *testing.T) {
	fakeJDK(t)
	bridge := bridgeWith(t, "")
	for i, c := range []struct {
		tool, prints, ends, want string
		machine                  bool
	}{
		{"JAVAC", "A.java:1: error: error while writing A: No space left on device", "exit 1", "No space left on device", true},
		{"JAVAC", "error: error reading bridge.jar; zip file is empty", "exit 1", "zip file is empty", true},
		{"JAVAC", "The system is out of resources.\njava.lang.OutOfMemoryError: Java heap space", "exit 3", "OutOfMemoryError", true},
		{"JAVAC", "", "kill -9 $$", "javac failed (signal: killed)", true},
		{"JAVAC", "A.java:1: error: half", "exit 137", "exit status 137", true},
		{"JAVA", "Picked up _JAVA_OPTIONS: -Xmx1k\nError occurred during initialization of VM", "exit 1", "(exit status 1): Error occurred", true},
		{"JAVA", "Error: Could not find or load main class Main", "exit 1", "Could not find", true},
		{"JAVAC", "A.java:1: error: not a statement\n\"No space left on device\";", "exit 1", "A.java:1: not a statement", false},
		{"JAVAC", "A.java:1: error: error while writing A: A.class: File name too long", "exit 1", "name is too long", false},
		{"JAVAC", "The system is out of resources.\njava.lang.StackOverflowError", "exit 3", "ran out of stack", false},
		{"JAVA", "error: class A is no Stroj", "exit 1", "class A is no Stroj", false},
	} {
		t.Run(c.want, func(t *testing.T) {
			t.Setenv(c.tool, fmt.Sprintf("echo '%s'; %s", c.prints, c.ends))
			_, err := bridge.Build(t.Context(), entryIn("A.java", fmt.Sprint(i)))
			require.ErrorContains(t, err, c.want)
			if c.machine {
				assert.ErrorIs(t, err, ErrMachine)
			} else {
				assert.NotErrorIs(t, err, ErrMachine)
			}
		})
	}

	_, err := bridge.Build(t.Context(), entryIn(strings.Repeat("A", 300)+".java", ""))
	assert.ErrorContains(t, err, "rename the file")
	assert.NotErrorIs(t, err, ErrMachine)

	build, err := bridge.Build(t.Context(), entryIn("A.java", ""))
	require.NoError(t, err)
	_, err = build.Uses(t.Context())
	assert.ErrorIs(t, err, ErrMachine, "it has no jdeps")
}

func TestEnvironmentLeavesOutOnlyWhatClashes(t *testing.T) {
	for _, name := range []string{"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"} {
		t.Setenv(name, `-XX:+UseG1GC -Xms2g -Xmx4g -Xlog:gc:file="a b" '-XX:+UseZGC' -Dx="1  -verbose" -XX:-UseGCOverheadLimit`)
		assert.Contains(t, environment(), name+`=-Xmx4g -Dx="1  -verbose" -XX:-UseGCOverheadLimit`)
	}
}
