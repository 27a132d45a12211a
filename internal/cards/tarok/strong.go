package tarok

import (
	"math"
	"math/rand/v2"
	"slices"
)

// strong makes every decision the same way: it deals the cards that it cannot
// see a number of times, plays each choice out in each of those worlds, and
// takes the choice with the best total. Its sums are whole numbers, so it plays
// alike on every processor.
type strong struct {
	rng     *rand.Rand
	samples int
	bid     Bid
	known   knowledge
}

func (s *strong) Start(contract Contract) error {
	s.known.Contract = contract
	return nil
}

func (s *strong) Watch(trick Trick) error {
	s.known.see(trick)
	return nil
}

func (*strong) End(string) {}

func (s *strong) Play(hand []Card, table Trick) (Card, error) {
	s.known.see(table)
	held := SetOf(hand)
	choices := slices.Collect(table.Legal(held).All())
	if len(choices) == 1 {
		return choices[0], nil
	}
	dealer, err := newDealer(&s.known, held, table)
	if err != nil {
		return 0, err
	}
	totals := make([]int, len(choices))
	for range s.samples {
		dealt := dealer.deal(s.rng)
		for i, card := range choices {
			w := dealt
			w.play(card)
			// A defender scores nothing, but gains on its rivals by what they lose.
			if score := s.known.Bid.Score(w.finish()); w.declaring[s.known.Seat] {
				totals[i] += score
			} else {
				totals[i] -= score
			}
		}
	}
	return choices[argmax(totals)], nil
}

func argmax(totals []int) int { return slices.Index(totals, slices.Max(totals)) }

// world is a game with every card face up: one guess at what the bot cannot
// see. Copying it is cheap, and playing it out allocates nothing.
type world struct {
	hands     [Seats]Set
	declaring [Seats]bool
	// points is what the declarer's side has captured.
	points int

	turn int
	// The trick so far: its size and worth, the cards of its suit, and who leads it with what.
	played, stake int
	led           Set
	winner, best  int
}

// noPower is the power of a card that cannot win the trick.
const noPower = -1

// power orders the cards of a trick in the suit led.
func power(c Card, led Set) int {
	if c >= T1 || led.Has(c) {
		return int(c)
	}
	return noPower
}

func next(seat int) int { return (seat + 1) & (Seats - 1) }

// formSides puts the declarer, and whoever holds the called king, on one side.
func (w *world) formSides(declarer int, bid Bid) {
	for seat, hand := range w.hands {
		w.declaring[seat] = seat == declarer || hand&bid.King() != 0
	}
}

func (w *world) play(c Card) {
	if w.played == 0 {
		w.led, w.best, w.stake = c.Suit().Cards(), noPower, 0
	}
	if p := power(c, w.led); p > w.best {
		w.best, w.winner = p, w.turn
	}
	w.hands[w.turn] &^= c.Set()
	w.stake += c.Points()
	w.turn = next(w.turn)
	if w.played++; w.played == Seats {
		if w.declaring[w.winner] {
			w.points += w.stake
		}
		w.played, w.turn = 0, w.winner
	}
}

// finish plays the game out by rules of thumb, and returns the card points of
// the declarer's side.
func (w *world) finish() int {
	for w.hands[w.turn] != 0 {
		if w.played == 0 {
			w.play(w.lead())
		} else {
			w.play(w.follow())
		}
	}
	return w.points
}

// reach returns the greatest power that the mover's friends, and its foes, can
// still put into the trick.
func (w *world) reach(led Set) (friends, foes int) {
	friends, foes = noPower, noPower
	seat := w.turn
	for range Seats - 1 - w.played {
		seat = next(seat)
		p := power(Follow(w.hands[seat], led).Highest(), led)
		if w.declaring[seat] == w.declaring[w.turn] {
			friends = max(friends, p)
		} else {
			foes = max(foes, p)
		}
	}
	return friends, foes
}

func (w *world) follow() Card {
	legal := Follow(w.hands[w.turn], w.led)
	if legal&(legal-1) == 0 {
		return legal.Lowest()
	}
	friends, foes := w.reach(w.led)
	if w.declaring[w.winner] == w.declaring[w.turn] {
		friends = max(friends, w.best)
	} else {
		foes = max(foes, w.best)
	}
	card, _ := contribute(legal, w.led, friends, foes)
	return card
}

// contribute chooses among legal cards, and says whether the trick will be won.
// It brings points home in a trick that its side wins, and otherwise saves them.
func contribute(legal, led Set, friends, foes int) (card Card, won bool) {
	switch {
	case friends > foes:
		return richest(legal), true
	case power(legal.Highest(), led) > foes:
		return richest(legal >> (foes + 1) << (foes + 1)), true
	}
	return cheapest(legal), false
}

// lead cashes the richest sure trick, or else gives up the poorest.
func (w *world) lead() Card {
	var choice Card
	best := math.MinInt
	for suit := range Trumps + 1 {
		led := suit.Cards()
		held := w.hands[w.turn] & led
		if held == 0 {
			continue
		}
		friends, foes := w.reach(led)
		card, won := contribute(held, led, friends, foes)
		merit := card.Points()
		if !won {
			// A foe who must trump spends a trump, and one who follows cashes a card.
			merit = -merit
			if foes < int(T1) {
				merit -= Card(foes).Points()
			}
		}
		if suit == Trumps {
			merit -= trumpLeadCost
		}
		if merit > best {
			best, choice = merit, card
		}
	}
	return choice
}

// trumpLeadCost is, in card points, what a trump is worth keeping for a later trick.
const trumpLeadCost = 4

const (
	// Each plain suit's lowest card; shifted, any other rank.
	sevens Set = 0x01010101
	// topTrumps win tricks, so their points come home without help.
	topTrumps = Set(1)<<T21 | 1<<T22
)

// richest returns the card to put into a won trick, of cards that are all trumps or all plain.
func richest(cards Set) Card {
	for rank := sevens << 7; rank >= sevens && cards.Lowest() < T1; rank >>= 1 {
		if cards&rank != 0 {
			return (cards & rank).Lowest()
		}
	}
	return cards.Lowest()
}

// cheapest returns the card to put into a lost trick, of cards that are all trumps or all plain.
func cheapest(cards Set) Card {
	if cards.Lowest() >= T1 {
		if plain := cards &^ (T1.Set() | topTrumps); plain != 0 {
			return plain.Lowest()
		}
		return cards.Lowest()
	}
	rank := sevens
	for cards&rank == 0 {
		rank <<= 1
	}
	return (cards & rank).Lowest()
}
