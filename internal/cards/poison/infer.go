package poison

import (
	"errors"
	"fmt"
	"slices"
)

// MoveTo returns the legal move that leads to the next state, or says why none
// does. The cards of a hand may have changed their order.
func (s *State) MoveTo(next *State) (Move, error) {
	if len(next.Hands) != len(s.Hands) || len(next.Piles) != len(s.Piles) {
		return Move{}, errors.New("the number of players or piles has changed")
	}
	card, found := s.playedCard(next.Hands[s.Active])
	if !found {
		return Move{}, fmt.Errorf("player %d's hand is not the old one less one card", s.Active+1)
	}
	move := Move{card, s.playedPile(next, card)}
	if !s.legal(move) {
		return Move{}, fmt.Errorf("%s may not go on pile %d", s.Card(move), move.Pile+1)
	}
	after := s.Clone()
	after.Play(move)
	want, got := after.comparableLines(), next.comparableLines()
	for i, line := range want {
		if i >= len(got) || got[i] != line {
			return Move{}, fmt.Errorf("%s on pile %d should have left %.80q", s.Card(move), move.Pile+1, line)
		}
	}
	return move, nil
}

// playedCard returns the index of the card that the active hand has lost.
func (s *State) playedCard(rest Cards) (int, bool) {
	hand := s.Hands[s.Active]
	if len(rest) != len(hand)-1 {
		return 0, false
	}
	// If the order was kept, it tells which of several equal cards went.
	if i := firstDifference(hand, rest); slices.Equal(hand[i+1:], rest[i:]) {
		return i, true
	}
	sorted, rest := hand.sorted(), rest.sorted()
	i := firstDifference(sorted, rest)
	return slices.Index(hand, sorted[i]), slices.Equal(sorted[i+1:], rest[i:])
}

func firstDifference(longer, shorter Cards) (i int) {
	for i < len(shorter) && longer[i] == shorter[i] {
		i++
	}
	return i
}

// playedPile returns the pile that has changed. If none has, the card should have
// exploded alone, and any empty pile that takes it leads to the same state.
func (s *State) playedPile(next *State, card int) int {
	likeliest := 0
	for i, pile := range s.Piles {
		if !slices.Equal(pile, next.Piles[i]) {
			return i
		}
		if s.legal(Move{card, i}) && (len(pile) == 0 || !s.legal(Move{card, likeliest})) {
			likeliest = i
		}
	}
	return likeliest
}

// comparableLines returns the state file with all that has no order sorted.
func (s *State) comparableLines() []string {
	s = s.Clone()
	for player, hand := range s.Hands {
		s.Hands[player] = hand.sorted()
	}
	s.Unseen = s.Unseen.sorted()
	return s.lines()
}

func (cards Cards) sorted() Cards { return slices.SortedFunc(slices.Values(cards), Compare) }
