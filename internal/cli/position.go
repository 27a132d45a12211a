package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/board/boardfile"
	"github.com/sweeplab/sweeplab/internal/base/command"
)

// addGridFlags adds those that say what a plain grid does not.
func addGridFlags(flags *pflag.FlagSet, options *boardfile.PositionOptions) {
	flags.Var(parsed(&options.Mines, command.ParseRange(0, board.MaxSide*board.MaxSide), "N", ""), "mines", "the mines of a plain grid, flagged ones included")
	flags.Var(parsed(&options.Dialect, boardfile.ParseDialect, "NAME", ""), "dialect", "of a plain grid: contest, minesweepr or minesolve")
}

// readPosition also returns what to call the position in messages.
func readPosition(cmd *cobra.Command, path string, options boardfile.PositionOptions) (marked boardfile.Marked, name string, err error) {
	options.NoMines = cmd.Flags().Changed("mines") && options.Mines == 0
	in, name := cmd.InOrStdin(), "standard input"
	if _, missing := os.Stat(path); missing != nil && (boardfile.IsLink(path) || strings.Contains(path, "://")) {
		in, name = strings.NewReader(path), "the argument"
	} else if path != "-" {
		if isFolder(path) {
			return marked, path, fmt.Errorf("%s is a folder: give a .mine file or a plain grid", path)
		}
		file, err := os.Open(path)
		if err != nil {
			return marked, path, fmt.Errorf("cannot read %s: %w: give a .mine file or a plain grid", path, errors.Unwrap(err))
		}
		defer file.Close()
		in, name = file, path
	}
	marked, err = boardfile.ReadPosition(in, name, options)
	if mendable, ok := errors.AsType[boardfile.OptionError](err); ok {
		err = fmt.Errorf("%w (see --%s)", err, mendable.Option)
	}
	return marked, name, err
}
