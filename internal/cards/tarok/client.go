package tarok

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"slices"

	"github.com/sweeplab/sweeplab/internal/base/rng"
)

// Connect logs the entrant in at a server, and plays with a fresh bot for each game
// until it is dismissed. It returns the number of games that it began.
func Connect(ctx context.Context, address string, entrant Entrant, seed uint64) (games int, err error) {
	conn, err := (&net.Dialer{Timeout: LoginTime}).DialContext(ctx, "tcp", address)
	if err != nil {
		return 0, err
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { conn.Close() })()

	c := client{entrant: entrant, seed: seed}
	if err := c.run(newLink(conn)); err != nil {
		return c.games, cmp.Or(context.Cause(ctx), fmt.Errorf("the server at %s %w", address, err))
	}
	return c.games, nil
}

// client keeps the hand for its bot, since the server sends it only once.
type client struct {
	entrant Entrant
	seed    uint64
	games   int

	// bot is nil between games.
	bot  Bot
	hand []Card
	bid  Bid
	// playing is set once the contract is known.
	playing bool
}

func (c *client) run(l link) error {
	if err := c.logIn(l); err != nil {
		return err
	}
	for {
		line, err := l.receive()
		if err != nil || line == goodbye {
			return err
		}
		reply, err := c.answer(line)
		if err == nil && reply != nil {
			err = l.send(reply...)
		}
		if err != nil {
			return err
		}
	}
}

func (c *client) logIn(l link) error {
	// Later, other clients' games may take any time. TCP's keep-alive notices a dead server.
	defer limit(l.SetReadDeadline, LoginTime)()
	if _, err := l.receive(); err != nil {
		return err
	}
	if err := l.send(login, c.entrant.Name); err != nil {
		return err
	}
	line, err := l.receive()
	if err != nil {
		return err
	}
	if line != welcome {
		return fmt.Errorf("sent %.80q: want %s", line, welcome)
	}
	return nil
}

// answer returns the reply to a line, or nil if it needs none.
func (c *client) answer(line string) (reply []string, err error) {
	p := parse(line)
	var act func() ([]string, error)
	switch keyword, inGame := p.word("a keyword"), c.bot != nil; {
	case keyword == gameOver:
		if inGame {
			c.bot.End(line[min(len(gameOver)+1, len(line)):])
		}
		c.bot, c.playing = nil, false
		return nil, nil
	case keyword == askBid:
		act = c.readHand(p)
	case keyword == askSwap && inGame && !c.playing:
		act = c.readTalon(p)
	case keyword == start && inGame && !c.playing:
		act = c.readContract(p)
	case keyword == askCard && c.playing && len(c.hand) > 0:
		act = c.readTable(p)
	case keyword == summary && c.playing:
		act = c.readSummary(p)
	default:
		p.fail(errors.New("the protocol has no such line at this point"))
	}
	if err := p.finish(); err != nil {
		return nil, err
	}
	reply, err = act()
	p.fail(err)
	return reply, p.finish()
}

// Each of these reads a line's arguments, and returns what to do if they are sound.

func (c *client) readHand(p *parser) func() ([]string, error) {
	hand := p.cards(handSize, handSize)
	p.distinct(hand)
	return func() (_ []string, err error) {
		c.games++
		c.bot, c.hand, c.playing = c.entrant.New(rng.Hash(c.seed, uint64(c.games))), hand, false
		c.bid, err = c.bot.Bid(slices.Clone(hand))
		return []string{sayBid, c.bid.String()}, err
	}
}

func (c *client) readTalon(p *parser) func() ([]string, error) {
	count := talonSize / c.bid.Take
	groups := make([][]Card, p.number("a count of groups", count, count))
	for i := range groups {
		groups[i] = p.cards(c.bid.Take, c.bid.Take)
	}
	p.distinct(slices.Concat(c.hand, slices.Concat(groups...)))
	return func() ([]string, error) {
		e, err := c.bot.Exchange(slices.Clone(c.hand), groups)
		c.hand = e.apply(c.hand)
		return []string{saySwap, list(e.Taken), list(e.Discarded)}, err
	}
}

func (c *client) readContract(p *parser) func() ([]string, error) {
	contract := Contract{Seat: p.seat(), Declarer: p.seat(), Bid: p.bid()}
	take := contract.Bid.Take
	contract.Untaken, contract.Taken = p.cards(talonSize-take, talonSize-take), p.cards(take, take)
	return func() ([]string, error) {
		c.playing = true
		return []string{noted}, c.bot.Start(contract)
	}
}

func (c *client) readTable(p *parser) func() ([]string, error) {
	table := Trick{Leader: p.seat(), Cards: p.cards(0, Seats-1)}
	return func() ([]string, error) {
		card, err := c.bot.Play(slices.Clone(c.hand), table)
		c.hand = (^card.set()).filter(c.hand)
		return []string{sayCard, card.String()}, err
	}
}

func (c *client) readSummary(p *parser) func() ([]string, error) {
	leader, _ := p.seat(), p.seat() // The winner follows from the cards.
	trick := Trick{Leader: leader, Cards: p.cards(Seats, Seats)}
	return func() ([]string, error) { return []string{noted}, c.bot.Watch(trick) }
}
