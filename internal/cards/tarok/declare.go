package tarok

import (
	"cmp"
	"math"
	"slices"
)

// holdChance is a guess, in percent, at how often a bid wins the auction, from
// three up to solo one. It makes the lowest bid a refuge for a poor hand.
var holdChance = [...]int{10, 55, 80, 90, 95, 100}

func (s *strong) Bid(hand []Card) (Bid, error) {
	held := SetOf(hand)
	// To call one's own king is a solo at a lower price.
	choices := slices.DeleteFunc(slices.Clone(contracts), func(b Bid) bool { return b.King()&held != 0 && b.Take < 3 })
	unseen := slices.Collect((Deck &^ held).All())
	totals := make([]int, len(choices))
	for sample := range s.samples {
		seat := sample % Seats
		dealt, talon := s.dealAround(seat, unseen)
		var swaps [4]swap
		for take := 1; take <= 3; take++ {
			swaps[take] = likeliestSwap(held, talon, take)
		}
		for i, bid := range choices {
			totals[i] += bid.Score(swaps[bid.Take].playOut(dealt, seat, bid)) * holdChance[bid.Value()/30-1]
		}
	}
	s.bid = choices[argmax(totals)]
	return s.bid, nil
}

// dealAround shuffles the cards, gives a hand to each other seat, and returns the rest.
func (s *strong) dealAround(seat int, cards []Card) (w world, rest []Card) {
	shuffle(s.rng, cards)
	for other := next(seat); other != seat; other = next(other) {
		w.hands[other], cards = SetOf(cards[:HandSize]), cards[HandSize:]
	}
	return w, cards
}

// swap is an exchange with the talon, and what it seems to be worth.
type swap struct {
	taken, discarded, kept Set
	merit                  int
}

func newSwap(hand, taken, discarded Set) swap {
	kept := (hand | taken) &^ discarded
	return swap{taken, discarded, kept, discarded.Points() + promise(kept)}
}

// promise guesses the card points that a hand will capture, give or take a
// constant: trumps and kings win tricks, and a short suit lets trumps win rich ones.
func promise(hand Set) int {
	trumps := hand & Trumps.Cards()
	points := 10*trumps.Len() + 4*(trumps>>(T1+14)).Len() + 14*(hand&(Kings|topTrumps)).Len()
	if hand.Has(T1) {
		points += 6
	}
	for suit := range Trumps {
		points += [...]int{14, 4, 0}[min((hand&suit.Cards()).Len(), 2)]
	}
	return points
}

// playOut returns the card points of the declarer's side after the swap.
func (s swap) playOut(w world, declarer int, bid Bid) int {
	w.hands[declarer], w.points = s.kept, s.discarded.Points()
	w.formSides(declarer, bid)
	return w.finish()
}

// likeliestSwap chooses an exchange quickly, one discard at a time.
func likeliestSwap(hand Set, talon []Card, take int) swap {
	best := swap{merit: math.MinInt}
	for group := range slices.Chunk(talon, take) {
		taken := SetOf(group)
		var chosen swap
		for range take {
			before := chosen.discarded
			chosen.merit = math.MinInt
			for c := range worthDiscarding((hand | taken) &^ before).All() {
				if s := newSwap(hand, taken, before|c.Set()); s.merit > chosen.merit {
					chosen = s
				}
			}
		}
		if chosen.merit > best.merit {
			best = chosen
		}
	}
	return best
}

// worthDiscarding returns the richest card that each suit can spare.
func worthDiscarding(hand Set) (cards Set) {
	for suit := range Trumps + 1 {
		if spare := hand & suit.Cards() &^ Kings; spare != 0 {
			cards |= richest(spare).Set()
		}
	}
	return cards
}

// shortlist is how many of the most promising exchanges are played out.
const shortlist = 16

func (s *strong) Exchange(hand []Card, groups [][]Card) (Exchange, error) {
	held, talon := SetOf(hand), slices.Concat(groups...)
	var choices []swap
	for _, group := range groups {
		taken := SetOf(group)
		subsets((held|taken)&^Kings, len(group), 0, func(discarded Set) {
			choices = append(choices, newSwap(held, taken, discarded))
		})
	}
	slices.SortFunc(choices, func(a, b swap) int {
		return cmp.Or(cmp.Compare(b.merit, a.merit), cmp.Compare(a.kept, b.kept), cmp.Compare(a.taken, b.taken))
	})
	choices = choices[:min(len(choices), shortlist)]

	unseen := slices.Collect((Deck &^ held &^ SetOf(talon)).All())
	totals := make([]int, len(choices))
	for sample := range s.samples {
		// The bot has yet to learn its seat.
		seat := sample % Seats
		dealt, _ := s.dealAround(seat, unseen)
		for i, choice := range choices {
			totals[i] += s.bid.Score(choice.playOut(dealt, seat, s.bid))
		}
	}
	best := choices[argmax(totals)]
	s.known.discarded = best.discarded
	return Exchange{Taken: best.taken.Filter(talon), Discarded: slices.Collect(best.discarded.All())}, nil
}

// subsets visits chosen together with every n of the cards.
func subsets(cards Set, n int, chosen Set, visit func(Set)) {
	if n == 0 {
		visit(chosen)
		return
	}
	for c := range cards.All() {
		cards &^= c.Set()
		subsets(cards, n-1, chosen|c.Set(), visit)
	}
}
