package cli

import (
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/sweeplab/sweeplab/internal/cards/tarok"
	"github.com/sweeplab/sweeplab/internal/cards/tarok/bots"
	"github.com/sweeplab/sweeplab/internal/cards/tarok/event"
	"github.com/sweeplab/sweeplab/internal/cards/tournament"
	"github.com/sweeplab/sweeplab/internal/command"
)

// tarokReferee is the options that play, tournament and serve share.
type tarokReferee struct {
	*tournament.Options
	csv, trace        tarokLog
	statistics, quiet bool
}

func addTarokFlags(cmd *cobra.Command, options *tournament.Options, statistics bool) *tarokReferee {
	r := &tarokReferee{Options: options, statistics: statistics}
	flags := cmd.Flags()
	flags.Var(command.Parsed(&r.csv.path, command.ParsePath, "FILE", ""), "csv", "write the running results to this file")
	flags.Var(command.Parsed(&r.trace.path, command.ParsePath, "FILE", ""), "trace", "write every move to this file")
	if statistics {
		flags.BoolVarP(&r.quiet, "quiet", "q", false, "print no statistics after each game")
	} else {
		flags.BoolVar(&r.statistics, "stats", false, "print statistics after each game")
	}
	return r
}

func (r *tarokReferee) inProcess(seat func(entrants int) []event.Seating) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		entrants, err := parseTarokBots(args)
		if err != nil {
			return err
		}
		return r.withLogs(func() error { return r.run(cmd, entrants, seat) })
	}
}

// withLogs keeps the log files open while it calls run.
func (r *tarokReferee) withLogs(run func() error) (err error) {
	for _, log := range []*tarokLog{&r.csv, &r.trace} {
		if log.path == "" {
			continue
		}
		if err := log.open(); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, log.file.Close()) }()
	}
	if os.SameFile(r.csv.info, r.trace.info) {
		return command.Usage(errors.New("--csv and --trace name the same file"))
	}
	return run()
}

func (r *tarokReferee) run(cmd *cobra.Command, entrants []tarok.Entrant, seat func(entrants int) []event.Seating) error {
	for len(entrants) < tarok.Seats {
		entrants = append(entrants, bots.Dumb)
	}
	e := event.Event{Entrants: entrants, Seatings: seat(len(entrants)), Logs: event.Logs{CSV: r.csv.writer(), Trace: r.trace.writer()}}
	standings := cmd.OutOrStdout()
	if r.statistics && !r.quiet {
		// They show the progress themselves, and must not spoil Markdown or CSV.
		r.Progress, e.Logs.Statistics = nil, standings
		if r.Format != tournament.Text {
			e.Logs.Statistics = cmd.ErrOrStderr()
		} else if r.Deals == 1 && len(e.Seatings) == 1 {
			standings = io.Discard // they would only repeat the one game
		}
	}
	return e.Run(cmd.Context(), *r.Options, standings)
}

// tarokLog is a file that is opened early, to fail early, but keeps its old
// contents until there is a game to replace them with.
type tarokLog struct {
	path  string
	file  *os.File
	info  os.FileInfo
	begun bool
}

func (l *tarokLog) open() (err error) {
	if l.file, err = os.OpenFile(l.path, os.O_WRONLY|os.O_CREATE, 0o666); err == nil {
		l.info, err = l.file.Stat()
	}
	return err
}

func (l *tarokLog) writer() io.Writer {
	if l.file == nil {
		return nil
	}
	return l
}

func (l *tarokLog) Write(text []byte) (int, error) {
	if !l.begun && l.info.Mode().IsRegular() {
		if err := l.file.Truncate(0); err != nil {
			return 0, err
		}
	}
	l.begun = true
	return l.file.Write(text)
}
