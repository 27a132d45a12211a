package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

const (
	statusSuccess = 0
	statusFailure = 1
	statusUsage   = 2
	statusGate    = 3
)

// statusError is an error with an exit status of its own.
type statusError struct {
	error
	status int
}

func (e statusError) Unwrap() error { return e.error }

// usage marks an error, if there is one, as a mistake in the command line.
func usage(err error) error {
	if err == nil {
		return nil
	}
	return statusError{err, statusUsage}
}

// seeHelp is usage for an error that names no remedy itself.
func seeHelp(cmd *cobra.Command, err error) error {
	return usage(fmt.Errorf("%w: see '%s --help'", err, cmd.CommandPath()))
}

func flagError(cmd *cobra.Command, err error) error {
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return usage(fmt.Errorf("--%s: %w", invalid.GetFlag().Name, invalid.Unwrap()))
	}
	return seeHelp(cmd, err)
}

func exitStatus(err error) int {
	if err == nil {
		return statusSuccess
	}
	if marked, ok := errors.AsType[statusError](err); ok {
		return marked.status
	}
	return statusFailure
}

func warn(stderr io.Writer, format string, args ...any) {
	say(stderr, "warning: "+fmt.Sprintf(format, args...))
}

// say prints a message as one line, whatever a file's name or a solver's panic
// has put into it.
func say(stderr io.Writer, message string) {
	line := strings.Join(strings.FieldsFunc(message, unicode.IsControl), " ")
	_, _ = fmt.Fprintln(stderr, "sweeplab:", line) // there is nowhere else to report it
}
