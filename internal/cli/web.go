package cli

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/spf13/cobra"

	"github.com/sweeplab/sweeplab/board/boardfile"
	"github.com/sweeplab/sweeplab/internal/serve/analyser"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
	"github.com/sweeplab/sweeplab/internal/view/boardpage"
	"github.com/sweeplab/sweeplab/internal/view/webpage"
)

func webCommand(strategies experiment.Catalogue) *cobra.Command {
	var (
		where   = webpage.Flags{Preferred: boardpage.AnalyserAddress}
		reading boardfile.PositionOptions
	)
	cmd := &cobra.Command{
		Use:   "web [FILE|LINK]",
		Short: "Analyse and play in a browser",
		Long: `Open the analyser in a browser: enter or play a position, see its exact odds and why,
weigh the moves, and share it as a link. FILE or LINK is a position to begin with, as for analyze,
or the link of a game. The first line of output is the page's address. Ctrl-C stops the server.`,
		Example: `  sweeplab web
  sweeplab web FILE.mine --listen 127.0.0.1:8099 --no-open`,
		Args: atMost(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			engine := &analyser.Analyser{Strategies: strategies}
			if len(args) > 0 {
				var err error
				engine.First, err = openFirst(cmd, args[0], reading)
				if err != nil {
					return err
				}
			}
			server, err := where.Open(cmd)
			if err != nil {
				return err
			}
			return server.Serve(cmd.Context(), boardpage.AnalyserFiles(boardpage.Server), Handler(engine.Answer))
		},
	}
	flags := cmd.Flags()
	where.AddTo(flags)
	addGridFlags(flags, &reading)
	return cmd
}

func openFirst(cmd *cobra.Command, arg string, reading boardfile.PositionOptions) (*analyser.Opened, error) {
	if game, err := analyser.OpenGame(cmd.Context(), arg); game != nil || err != nil {
		return game, err
	}
	marked, _, err := readPosition(cmd, arg, reading)
	if err != nil {
		return nil, err
	}
	return analyser.OpenPosition(marked), nil
}

const (
	// atOnce leaves room for a page's quick questions beside its slow one, in two tabs.
	atOnce   = 4
	patience = 30 * time.Second
)

var errTooLong = errors.New("that takes too long: the analyser allows 30 seconds")

// Handler puts the analyser behind HTTP, with a question's name for its path. The work ends when nobody waits for it.
func Handler(answer func(ctx context.Context, name string, question []byte) ([]byte, error)) http.Handler {
	working := make(chan struct{}, atOnce)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		question, ok := webpage.ReadBody(w, r)
		if !ok {
			return
		}
		ctx, cancel := context.WithTimeoutCause(r.Context(), patience, errTooLong)
		defer cancel()
		select {
		case working <- struct{}{}:
			defer func() { <-working }()
		case <-ctx.Done():
			http.Error(w, "the analyser is busy: try again", http.StatusServiceUnavailable)
			return
		}
		found, err := answer(ctx, r.URL.Path, question)
		if err != nil {
			http.Error(w, err.Error(), http.StatusUnprocessableEntity)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(found) // if the page is gone, there is nobody to tell
	})
}
