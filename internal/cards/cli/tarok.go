package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"net"
	"strconv"
	"time"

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
	referee.event.OneTable = true
	cmd.RunE = referee.playBots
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
	cmd.RunE = addTarokFlags(cmd, addTournamentFlags(cmd, 100), false).playBots
	return cmd
}

func namesATarokBot(_ *cobra.Command, args []string) error {
	if len(args) == 0 {
		return command.Usage(errors.New("name a bot: dumb, random or strong"))
	}
	return nil
}

// tarokReferee is the options that play, tournament and serve share.
type tarokReferee struct {
	*tournament.Options
	csv, trace        string
	event             tarok.Event
	statistics, quiet bool
}

func addTarokFlags(cmd *cobra.Command, options *tournament.Options, statistics bool) *tarokReferee {
	r := &tarokReferee{Options: options, statistics: statistics}
	flags := cmd.Flags()
	// A client could try every seed of Herc's range against its hand, and so find the other hands.
	cmd.Flag("seed").Value = number(&r.Seed, 1, math.MaxInt64, "SEED")
	flags.Var(command.Path(&r.csv, command.OutputLog, "FILE"), "csv", "write the running results to this file")
	flags.Var(command.Path(&r.trace, command.OutputLog, "FILE"), "trace", "write every move to this file")
	if statistics {
		flags.BoolVarP(&r.quiet, "quiet", "q", false, "print no statistics after each game")
	} else {
		flags.BoolVar(&r.statistics, "stats", false, "print statistics after each game")
	}
	return r
}

func (r *tarokReferee) playBots(cmd *cobra.Command, args []string) error {
	entrants, err := parseBots(args, tarok.ParseBot)
	if err != nil {
		return err
	}
	return r.withLogs(func() error { return r.play(cmd, entrants) })
}

// withLogs opens the log files before it calls run, so that nobody waits for a run that cannot be logged.
func (r *tarokReferee) withLogs(run func() error) (err error) {
	for _, log := range []struct {
		path string
		out  *io.Writer
	}{{r.csv, &r.event.Logs.CSV}, {r.trace, &r.event.Logs.Trace}} {
		if log.path == "" {
			continue
		}
		file, openErr := openLog(log.path, true)
		if openErr != nil {
			return openErr
		}
		defer func() { err = errors.Join(err, file.Close()) }()
		*log.out = file
	}
	return run()
}

func (r *tarokReferee) play(cmd *cobra.Command, entrants []tarok.Entrant) error {
	r.event.Entrants = entrants
	standings := cmd.OutOrStdout()
	if r.statistics && !r.quiet {
		// They show the progress and the forfeits themselves, and must not spoil Markdown or CSV.
		r.Progress, r.event.Logs.Statistics = nil, standings
		if r.Format != tournament.Text {
			r.event.Logs.Statistics = cmd.ErrOrStderr()
		} else if r.Deals == 1 && r.event.OneTable {
			standings = io.Discard // they would only repeat the one game
		}
	}
	return r.event.Play(cmd.Context(), *r.Options, standings)
}

type tarokServer struct {
	*tarokReferee
	address string
	lobby   tarok.Lobby
	clock   time.Duration
	games   int64
}

func tarokServeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve [BOT]...",
		Short: "Referee clients that connect over TCP",
		Long: "Wait for clients that speak the contest's protocol, then play a tournament among them and\n" +
			"the built-in bots named. Dumb fills empty seats. " + tarokBotsHelp,
	}
	s := &tarokServer{
		tarokReferee: addTarokFlags(cmd, addDealFlags(cmd, 1), true), // a client plays one game at a time
		address:      tarok.DefaultAddress,
		lobby:        tarok.Lobby{Wait: 10 * time.Minute, LoginTime: tarok.LoginTime},
		clock:        5 * time.Minute,
	}
	flags := cmd.Flags()
	flags.Var(command.Parsed(&s.address, tarok.ParseAddress, "ADDRESS", s.address), "listen", "HOST:PORT, or a PORT on loopback; port 0 takes a free one")
	flags.Var(number(&s.lobby.Clients, 1, tarok.MaxEntrants, "N"), "clients", "how many clients to wait for (default enough to fill a table)")
	flags.Var(command.Parsed(&s.lobby.Wait, parseTarokSeconds, "SECONDS", "600"), "wait", "how long to wait for the clients")
	flags.VarP(command.Parsed(&s.clock, parseTarokSeconds, "SECONDS", "300"), "clock", "t", "a client's wall time for one game")
	flags.Var(number(&s.games, 1, maxTournamentDeals, "N"), "games", "play N games at one table, and no tournament")
	cmd.Flag("seed").DefValue = "random"
	cmd.RunE = s.serve
	return cmd
}

func parseTarokSeconds(text string) (time.Duration, error) {
	seconds, err := strconv.ParseFloat(text, 64)
	if err == nil && seconds >= 0.001 && seconds <= 1e6 {
		return time.Duration(seconds * float64(time.Second)), nil
	}
	return 0, errors.New("want seconds from 0.001 to 1000000")
}

// plan settles what the flags leave open.
func (s *tarokServer) plan(cmd *cobra.Command, builtIn int) error {
	s.lobby.Clients = cmp.Or(s.lobby.Clients, max(tarok.Seats-builtIn, 1))
	entrants := s.lobby.Clients + builtIn
	switch {
	case entrants > tarok.MaxEntrants:
		return fmt.Errorf("%d clients and bots are too many: a tournament takes %d", entrants, tarok.MaxEntrants)
	case s.games > 0 && entrants > tarok.Seats:
		return fmt.Errorf("%d clients and bots are too many: --games plays at one table of %d", entrants, tarok.Seats)
	case s.games > 0 && cmd.Flag("deals").Changed:
		return errors.New("give -n for a tournament or --games for one table, not both")
	}
	if !cmd.Flag("seed").Changed { // a client that knows the seed knows the cards
		s.Seed = 1 + rand.Int64N(math.MaxInt64)
	}
	if s.games > 0 {
		s.Deals, s.event.OneTable = s.games, true
	}
	return nil
}

func (s *tarokServer) serve(cmd *cobra.Command, args []string) error {
	builtIn, err := parseBots(args, tarok.ParseBot)
	if err != nil {
		return err
	}
	if err := s.plan(cmd, len(builtIn)); err != nil {
		return command.Usage(err)
	}
	return s.withLogs(func() error {
		listener, err := new(net.ListenConfig).Listen(cmd.Context(), "tcp", s.address)
		if err != nil {
			return err
		}
		s.lobby.Log = cmd.ErrOrStderr()
		fmt.Fprintf(s.lobby.Log, "listening on %v with seed %d\n", listener.Addr(), s.Seed)
		clients, err := s.lobby.Gather(cmd.Context(), listener)
		if err != nil {
			return err
		}
		defer clients.Dismiss()
		return s.play(cmd, append(clients.Entrants(s.clock), builtIn...))
	})
}

func tarokConnectCommand() *cobra.Command {
	address, name, seed := tarok.DefaultAddress, "", int64(1)
	cmd := &cobra.Command{
		Use:   "connect BOT",
		Short: "Connect a built-in bot to a server",
		Long:  "Play for a built-in bot at a server, until the server ends the run.\n" + tarokBotsHelp,
		Args:  cobra.MatchAll(command.AtMost(1), namesATarokBot),
		RunE: func(cmd *cobra.Command, args []string) error {
			entrant, err := tarok.ParseBot(args[0])
			if err != nil {
				return command.Usage(err)
			}
			entrant.Name = cmp.Or(name, entrant.Name)
			games, err := tarok.Connect(cmd.Context(), address, entrant, uint64(seed))
			if err == nil {
				_, err = fmt.Fprintf(cmd.OutOrStdout(), "Games played: %d\n", games)
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.Var(command.Parsed(&address, tarok.ParseAddress, "ADDRESS", address), "server", "HOST:PORT, or a PORT on loopback")
	flags.Var(command.Parsed(&name, func(text string) (string, error) { return text, tarok.CheckName(text) }, "NAME", ""), "name", "the name to log in with (default the bot's)")
	addSeedFlag(cmd, &seed, "decides the bot's chances")
	return cmd
}
