// Package poker judges Texas Hold'em showdowns.
//
// A hand is a set of cards in one word, and its value is a number that orders
// hands as the rules do. value.go has those rules; evaluator.go tabulates them,
// so that a hand costs seven look-ups and no branch; reader.go and judge.go
// stream showdowns through it.
package poker

import "strings"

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
