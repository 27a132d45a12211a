package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"net"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/cards/tarok"
)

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
	flags.Var(command.Parsed(&s.address, tarok.Address, "ADDRESS", s.address), "listen", "HOST:PORT, or a PORT on loopback; port 0 takes a free one")
	flags.Var(command.Parsed(&s.lobby.Clients, command.ParseRange(1, tarok.MaxEntrants), "N", ""), "clients", "how many clients to wait for (default enough to fill a table)")
	flags.Var(command.Parsed(&s.lobby.Wait, parseTarokSeconds, "SECONDS", "600"), "wait", "how long to wait for the clients")
	flags.VarP(command.Parsed(&s.clock, parseTarokSeconds, "SECONDS", "300"), "clock", "t", "a client's wall time for one game")
	flags.Var(command.Parsed(&s.games, command.ParseRange[int64](1, maxTournamentDeals), "N", ""), "games", "play N games at one table, and no tournament")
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

// plan settles what the flags leave open, and returns how to seat the entrants.
func (s *tarokServer) plan(cmd *cobra.Command, builtIn int) (func(int) []tarok.Seating, error) {
	s.lobby.Clients = cmp.Or(s.lobby.Clients, max(tarok.Seats-builtIn, 1))
	entrants := s.lobby.Clients + builtIn
	switch {
	case entrants > tarok.MaxEntrants:
		return nil, fmt.Errorf("%d clients and bots are too many: a tournament takes %d", entrants, tarok.MaxEntrants)
	case s.games > 0 && entrants > tarok.Seats:
		return nil, fmt.Errorf("%d clients and bots are too many: --games plays at one table of %d", entrants, tarok.Seats)
	case s.games > 0 && cmd.Flag("deals").Changed:
		return nil, errors.New("give -n for a tournament or --games for one table, not both")
	}
	if !cmd.Flag("seed").Changed { // a client that knows the seed knows the cards
		s.Seed = 1 + rand.Int64N(math.MaxInt64)
	}
	if s.games > 0 {
		s.Deals = s.games
		return func(int) []tarok.Seating { return tarok.OneTable() }, nil
	}
	return tarok.AllSeatings, nil
}

func (s *tarokServer) serve(cmd *cobra.Command, args []string) error {
	builtIn, err := parseTarokBots(args)
	if err != nil {
		return err
	}
	seat, err := s.plan(cmd, len(builtIn))
	if err != nil {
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
		return s.run(cmd, append(clients.Entrants(s.clock), builtIn...), seat)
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
			entrants, err := parseTarokBots(args)
			if err != nil {
				return err
			}
			entrant := tarok.Entrant{Name: cmp.Or(name, entrants[0].Name), New: entrants[0].New}
			games, err := tarok.Join(cmd.Context(), address, entrant, uint64(seed))
			if err == nil {
				_, err = fmt.Fprintf(cmd.OutOrStdout(), "Games played: %d\n", games)
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.Var(command.Parsed(&address, tarok.Address, "ADDRESS", address), "server", "HOST:PORT, or a PORT on loopback")
	flags.Var(command.Parsed(&name, func(text string) (string, error) { return text, tarok.CheckName(text) }, "NAME", ""), "name", "the name to log in with (default the bot's)")
	addSeedFlag(cmd, &seed, "decides the bot's chances")
	return cmd
}
