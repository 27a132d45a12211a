package poison

import (
	"errors"
	"fmt"
	"slices"
)

// State is a moment of a round, whole or as one player sees it.
type State struct {
	Active, Threshold int
	// Hands and Decks have an entry for each player. A deck is the cards taken.
	Hands, Decks []Cards
	Piles        []Cards
	// Unseen are the cards that lie face down in the hands, all together. Anyone
	// who knows the full deck could work them out.
	Unseen Cards
}

// Move puts the card at an index of the active player's hand on a pile.
type Move struct{ Card, Pile int }

// Clone returns a copy that shares nothing.
func (s *State) Clone() *State {
	clone := new(State)
	s.copyTo(clone)
	return clone
}

// copyTo reuses the memory of the copy.
func (s *State) copyTo(to *State) {
	to.Active, to.Threshold, to.Unseen = s.Active, s.Threshold, append(to.Unseen[:0], s.Unseen...)
	to.Hands, to.Decks, to.Piles = copyRows(to.Hands, s.Hands), copyRows(to.Decks, s.Decks), copyRows(to.Piles, s.Piles)
}

func copyRows(to, from []Cards) []Cards {
	if len(to) != len(from) {
		to = make([]Cards, len(from))
	}
	for i, row := range from {
		to[i] = append(to[i][:0], row...)
	}
	return to
}

// hide turns all hands but the active player's face down. Unseen is sorted, so
// that nothing is left of who held what.
func (s *State) hide() {
	for player, hand := range s.Hands {
		for i, card := range hand {
			if player != s.Active && !card.faceDown() {
				s.Unseen, hand[i] = append(s.Unseen, card), Card{}
			}
		}
	}
	slices.SortFunc(s.Unseen, compareCards)
}

// Over reports whether all hands are empty.
func (s *State) Over() bool {
	return !slices.ContainsFunc(s.Hands, func(hand Cards) bool { return len(hand) > 0 })
}

// pileSet has bit i set for pile i.
type pileSet uint8

func (set pileSet) has(pile int) bool { return set>>pile&1 != 0 }

// accepting returns the piles on which each colour may go.
func (s *State) accepting() (accepting [colourCount]pileSet) {
	var free pileSet
	for i, pile := range s.Piles {
		free |= 1 << i
		for _, card := range pile {
			if card.Colour != green {
				accepting[card.Colour] |= 1 << i
				free &^= 1 << i
			}
		}
	}
	accepting[green] = 1<<len(s.Piles) - 1
	for colour, set := range accepting {
		if set == 0 {
			accepting[colour] = free
		}
	}
	return accepting
}

// appendMoves appends the legal moves, by card and then by pile.
func (s *State) appendMoves(moves []Move) []Move {
	accepting := s.accepting()
	for i, card := range s.Hands[s.Active] {
		for pile := range s.Piles {
			if accepting[card.Colour].has(pile) && !card.faceDown() {
				moves = append(moves, Move{i, pile})
			}
		}
	}
	return moves
}

// CanMove returns why the active player has no move, or nil. In a dealt round
// there is one until the end; a state from a file may have none.
func (s *State) CanMove() error {
	hand := s.Hands[s.Active]
	switch {
	case s.Over():
		return errors.New("no move: the round is over")
	case len(hand) == 0:
		return fmt.Errorf("no move: player %d is active but has no cards", s.Active+1)
	case slices.ContainsFunc(hand, Card.faceDown):
		return fmt.Errorf("no move: player %d is active but has hidden cards", s.Active+1)
	case len(s.Piles) == 0:
		return errors.New(`no move: there are no piles; add lines such as "1 pile cards:"`)
	case len(s.appendMoves(nil)) == 0:
		return fmt.Errorf("no move: no pile takes any of player %d's cards", s.Active+1)
	}
	return nil
}

func (s *State) legal(m Move) bool {
	return m.Card >= 0 && m.Card < len(s.Hands[s.Active]) && m.Pile >= 0 && s.accepting()[s.card(m).Colour].has(m.Pile)
}

func (s *State) card(m Move) Card { return s.Hands[s.Active][m.Card] }

func (s *State) explodes(m Move) bool {
	return s.Piles[m.Pile].sum()+int(s.card(m).Value) > s.Threshold
}

// Play makes a legal move and passes the turn. It returns how many cards the player took.
func (s *State) Play(m Move) (taken int) {
	explodes, pile := s.explodes(m), &s.Piles[m.Pile]
	*pile = append(*pile, s.card(m))
	if explodes {
		s.Decks[s.Active] = append(s.Decks[s.Active], *pile...)
		taken, *pile = len(*pile), (*pile)[:0]
	}
	s.Hands[s.Active] = slices.Delete(s.Hands[s.Active], m.Card, m.Card+1)
	s.Active = (s.Active + 1) % len(s.Hands)
	return taken
}

// greenPenalty is the cost of a green card. Any other costs 1, or 0 with immunity.
const greenPenalty = 2

func (s *State) taken() []Tally {
	taken := make([]Tally, len(s.Decks))
	for player, deck := range s.Decks {
		taken[player] = deck.tally()
	}
	return taken
}

// immune returns the player who alone has taken most of an ordinary colour.
func immune(taken []Tally, colour Colour) (player int, found bool) {
	var most int16
	for i := range taken {
		if count := taken[i][colour]; count >= most {
			player, found, most = i, count > most, count
		}
	}
	return player, found
}

func appendPenalties(penalties []int, taken []Tally) []int {
	first := len(penalties)
	for i := range taken {
		penalty := greenPenalty * int(taken[i][green])
		for _, count := range taken[i][green+1:] {
			penalty += int(count)
		}
		penalties = append(penalties, penalty)
	}
	for colour := green + 1; colour < colourCount; colour++ {
		if player, found := immune(taken, colour); found {
			penalties[first+player] -= int(taken[player][colour])
		}
	}
	return penalties
}
