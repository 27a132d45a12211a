package tarok

import (
	"errors"
	"math/bits"
	"math/rand/v2"
)

// An unseen card is in one of four places: with one of the three other seats,
// or among the declarer's discards. The discards take the bot's own number.
type places uint8

const allPlaces places = 1<<Seats - 1

func (p places) has(place int) bool { return p>>place&1 != 0 }

// knowledge is what a seat has learnt from the contract and the tricks.
type knowledge struct {
	Contract
	// discarded is empty unless the seat is the declarer's.
	discarded cardSet
	// played, captured and lacks are by seat. A seat lacks the suits it failed to play.
	played, captured, lacks [Seats]cardSet
}

// see notes the cards of a trick, finished or not. Seeing them again does no harm.
func (k *knowledge) see(trick Trick) {
	for i, c := range trick.Cards {
		seat, led := trick.seat(i), trick.Cards[0].suit()
		k.played[seat] |= c.set()
		if c.suit() != led {
			k.lacks[seat] |= led.cards()
			if c.suit() != trumpSuit {
				k.lacks[seat] |= trumpSuit.cards()
			}
		}
	}
	if len(trick.Cards) == Seats {
		k.captured[trick.winner()] |= setOf(trick.Cards)
	}
}

// dealer deals the unseen cards in ways that agree with what is known.
//
// By Hall's theorem the cards fit as long as no set of places has less room
// than there are cards confined to it. The dealer keeps that slack for every
// set, and so never meets a dead end.
type dealer struct {
	known *knowledge
	hand  cardSet
	table Trick
	// cards has the most confined first.
	cards []unseenCard
	room  [Seats]int
	slack [allPlaces + 1]int8
}

type unseenCard struct {
	card    Card
	allowed places
}

var errImpossible = errors.New("no deal agrees with the cards that were shown")

// newDealer expects that k has seen the table.
func newDealer(k *knowledge, hand cardSet, table Trick) (*dealer, error) {
	d := &dealer{known: k, hand: hand, table: table}
	unseen := wholeDeck &^ (hand | k.discarded | setOf(k.Untaken))
	for seat, played := range k.played {
		unseen &^= played
		d.room[seat] = handSize - played.size()
	}
	d.room[k.Seat] = k.Bid.Take - k.discarded.size()

	var byChoices [Seats + 1][]unseenCard
	for c := range unseen.all() {
		allowed := k.allowed(c)
		choices := bits.OnesCount8(uint8(allowed))
		byChoices[choices] = append(byChoices[choices], unseenCard{c, allowed})
	}
	for _, cards := range byChoices {
		d.cards = append(d.cards, cards...)
	}
	for set := range allPlaces + 1 {
		for place, room := range d.room {
			if set.has(place) {
				d.slack[set] += int8(room)
			}
		}
		for _, c := range d.cards {
			if c.allowed&^set == 0 {
				d.slack[set]--
			}
		}
		if d.slack[set] < 0 {
			return nil, errImpossible
		}
	}
	if d.slack[allPlaces] != 0 {
		return nil, errImpossible
	}
	return d, nil
}

func (k *knowledge) allowed(c Card) (allowed places) {
	taken := setOf(k.Taken).has(c)
	for seat, lacks := range k.lacks {
		if seat != k.Seat && !lacks.has(c) && (!taken || seat == k.Declarer) {
			allowed |= 1 << seat
		}
	}
	if k.Seat != k.Declarer && !allKings.has(c) {
		allowed |= 1 << k.Seat
	}
	return allowed
}

// squeezed lists, by a card's allowed places and the one it goes to, the sets
// of places that lose slack, one bit each.
var squeezed = func() (sets [allPlaces + 1][Seats]uint16) {
	for allowed := range allPlaces + 1 {
		for place := range Seats {
			for set := range allPlaces + 1 {
				if set.has(place) && allowed&^set != 0 {
					sets[allowed][place] |= 1 << set
				}
			}
		}
	}
	return sets
}()

// scatter returns the cards of each place. A card's chance of a place is in
// proportion to the room left there.
func (d *dealer) scatter(rng *rand.Rand) (dealt [Seats]cardSet) {
	room, slack := d.room, d.slack
	var tight uint16
	for set, spare := range slack {
		if spare == 0 {
			tight |= 1 << set
		}
	}
	for _, c := range d.cards {
		var upTo [Seats]int
		total := 0
		for place := range upTo {
			if c.allowed.has(place) && squeezed[c.allowed][place]&tight == 0 {
				total += room[place]
			}
			upTo[place] = total
		}
		place := 0
		for draw := rng.IntN(total); draw >= upTo[place]; {
			place++
		}
		dealt[place] |= c.card.set()
		room[place]--
		for sets := squeezed[c.allowed][place]; sets != 0; sets &= sets - 1 {
			set := bits.TrailingZeros16(sets)
			slack[set]--
			if slack[set] == 0 {
				tight |= 1 << set
			}
		}
	}
	return dealt
}

// deal returns a world in which it is the seat's turn.
func (d *dealer) deal(rng *rand.Rand) world {
	k := d.known
	w := world{hands: d.scatter(rng), turn: d.table.Leader}
	pile := w.hands[k.Seat] | k.discarded
	w.hands[k.Seat] = d.hand
	for seat, hand := range w.hands {
		if seat == k.Declarer || (hand|k.played[seat])&k.Bid.king() != 0 {
			w.declaring[seat] = true
			pile |= k.captured[seat]
		}
	}
	w.points = pile.points()
	for _, c := range d.table.Cards {
		w.play(c)
	}
	return w
}
