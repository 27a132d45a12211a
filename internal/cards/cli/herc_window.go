package cli

import (
	"context"
	"errors"
	"io/fs"
	"math"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/sweeplab/sweeplab/internal/base/command"
	"github.com/sweeplab/sweeplab/internal/cards/herc"
)

// newWindow returns nil in text mode.
func (r *hercReferee) newWindow(ctx context.Context, cmd *cobra.Command) (*herc.Window, error) {
	switch {
	case !r.window && (cmd.Flag("listen").Changed || cmd.Flag("no-open").Changed):
		return nil, command.Usage(errors.New("--listen and --no-open are for --window"))
	case !r.window:
		return nil, nil
	case r.text:
		return nil, command.Usage(errors.New("give -b for text or --window, not both"))
	case cmd.Flag("games").Changed:
		warn(cmd.ErrOrStderr(), "-n does not apply: the window has a button for the next game")
	}
	r.games = math.MaxInt64
	delays, err := parseFile(ctx, herc.DelaysFile, herc.MaxDelaysFile, herc.ParseDelays)
	if errors.Is(err, fs.ErrNotExist) {
		delays, err = herc.DefaultDelays, nil
	}
	return herc.New(ctx, delays, r.hide), err
}

// playInWindow serves the page beside the run, until either fails or the command is interrupted.
func (r *hercReferee) playInWindow(ctx context.Context, stop context.CancelFunc, cmd *cobra.Command, w *herc.Window, play func(...herc.Observer) error) error {
	server, err := r.where.Open(cmd)
	if err != nil {
		return err
	}
	var group errgroup.Group
	group.Go(func() error {
		defer stop()
		return server.Serve(ctx, herc.Files(), w)
	})
	if err = play(w); ctx.Err() != nil {
		err = nil // an interruption is the usual way to leave
	}
	stop()
	return errors.Join(err, group.Wait())
}
