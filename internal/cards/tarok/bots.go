package tarok

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/internal/cards/tournament"
)

// strongSamples keeps a game far within the contest's five minutes.
var strongSamples = tournament.Budget{Key: "samples", Default: 32, Most: 100_000}

// dumbEntrant fills empty seats.
var dumbEntrant = Entrant{Name: "dumb", New: func(uint64) Bot { return dumb{} }}

// ParseBot returns the entrant for dumb, random, strong or strong:samples=N.
func ParseBot(text string) (Entrant, error) {
	switch name, _, _ := strings.Cut(text, ":"); {
	case text == dumbEntrant.Name:
		return dumbEntrant, nil
	case text == "random":
		return Entrant{Name: text, New: func(seed uint64) Bot { return random{rng: generator(seed)} }}, nil
	case name != "strong":
		return Entrant{}, fmt.Errorf("unknown bot %q: use dumb, random, strong or strong:samples=N", text)
	}
	samples, err := strongSamples.Parse(text)
	if err != nil {
		return Entrant{}, fmt.Errorf("bot %q: %w", text, err)
	}
	return Entrant{Name: text, New: func(seed uint64) Bot { return &strong{rng: generator(seed), samples: samples} }}, nil
}

func generator(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// forgetful ignores the callbacks that only inform.
type forgetful struct{}

func (forgetful) Start(Contract) error { return nil }
func (forgetful) Watch(Trick) error    { return nil }
func (forgetful) End(string)           {}

// dumb is the contest's sample bot.
type dumb struct{ forgetful }

func (dumb) Bid([]Card) (Bid, error) {
	return Bid{Take: 3, Called: diamonds}, nil
}

func (dumb) Exchange(hand []Card, groups [][]Card) (Exchange, error) {
	taken := groups[1]
	return Exchange{Taken: taken, Discarded: (^allKings).filter(hand)[:len(taken)]}, nil
}

func (dumb) Play(hand []Card, table Trick) (Card, error) {
	return table.legal(setOf(hand)).filter(hand)[0], nil
}

// random makes every choice uniformly among the legal ones.
type random struct {
	forgetful
	rng *rand.Rand
}

// contracts is every bid that differs in meaning, from the lowest up.
var contracts = func() (bids []Bid) {
	for take := 3; take >= 1; take-- {
		for suit := range trumpSuit {
			bids = append(bids, Bid{Take: take, Called: suit})
		}
	}
	for take := 3; take >= 1; take-- {
		bids = append(bids, Bid{Solo: true, Take: take, Called: noSuit})
	}
	return bids
}()

func pick[T any](rng *rand.Rand, choices []T) T { return choices[rng.IntN(len(choices))] }

func shuffle(rng *rand.Rand, cards []Card) {
	rng.Shuffle(len(cards), func(i, j int) { cards[i], cards[j] = cards[j], cards[i] })
}

func (r random) Bid([]Card) (Bid, error) { return pick(r.rng, contracts), nil }

func (r random) Exchange(hand []Card, groups [][]Card) (Exchange, error) {
	taken := pick(r.rng, groups)
	spare := (^allKings).filter(slices.Concat(hand, taken))
	shuffle(r.rng, spare)
	return Exchange{Taken: taken, Discarded: spare[:len(taken)]}, nil
}

func (r random) Play(hand []Card, table Trick) (Card, error) {
	return pick(r.rng, table.legal(setOf(hand)).filter(hand)), nil
}
