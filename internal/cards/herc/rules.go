// Package herc plays Herc: its rules, its referee and its bots.
//
// Four seats play 13 tricks, seats 0 and 2 against 1 and 3. Hearts are trumps,
// and every card is worth its rank. The referee hands a [Player] a [View],
// which has no room for another seat's cards.
//
// rules.go and deal.go have the cards, and referee.go plays one game. run.go plays a
// series as the original referee does, and tournament.go ranks bots. The players are in
// bots.go, strong.go and program.go. window.go shows a run in a browser, as scene.go draws it.
package herc

import (
	"fmt"
	"iter"
	"math/bits"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/lists"
)

// The sizes of the game.
const (
	Seats     = 4
	suitCount = 4
	handSize  = 13
	deckSize  = Seats * handSize
	// halfDeck is half of the deck's value, which a side must pass to score.
	halfDeck = 208
)

const (
	suitLetters = "spar"
	rankLetters = "AKQJT98765432"
)

// Suit is hearts, spades, diamonds or clubs, from 0.
type Suit uint8

// trumpSuit is always hearts.
const trumpSuit Suit = 0

func (s Suit) cards() Hand { return (1<<handSize - 1) << (handSize * s) }

// Card is an index into the deck: by suit, and then from the ace down.
type Card uint8

// parseCard reads a suit's letter and a rank's, as in sA or r2. Their places tell them apart, so either case will do.
func parseCard(text string) (Card, error) {
	if len(text) == 2 {
		suit, rank := strings.Index(suitLetters, strings.ToLower(text[:1])), strings.Index(rankLetters, strings.ToUpper(text[1:]))
		if suit >= 0 && rank >= 0 {
			return Card(suit*handSize + rank), nil
		}
	}
	return 0, fmt.Errorf("%.20q is no card: write a suit (s p a r) and a rank (A K Q J T 9 to 2), as in sA or rT", text)
}

func (c Card) suit() Suit { return Suit(c / handSize) }

// value runs from 14 for an ace down to 2.
func (c Card) value() int { return 14 - int(c%handSize) }

// beats reports whether the card takes a trick from the best card so far.
func (c Card) beats(best Card) bool {
	return c < best && (c.suit() == best.suit() || c.suit() == trumpSuit)
}

func (c Card) String() string {
	return string([]byte{suitLetters[c.suit()], rankLetters[c%handSize]})
}

// Hand is a set of cards, with a bit for each index.
type Hand uint64

const wholeDeck Hand = 1<<deckSize - 1

func (h Hand) has(c Card) bool     { return h>>c&1 != 0 }
func (h Hand) with(c Card) Hand    { return h | 1<<c }
func (h Hand) without(c Card) Hand { return h &^ (1 << c) }
func (h Hand) size() int           { return bits.OnesCount64(uint64(h)) }

// first returns the card of lowest index, which within a suit is the highest. The hand must have one.
func (h Hand) first() Card { return Card(bits.TrailingZeros64(uint64(h))) }

// last returns the card of highest index. The hand must have one.
func (h Hand) last() Card { return Card(bits.Len64(uint64(h)) - 1) }

// at returns the card that has i others before it.
func (h Hand) at(i int) Card {
	for range i {
		h &= h - 1
	}
	return h.first()
}

func (h Hand) all() iter.Seq[Card] {
	return func(yield func(Card) bool) {
		for rest := h; rest != 0 && yield(rest.first()); {
			rest &= rest - 1
		}
	}
}

// answers returns the cards that may follow a lead: its suit, else trumps, else any.
func (h Hand) answers(led Suit) Hand {
	if same := h & led.cards(); same != 0 {
		return same
	}
	if trumps := h & trumpSuit.cards(); trumps != 0 {
		return trumps
	}
	return h
}

func (h Hand) String() string { return strings.Join(h.names(), " ") }

func (h Hand) names() []string { return lists.Map(slices.Collect(h.all()), Card.String) }

// Seat is a place at the table, from 0 to 3.
type Seat uint8

func (s Seat) next() Seat    { return (s + 1) % Seats }
func (s Seat) partner() Seat { return s ^ 2 }

// side is 0 for seats 0 and 2, and 1 for the others.
func (s Seat) side() int { return int(s & 1) }

// Move is a card, and who played it.
type Move struct {
	Seat Seat
	Card Card
}

// Trick is up to four moves, from the lead on.
type Trick []Move

// Best returns the move that takes the trick, as far as it has been played.
func (t Trick) Best() Move {
	best := t[0]
	for _, m := range t[1:] {
		if m.Card.beats(best.Card) {
			best = m
		}
	}
	return best
}

// Value adds up the cards.
func (t Trick) Value() (value int) {
	for _, m := range t {
		value += m.Card.value()
	}
	return value
}

// View is all that a seat knows. It is a copy, so a player can change nothing through it.
type View struct {
	Seat Seat
	// Hand is what the seat still holds.
	Hand   Hand
	moves  [deckSize]Move
	played int
}

// history returns the game so far. Each four moves are a trick.
func (v *View) history() []Move { return v.moves[:v.played] }

// Trick returns the cards on the table, which are none before a lead.
func (v *View) Trick() Trick { return v.moves[v.played-v.played%Seats : v.played] }

// Legal returns the cards that the seat may play, if it is its turn.
func (v *View) Legal() Hand {
	if trick := v.Trick(); len(trick) > 0 {
		return v.Hand.answers(trick[0].Card.suit())
	}
	return v.Hand
}

// ParseLegal reads a person's card, and tells them if it may not be played.
func (v *View) ParseLegal(text string) (Card, error) {
	card, err := parseCard(text)
	switch {
	case err != nil:
		return 0, err
	case !v.Hand.has(card):
		return 0, fmt.Errorf("you do not hold %v", card)
	case !v.Legal().has(card):
		return 0, fmt.Errorf("%v is not allowed: follow suit, or failing that play a heart", card)
	}
	return card, nil
}

// position is a game in progress.
type position struct {
	hands    Deal
	turn     Seat
	public   View // without a seat and a hand
	captured [2]int
}

func (p *position) view(seat Seat) View {
	v := p.public
	v.Seat, v.Hand = seat, p.hands[seat]
	return v
}

// play makes a legal move. It returns the trick if that is now complete.
func (p *position) play(card Card) Trick {
	v := &p.public
	v.moves[v.played] = Move{p.turn, card}
	v.played++
	p.hands[p.turn] = p.hands[p.turn].without(card)
	if v.played%Seats != 0 {
		p.turn = p.turn.next()
		return nil
	}
	trick := Trick(v.moves[v.played-Seats : v.played])
	p.turn = trick.Best().Seat
	p.captured[p.turn.side()] += trick.Value()
	return trick
}

// Points has a score for each seat. Partners' are equal.
type Points [Seats]int

func (p *position) points() (points Points) {
	for seat := range Seat(Seats) {
		points[seat] = max(0, p.captured[seat.side()]-halfDeck)
	}
	return points
}

func forfeitPoints(offender Seat) (p Points) {
	p[offender.next()], p[offender.next().partner()] = halfDeck, halfDeck
	return p
}
