package herc

import "fmt"

// Seat is a place at the table, from 0 to 3.
type Seat uint8

// Next returns the seat that plays after this one.
func (s Seat) Next() Seat { return (s + 1) % Seats }

// Partner returns the seat opposite.
func (s Seat) Partner() Seat { return s ^ 2 }

// Side is 0 for seats 0 and 2, and 1 for the others.
func (s Seat) Side() int { return int(s & 1) }

// Move is a card, and who played it.
type Move struct {
	Seat Seat
	Card Card
}

// Trick is up to four moves, from the lead on.
type Trick []Move

// Best returns the move that takes the trick, as far as it has been played.
func (t Trick) Best() Move {
	best := t[0]
	for _, m := range t[1:] {
		if m.Card.Beats(best.Card) {
			best = m
		}
	}
	return best
}

// Value adds up the cards.
func (t Trick) Value() (value int) {
	for _, m := range t {
		value += m.Card.Value()
	}
	return value
}

// View is all that a seat knows. It is a copy, so a player can change nothing through it.
type View struct {
	Seat Seat
	// Hand is what the seat still holds.
	Hand   Hand
	moves  [DeckSize]Move
	played int
}

// Moves returns the game so far. Each four moves are a trick.
func (v *View) Moves() []Move { return v.moves[:v.played] }

// Trick returns the cards on the table, which are none before a lead.
func (v *View) Trick() Trick { return v.moves[v.played-v.played%Seats : v.played] }

// Legal returns the cards that the seat may play, if it is its turn.
func (v *View) Legal() Hand {
	if trick := v.Trick(); len(trick) > 0 {
		return v.Hand.Answers(trick[0].Card.Suit())
	}
	return v.Hand
}

// ParseLegal reads a person's card, and tells them if it may not be played.
func (v *View) ParseLegal(text string) (Card, error) {
	card, err := ParseCard(text)
	switch {
	case err != nil:
		return 0, err
	case !v.Hand.Has(card):
		return 0, fmt.Errorf("you do not hold %v", card)
	case !v.Legal().Has(card):
		return 0, fmt.Errorf("%v is not allowed: follow suit, or failing that play a heart", card)
	}
	return card, nil
}

// position is a game in progress.
type position struct {
	hands    Deal
	turn     Seat
	public   View // without a seat and a hand
	captured [2]int
}

func (p *position) view(seat Seat) View {
	v := p.public
	v.Seat, v.Hand = seat, p.hands[seat]
	return v
}

// play makes a legal move. It returns the trick if that is now complete.
func (p *position) play(card Card) Trick {
	v := &p.public
	v.moves[v.played] = Move{p.turn, card}
	v.played++
	p.hands[p.turn] = p.hands[p.turn].Without(card)
	if v.played%Seats != 0 {
		p.turn = p.turn.Next()
		return nil
	}
	trick := Trick(v.moves[v.played-Seats : v.played])
	p.turn = trick.Best().Seat
	p.captured[p.turn.Side()] += trick.Value()
	return trick
}

// Points has a score for each seat. Partners' are equal.
type Points [Seats]int

func (p *position) points() (points Points) {
	for seat := range Seat(Seats) {
		points[seat] = max(0, p.captured[seat.Side()]-Half)
	}
	return points
}

func forfeitPoints(offender Seat) (p Points) {
	p[offender.Next()], p[offender.Next().Partner()] = Half, Half
	return p
}
