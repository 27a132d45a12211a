// Package poker judges Texas Hold'em showdowns.
//
// A hand is a set of cards in one word, and its value is a number that orders
// hands as the rules do. hand.go has those rules; evaluator.go tabulates them,
// so that a hand costs seven look-ups and no branch; judge.go
// streams showdowns through it.
package poker

import (
	"math/bits"
	"strings"
)

const (
	rankLetters = "23456789TJQKA"
	suitLetters = "hdsc"

	ranks = len(rankLetters)
	suits = len(suitLetters)
	// suitWidth is the number of bits that a suit takes in a hand.
	suitWidth = 16

	five = 3
	ace  = ranks - 1
)

// card is suit·suitWidth + rank, where a two has rank 0.
type card uint8

func newCard(rank, suit int) card { return card(suit*suitWidth + rank) }

var rankOf, suitOf = positions(rankLetters), positions(suitLetters)

// positions gives each byte its index in letters, or -1.
func positions(letters string) (index [256]int8) {
	for b := range index {
		index[b] = int8(strings.IndexByte(letters, byte(b)))
	}
	return index
}

// parseCard reads a rank and a suit, as in "Ts".
func parseCard(text []byte) (card, bool) {
	if len(text) != 2 {
		return 0, false
	}
	rank, suit := int(rankOf[text[0]]), int(suitOf[text[1]])
	return newCard(rank, suit), rank >= 0 && suit >= 0
}

func (c card) rank() int  { return int(c % suitWidth) }
func (c card) suit() int  { return int(c / suitWidth) }
func (c card) hand() hand { return 1 << c }

func (c card) appendTo(text []byte) []byte {
	return append(text, rankLetters[c.rank()], suitLetters[c.suit()])
}

func (c card) String() string { return string(c.appendTo(nil)) }

// hand is a set of cards, with a bit for each.
type hand uint64

func handOf(cards []card) (h hand) {
	for _, c := range cards {
		h |= c.hand()
	}
	return h
}

// rankSet has a bit for each rank.
type rankSet uint16

const allRanks = 1<<ranks - 1

func (h hand) inSuit(suit int) rankSet { return rankSet(h>>(suit*suitWidth)) & allRanks }

const (
	// combinationSize is the number of cards that count, of the maxCards that a player has.
	combinationSize = 5
	maxCards        = holeCards + boardCards
)

type category uint8

const (
	highCard category = iota
	pair
	twoPair
	threeOfAKind
	straight
	flush
	fullHouse
	fourOfAKind
	straightFlush
	categories
)

func (c category) String() string {
	return [categories]string{
		"High card", "Pair", "Two pair", "Three of a kind", "Straight", "Flush", "Full house", "Four of a kind", "Straight flush",
	}[c]
}

// value orders hands. Its six hexadecimal digits are the category, then the
// ranks of the best five cards in the order in which they are compared.
type value uint32

const digitWidth = 4

func (v value) category() category { return category(v >> (combinationSize * digitWidth)) }

// rank returns that of the ith card.
func (v value) rank(i int) int {
	return int(v>>((combinationSize-1-i)*digitWidth)) % (1 << digitWidth)
}

func (v value) followedBy(rank int) value { return v<<digitWidth | value(rank) }

func (s rankSet) highest() int { return bits.Len16(uint16(s)) - 1 }
func (s rankSet) size() int    { return bits.OnesCount16(uint16(s)) }

// holding says which ranks a hand has how often: holding[n] are those with more than n cards.
type holding [suits]rankSet

// valueUnsuited returns the value of five to seven cards, flushes apart.
func (h holding) valueUnsuited() value {
	switch held, pairs, threes, fours := h[0], h[1], h[2], h[3]; {
	case fours != 0:
		return h.pick(fourOfAKind, 4, 1)
	case threes != 0 && pairs.size() > 1:
		return h.pick(fullHouse, 3, 2)
	case straightTops(held) != 0:
		return run(straight, straightTops(held).highest())
	case threes != 0:
		return h.pick(threeOfAKind, 3, 1, 1)
	case pairs.size() > 1:
		return h.pick(twoPair, 2, 2, 1)
	case pairs != 0:
		return h.pick(pair, 2, 1, 1, 1)
	}
	return h.pick(highCard, 1, 1, 1, 1, 1)
}

// valueSuited returns the value of the cards of one suit, or 0 if they make no flush.
func valueSuited(suit rankSet) value {
	if suit.size() < combinationSize {
		return 0
	}
	if tops := straightTops(suit); tops != 0 {
		return run(straightFlush, tops.highest())
	}
	return holding{suit}.pick(flush, 1, 1, 1, 1, 1)
}

// pick takes groups of these sizes, each of the highest rank that is left and has enough cards.
func (h holding) pick(c category, sizes ...int) value {
	v, taken := value(c), rankSet(0)
	for _, size := range sizes {
		rank := (h[size-1] &^ taken).highest()
		taken |= 1 << rank
		for range size {
			v = v.followedBy(rank)
		}
	}
	return v
}

// straightTops returns the top ranks of the straights in a set.
func straightTops(s rankSet) rankSet {
	tops := s & (s << 1) & (s << 2) & (s << 3) & (s << 4)
	const wheel = 1<<(five+1) - 1 | 1<<ace // A-2-3-4-5
	if s&wheel == wheel {
		tops |= 1 << five
	}
	return tops
}

// run returns the value of five ranks in a row, where an ace follows a two.
func run(c category, top int) value {
	v := value(c)
	for i := range combinationSize {
		v = v.followedBy((top - i + ranks) % ranks)
	}
	return v
}

// combination returns the five cards that give a hand this value. Of two that
// would serve, it takes the one whose suit comes first.
func (v value) combination(h hand) (best [combinationSize]card) {
	if c := v.category(); c == flush || c == straightFlush {
		for suit := range suits {
			if h.inSuit(suit).size() < combinationSize {
				h &^= allRanks << (suit * suitWidth)
			}
		}
	}
	const allTwos = 1 | 1<<suitWidth | 1<<(2*suitWidth) | 1<<(3*suitWidth)
	for i := range best {
		best[i] = card(bits.TrailingZeros64(uint64(h) & (allTwos << v.rank(i))))
		h &^= best[i].hand()
	}
	return best
}
