package tarok

import (
	"errors"
	"fmt"
	"slices"
)

// ErrAbsent is the error of a bot that never got the game. Such a forfeit is not to be counted.
var ErrAbsent = errors.New("cannot play on")

// Bot plays one game. Its methods are the contest's callbacks, in the order of
// their first call. It gets only what its seat may see, in slices of its own.
// An error or a panic forfeits the game.
type Bot interface {
	// Bid comes before the bot knows its seat.
	Bid(hand []Card) (Bid, error)
	// Exchange is asked of the declarer alone.
	Exchange(hand []Card, groups [][]Card) (Exchange, error)
	Start(Contract) error
	Play(hand []Card, table Trick) (Card, error)
	// Watch shows a finished trick.
	Watch(Trick) error
	// End comes to every bot that was asked to bid, also after a forfeit.
	End(reason string)
}

// Contract is what a seat is told before the first trick.
type Contract struct {
	Seat, Declarer int
	Bid            Bid
	// Untaken and Taken are the two parts of the talon.
	Untaken, Taken []Card
}

// Entrant is a named source of bots.
type Entrant struct {
	Name string
	// New returns a fresh bot, whose random choices follow from the seed.
	New func(seed uint64) Bot
}

// Play referees one game.
func Play(deal Deal, bots [Seats]Bot) *Game {
	r := referee{game: &Game{Deal: deal}, bots: bots}
	if err := guarded(r.run); err != nil {
		r.game.Forfeit = &Forfeit{Seat: r.asked, Cause: err}
	}
	outcome := r.game.Outcome()
	for _, bot := range bots[:min(len(r.game.Bids)+1, Seats)] {
		// The result stands, whatever a bot does on hearing it.
		_ = guarded(func() error { bot.End(outcome); return nil })
	}
	return r.game
}

// guarded turns a bot's panic into an error.
func guarded(call func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("crashed: %v", cause)
		}
	}()
	return call()
}

type referee struct {
	game  *Game
	bots  [Seats]Bot
	hands [Seats][]Card
	// asked is the seat that was called last, and so is to blame for an error.
	asked int
}

func (r *referee) ask(seat int) Bot {
	r.asked = seat
	return r.bots[seat]
}

func (r *referee) run() error {
	for _, phase := range []func() error{r.auction, r.exchange, r.announce} {
		if err := phase(); err != nil {
			return err
		}
	}
	leader := 0
	for i := range HandSize {
		r.game.Tricks = append(r.game.Tricks, Trick{Leader: leader, Cards: make([]Card, 0, Seats)})
		if err := r.play(&r.game.Tricks[i]); err != nil {
			return err
		}
		leader = r.game.Tricks[i].Winner()
	}
	return nil
}

func (r *referee) auction() error {
	for seat := range Seats {
		r.hands[seat] = r.game.Deal.Hand(seat)
		bid, err := r.ask(seat).Bid(slices.Clone(r.hands[seat]))
		if err != nil {
			return err
		}
		if !bid.valid() {
			return fmt.Errorf("bid %v, which is no contract", bid)
		}
		r.game.Bids = append(r.game.Bids, bid)
	}
	r.game.Declarer = declarer(r.game.Bids)
	return nil
}

func (r *referee) exchange() error {
	g, hand := r.game, r.hands[r.game.Declarer]
	answer, err := r.ask(g.Declarer).Exchange(slices.Clone(hand), g.Deal.groups(g.Bid()))
	if err != nil {
		return err
	}
	if err := answer.check(hand, g.Deal.groups(g.Bid())); err != nil {
		return err
	}
	g.Exchange = Exchange{Taken: slices.Clone(answer.Taken), Discarded: slices.Clone(answer.Discarded)}
	r.hands[g.Declarer] = g.Exchange.Apply(hand)
	return nil
}

func (r *referee) announce() error {
	g := r.game
	talon, taken := g.Deal.Talon(), SetOf(g.Exchange.Taken)
	for seat := range Seats {
		contract := Contract{Seat: seat, Declarer: g.Declarer, Bid: g.Bid(), Untaken: (^taken).Filter(talon), Taken: taken.Filter(talon)}
		if err := r.ask(seat).Start(contract); err != nil {
			return err
		}
	}
	return nil
}

func (r *referee) play(trick *Trick) error {
	shown := func() Trick { return Trick{trick.Leader, slices.Clone(trick.Cards)} }
	for i := range Seats {
		seat := trick.Seat(i)
		card, err := r.ask(seat).Play(slices.Clone(r.hands[seat]), shown())
		switch held := SetOf(r.hands[seat]); {
		case err != nil:
			return err
		case !held.Has(card):
			return fmt.Errorf("played %v, which it does not hold", card)
		case !trick.Legal(held).Has(card):
			return fmt.Errorf("played %v, and had to play one of %s", card, Spell(trick.Legal(held).Filter(r.hands[seat])))
		}
		trick.Cards = append(trick.Cards, card)
		r.hands[seat] = slices.DeleteFunc(r.hands[seat], func(c Card) bool { return c == card })
	}
	for seat := range Seats {
		if err := r.ask(seat).Watch(shown()); err != nil {
			return err
		}
	}
	return nil
}
