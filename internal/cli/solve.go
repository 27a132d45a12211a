package cli

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/english"
	"github.com/sweeplab/sweeplab/internal/base/limit"
	"github.com/sweeplab/sweeplab/internal/boards/source"
	"github.com/sweeplab/sweeplab/internal/engine/optimum"
	"github.com/sweeplab/sweeplab/internal/view/printout"
)

func solveCommand() *cobra.Command {
	var (
		name      string
		start     *board.Start
		format    = "text"
		gigabytes = 2
		options   = optimum.Options{Time: 5 * time.Minute}
	)
	cmd := &cobra.Command{
		Use:   "solve BOARD",
		Short: "Prove the best possible win rate of a small board",
		Long: fmt.Sprintf(`Prove how many of a board's layouts perfect play wins, and from which first cell.
BOARD is HEIGHTxWIDTH_MINES, with at most %d cells and %s layouts.
Under --start safe and opening, the counts are those of the best first cell.
If the time runs out you get bounds, which are marked as not proved.`, optimum.MaxCells, english.Number(optimum.MaxLayouts)),
		Example: `  sweeplab solve 4x4_4 --start none
  sweeplab solve 5x5_3 --start safe --format json`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			b, err := source.Parse(name, start, "")
			if err == nil {
				err = optimum.Check(b)
			}
			if err != nil {
				return boardError(err)
			}
			options.Memory, options.Progress = int64(gigabytes)<<30, proofProgress(cmd)
			found, err := optimum.Solve(cmd.Context(), b, options)
			if errors.Is(err, optimum.ErrNoTime) {
				return fmt.Errorf("board %v is not solved: %w: give it longer with -t, or no limit with -t 0", b, err)
			} else if err != nil {
				return err
			}
			return printout.Optimum(cmd.OutOrStdout(), b, found, format)
		},
	}
	flags := cmd.Flags()
	addOperand(cmd, &name, "board", "give a board, such as 4x4_4")
	addStartFlag(flags, &start)
	flags.VarP(parsed(&options.Time, limit.ParseClock, "SECONDS", fmt.Sprint(options.Time.Seconds())), "clock", "t", "when to settle for bounds, or 0 for never")
	flags.Var(parsed(&gigabytes, parseCount(1024), "GB", fmt.Sprint(gigabytes)), "memory", "the most to remember positions in; with less, a proof takes longer")
	flags.Var(parsed(&format, parseChoice("format", "text", "json"), "FORMAT", format), "format", "text or json")
	return cmd
}

// proofProgress writes lines, ever more rarely. A bar would stand still, since the first cell takes most of the time.
func proofProgress(cmd *cobra.Command) func(optimum.Progress) {
	began, due := time.Now(), 2*time.Second
	return func(p optimum.Progress) {
		if spent := time.Since(began); spent > due {
			due = spent + spent/4 + 2*time.Second
			say(cmd.ErrOrStderr(), fmt.Sprintf("%.0f s: at first cell %d of %d, after %s", spent.Seconds(), p.Done+1, p.All, english.Count(p.Positions, "position")))
		}
	}
}
