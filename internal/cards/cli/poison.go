package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sweeplab/sweeplab/internal/cards/poison"
	"github.com/sweeplab/sweeplab/internal/command"
	"github.com/sweeplab/sweeplab/internal/textfile"
)

func newPoisonCommand() *cobra.Command {
	return command.Group(&cobra.Command{
		Use:   "poison",
		Short: "Deal, inspect and play generalised Poison",
		Long: `Deal, inspect and play generalised Poison.

A FILE that is left out, or is -, is standard input.`,
		Example: `  echo 2 1 2 4 3 1 5 7 | cardlab poison deal | cardlab poison move
  cardlab poison play strong optimal random
  cardlab poison tournament -n 20 strong optimal dump`,
	},
		newPoisonDeckCommand(), newPoisonDealCommand(),
		newPoisonReportCommand("counts", "Count the cards of each hand, deck and pile", (*poison.State).Counts),
		newPoisonReportCommand("greens", "Say whether the green cards have one value", (*poison.State).Greens),
		newPoisonReportCommand("sizes", "Say whether the colours have equally many cards", (*poison.State).Sizes),
		newPoisonReportCommand("values", "Say whether the colours have the same values", (*poison.State).Values),
		newPoisonReportCommand("check", "Say whether a state is valid", (*poison.State).Validity),
		newPoisonReportCommand("score", "Print the immunities and penalties of a round", (*poison.State).Result),
		newPoisonMoveCommand(), newPoisonBotCommand(), newPoisonPlayCommand(), newPoisonTournamentCommand())
}

// readPoisonFile parses the file that is the only argument, or else standard input.
func readPoisonFile[T any](cmd *cobra.Command, args []string, parse func(string) (T, error)) (parsed T, err error) {
	name, in := "standard input", cmd.InOrStdin()
	if len(args) > 0 && args[0] != "-" {
		file, err := os.Open(args[0])
		if err != nil {
			return parsed, fmt.Errorf("cannot read %q: %w", args[0], cmp.Or(errors.Unwrap(err), err))
		}
		defer func() { _ = file.Close() }() // it was only read
		name, in = args[0], file
	}
	text, err := readPoisonText(cmd.Context(), in)
	if err == nil {
		parsed, err = parse(text)
	}
	if err != nil {
		return parsed, fmt.Errorf("%s: %w", name, err)
	}
	return parsed, nil
}

// readPoisonText gives up at Ctrl-C, which does not end a read from a terminal.
func readPoisonText(ctx context.Context, in io.Reader) (string, error) {
	var text string
	done := make(chan error, 1)
	go func() {
		var err error
		text, err = textfile.Read(in, poison.MaxText)
		done <- err
	}()
	select {
	case err := <-done:
		return text, err
	case <-ctx.Done():
		return "", context.Cause(ctx)
	}
}

func printPoisonLines(cmd *cobra.Command, lines ...string) error {
	_, err := io.WriteString(cmd.OutOrStdout(), strings.Join(lines, "\n")+"\n")
	return err
}

func addPoisonSeedFlag(cmd *cobra.Command, seed *int64, usage string) {
	cmd.Flags().VarP(command.Parsed(seed, command.ParseRange[int64](1, maxTournamentSeed), "SEED", fmt.Sprint(*seed)), "seed", "s", usage)
}

func addPoisonThresholdFlag(cmd *cobra.Command, threshold *int) {
	*threshold = poison.Standard(0).Threshold
	cmd.Flags().VarP(command.Parsed(threshold, command.ParseRange(1, poison.MaxThreshold), "SUM", fmt.Sprint(*threshold)),
		"threshold", "e", "a pile explodes when its sum is higher")
}
