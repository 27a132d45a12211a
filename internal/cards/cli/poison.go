package cli

import (
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"math/rand/v2"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sweeplab/sweeplab/internal/base/command"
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
	cmd.Flags().VarP(command.Parsed(threshold, command.ParseRange(1, poison.MaxThreshold), "SUM", fmt.Sprint(*threshold)),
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
			entrant, err := poison.Builtin(name)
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
			entrant, err := poison.Builtin(args[0])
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
