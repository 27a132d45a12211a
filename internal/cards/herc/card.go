// Package herc holds the rules of Herc, its deals, its referee and its log.
//
// Four seats play 13 tricks, seats 0 and 2 against 1 and 3. Hearts are trumps,
// and every card is worth its rank. The referee hands a [Player] a [View],
// which has no room for another seat's cards.
package herc

import (
	"fmt"
	"iter"
	"math/bits"
	"strings"
)

// The sizes of the game.
const (
	Seats    = 4
	Suits    = 4
	HandSize = 13
	DeckSize = Seats * HandSize
	// Half is half of the deck's value, which a side must pass to score.
	Half = 208
)

const (
	suitLetters = "spar"
	rankLetters = "AKQJT98765432"
)

// Suit is hearts, spades, diamonds or clubs, from 0.
type Suit uint8

// Trumps are always hearts.
const Trumps Suit = 0

// Cards returns the whole suit.
func (s Suit) Cards() Hand { return (1<<HandSize - 1) << (HandSize * s) }

// Card is an index into the deck: by suit, and then from the ace down.
type Card uint8

// ParseCard reads a suit's letter and a rank's, as in sA or r2. Their places tell them apart, so either case will do.
func ParseCard(text string) (Card, error) {
	if len(text) == 2 {
		suit, rank := strings.Index(suitLetters, strings.ToLower(text[:1])), strings.Index(rankLetters, strings.ToUpper(text[1:]))
		if suit >= 0 && rank >= 0 {
			return Card(suit*HandSize + rank), nil
		}
	}
	return 0, fmt.Errorf("%.20q is no card: write a suit (s p a r) and a rank (A K Q J T 9 to 2), as in sA or rT", text)
}

// Suit returns the card's suit.
func (c Card) Suit() Suit { return Suit(c / HandSize) }

// Value runs from 14 for an ace down to 2.
func (c Card) Value() int { return 14 - int(c%HandSize) }

// Beats reports whether the card takes a trick from the best card so far.
func (c Card) Beats(best Card) bool {
	return c < best && (c.Suit() == best.Suit() || c.Suit() == Trumps)
}

func (c Card) String() string {
	return string([]byte{suitLetters[c.Suit()], rankLetters[c%HandSize]})
}

// Hand is a set of cards, with a bit for each index.
type Hand uint64

// Deck is every card.
const Deck Hand = 1<<DeckSize - 1

// Has reports whether the card is in the hand.
func (h Hand) Has(c Card) bool { return h>>c&1 != 0 }

// With returns the hand and the card.
func (h Hand) With(c Card) Hand { return h | 1<<c }

// Without returns the hand less the card.
func (h Hand) Without(c Card) Hand { return h &^ (1 << c) }

// Len counts the cards.
func (h Hand) Len() int { return bits.OnesCount64(uint64(h)) }

// First returns the card of lowest index, which within a suit is the highest. The hand must have one.
func (h Hand) First() Card { return Card(bits.TrailingZeros64(uint64(h))) }

// Last returns the card of highest index. The hand must have one.
func (h Hand) Last() Card { return Card(bits.Len64(uint64(h)) - 1) }

// At returns the card that has i others before it.
func (h Hand) At(i int) Card {
	for range i {
		h &= h - 1
	}
	return h.First()
}

// All yields the cards in index order.
func (h Hand) All() iter.Seq[Card] {
	return func(yield func(Card) bool) {
		for rest := h; rest != 0 && yield(rest.First()); {
			rest &= rest - 1
		}
	}
}

// Answers returns the cards that may follow a lead: its suit, else trumps, else any.
func (h Hand) Answers(led Suit) Hand {
	if same := h & led.Cards(); same != 0 {
		return same
	}
	if trumps := h & Trumps.Cards(); trumps != 0 {
		return trumps
	}
	return h
}

func (h Hand) String() string {
	names := make([]string, 0, h.Len())
	for c := range h.All() {
		names = append(names, c.String())
	}
	return strings.Join(names, " ")
}
