// Package endtoend holds only tests. They drive the whole command, follow the manual, and pin what every
// later version must keep: the exported API, the commands with their flags, the files of earlier releases,
// and the user's files from any output. docs/project/releasing.md says what to do when a pin fails.
package endtoend

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/sweeplab/sweeplab"
	"github.com/sweeplab/sweeplab/board"
	cardcli "github.com/sweeplab/sweeplab/internal/cards/cli"
	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
	"github.com/sweeplab/sweeplab/solver"
)

// TestMain gives the scripts our command, and some users' builds of it.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"sweeplab":  func() { sweeplab.Main() },
		"cardlab":   func() { os.Exit(cardcli.Execute()) },
		"plodlab":   func() { sweeplab.Main(plodder) },
		"laterlab":  laterMain,
		"ownlab":    func() { sweeplab.Main(scripted("mine")) },
		"clashlab":  func() { sweeplab.Main(scripted("prob")) },
		"execlab":   func() { sweeplab.Main(scripted("exec")) },
		"guessbot":  guessBot,
		"brokenlab": func() { sweeplab.Main(solver.Strategy{Name: "hollow"}) },
	})
}

func TestScripts(t *testing.T) { programtest.RunScripts(t, "sweeplab") }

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

// guessBot takes the first closed cell that need not be a mine.
func guessBot() {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		switch words := strings.Fields(lines.Text()); words[0] {
		case "sweeplab":
			fmt.Println("ready first guesses")
		case "guess":
			i, width := slices.IndexFunc(words[3:], func(p string) bool { return p != "0" && p != "1" }), strings.Index(words[2], "/")
			fmt.Println("open", i/width, i%width)
		default:
			fmt.Println("ok")
		}
	}
}
