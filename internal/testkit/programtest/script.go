package programtest

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// RunScripts runs the scripts in testdata/script. Beside testscript's commands they have three:
//
//	fails STATUS PATTERN PROGRAM ARG…
//	await FILE
//	capture VARIABLE PATTERN
//
// With fails, the program must exit with the status, and explain why in one line
// that begins with name and matches. Await returns once the file exists.
// Capture sets the variable to the first match in the latest standard output.
// The condition [tools] holds under that build tag.
func RunScripts(t *testing.T, name string) {
	t.Helper()
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Condition:           isTools,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"fails": fails(name), "await": await, "capture": capture},
	})
}

func isTools(condition string) (bool, error) {
	if condition != "tools" {
		return false, fmt.Errorf("unknown condition %q", condition)
	}
	return Tools, nil
}

func fails(name string) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, _ bool, args []string) {
		exit, ok := errors.AsType[*exec.ExitError](ts.Exec(args[2], args[3:]...))
		if !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
			ts.Fatalf("want exit status %s, got %v", args[0], exit)
		}
		message := ts.ReadFile("stderr")
		if strings.Count(message, "\n") != 1 || !regexp.MustCompile("^"+name+": .*"+args[1]).MatchString(message) {
			ts.Fatalf("want one line that matches %q, got %q", args[1], message)
		}
	}
}

func await(ts *testscript.TestScript, _ bool, args []string) {
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(pause) {
		if _, err := os.Stat(ts.MkAbs(args[0])); err == nil {
			return
		}
	}
	ts.Fatalf("%s did not appear", args[0])
}

func capture(ts *testscript.TestScript, _ bool, args []string) {
	match := regexp.MustCompile(args[1]).FindString(ts.ReadFile("stdout"))
	if match == "" {
		ts.Fatalf("no match for %q", args[1])
	}
	ts.Setenv(args[0], match)
}
