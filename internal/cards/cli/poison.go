package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/base/limit"
	"github.com/sweeplab/sweeplab/internal/base/rng"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/cards/poison"
)

func poisonCommand() *cobra.Command {
	return command.Group(&cobra.Command{
		Use:   "poison",
		Short: "Deal, inspect and play generalised Poison",
		Long: `Deal, inspect and play generalised Poison.

A FILE that is left out, or is -, is standard input.`,
		Example: `  echo 2 1 2 4 3 1 5 7 | cardlab poison deal | cardlab poison move
  cardlab poison play strong optimal random
  cardlab poison tournament -n 20 strong optimal dump`,
	},
		poisonDeckCommand(), poisonDealCommand(),
		poisonReportCommand("counts", "Count the cards of each hand, deck and pile", (*poison.State).Counts),
		poisonReportCommand("greens", "Say whether the green cards have one value", (*poison.State).Greens),
		poisonReportCommand("sizes", "Say whether the colours have equally many cards", (*poison.State).Sizes),
		poisonReportCommand("values", "Say whether the colours have the same values", (*poison.State).Values),
		poisonReportCommand("check", "Say whether a state is valid", (*poison.State).Validity),
		poisonReportCommand("score", "Print the immunities and penalties of a round", (*poison.State).Result),
		poisonMoveCommand(), poisonBotCommand(), poisonPlayCommand(), poisonTournamentCommand())
}

// readPoisonFile parses the file that is the only argument, or else standard input.
func readPoisonFile[T any](cmd *cobra.Command, args []string, parse func(string) (T, error)) (T, error) {
	if len(args) == 0 || args[0] == "-" {
		return parseText(cmd.Context(), "standard input", cmd.InOrStdin(), poison.MaxText, parse)
	}
	return parseFile(cmd.Context(), args[0], poison.MaxText, parse)
}

func printPoisonLines(cmd *cobra.Command, lines ...string) error {
	_, err := io.WriteString(cmd.OutOrStdout(), strings.Join(lines, "\n")+"\n")
	return err
}

func addPoisonThresholdFlag(cmd *cobra.Command, threshold *int) {
	*threshold = poison.Standard(0).Threshold
	cmd.Flags().VarP(number(threshold, 1, poison.MaxThreshold, "SUM"),
		"threshold", "e", "a pile explodes when its sum is higher")
}

const poisonParametersHelp = `FILE holds the numbers "n k g gv o" and then o values: n players, k piles and
ordinary colours, g green cards of value gv, and o cards of each colour.`

func poisonDeckCommand() *cobra.Command {
	return poisonDealingCommand("deck", "Print the deck for a game's parameters",
		func(_ poison.Rules, deck poison.Cards) string { return deck.String() + "\n" })
}

func poisonDealCommand() *cobra.Command {
	var threshold int
	cmd := poisonDealingCommand("deal", "Deal the deck, and print the state", func(rules poison.Rules, deck poison.Cards) string {
		rules.Threshold = threshold
		return rules.Deal(deck, 0).String()
	})
	addPoisonThresholdFlag(cmd, &threshold)
	return cmd
}

func poisonDealingCommand(name, short string, show func(poison.Rules, poison.Cards) string) *cobra.Command {
	var seed int64
	cmd := &cobra.Command{
		Use: name + " [FILE]", Short: short, Long: short + ".\n\n" + poisonParametersHelp, Args: command.AtMost(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			rules, err := readPoisonFile(cmd, args, poison.ParseRules)
			if err != nil {
				return err
			}
			deck := rules.Deck()
			if seed != 0 {
				deck = rules.Shuffled(uint64(seed), 0)
			}
			_, err = io.WriteString(cmd.OutOrStdout(), show(rules, deck))
			return err
		},
	}
	addSeedFlag(cmd, &seed, "shuffle as play does for its first round (default no shuffle)")
	return cmd
}

func poisonReportCommand(name, short string, report func(*poison.State) []string) *cobra.Command {
	return &cobra.Command{
		Use: name + " [FILE]", Short: short, Args: command.AtMost(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			state, err := readPoisonFile(cmd, args, poison.ParseState)
			if err != nil {
				return err
			}
			return printPoisonLines(cmd, report(state)...)
		},
	}
}

func poisonMoveCommand() *cobra.Command {
	name, seed := "simple", int64(1)
	cmd := &cobra.Command{
		Use: "move [FILE]", Short: "Make one move, and print the new state", Args: command.AtMost(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			entrant, err := poison.ParseBuiltin(name)
			if err != nil {
				return command.Usage(err)
			}
			state, err := readPoisonFile(cmd, args, poison.ParseState)
			if err != nil {
				return err
			}
			if err := playPoisonMove(cmd, state, entrant, seed); err != nil {
				return err
			}
			_, err = io.WriteString(cmd.OutOrStdout(), state.String())
			return err
		},
	}
	cmd.Flags().StringVar(&name, "bot", name, "the built-in `BOT` that moves")
	addSeedFlag(cmd, &seed, "decides the bot's chances, together with the state")
	return cmd
}

func poisonBotCommand() *cobra.Command {
	seed := int64(1)
	cmd := &cobra.Command{
		Use:   "bot BOT PLAYER FILE",
		Short: "Take a turn as an outside bot, rewriting the state file",
		Long: `Take a turn as an outside bot, rewriting the state file.

The built-in BOT reports what makes a state inconsistent. Otherwise it moves if
PLAYER is active, and then prints the result if the round is over. FILE is
replaced whole or not at all.`,
		Example: "  cardlab poison play 'exec:cardlab poison bot dump' random",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 3 || args[2] == "-" {
				return command.SeeHelp(cmd, errors.New("give a bot, a player's number and the path of a state file"))
			}
			entrant, err := poison.ParseBuiltin(args[0])
			if err != nil {
				return command.Usage(err)
			}
			state, err := readPoisonFile(cmd, args[2:], poison.ParseState)
			if err != nil {
				return err
			}
			player, err := command.ParseRange(1, len(state.Hands))(args[1])
			if err != nil {
				return command.Usage(fmt.Errorf("PLAYER: %w", err))
			}
			if faults := state.Inconsistencies(); len(faults) > 0 {
				return printPoisonLines(cmd, faults...)
			}
			if state.Active == player-1 && !state.Over() {
				if err := playPoisonMove(cmd, state, entrant, seed); err != nil {
					return err
				}
				if err := userfile.Write(args[2], []byte(state.String())); err != nil {
					return err
				}
			}
			if state.Over() {
				return printPoisonLines(cmd, state.Result()...)
			}
			return nil
		},
	}
	addSeedFlag(cmd, &seed, "decides the bot's chances, together with the state")
	return cmd
}

// playPoisonMove draws the bot's chances from the state too, or else it would
// roll the same dice at every turn.
func playPoisonMove(cmd *cobra.Command, state *poison.State, entrant poison.Entrant, seed int64) error {
	if err := state.CanMove(); err != nil {
		return err
	}
	digest := fnv.New64a()
	_, _ = io.WriteString(digest, state.String()) // a hash takes anything
	bot := entrant.New(rand.New(rand.NewPCG(rng.Hash(uint64(seed), digest.Sum64()), 0)))
	move, err := bot.Choose(cmd.Context(), state.Clone())
	if err == nil {
		state.Play(move)
	}
	return err
}

var poisonBotsHelp = "A BOT is " + strings.Join(poison.BuiltinNames(), ", ") + `,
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
	flags.VarP(number(&s.players, 2, poison.MaxCards, "N"),
		"players", "p", "players in a game (default the n of --deck, or else "+defaultPlayers+")")
	addPoisonThresholdFlag(cmd, &s.threshold)
	flags.VarP(number(&s.rounds, 1, poison.MaxRounds, "N"), "rounds", "r", "rounds in a game")
	flags.BoolVar(&s.hidden, "hidden", false, "keep each hand from the other players")
	flags.VarP(command.Parsed(&s.clock, limit.ParseClock, "SECONDS", "1"), "clock", "t", "an outside bot's time for a turn, or 0 for no limit")
	return s
}

func (s *poisonSetup) resolve(cmd *cobra.Command, names []string, defaultPlayers int) (rules poison.Rules, entrants []poison.Entrant, err error) {
	rules = poison.Standard(defaultPlayers)
	if s.parameters != "" {
		rules, err = readPoisonFile(cmd, []string{s.parameters}, poison.ParseRules)
		if err != nil {
			return rules, nil, err
		}
	}
	rules.Players, rules.Threshold, rules.Rounds, rules.Hidden = cmp.Or(s.players, rules.Players), s.threshold, s.rounds, s.hidden
	entrants, err = parseBots(names, func(name string) (poison.Entrant, error) { return poison.ParseBot(name, s.clock) })
	if err != nil {
		return rules, nil, err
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
			args = poison.BuiltinNames()
		}
		rules, entrants, err := setup.resolve(cmd, args, 2)
		if err != nil {
			return err
		}
		robin, err := poison.NewTournament(rules, entrants)
		if err != nil {
			return command.Usage(err)
		}
		return robin.Play(cmd.Context(), *options, cmd.OutOrStdout())
	}
	return cmd
}
