package cli

import (
	"github.com/spf13/cobra"

	"github.com/sweeplab/sweeplab/board/boardfile"
	"github.com/sweeplab/sweeplab/internal/serve/analyser"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
	"github.com/sweeplab/sweeplab/internal/view/boardpage"
	"github.com/sweeplab/sweeplab/internal/view/webpage"
)

func webCommand(strategies experiment.Catalogue) *cobra.Command {
	var (
		where   webpage.Flags
		reading boardfile.PositionOptions
	)
	cmd := &cobra.Command{
		Use:   "web [FILE|LINK]",
		Short: "Analyse and play in a browser",
		Long: `Open the analyser in a browser: enter or play a position, see its exact odds and why,
weigh the moves, and share it as a link. FILE or LINK is a position to begin with, as for analyze.
The first line of output is the page's address. Ctrl-C stops the server.`,
		Example: `  sweeplab web
  sweeplab web FILE.mine --listen 127.0.0.1:8099 --no-open`,
		Args: atMost(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			engine := &analyser.Analyser{Strategies: strategies}
			if len(args) > 0 {
				first, _, err := readPosition(cmd, args[0], reading)
				if err != nil {
					return err
				}
				engine.First = &first
			}
			server, err := where.Open(cmd)
			if err != nil {
				return err
			}
			return server.Serve(cmd.Context(), boardpage.AnalyserFiles(boardpage.Server), Handler(engine.Answer))
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	where.AddTo(flags)
	addGridFlags(flags, &reading)
	return cmd
}
