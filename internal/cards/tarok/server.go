package tarok

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/sweeplab/sweeplab/internal/base/awake"
	"github.com/sweeplab/sweeplab/internal/base/lists"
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

// ParseAddress completes HOST:PORT, :PORT or PORT. A missing host is loopback, and
// not every interface as it would be to net.Listen.
func ParseAddress(text string) (string, error) {
	full := text
	if !strings.Contains(text, ":") {
		full = ":" + text
	}
	host, port, err := net.SplitHostPort(full)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	if err != nil {
		return "", fmt.Errorf("%q is not an address: want HOST:PORT or PORT, with a port from 0 to 65535", text)
	}
	return net.JoinHostPort(cmp.Or(host, loopback), port), nil
}

// peer is a client that has logged in. It plays one game at a time.
type peer struct {
	link
	name string
	// late is set while the client owes the reply that it ran out of time for.
	late bool
	// dropped says why the connection was closed.
	dropped error
}

func (p *peer) drop(cause error) error {
	p.dropped = cause
	p.Close()
	return cause
}

// ask sends a line and returns the reply.
//
// A client that was late once can play on: its overdue reply is skipped. One
// that still owes it at the next deadline is dropped, and is absent from that game.
func (p *peer) ask(wait time.Duration, parts []string) (string, error) {
	defer limit(p.SetReadDeadline, wait)()
	if p.late && p.dropped == nil {
		if _, err := p.receive(); err != nil {
			_ = p.drop(err)
		}
		p.late = false
	}
	if p.dropped != nil {
		return "", fmt.Errorf("%w: it %w", errAbsent, p.dropped)
	}
	if err := p.send(parts...); err != nil {
		return "", p.drop(err)
	}
	reply, err := p.receive()
	p.late = errors.Is(err, errTimeout)
	if err != nil && !p.late {
		return "", p.drop(err)
	}
	return reply, err
}

// tell sends a line that has no reply.
func (p *peer) tell(parts ...string) {
	if p.dropped != nil {
		return
	}
	if err := p.send(parts...); err != nil {
		_ = p.drop(err)
	}
}

// remote is a client's bot for one game.
type remote struct {
	peer *peer
	left time.Duration
}

// ask puts a question on the game's clock, and returns the reply after its keyword.
func (r *remote) ask(keyword string, question ...string) *parser {
	asked := awake.Now()
	line, err := r.peer.ask(r.left, question)
	r.left -= awake.Now() - asked
	if err == nil && r.left < 0 {
		err = errTimeout
	}
	reply := parse(line)
	reply.missing = err
	reply.expect(keyword)
	return reply
}

func (r *remote) Bid(hand []Card) (Bid, error) {
	reply := r.ask(sayBid, askBid, list(hand))
	return reply.bid(), reply.finish()
}

func (r *remote) Exchange(_ []Card, groups [][]Card) (Exchange, error) {
	reply := r.ask(saySwap, askSwap, strconv.Itoa(len(groups)), strings.Join(lists.Map(groups, list), " "))
	return Exchange{Taken: reply.cards(1, 3), Discarded: reply.cards(1, 3)}, reply.finish()
}

func (r *remote) Start(c Contract) error {
	return r.ask(noted, start, strconv.Itoa(c.Seat), strconv.Itoa(c.Declarer), c.Bid.String(), list(c.Untaken), list(c.Taken)).finish()
}

func (r *remote) Play(_ []Card, table Trick) (Card, error) {
	reply := r.ask(sayCard, askCard, strconv.Itoa(table.Leader), list(table.Cards))
	return reply.card(), reply.finish()
}

func (r *remote) Watch(trick Trick) error {
	return r.ask(noted, summary, strconv.Itoa(trick.Leader), strconv.Itoa(trick.winner()), list(trick.Cards)).finish()
}

var betweenWords = regexp.MustCompile(`\W+`)

// End sends the reason as one word, since the contest's own clients read no more.
func (r *remote) End(reason string) {
	r.peer.tell(gameOver, strings.Trim(betweenWords.ReplaceAllString(reason, "_"), "_"))
}
