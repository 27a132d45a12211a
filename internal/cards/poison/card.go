// Package poison has the rules of generalised Poison, its state file, and the
// referee of whole games.
//
// Players take turns to put a card on a pile. Whoever lifts a pile's sum over
// the threshold takes it, and the cards taken are penalties, except in a colour
// of which one has taken the most. Players and piles count from 0 in the code
// and from 1 in all text.
package poison

import (
	"cmp"
	"strconv"
)

// Colour is green or one of the ordinary colours after it.
type Colour uint8

const (
	// Green goes on any pile, costs double, and gives no immunity.
	Green Colour = 0
	// Colours is the number of colours, green included.
	Colours = 1 + MaxPiles
)

var colourNames = [Colours]string{"green", "blue", "red", "violet", "yellow", "white", "black"}

func (c Colour) String() string { return colourNames[c] }

// Card has a positive value, except for the zero Card, which lies face down.
type Card struct {
	Value  int32
	Colour Colour
}

// FaceDown reports whether the card stands for one that may not be seen.
func (c Card) FaceDown() bool { return c.Value == 0 }

const faceDownMark = "?"

func (c Card) String() string {
	if c.FaceDown() {
		return faceDownMark
	}
	return strconv.Itoa(int(c.Value)) + " " + c.Colour.String()
}

// Compare orders cards by colour, then value.
func Compare(a, b Card) int {
	return cmp.Or(cmp.Compare(a.Colour, b.Colour), cmp.Compare(a.Value, b.Value))
}

// Cards is a hand, a pile or a deck, in order.
type Cards []Card

func (cards Cards) String() string {
	var text []byte
	for i, card := range cards {
		if i > 0 {
			text = append(text, ' ')
		}
		text = append(text, card.String()...)
	}
	return string(text)
}

// Sum adds the values.
func (cards Cards) Sum() (sum int) {
	for _, card := range cards {
		sum += int(card.Value)
	}
	return sum
}

// Tally counts cards by colour.
type Tally [Colours]int16

// Tally counts the cards, which must be face up.
func (cards Cards) Tally() (tally Tally) {
	for _, card := range cards {
		tally[card.Colour]++
	}
	return tally
}

// Add counts other's cards too.
func (t *Tally) Add(other *Tally) {
	for colour := range t {
		t[colour] += other[colour]
	}
}

// ordinary returns the number of colours present, green aside.
func (t Tally) ordinary() (n int) {
	for _, count := range t[Green+1:] {
		if count > 0 {
			n++
		}
	}
	return n
}
