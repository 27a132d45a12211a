package tarok

// Trick is the cards on the table, in the order of play.
type Trick struct {
	Leader int
	Cards  []Card
}

// Seat returns who plays the trick's card i.
func (t Trick) Seat(i int) int { return (t.Leader + i) % Seats }

// Legal returns the cards of the hand that may be played next.
func (t Trick) Legal(hand Set) Set {
	if len(t.Cards) == 0 {
		return hand
	}
	return Follow(hand, t.Cards[0].Suit().Cards())
}

// Follow returns the cards of the hand that may answer a lead, given all the
// cards of its suit: that suit, else trumps, else anything.
func Follow(hand, led Set) Set {
	if same := hand & led; same != 0 {
		return same
	}
	if trumps := hand & Trumps.Cards(); trumps != 0 {
		return trumps
	}
	return hand
}

// Winner returns the seat with the best card of a trick that has begun.
func (t Trick) Winner() int {
	contenders := t.Cards[0].Suit().Cards() | Trumps.Cards()
	best := 0
	for i, c := range t.Cards {
		if contenders.Has(c) && c > t.Cards[best] {
			best = i
		}
	}
	return t.Seat(best)
}

// Points returns what the trick is worth.
func (t Trick) Points() int { return SetOf(t.Cards).Points() }
