package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/base/english"
)

func condenseCommand() *cobra.Command {
	var dir string
	cmd := &cobra.Command{
		Use:   "condense DIR -o DIR",
		Short: "Copy a run without its games, to publish it",
		Long: `Copy a finished run with the sums of its games in place of games.csv, which is far smaller.
A reader can make every table and plot from that with report, and check a sample with verify.`,
		Example: "  sweeplab condense runs/study -o results/study",
		Args:    atMost(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if dir == "" || len(args) == 0 {
				return seeHelp(cmd, errors.New("give a run's folder, and -o with a folder for the copy"))
			}
			if err := cmp.Or(refuseBenchmark(args[0]), refuseBenchmark(dir)); err != nil {
				return err
			}
			run, err := harness.Open(args[0])
			if err != nil {
				return err
			}
			if err := run.Condense(cmd.Context(), dir); err != nil {
				return err
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Condensed %s into %s.\n", english.Count(run.Plan.Rows(), "game"), dir)
			return err
		},
	}
	cmd.Flags().VarP(command.Path(&dir, command.OutputFolder, "DIR"), "out", "o", "the folder for run.json and sums.json")
	return cmd
}
