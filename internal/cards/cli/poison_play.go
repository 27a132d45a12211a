package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/base/limit"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/cards/poison"
)

var poisonBotsHelp = "A BOT is " + strings.Join(poison.Names(), ", ") + `,
strong:work=N or exec:COMMAND. COMMAND is run once a turn with the player's number
and the path of a state file, which it rewrites.`

// poisonSetup is the flags that play and tournament share.
type poisonSetup struct {
	parameters                 string
	players, threshold, rounds int
	hidden                     bool
	clock                      time.Duration
}

func addPoisonSetupFlags(cmd *cobra.Command, defaultPlayers string) *poisonSetup {
	s := &poisonSetup{rounds: poison.Standard(0).Rounds, clock: time.Second}
	flags := cmd.Flags()
	flags.Var(command.Path(&s.parameters, command.Input, "FILE"), "deck", `read "n k g gv o" and o values (default the standard deck)`)
	flags.VarP(command.Parsed(&s.players, command.ParseRange(2, poison.MaxCards), "N", ""),
		"players", "p", "players in a game (default the n of --deck, or else "+defaultPlayers+")")
	addPoisonThresholdFlag(cmd, &s.threshold)
	flags.VarP(command.Parsed(&s.rounds, command.ParseRange(1, poison.MaxRounds), "N", fmt.Sprint(s.rounds)), "rounds", "r", "rounds in a game")
	flags.BoolVar(&s.hidden, "hidden", false, "keep each hand from the other players")
	flags.VarP(command.Parsed(&s.clock, limit.ParseClock, "SECONDS", "1"), "clock", "t", "an outside bot's time for a turn, or 0 for no limit")
	return s
}

func (s *poisonSetup) resolve(cmd *cobra.Command, names []string, defaultPlayers int) (rules poison.Rules, entrants []poison.Entrant, err error) {
	rules = poison.Standard(defaultPlayers)
	if s.parameters != "" {
		if rules, err = readPoisonFile(cmd, []string{s.parameters}, poison.ParseRules); err != nil {
			return rules, nil, err
		}
	}
	rules.Players, rules.Threshold, rules.Rounds, rules.Hidden = cmp.Or(s.players, rules.Players), s.threshold, s.rounds, s.hidden
	for _, name := range names {
		entrant, err := poison.Parse(name, s.clock)
		if err != nil {
			return rules, nil, command.Usage(err)
		}
		entrants = append(entrants, entrant)
	}
	return rules, entrants, command.Usage(rules.Check())
}

func poisonPlayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "play BOT...",
		Short: "Play one whole game",
		Long:  "Play one whole game. The bots sit in order, repeated until all seats are taken.\n\n" + poisonBotsHelp,
	}
	setup, seed := addPoisonSetupFlags(cmd, "one for each bot"), int64(1)
	addSeedFlag(cmd, &seed, "decides the deals and the bots' chances")
	trace := cmd.Flags().Bool("trace", false, "print every move")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return command.SeeHelp(cmd, errors.New("name the bots that play"))
		}
		rules, entrants, err := setup.resolve(cmd, args, max(2, len(args)))
		if err != nil {
			return err
		}
		if len(entrants) > rules.Players {
			return command.Usage(fmt.Errorf("%d bots do not fit %d seats: name fewer, or use -p %d", len(entrants), rules.Players, len(entrants)))
		}
		game := poison.Game{Rules: rules, Seed: uint64(seed)}
		for player := range rules.Players {
			game.Seats = append(game.Seats, entrants[player%len(entrants)])
		}
		return narratePoisonGame(cmd, game, *trace)
	}
	return cmd
}

func narratePoisonGame(cmd *cobra.Command, game poison.Game, trace bool) error {
	out := bufio.NewWriter(cmd.OutOrStdout())
	tell := func(format string, args ...any) {
		_, _ = fmt.Fprintf(out, format+"\n", args...)
		_ = out.Flush() // the last Flush returns the first error
	}
	who := func(player int) string {
		return fmt.Sprintf("player %d (%s)", player+1, userfile.Printable(game.Seats[player].Name))
	}
	if trace {
		game.OnTurn = func(turn poison.Turn) {
			explosion := ""
			if turn.Taken > 0 {
				explosion = fmt.Sprintf(", which explodes: %d taken", turn.Taken)
			}
			tell("player %d puts %s on pile %d%s", turn.Player+1, turn.Card, turn.Pile+1, explosion)
		}
	}
	game.OnRound = func(round int, end *poison.State) {
		tell("Result of round %d\n%s\n", round+1, strings.Join(end.Result(), "\n"))
	}
	outcome, err := game.Play(cmd.Context())
	if err != nil {
		return err
	}
	if f := outcome.Forfeit; f != nil {
		tell("Forfeit of %s in round %d: %v", who(f.Player), f.Round+1, f.Cause)
	} else {
		for player, total := range outcome.Totals {
			tell("Total of %s = %d", who(player), total)
		}
	}
	for _, player := range outcome.Winners() {
		tell("Winner: %s", who(player))
	}
	return out.Flush()
}

func poisonTournamentCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tournament [BOT...]",
		Short: "Rank bots in a round robin over shared deals",
		Long: `Rank bots, by default all the built-in ones, in a round robin over shared deals.
Every group of bots that fills a table plays each deal, with the seats rotated.

` + poisonBotsHelp,
	}
	setup, options := addPoisonSetupFlags(cmd, "2"), addTournamentFlags(cmd, 100)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			args = poison.Names()
		}
		rules, entrants, err := setup.resolve(cmd, args, 2)
		if err != nil {
			return err
		}
		robin, err := poison.NewLeague(rules, entrants)
		if err != nil {
			return command.Usage(err)
		}
		standings, report, err := robin.Run(cmd.Context(), *options, warn)
		if err != nil {
			return err
		}
		return standings.Write(cmd.OutOrStdout(), options.Format, report)
	}
	return cmd
}
