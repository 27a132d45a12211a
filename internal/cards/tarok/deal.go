package tarok

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
)

// Deal is a shuffled deck: twelve cards for each seat in turn, then the talon.
type Deal [DeckSize]Card

// NewDeal returns the deal of a seed.
func NewDeal(seed uint64) Deal {
	var d Deal
	for i := range d {
		d[i] = Card(i)
	}
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(d), func(i, j int) { d[i], d[j] = d[j], d[i] })
	return d
}

// Hand returns a copy of the seat's cards, in the order dealt.
func (d *Deal) Hand(seat int) []Card { return slices.Clone(d[seat*HandSize:][:HandSize]) }

// Talon returns a copy of the talon.
func (d *Deal) Talon() []Card { return slices.Clone(d[Seats*HandSize:]) }

// groups returns a copy of the talon, split as the bid asks.
func (d *Deal) groups(bid Bid) [][]Card { return slices.Collect(slices.Chunk(d.Talon(), bid.Take)) }

// Exchange is what the declarer does with the talon.
type Exchange struct{ Taken, Discarded []Card }

// Apply returns the hand after the exchange, with the taken cards last.
func (e Exchange) Apply(hand []Card) []Card {
	return (^SetOf(e.Discarded)).Filter(slices.Concat(hand, e.Taken))
}

// check reports an exchange that breaks the rules. The order of cards is free.
func (e Exchange) check(hand []Card, groups [][]Card) error {
	size, taken, discarded := len(groups[0]), SetOf(e.Taken), SetOf(e.Discarded)
	isTaken := func(group []Card) bool { return SetOf(group) == taken }
	switch strange := discarded &^ (SetOf(hand) | taken); {
	case len(e.Taken) != size || !slices.ContainsFunc(groups, isTaken):
		return fmt.Errorf("took [%s], which is not a group of the talon", Spell(e.Taken))
	case len(e.Discarded) != size || discarded.Len() != size:
		return fmt.Errorf("discarded [%s], and not %d different cards", Spell(e.Discarded), size)
	case strange != 0:
		return fmt.Errorf("discarded %v, which it does not hold", strange.Lowest())
	case discarded&Kings != 0:
		return errors.New("discarded a king")
	}
	return nil
}
