package tarok

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/sweeplab/sweeplab/internal/base/awake"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
)

const (
	greeting = "cardlab tarok"
	maxName  = 64
	// maxStrangers is how many connections may be logging in at once. More wait their turn.
	maxStrangers = 64
	// LoginTime is how long either end should wait for the other to log in.
	LoginTime = 30 * time.Second
)

// Lobby says whom a server waits for.
type Lobby struct {
	Clients int
	// Wait is the limit for all of them to arrive, and LoginTime for each to give its name.
	Wait, LoginTime time.Duration
	// Log gets a line for each client that joins or is turned away.
	Log io.Writer
}

// Clients are those who logged in, in order of name.
type Clients struct {
	peers []*peer
	// unhook keeps the context from closing the connections.
	unhook func() bool
}

type arrival struct {
	peer *peer
	err  error
}

// Gather admits clients until there are enough, and closes the listener. When
// the context ends, so do their connections.
func (l Lobby) Gather(ctx context.Context, listener net.Listener) (*Clients, error) {
	var door sync.WaitGroup
	defer door.Wait()
	defer listener.Close()
	open, shut := awake.WithTimeout(ctx, l.Wait, nil)
	defer shut()

	arrivals, failure := make(chan arrival), make(chan error, 1)
	door.Go(func() { failure <- l.accept(open, listener, &door, arrivals) })
	c := &Clients{unhook: func() bool { return false }}
	for len(c.peers) < l.Clients {
		select {
		case a := <-arrivals:
			if a.err == nil {
				a.peer.tell(welcome)
				c.peers = append(c.peers, a.peer)
				fmt.Fprintf(l.Log, "%s joined (%d of %d)\n", a.peer.name, len(c.peers), l.Clients)
			} else {
				fmt.Fprintf(l.Log, "turned away %v, which %v\n", a.peer.RemoteAddr(), a.err)
				a.peer.Close()
			}
		case err := <-failure:
			c.Dismiss()
			return nil, err
		case <-open.Done():
			c.Dismiss()
			return nil, cmp.Or(context.Cause(ctx), fmt.Errorf("only %d of %d clients joined within %v", len(c.peers), l.Clients, l.Wait))
		}
	}
	// The order of arrival is chance, and must not decide the seating.
	slices.SortStableFunc(c.peers, func(a, b *peer) int { return cmp.Compare(a.name, b.name) })
	c.unhook = context.AfterFunc(ctx, c.hangUp)
	return c, nil
}

// accept greets connections side by side, so that a silent one delays nobody.
// It returns when the listener fails or is closed.
func (l Lobby) accept(open context.Context, listener net.Listener, door *sync.WaitGroup, arrivals chan<- arrival) error {
	strangers := make(chan struct{}, maxStrangers)
	for {
		strangers <- struct{}{}
		conn, err := listener.Accept()
		if err != nil {
			return err
		}
		door.Go(func() {
			defer func() { <-strangers }()
			p := &peer{link: newLink(conn)}
			unhook := context.AfterFunc(open, func() { conn.Close() })
			err := p.greet(l.LoginTime)
			unhook()
			select {
			case arrivals <- arrival{p, err}:
			case <-open.Done():
				conn.Close()
			}
		})
	}
}

func (p *peer) greet(wait time.Duration) error {
	line, err := p.ask(wait, []string{greeting})
	if err != nil {
		return err
	}
	hello := parse(line)
	hello.expect(login)
	p.name, hello.words = userfile.Printable(strings.ToValidUTF8(strings.Join(hello.words, " "), "?")), nil
	hello.fail(CheckName(p.name))
	return hello.finish()
}

// CheckName reports a name that a client cannot log in with.
func CheckName(name string) error {
	if strings.TrimSpace(name) == "" || utf8.RuneCountInString(name) > maxName {
		return fmt.Errorf("a name has 1 to %d characters", maxName)
	}
	if name != userfile.Printable(name) {
		return errors.New("a name has no control characters")
	}
	return nil
}

// Entrants returns the clients as entrants that have so much wall time for each
// game. They can play only one game at a time.
func (c *Clients) Entrants(clock time.Duration) []Entrant {
	entrants := make([]Entrant, len(c.peers))
	for i, p := range c.peers {
		entrants[i] = Entrant{Name: p.name, New: func(uint64) Bot { return &remote{p, clock} }}
	}
	return entrants
}

// Dismiss tells the clients that the run is over, and closes their connections.
func (c *Clients) Dismiss() {
	c.unhook()
	for _, p := range c.peers {
		p.tell(goodbye)
	}
	c.hangUp()
}

func (c *Clients) hangUp() {
	for _, p := range c.peers {
		p.Close()
	}
}

const loopback = "127.0.0.1"

// DefaultAddress has the contest's port, on loopback.
const DefaultAddress = loopback + ":1179"

// Address completes HOST:PORT, :PORT or PORT. A missing host is loopback, and
// not every interface as it would be to net.Listen.
func Address(text string) (string, error) {
	full := text
	if !strings.Contains(text, ":") {
		full = ":" + text
	}
	host, port, err := net.SplitHostPort(full)
	if number := parse(port); err == nil {
		number.number("a port", 0, 65535)
		err = number.finish()
	}
	if err != nil {
		return "", fmt.Errorf("%q is not an address: want HOST:PORT or PORT, with a port from 0 to 65535", text)
	}
	return net.JoinHostPort(cmp.Or(host, loopback), port), nil
}
