package cli

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/view/progress"
)

const programName = "sweeplab"

func usage(err error) error                       { return command.Usage(err) }
func seeHelp(cmd *cobra.Command, err error) error { return command.SeeHelp(cmd, err) }
func say(stderr io.Writer, message string)        { command.Say(stderr, programName, message) }

func warn(stderr io.Writer, format string, args ...any) {
	say(stderr, "warning: "+fmt.Sprintf(format, args...))
}

// warnAboveBar is for warnings from the midst of a run.
func warnAboveBar(message string) { warn(progress.Above(os.Stderr), "%s", message) }

// Paragraphs that several commands' help shares.
const (
	boardHelp = `A BOARD is HEIGHTxWIDTH_MINES, as in 20x10_70, or one of the contest's presets:
1 (9x9_10), 2 (16x16_40), 3 (16x30_99) or 4 (24x30_180).
WIDTHxHEIGHTxMINES works too. So do beginner, intermediate, expert and evil, which are
under --start safe unless you give another: the first cell is safe, wherever it is.`

	anyBoardHelp = boardHelp + `
noguess:BOARD has only layouts that need no guess. file:PATH is a layout file, or a
folder with one for each game, under --start none unless you give another.`

	solverHelp = `A SOLVER is NAME or NAME:key=value,key=value, with an optional LABEL= in front.
'sweeplab solvers' lists the names and their parameters. It may also be a program
of your own, which runs with your rights: 'exec:python3 bot.py' or java:CLASS[@PATH].`
)
