package endtoend

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/sweeplab/sweeplab/internal/cli"
	"github.com/sweeplab/sweeplab/internal/engine/judge"
	"github.com/sweeplab/sweeplab/solver/bot"
	"github.com/sweeplab/sweeplab/solver/builtin"
)

// laterMain stands for a later version, in which every revision has been raised.
func laterMain() {
	strategies := builtin.All()
	for i := range strategies {
		strategies[i].Revision++
	}
	os.Exit(cli.Execute(strategies))
}

// TestStoredFiles runs scripts in a copy of the files that a release left, which never
// change: format 1 as versions 0.1.0 and 0.2.0 wrote it, and format 2 of version 0.3.0.
func TestStoredFiles(t *testing.T) {
	for _, fixtures := range []string{"format1", "release0.2", "format2"} {
		t.Run(fixtures, func(t *testing.T) {
			testscript.Run(t, testscript.Params{
				Dir:                 "testdata/" + fixtures + "-script",
				RequireExplicitExec: true,
				Setup:               func(env *testscript.Env) error { return os.CopyFS(env.WorkDir, os.DirFS("testdata/"+fixtures)) },
				Condition:           hasRevision,
			})
		})
	}
}

// hasRevision is the script condition [NAME:REVISION], of a built-in
// strategy, of the audit or of exec bots.
func hasRevision(condition string) (bool, error) {
	name, revision, _ := strings.Cut(condition, ":")
	switch name {
	case "audit":
		return revision == strconv.Itoa(judge.StakesVersion), nil
	case "bots":
		s, err := bot.Exec("any", bot.Options{})
		return revision == strconv.Itoa(s.Revision), err
	}
	for _, s := range builtin.All() {
		if s.Name == name {
			return revision == strconv.Itoa(s.Revision), nil
		}
	}
	return false, fmt.Errorf("unknown condition %q", condition)
}
