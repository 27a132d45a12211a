package tarok

import (
	"cmp"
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
	held := setOf(hand)
	choices := slices.Collect(table.legal(held).all())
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
			if score := s.known.Bid.score(w.finish()); w.declaring[s.known.Seat] {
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
	hands     [Seats]cardSet
	declaring [Seats]bool
	// points is what the declarer's side has captured.
	points int

	turn int
	// The trick so far: its size and worth, the cards of its suit, and who leads it with what.
	played, stake int
	led           cardSet
	winner, best  int
}

// noPower is the power of a card that cannot win the trick.
const noPower = -1

// power orders the cards of a trick in the suit led.
func power(c Card, led cardSet) int {
	if c >= t1 || led.has(c) {
		return int(c)
	}
	return noPower
}

func next(seat int) int { return (seat + 1) & (Seats - 1) }

// formSides puts the declarer, and whoever holds the called king, on one side.
func (w *world) formSides(declarer int, bid Bid) {
	for seat, hand := range w.hands {
		w.declaring[seat] = seat == declarer || hand&bid.king() != 0
	}
}

func (w *world) play(c Card) {
	if w.played == 0 {
		w.led, w.best, w.stake = c.suit().cards(), noPower, 0
	}
	if p := power(c, w.led); p > w.best {
		w.best, w.winner = p, w.turn
	}
	w.hands[w.turn] &^= c.set()
	w.stake += c.points()
	w.turn = next(w.turn)
	w.played++
	if w.played == Seats {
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
func (w *world) reach(led cardSet) (friends, foes int) {
	friends, foes = noPower, noPower
	seat := w.turn
	for range Seats - 1 - w.played {
		seat = next(seat)
		p := power(answers(w.hands[seat], led).highest(), led)
		if w.declaring[seat] == w.declaring[w.turn] {
			friends = max(friends, p)
		} else {
			foes = max(foes, p)
		}
	}
	return friends, foes
}

func (w *world) follow() Card {
	legal := answers(w.hands[w.turn], w.led)
	if legal&(legal-1) == 0 {
		return legal.lowest()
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
func contribute(legal, led cardSet, friends, foes int) (card Card, won bool) {
	switch {
	case friends > foes:
		return richest(legal), true
	case power(legal.highest(), led) > foes:
		return richest(legal >> (foes + 1) << (foes + 1)), true
	}
	return cheapest(legal), false
}

// lead cashes the richest sure trick, or else gives up the poorest.
func (w *world) lead() Card {
	var choice Card
	best := math.MinInt
	for suit := range trumpSuit + 1 {
		led := suit.cards()
		held := w.hands[w.turn] & led
		if held == 0 {
			continue
		}
		friends, foes := w.reach(led)
		card, won := contribute(held, led, friends, foes)
		merit := card.points()
		if !won {
			// A foe who must trump spends a trump, and one who follows cashes a card.
			merit = -merit
			if foes < int(t1) {
				merit -= Card(foes).points()
			}
		}
		if suit == trumpSuit {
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
	sevens cardSet = 0x01010101
	// topTrumps win tricks, so their points come home without help.
	topTrumps = cardSet(1)<<t21 | 1<<t22
)

// richest returns the card to put into a won trick, of cards that are all trumps or all plain.
func richest(cards cardSet) Card {
	for rank := sevens << 7; rank >= sevens && cards.lowest() < t1; rank >>= 1 {
		if cards&rank != 0 {
			return (cards & rank).lowest()
		}
	}
	return cards.lowest()
}

// cheapest returns the card to put into a lost trick, of cards that are all trumps or all plain.
func cheapest(cards cardSet) Card {
	if cards.lowest() >= t1 {
		if plain := cards &^ (t1.set() | topTrumps); plain != 0 {
			return plain.lowest()
		}
		return cards.lowest()
	}
	rank := sevens
	for cards&rank == 0 {
		rank <<= 1
	}
	return (cards & rank).lowest()
}

// holdChance is a guess, in percent, at how often a bid wins the auction, from
// three up to solo one. It makes the lowest bid a refuge for a poor hand.
var holdChance = [...]int{10, 55, 80, 90, 95, 100}

func (s *strong) Bid(hand []Card) (Bid, error) {
	held := setOf(hand)
	// To call one's own king is a solo at a lower price.
	choices := slices.DeleteFunc(slices.Clone(contracts), func(b Bid) bool { return b.king()&held != 0 && b.Take < 3 })
	unseen := slices.Collect((wholeDeck &^ held).all())
	totals := make([]int, len(choices))
	for sample := range s.samples {
		seat := sample % Seats
		dealt, talon := s.dealAround(seat, unseen)
		var swaps [4]swap
		for take := 1; take <= 3; take++ {
			swaps[take] = likeliestSwap(held, talon, take)
		}
		for i, bid := range choices {
			totals[i] += bid.score(swaps[bid.Take].playOut(dealt, seat, bid)) * holdChance[bid.value()/30-1]
		}
	}
	s.bid = choices[argmax(totals)]
	return s.bid, nil
}

// dealAround shuffles the cards, gives a hand to each other seat, and returns the rest.
func (s *strong) dealAround(seat int, cards []Card) (w world, rest []Card) {
	shuffle(s.rng, cards)
	for other := next(seat); other != seat; other = next(other) {
		w.hands[other], cards = setOf(cards[:handSize]), cards[handSize:]
	}
	return w, cards
}

// swap is an exchange with the talon, and what it seems to be worth.
type swap struct {
	taken, discarded, kept cardSet
	merit                  int
}

func newSwap(hand, taken, discarded cardSet) swap {
	kept := (hand | taken) &^ discarded
	return swap{taken, discarded, kept, discarded.points() + handStrength(kept)}
}

// handStrength guesses the card points that a hand will capture, give or take a
// constant: trumps and kings win tricks, and a short suit lets trumps win rich ones.
func handStrength(hand cardSet) int {
	trumps := hand & trumpSuit.cards()
	points := 10*trumps.size() + 4*(trumps>>(t1+14)).size() + 14*(hand&(allKings|topTrumps)).size()
	if hand.has(t1) {
		points += 6
	}
	for suit := range trumpSuit {
		points += [...]int{14, 4, 0}[min((hand&suit.cards()).size(), 2)]
	}
	return points
}

// playOut returns the card points of the declarer's side after the swap.
func (s swap) playOut(w world, declarer int, bid Bid) int {
	w.hands[declarer], w.points = s.kept, s.discarded.points()
	w.formSides(declarer, bid)
	return w.finish()
}

// likeliestSwap chooses an exchange quickly, one discard at a time.
func likeliestSwap(hand cardSet, talon []Card, take int) swap {
	best := swap{merit: math.MinInt}
	for group := range slices.Chunk(talon, take) {
		taken := setOf(group)
		var chosen swap
		for range take {
			before := chosen.discarded
			chosen.merit = math.MinInt
			for c := range worthDiscarding((hand | taken) &^ before).all() {
				if s := newSwap(hand, taken, before|c.set()); s.merit > chosen.merit {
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
func worthDiscarding(hand cardSet) (cards cardSet) {
	for suit := range trumpSuit + 1 {
		if spare := hand & suit.cards() &^ allKings; spare != 0 {
			cards |= richest(spare).set()
		}
	}
	return cards
}

// shortlist is how many of the most promising exchanges are played out.
const shortlist = 16

func (s *strong) Exchange(hand []Card, groups [][]Card) (Exchange, error) {
	held, talon := setOf(hand), slices.Concat(groups...)
	var choices []swap
	for _, group := range groups {
		taken := setOf(group)
		subsets((held|taken)&^allKings, len(group), 0, func(discarded cardSet) {
			choices = append(choices, newSwap(held, taken, discarded))
		})
	}
	slices.SortFunc(choices, func(a, b swap) int {
		return cmp.Or(cmp.Compare(b.merit, a.merit), cmp.Compare(a.kept, b.kept), cmp.Compare(a.taken, b.taken))
	})
	choices = choices[:min(len(choices), shortlist)]

	unseen := slices.Collect((wholeDeck &^ held &^ setOf(talon)).all())
	totals := make([]int, len(choices))
	for sample := range s.samples {
		// The bot has yet to learn its seat.
		seat := sample % Seats
		dealt, _ := s.dealAround(seat, unseen)
		for i, choice := range choices {
			totals[i] += s.bid.score(choice.playOut(dealt, seat, s.bid))
		}
	}
	best := choices[argmax(totals)]
	s.known.discarded = best.discarded
	return Exchange{Taken: best.taken.filter(talon), Discarded: slices.Collect(best.discarded.all())}, nil
}

// subsets visits chosen together with every n of the cards.
func subsets(cards cardSet, n int, chosen cardSet, visit func(cardSet)) {
	if n == 0 {
		visit(chosen)
		return
	}
	for c := range cards.all() {
		cards &^= c.set()
		subsets(cards, n-1, chosen|c.set(), visit)
	}
}
