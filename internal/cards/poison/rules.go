// Package poison plays generalised Poison: its rules, its state file, its referee and its bots.
//
// Players take turns to put a card on a pile. Whoever lifts a pile's sum over
// the threshold takes it, and the cards taken are penalties, except in a colour
// of which one has taken the most. Players and piles count from 0 in the code
// and from 1 in all text.
//
// rules.go has the cards and the parameters, and state.go the moves. statefile.go reads
// and writes a state, and report.go judges one. game.go is the referee, and tournament.go
// ranks the players of bots.go, strong.go and program.go.
package poison

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/base/rng"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
)

// Colour is green or one of the ordinary colours after it.
type Colour uint8

const (
	// green goes on any pile, costs double, and gives no immunity.
	green Colour = 0
	// colourCount is the number of colours, green included.
	colourCount = 1 + maxPiles
)

var colourNames = [colourCount]string{"green", "blue", "red", "violet", "yellow", "white", "black"}

func (c Colour) String() string { return colourNames[c] }

// Card has a positive value, except for the zero Card, which lies face down.
type Card struct {
	Value  int32
	Colour Colour
}

// faceDown reports whether the card stands for one that may not be seen.
func (c Card) faceDown() bool { return c.Value == 0 }

const faceDownMark = "?"

func (c Card) String() string {
	if c.faceDown() {
		return faceDownMark
	}
	return strconv.Itoa(int(c.Value)) + " " + c.Colour.String()
}

func compareCards(a, b Card) int {
	return cmp.Or(cmp.Compare(a.Colour, b.Colour), cmp.Compare(a.Value, b.Value))
}

// Cards is a hand, a pile or a deck, in order.
type Cards []Card

func (cards Cards) String() string { return strings.Join(lists.Map(cards, Card.String), " ") }

func (cards Cards) sum() (sum int) {
	for _, card := range cards {
		sum += int(card.Value)
	}
	return sum
}

// Tally counts cards by colour.
type Tally [colourCount]int16

// tally counts the cards, which must be face up.
func (cards Cards) tally() (tally Tally) {
	for _, card := range cards {
		tally[card.Colour]++
	}
	return tally
}

func (t *Tally) add(other *Tally) {
	for colour := range t {
		t[colour] += other[colour]
	}
}

// ordinary returns the number of colours present, green aside.
func (t Tally) ordinary() (n int) {
	for _, count := range t[green+1:] {
		if count > 0 {
			n++
		}
	}
	return n
}

const standardThreshold = 13

// Rules are the parameters of a game.
type Rules struct {
	Players int
	// Piles is also the number of ordinary colours.
	Piles              int
	Greens, GreenValue int
	// Values are those of one ordinary colour's cards.
	Values            []int
	Threshold, Rounds int
	// Hidden keeps each hand from the other players.
	Hidden bool
}

// Standard returns the rules of the boxed game.
func Standard(players int) Rules {
	return Rules{
		Players: players, Piles: 3, Greens: 8, GreenValue: 4,
		Values:    []int{1, 1, 1, 2, 2, 2, 4, 4, 5, 5, 5, 7, 7, 7},
		Threshold: standardThreshold, Rounds: 3,
	}
}

// Check reports a deck that is too large, or too small for the players.
func (r Rules) Check() error {
	size := r.Greens + r.Piles*len(r.Values)
	switch {
	case size > MaxCards:
		return fmt.Errorf("the deck has %d cards, and the limit is %d", size, MaxCards)
	case r.Players < 2 || r.Players > size:
		return fmt.Errorf("a deck of %d cards is for 2 to %d players, not %d", size, size, r.Players)
	}
	return nil
}

// Deck returns the unshuffled deck: the greens, then each colour in turn.
func (r Rules) Deck() Cards {
	deck := make(Cards, 0, r.Greens+r.Piles*len(r.Values))
	for range r.Greens {
		deck = append(deck, Card{int32(r.GreenValue), green})
	}
	for pile := range r.Piles {
		for _, value := range r.Values {
			deck = append(deck, Card{int32(value), Colour(pile + 1)})
		}
	}
	return deck
}

// Shuffled returns the deck of a round, counted from 0, of the game with the seed.
func (r Rules) Shuffled(seed uint64, round int) Cards {
	deck := r.Deck()
	random := rand.New(rand.NewPCG(rng.Hash(seed, shuffleStream, uint64(round)), 0))
	random.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
	return deck
}

// Deal hands out the whole deck, a card at a time from the first player, who is to move.
func (r Rules) Deal(deck Cards, first int) *State {
	s := &State{Active: first, Threshold: r.Threshold, Hands: make([]Cards, r.Players), Decks: make([]Cards, r.Players), Piles: make([]Cards, r.Piles)}
	for i, card := range deck {
		player := (first + i) % r.Players
		s.Hands[player] = append(s.Hands[player], card)
	}
	return s
}

// ParseRules reads "n k g gv o" and o values. The other rules are standard.
func ParseRules(text string) (Rules, error) {
	in := numbers{}
	for at, line := range userfile.Lines(text) {
		for word := range strings.FieldsSeq(line) {
			in.words = append(in.words, placedWord{word, at})
		}
	}
	r := Standard(in.next("the number of players (n)", 2, MaxCards))
	r.Piles = in.next("the number of piles (k)", 1, maxPiles)
	r.Greens = in.next("the number of green cards (g)", 1, MaxCards)
	r.GreenValue = in.next("the value of a green card (gv)", 1, maxValue)
	r.Values = make([]int, in.next("the number of cards of a colour (o)", 1, MaxCards))
	for i := range r.Values {
		r.Values[i] = in.next(fmt.Sprintf("card value %d of %d", i+1, len(r.Values)), 1, maxValue)
	}
	switch {
	case in.err != nil:
		return Rules{}, in.err
	case len(in.words) > 0:
		return Rules{}, fmt.Errorf("line %d: %.20q follows the last of the %d card values", in.words[0].line, in.words[0].word, len(r.Values))
	}
	return r, r.Check()
}

type placedWord struct {
	word string
	line int
}

// numbers reads words in turn, and keeps the first error.
type numbers struct {
	words []placedWord
	err   error
}

func (in *numbers) next(what string, low, high int) int {
	if in.err == nil && len(in.words) == 0 {
		in.err = errors.New("the input ends before " + what + `; give "n k g gv o" and then o values`)
	}
	if in.err != nil {
		return 0
	}
	n, err := number(what, in.words[0].word, low, high)
	if err != nil {
		in.err = fmt.Errorf("line %d: %w", in.words[0].line, err)
	}
	in.words = in.words[1:]
	return n
}

// The limits on parameters and state files. Any sum of values fits 32 bits.
const (
	maxPiles     = 6
	MaxCards     = 1000
	maxValue     = 1_000_000
	MaxThreshold = MaxCards * maxValue
	MaxRounds    = 1000
	// MaxText is the size of the largest file, in bytes.
	MaxText = 1 << 20
)

func number(what, word string, low, high int) (int, error) {
	n, err := strconv.Atoi(word)
	if err != nil || n < low || n > high {
		return 0, fmt.Errorf("%s must be a whole number from %d to %d, not %.20q", what, low, high, word)
	}
	return n, nil
}
