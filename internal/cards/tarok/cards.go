// Package tarok plays simplified Tarok, in this process or over TCP.
//
// Four seats bid once, unseen by each other. The highest bidder declares,
// exchanges cards with the talon, and needs more than half of the 210 card
// points, alone or with whoever holds the king that the bid called.
//
// cards.go has the cards, and game.go the bids and the referee. event.go plays a series
// of games, with its scores and logs. The built-in players are in bots.go and strong.go,
// with knowledge.go. protocol.go has the contest's lines, for server.go and client.go.
package tarok

import (
	"errors"
	"fmt"
	"iter"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/lists"
)

// The sizes of the game.
const (
	Seats       = 4
	handSize    = 12
	talonSize   = 6
	deckSize    = Seats*handSize + talonSize
	totalPoints = 210
)

// Suit is one of the four plain suits, or the trumps.
type Suit uint8

const (
	diamonds Suit = iota
	hearts
	clubs
	spades
	trumpSuit
)

const (
	suitLetters = "KSRPT"
	suitSize    = 8
	lowestRank  = 7
)

func (s Suit) cards() cardSet {
	return [...]cardSet{0xff, 0xff << 8, 0xff << 16, 0xff << 24, wholeDeck &^ (1<<32 - 1)}[s]
}

// king returns the highest card of a plain suit.
func (s Suit) king() Card { return Card(s)*suitSize + suitSize - 1 }

// Card numbers the deck from 0: each plain suit upwards, then the trumps. So of
// two cards that can win a trick, the greater number does.
type Card uint8

// The trumps that are worth as much as a king.
const (
	t1  Card = 32
	t21 Card = t1 + 20
	t22 Card = t1 + 21
)

var cardPoints = func() (points [deckSize]uint8) {
	for c := range points {
		points[c] = 1
	}
	for suit := range trumpSuit {
		copy(points[suit.king()-3:], []uint8{4, 7, 10, 13})
	}
	points[t1], points[t21], points[t22] = 13, 13, 13
	return points
}()

func (c Card) suit() Suit { return min(Suit(c/suitSize), trumpSuit) }

func (c Card) points() int { return int(cardPoints[c]) }

func (c Card) set() cardSet { return 1 << c }

func (c Card) String() string {
	rank := int(c%suitSize) + lowestRank
	if c >= t1 {
		rank = int(c-t1) + 1
	}
	return string(suitLetters[c.suit()]) + strconv.Itoa(rank)
}

var cardsByName = func() map[string]Card {
	cards := map[string]Card{}
	for c := range wholeDeck.all() {
		cards[c.String()] = c
	}
	return cards
}()

func parseCard(word string) (Card, error) {
	c, ok := cardsByName[word]
	if !ok {
		return 0, fmt.Errorf("%.20q is not a card: want T1 to T22, or K, S, R or P with 7 to 14", word)
	}
	return c, nil
}

func spell(cards []Card) string { return strings.Join(lists.Map(cards, Card.String), " ") }

// A cardSet has a bit for each card.
type cardSet uint64

const (
	wholeDeck cardSet = 1<<deckSize - 1
	allKings  cardSet = 0x80808080
)

func setOf(cards []Card) cardSet {
	var s cardSet
	for _, c := range cards {
		s |= c.set()
	}
	return s
}

func (s cardSet) has(c Card) bool { return s&c.set() != 0 }

func (s cardSet) size() int { return bits.OnesCount64(uint64(s)) }

// lowest returns the first card of a set that is not empty.
func (s cardSet) lowest() Card { return Card(bits.TrailingZeros64(uint64(s))) }

// highest returns the last card of a set that is not empty.
func (s cardSet) highest() Card { return Card(bits.Len64(uint64(s)) - 1) }

func (s cardSet) all() iter.Seq[Card] {
	return func(yield func(Card) bool) {
		for rest := s; rest != 0 && yield(rest.lowest()); {
			rest &= rest - 1
		}
	}
}

func (s cardSet) points() int {
	points := 0
	for c := range s.all() {
		points += c.points()
	}
	return points
}

// filter returns those of the cards that are in the set, in their order.
func (s cardSet) filter(cards []Card) []Card {
	kept := make([]Card, 0, len(cards))
	for _, c := range cards {
		if s.has(c) {
			kept = append(kept, c)
		}
	}
	return kept
}

// Trick is the cards on the table, in the order of play.
type Trick struct {
	Leader int
	Cards  []Card
}

// seat returns who plays the trick's card i.
func (t Trick) seat(i int) int { return (t.Leader + i) % Seats }

// legal returns the cards of the hand that may be played next.
func (t Trick) legal(hand cardSet) cardSet {
	if len(t.Cards) == 0 {
		return hand
	}
	return answers(hand, t.Cards[0].suit().cards())
}

// answers returns the cards of the hand that may answer a lead, given all the
// cards of its suit: that suit, else trumps, else anything.
func answers(hand, led cardSet) cardSet {
	if same := hand & led; same != 0 {
		return same
	}
	if trumps := hand & trumpSuit.cards(); trumps != 0 {
		return trumps
	}
	return hand
}

// winner returns the seat with the best card of a trick that has begun.
func (t Trick) winner() int {
	contenders := t.Cards[0].suit().cards() | trumpSuit.cards()
	best := 0
	for i, c := range t.Cards {
		if contenders.has(c) && c > t.Cards[best] {
			best = i
		}
	}
	return t.seat(best)
}

func (t Trick) points() int { return setOf(t.Cards).points() }

// A shuffledDeck has twelve cards for each seat in turn, then the talon.
type shuffledDeck [deckSize]Card

func newDeal(seed uint64) shuffledDeck {
	var d shuffledDeck
	for i := range d {
		d[i] = Card(i)
	}
	shuffle(generator(seed), d[:])
	return d
}

// hand returns a copy of the seat's cards, in the order dealt.
func (d *shuffledDeck) hand(seat int) []Card { return slices.Clone(d[seat*handSize:][:handSize]) }

// talon returns a copy of the talon.
func (d *shuffledDeck) talon() []Card { return slices.Clone(d[Seats*handSize:]) }

// groups returns a copy of the talon, split as the bid asks.
func (d *shuffledDeck) groups(bid Bid) [][]Card {
	return slices.Collect(slices.Chunk(d.talon(), bid.Take))
}

// Exchange is what the declarer does with the talon.
type Exchange struct{ Taken, Discarded []Card }

// apply returns the hand after the exchange, with the taken cards last.
func (e Exchange) apply(hand []Card) []Card {
	return (^setOf(e.Discarded)).filter(slices.Concat(hand, e.Taken))
}

// check reports an exchange that breaks the rules. The order of cards is free.
func (e Exchange) check(hand []Card, groups [][]Card) error {
	size, taken, discarded := len(groups[0]), setOf(e.Taken), setOf(e.Discarded)
	isTaken := func(group []Card) bool { return setOf(group) == taken }
	switch strange := discarded &^ (setOf(hand) | taken); {
	case len(e.Taken) != size || !slices.ContainsFunc(groups, isTaken):
		return fmt.Errorf("took [%s], which is not a group of the talon", spell(e.Taken))
	case len(e.Discarded) != size || discarded.size() != size:
		return fmt.Errorf("discarded [%s], and not %d different cards", spell(e.Discarded), size)
	case strange != 0:
		return fmt.Errorf("discarded %v, which it does not hold", strange.lowest())
	case discarded&allKings != 0:
		return errors.New("discarded a king")
	}
	return nil
}
