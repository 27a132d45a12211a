// Package command holds the manners that sweeplab and cardlab share: exit
// statuses, one-line messages, progress, Ctrl-C, flags that explain a bad value, and the
// guard against an output that would destroy something.
package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// Execute runs the command that the program's arguments name, prints its error,
// and returns the exit status. The first Ctrl-C ends the command's context; the
// second kills the program.
func Execute(root *cobra.Command) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop)

	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetFlagErrorFunc(flagError)
	refuseUnknownTopics(root)
	root.PersistentPreRunE = checkFlags
	return Report(root.Name(), root.ExecuteContext(ctx))
}

func checkFlags(cmd *cobra.Command, _ []string) error {
	if cmd.DisableFlagParsing { // a shell asks how to complete a line
		return nil
	}
	if err := refuseRepeats(cmd.Flags(), os.Args[1:]); err != nil {
		return Usage(err)
	}
	return checkOutputs(cmd)
}

// Group makes cmd a command that only lists its subcommands, and returns it.
func Group(cmd *cobra.Command, subcommands ...*cobra.Command) *cobra.Command {
	cmd.Args = unknownCommand
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	cmd.DisableFlagsInUseLine = true
	cmd.AddCommand(subcommands...)
	return cmd
}

func unknownCommand(group *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	var names []string
	for _, cmd := range group.Commands() {
		if !cmd.Hidden {
			names = append(names, cmd.Name())
		}
	}
	slices.Sort(names)
	return Usage(fmt.Errorf("unknown command %q: use one of %s", args[0], strings.Join(names, ", ")))
}

// refuseUnknownTopics makes "help WORD" fail as WORD would. Cobra prints the root's help.
func refuseUnknownTopics(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	if help, _, err := root.Find([]string{"help"}); err == nil && help != root {
		help.Args = func(_ *cobra.Command, args []string) error {
			topic, rest, err := root.Find(args)
			if err != nil || !topic.HasSubCommands() {
				return err
			}
			return unknownCommand(topic, rest)
		}
	}
}

// AtMost refuses more than n arguments.
func AtMost(n int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) > n {
			return SeeHelp(cmd, fmt.Errorf("unexpected argument %q", args[n]))
		}
		return nil
	}
}

// The exit statuses of every command.
const (
	StatusSuccess = 0
	StatusFailure = 1
	StatusUsage   = 2
)

// statusError is an error with an exit status of its own.
type statusError struct {
	error
	status int
}

func (e statusError) Unwrap() error { return e.error }

// WithStatus gives an error, if there is one, an exit status.
func WithStatus(err error, status int) error {
	if err == nil {
		return nil
	}
	return statusError{err, status}
}

// Usage marks an error, if there is one, as a mistake in the command line.
func Usage(err error) error { return WithStatus(err, StatusUsage) }

// SeeHelp is Usage for an error that names no remedy itself.
func SeeHelp(cmd *cobra.Command, err error) error {
	return Usage(fmt.Errorf("%w: see '%s --help'", err, cmd.CommandPath()))
}

func flagError(cmd *cobra.Command, err error) error {
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return Usage(fmt.Errorf("--%s: %w", invalid.GetFlag().Name, invalid.Unwrap()))
	}
	return SeeHelp(cmd, err)
}

// Report prints an error, if there is one, and returns the exit status.
func Report(program string, err error) int {
	if err == nil {
		return StatusSuccess
	}
	Say(os.Stderr, program, err.Error())
	if marked, ok := errors.AsType[statusError](err); ok {
		return marked.status
	}
	return StatusFailure
}

// Say prints a message as one line, whatever a file's name or a bot's panic has
// put into it.
func Say(stderr io.Writer, program, message string) {
	line := strings.Join(strings.FieldsFunc(message, unicode.IsControl), " ")
	_, _ = fmt.Fprintln(stderr, program+":", line) // there is nowhere else to report it
}
