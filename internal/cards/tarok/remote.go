package tarok

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/sweeplab/sweeplab/internal/base/awake"
)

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
		return "", fmt.Errorf("%w: it %w", ErrAbsent, p.dropped)
	}
	if err := p.send(parts...); err != nil {
		return "", p.drop(err)
	}
	reply, err := p.receive()
	if p.late = errors.Is(err, errTimeout); err != nil && !p.late {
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

// ask puts a question on the game's clock, and has read take the reply apart.
func (r *remote) ask(read func(*parser), parts ...string) error {
	asked := awake.Now()
	line, err := r.peer.ask(r.left, parts)
	if err != nil {
		return err
	}
	if r.left -= awake.Now() - asked; r.left < 0 {
		return errTimeout
	}
	reply := parse(line)
	read(reply)
	return reply.finish()
}

func (r *remote) Bid(hand []Card) (bid Bid, err error) {
	err = r.ask(func(p *parser) {
		p.expect(sayBid)
		bid = p.bid()
	}, askBid, list(hand))
	return bid, err
}

func (r *remote) Exchange(_ []Card, groups [][]Card) (e Exchange, err error) {
	parts := []string{askSwap, strconv.Itoa(len(groups))}
	for _, group := range groups {
		parts = append(parts, list(group))
	}
	err = r.ask(func(p *parser) {
		p.expect(saySwap)
		e.Taken, e.Discarded = p.cards(1, 3), p.cards(1, 3)
	}, parts...)
	return e, err
}

func acknowledged(p *parser) { p.expect(noted) }

func (r *remote) Start(c Contract) error {
	return r.ask(acknowledged, start, strconv.Itoa(c.Seat), strconv.Itoa(c.Declarer), c.Bid.String(), list(c.Untaken), list(c.Taken))
}

func (r *remote) Play(_ []Card, table Trick) (card Card, err error) {
	err = r.ask(func(p *parser) {
		p.expect(sayCard)
		card = p.card()
	}, askCard, strconv.Itoa(table.Leader), list(table.Cards))
	return card, err
}

func (r *remote) Watch(trick Trick) error {
	return r.ask(acknowledged, summary, strconv.Itoa(trick.Leader), strconv.Itoa(trick.Winner()), list(trick.Cards))
}

var betweenWords = regexp.MustCompile(`\W+`)

// End sends the reason as one word, since the contest's own clients read no more.
func (r *remote) End(reason string) {
	r.peer.tell(gameOver, strings.Trim(betweenWords.ReplaceAllString(reason, "_"), "_"))
}
