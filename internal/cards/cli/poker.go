package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/cards/poker"
)

func pokerCommand() *cobra.Command {
	judge := poker.Judge{Players: poker.MinPlayers}
	cmd := &cobra.Command{
		Use:   "poker [PLAYERS]",
		Short: "Judge Texas Hold'em showdowns",
		Long: `Judge the Texas Hold'em showdowns on standard input, and print "Player N" or
"Draw" for each.

A showdown is a line of two cards for each of 2 to 8 PLAYERS (default 2), then a
line of five board cards. A card is a rank from 23456789TJQKA and a suit from hdsc.`,
		Example: `  printf '3d 3h\nAc Ts\nQd 8s 2c 4c Kh\n' | cardlab poker
  cardlab poker 8 -e < showdowns.txt`,
		Args: command.AtMost(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if len(args) > 0 {
				judge.Players, err = command.ParseRange(poker.MinPlayers, poker.MaxPlayers)(args[0])
				if err != nil {
					return command.Usage(fmt.Errorf("players: %w; the showdowns go to standard input", err))
				}
			}
			return await(cmd.Context(), func() error { return judge.Run(cmd.InOrStdin(), cmd.OutOrStdout()) })
		},
	}
	cmd.Flags().BoolVarP(&judge.Explain, "explain", "e", false, "show each player's best five cards before the verdict")
	return cmd
}
