package webpage

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net"
	"strconv"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sweeplab/sweeplab/internal/base/command"
)

// Flags are those of every command that serves a page.
type Flags struct {
	// Preferred is the address to take, if it is free and --listen gives no other.
	Preferred string

	address string
	noOpen  bool
}

// AddTo adds --listen and --no-open.
func (f *Flags) AddTo(flags *pflag.FlagSet) {
	usual := "a free port of this machine alone"
	if f.Preferred != "" {
		usual = f.Preferred + ", or else " + usual
	}
	flags.Var(command.Parsed(&f.address, parseAddress, "ADDRESS", ""), "listen", "where to serve the page, as HOST:PORT (default "+usual+")")
	flags.BoolVar(&f.noOpen, "no-open", false, "only print the page's address, and open no browser")
}

// parseAddress takes a missing host for loopback.
func parseAddress(text string) (string, error) {
	host, port, err := net.SplitHostPort(text)
	if _, badPort := strconv.ParseUint(port, 10, 16); err != nil || badPort != nil {
		return "", fmt.Errorf("bad address %q: use HOST:PORT, as in 127.0.0.1:8099", text)
	}
	return net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port), nil
}

func (f *Flags) listen(ctx context.Context) (*Server, error) {
	if f.address == "" && f.Preferred != "" {
		if server, err := Listen(ctx, f.Preferred); err == nil {
			return server, nil
		}
	}
	return Listen(ctx, cmp.Or(f.address, DefaultAddress))
}

// Open listens, prints the page's address, and shows it in a browser.
func (f *Flags) Open(cmd *cobra.Command) (*Server, error) {
	server, err := f.listen(cmd.Context())
	if err != nil {
		return nil, err
	}
	warn := func(message string) { command.Say(cmd.ErrOrStderr(), cmd.Root().Name(), "warning: "+message) }
	_, err = fmt.Fprintln(cmd.OutOrStdout(), server.URL())
	if !server.address().Addr().IsLoopback() {
		warn("anyone who can reach " + f.address + " can use this page")
	}
	if !f.noOpen {
		browser.Stdout, browser.Stderr = io.Discard, io.Discard
		go func() { // some openers last as long as the browser does
			if err := browser.OpenURL(server.URL()); err != nil {
				warn(fmt.Sprintf("no browser opened (%v): go to the address yourself", err))
			}
		}()
	}
	return server, err
}
