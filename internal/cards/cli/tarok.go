package cli

import (
	"errors"
	"io"
	"math"

	"github.com/spf13/cobra"

	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/cards/tarok"
	"github.com/sweeplab/sweeplab/internal/cards/tournament"
)

const tarokBotsHelp = "A BOT is dumb, random, strong or strong:samples=N."

func tarokCommand() *cobra.Command {
	return command.Group(&cobra.Command{Use: "tarok", Short: "Referee simplified Tarok, in-process or over TCP"},
		tarokPlayCommand(), tarokTournamentCommand(), tarokServeCommand(), tarokConnectCommand())
}

func tarokPlayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "play [BOT]...",
		Short:   "Play games at one table",
		Long:    "Play games with the bots in the seats as named, from seat 0. Dumb fills the rest.\n" + tarokBotsHelp,
		Example: "  cardlab tarok play strong random -n 3 --trace moves.txt",
		Args:    command.AtMost(tarok.Seats),
	}
	referee := addTarokFlags(cmd, addTournamentFlags(cmd, 1), true)
	cmd.Flag("deals").Usage = "how many games to play, each with a deal of its own"
	cmd.RunE = referee.inProcess(func(int) []tarok.Seating { return tarok.OneTable() })
	return cmd
}

func tarokTournamentCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "tournament BOT...",
		Short:   "Rank built-in bots",
		Long:    "Every four of the bots play each deal in all 24 seatings, and the highest total wins.\nDumb fills empty seats. " + tarokBotsHelp,
		Example: "  cardlab tarok tournament strong random dumb -n 10",
		Args:    cobra.MatchAll(command.AtMost(tarok.MaxEntrants), namesATarokBot),
	}
	cmd.RunE = addTarokFlags(cmd, addTournamentFlags(cmd, 100), false).inProcess(tarok.AllSeatings)
	return cmd
}

func namesATarokBot(_ *cobra.Command, args []string) error {
	if len(args) == 0 {
		return command.Usage(errors.New("name a bot: dumb, random or strong"))
	}
	return nil
}

func parseTarokBots(names []string) (entrants []tarok.Entrant, err error) {
	entrants = make([]tarok.Entrant, len(names))
	for i, name := range names {
		if entrants[i], err = tarok.Parse(name); err != nil {
			return nil, command.Usage(err)
		}
	}
	return entrants, nil
}

// tarokReferee is the options that play, tournament and serve share.
type tarokReferee struct {
	*tournament.Options
	csv, trace        string
	logs              tarok.Logs
	statistics, quiet bool
}

func addTarokFlags(cmd *cobra.Command, options *tournament.Options, statistics bool) *tarokReferee {
	r := &tarokReferee{Options: options, statistics: statistics}
	flags := cmd.Flags()
	// A client could try every seed of Herc's range against its hand, and so find the other hands.
	cmd.Flag("seed").Value = command.Parsed(&r.Seed, command.ParseRange[int64](1, math.MaxInt64), "SEED", "1")
	flags.Var(command.Path(&r.csv, command.OutputLog, "FILE"), "csv", "write the running results to this file")
	flags.Var(command.Path(&r.trace, command.OutputLog, "FILE"), "trace", "write every move to this file")
	if statistics {
		flags.BoolVarP(&r.quiet, "quiet", "q", false, "print no statistics after each game")
	} else {
		flags.BoolVar(&r.statistics, "stats", false, "print statistics after each game")
	}
	return r
}

func (r *tarokReferee) inProcess(seat func(entrants int) []tarok.Seating) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		entrants, err := parseTarokBots(args)
		if err != nil {
			return err
		}
		return r.withLogs(func() error { return r.run(cmd, entrants, seat) })
	}
}

// withLogs opens the log files before it calls run, so that nobody waits for a run that cannot be logged.
func (r *tarokReferee) withLogs(run func() error) (err error) {
	for _, log := range []struct {
		path string
		out  *io.Writer
	}{{r.csv, &r.logs.CSV}, {r.trace, &r.logs.Trace}} {
		if log.path == "" {
			continue
		}
		file, openErr := replaceLog(log.path)
		if openErr != nil {
			return openErr
		}
		defer func() { err = errors.Join(err, file.Close()) }()
		*log.out = file
	}
	return run()
}

func (r *tarokReferee) run(cmd *cobra.Command, entrants []tarok.Entrant, seat func(entrants int) []tarok.Seating) error {
	for len(entrants) < tarok.Seats {
		entrants = append(entrants, tarok.Dumb)
	}
	e := tarok.Event{Entrants: entrants, Seatings: seat(len(entrants)), Logs: r.logs}
	standings := cmd.OutOrStdout()
	if r.statistics && !r.quiet {
		// They show the progress themselves, and must not spoil Markdown or CSV.
		r.Progress, e.Logs.Statistics = nil, standings
		if r.Format != tournament.Text {
			e.Logs.Statistics = cmd.ErrOrStderr()
		} else if r.Deals == 1 && len(e.Seatings) == 1 {
			standings = io.Discard // they would only repeat the one game
		}
	} else {
		e.Warn = warn // the statistics would have given the cause
	}
	return e.Run(cmd.Context(), *r.Options, standings)
}
