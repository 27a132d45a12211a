// Package programtest is for tests that run a program which a user may not have.
package programtest

import (
	"os"
	"os/exec"
	"testing"
)

// Need skips a test without the program, except in CI.
func Need(tb testing.TB, program string) {
	tb.Helper()
	if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") != "true" {
		tb.Skipf("no %s on the PATH", program)
	}
}
