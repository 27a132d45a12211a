package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sweeplab/sweeplab/board"
)

func generateCommand() *cobra.Command {
	var (
		seed  int64
		start board.Start
	)
	cmd := &cobra.Command{
		Use:   "generate BOARD -s SEED",
		Short: "Print the layout of a game's seed",
		Long: `Print the layout of a game's seed, with + for a mine and - for a safe cell.
'sweeplab play -r' reads it back.

` + boardHelp,
		Example: `  sweeplab generate 1 -s 42
  sweeplab generate 8x8_10 -s 7 --start safe@0,0`,
		Args: atMost(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 || seed == 0 {
				return usage(errors.New("a layout needs a board and a seed: give both, as in 'sweeplab generate 1 -s 42'"))
			}
			b, err := board.Parse(args[0], start)
			if err != nil {
				return usage(err)
			}
			_, err = fmt.Fprint(cmd.OutOrStdout(), b.Deal(seed))
			return err
		},
	}
	addSeedFlag(cmd.Flags(), &seed, "the game's seed, as games.csv gives it")
	addStartFlag(cmd.Flags(), &start)
	return cmd
}
