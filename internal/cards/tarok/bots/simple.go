package bots

import (
	"math/rand/v2"
	"slices"

	"github.com/sweeplab/sweeplab/internal/cards/tarok"
)

// forgetful ignores the callbacks that only inform.
type forgetful struct{}

func (forgetful) Start(tarok.Contract) error { return nil }
func (forgetful) Watch(tarok.Trick) error    { return nil }
func (forgetful) End(string)                 {}

// dumb is the contest's sample bot.
type dumb struct{ forgetful }

func (dumb) Bid([]tarok.Card) (tarok.Bid, error) {
	return tarok.Bid{Take: 3, Called: tarok.Diamonds}, nil
}

func (dumb) Exchange(hand []tarok.Card, groups [][]tarok.Card) (tarok.Exchange, error) {
	taken := groups[1]
	return tarok.Exchange{Taken: taken, Discarded: (^tarok.Kings).Filter(hand)[:len(taken)]}, nil
}

func (dumb) Play(hand []tarok.Card, table tarok.Trick) (tarok.Card, error) {
	return table.Legal(tarok.SetOf(hand)).Filter(hand)[0], nil
}

// random makes every choice uniformly among the legal ones.
type random struct {
	forgetful
	rng *rand.Rand
}

// contracts is every bid that differs in meaning, from the lowest up.
var contracts = func() (bids []tarok.Bid) {
	for take := 3; take >= 1; take-- {
		for suit := range tarok.Trumps {
			bids = append(bids, tarok.Bid{Take: take, Called: suit})
		}
	}
	for take := 3; take >= 1; take-- {
		bids = append(bids, tarok.Bid{Solo: true, Take: take, Called: tarok.NoSuit})
	}
	return bids
}()

func pick[T any](rng *rand.Rand, choices []T) T { return choices[rng.IntN(len(choices))] }

func shuffle(rng *rand.Rand, cards []tarok.Card) {
	rng.Shuffle(len(cards), func(i, j int) { cards[i], cards[j] = cards[j], cards[i] })
}

func (r random) Bid([]tarok.Card) (tarok.Bid, error) { return pick(r.rng, contracts), nil }

func (r random) Exchange(hand []tarok.Card, groups [][]tarok.Card) (tarok.Exchange, error) {
	taken := pick(r.rng, groups)
	spare := (^tarok.Kings).Filter(slices.Concat(hand, taken))
	shuffle(r.rng, spare)
	return tarok.Exchange{Taken: taken, Discarded: spare[:len(taken)]}, nil
}

func (r random) Play(hand []tarok.Card, table tarok.Trick) (tarok.Card, error) {
	return pick(r.rng, table.Legal(tarok.SetOf(hand)).Filter(hand)), nil
}
