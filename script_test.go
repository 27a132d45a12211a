package sweeplab_test

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/sweeplab/sweeplab"
	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/solver"
)

// TestMain gives the scripts our command, and some users' builds of it.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"sweeplab":  func() { sweeplab.Main() },
		"ownlab":    func() { sweeplab.Main(scripted("mine")) },
		"clashlab":  func() { sweeplab.Main(scripted("prob")) },
		"execlab":   func() { sweeplab.Main(scripted("exec")) },
		"brokenlab": func() { sweeplab.Main(solver.Strategy{Name: "hollow"}) },
	})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"fails": fails, "await": await},
	})
}

// fails is the script command "fails STATUS PATTERN PROGRAM ARG…". The program
// must exit with the status, and explain why in one line that matches.
func fails(ts *testscript.TestScript, _ bool, args []string) {
	exit, ok := errors.AsType[*exec.ExitError](ts.Exec(args[2], args[3:]...))
	if !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("want exit status %s, got %v", args[0], exit)
	}
	message := ts.ReadFile("stderr")
	if strings.Count(message, "\n") != 1 || !regexp.MustCompile("^sweeplab: .*"+args[1]).MatchString(message) {
		ts.Fatalf("want one line that matches %q, got %q", args[1], message)
	}
}

// await is the script command "await FILE". It returns once the file exists.
func await(ts *testscript.TestScript, _ bool, args []string) {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if _, err := os.Stat(ts.MkAbs(args[0])); err == nil {
			return
		}
	}
	ts.Fatalf("%s did not appear", args[0])
}

// scripted opens the same cell at every turn, or misbehaves as it is told.
func scripted(name string) solver.Strategy {
	return solver.Strategy{
		Name: name, Revision: 7, Summary: "does as it is told",
		Params: []solver.Param{
			solver.Int("cell", "the row and column to open", 0, 0, 99),
			solver.Choice("act", "what to do", "open", "panic", "hang"),
		},
		New: func(ctx context.Context, settings solver.Settings) (solver.Solver, error) {
			return actor{settings, ctx.Done()}, nil
		},
	}
}

type actor struct {
	settings  solver.Settings
	dismissed <-chan struct{}
}

func (actor) Begin(solver.Game) error { return nil }
func (actor) End(solver.Result) error { return nil }

func (a actor) Choose(solver.Turn) (solver.Answer, error) {
	switch a.settings.Choice("act") {
	case "panic":
		panic("two\nlines")
	case "hang":
		<-a.dismissed
	}
	n := a.settings.Int("cell")
	return solver.Answer{Cells: []board.Cell{{Row: n, Col: n}}}, nil
}
