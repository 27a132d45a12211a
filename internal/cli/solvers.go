package cli

import (
	"github.com/spf13/cobra"

	"github.com/sweeplab/sweeplab/internal/study/experiment"
	"github.com/sweeplab/sweeplab/internal/view/printout"
)

func solversCommand(strategies experiment.Catalogue) *cobra.Command {
	return &cobra.Command{
		Use:     "solvers",
		Short:   "List the strategies and their parameters",
		Long:    "List the strategies and their parameters. A strategy's revision rises whenever its moves change.",
		Example: "  sweeplab solvers",
		Args:    atMost(0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return printout.Solvers(cmd.OutOrStdout(), strategies)
		},
	}
}
