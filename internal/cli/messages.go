package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/sweeplab/sweeplab/internal/command"
)

const programName = "sweeplab"

func usage(err error) error                       { return command.Usage(err) }
func seeHelp(cmd *cobra.Command, err error) error { return command.SeeHelp(cmd, err) }
func say(stderr io.Writer, message string)        { command.Say(stderr, programName, message) }

func warn(stderr io.Writer, format string, args ...any) {
	say(stderr, "warning: "+fmt.Sprintf(format, args...))
}
