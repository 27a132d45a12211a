package cli

import (
	"fmt"
	"os"

	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"

	"github.com/sweeplab/sweeplab/internal/insight/handplay"
	"github.com/sweeplab/sweeplab/internal/view/terminal"
)

func isTerminal(file *os.File) bool { return isatty.IsTerminal(file.Fd()) }

// isInteractive reports whether a person can be given the whole screen.
func isInteractive() bool {
	return isTerminal(os.Stdin) && isTerminal(os.Stdout) && os.Getenv("TERM") != "dumb"
}

// playOnScreen lets a person play until they quit, and then prints how their last game went.
func playOnScreen(cmd *cobra.Command, first deal) error {
	var another func() (handplay.Deal, error)
	if !first.board.Fixed() {
		another = func() (handplay.Deal, error) {
			d, err := dealFromName(first.board.Name(), new(first.board.Start()), 0)
			return d.forPerson(), err
		}
	}
	last, err := terminal.Run(cmd.Context(), first.forPerson(), another)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s\n%s%s", last.Title, last.Review, terminal.TextResult(first.board, last.Outcome, last.Opened))
	return err
}

func (d deal) forPerson() handplay.Deal {
	return handplay.Deal{Title: d.title, Layout: d.layout, Start: d.board.Start(), Board: d.board, Seed: d.seed}
}
