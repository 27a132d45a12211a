package poison

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/lists"
)

// The lines in this file are the original exercise's, letter for letter.

// Counts reports the size of every hand, deck and pile.
func (s *State) Counts() (lines []string) {
	for player := range s.Hands {
		lines = append(lines,
			fmt.Sprintf("%d player has %d cards on hand", player+1, len(s.Hands[player])),
			fmt.Sprintf("%d player has %d cards in front of him", player+1, len(s.Decks[player])))
	}
	for i, pile := range s.Piles {
		lines = append(lines, fmt.Sprintf("there are %d cards on %d pile", len(pile), i+1))
	}
	return lines
}

// Greens reports whether all green cards have one value.
func (s *State) Greens() []string {
	greens := s.byColour()[green]
	switch {
	case len(greens) == 0:
		return []string{"Green cards does not exist"}
	case !oneValue(greens):
		return []string{"Different green cards values occurred"}
	}
	return []string{fmt.Sprintf("Found %d green cards, all with %d value", len(greens), greens[0].Value)}
}

func oneValue(sorted Cards) bool { return len(sorted) == 0 || sorted[0] == sorted[len(sorted)-1] }

// Sizes reports whether the ordinary colours have equally many cards.
func (s *State) Sizes() []string {
	suits := s.suits()
	if sameSizes(suits) {
		return []string{fmt.Sprintf("The number cards of all colors is equal: %d", len(suits[0]))}
	}
	lines := []string{"At least two colors with a different number of cards were found:"}
	for _, suit := range suits {
		lines = append(lines, fmt.Sprintf("%s cards are %d", suit[0].Colour, len(suit)))
	}
	return lines
}

// Values reports whether the ordinary colours have the same values.
func (s *State) Values() []string {
	suits := s.suits()
	if sameValues(suits) {
		return []string{"The values of cards of all colors are identical:", suits[0].values()}
	}
	lines := []string{"The values of cards of all colors are not identical:"}
	for _, suit := range suits {
		lines = append(lines, fmt.Sprintf("%s cards values: %s", suit[0].Colour, suit.values()))
	}
	return lines
}

func sameSizes(suits []Cards) bool {
	return !slices.ContainsFunc(suits, func(suit Cards) bool { return len(suit) != len(suits[0]) })
}

func sameValues(suits []Cards) bool {
	return !slices.ContainsFunc(suits, func(suit Cards) bool { return suit.values() != suits[0].values() })
}

func (cards Cards) values() string {
	return strings.Join(lists.Map(cards, func(c Card) string { return fmt.Sprint(c.Value) }), " ")
}

// byColour returns all the cards of the round, with values ascending.
func (s *State) byColour() (suits [colourCount]Cards) {
	all := slices.Concat(slices.Concat(s.Hands, s.Decks, s.Piles, []Cards{s.Unseen})...)
	slices.SortFunc(all, compareCards)
	for _, card := range all {
		if !card.faceDown() {
			suits[card.Colour] = append(suits[card.Colour], card)
		}
	}
	return suits
}

// suits returns the cards of each ordinary colour present, or else one empty suit.
func (s *State) suits() []Cards {
	all := s.byColour()
	suits := slices.DeleteFunc(all[green+1:], func(suit Cards) bool { return len(suit) == 0 })
	if len(suits) == 0 {
		return []Cards{nil}
	}
	return suits
}

// Validity reports the faults, or that there are none.
func (s *State) Validity() []string {
	if faults := s.faults(); len(faults) > 0 {
		return faults
	}
	return []string{"Current state of the game is ok"}
}

// Inconsistencies reports the cards that no deck could have held, and then the faults.
func (s *State) Inconsistencies() (lines []string) {
	if !oneValue(s.byColour()[green]) {
		lines = s.Greens()
	}
	if suits := s.suits(); !sameSizes(suits) {
		lines = append(lines, s.Sizes()...)
	} else if !sameValues(suits) {
		lines = append(lines, s.Values()...)
	}
	return append(lines, s.faults()...)
}

// faults reports what no legal play could have led to.
func (s *State) faults() (lines []string) {
	if !s.handsInTurn() {
		lines = append(lines, "The number of players cards on hand is wrong")
	}
	for i, pile := range s.Piles {
		if pile.tally().ordinary() > 1 {
			lines = append(lines, fmt.Sprintf("Two different colors were found on the %d pile", i+1))
		}
	}
	for i, pile := range s.Piles {
		if pile.sum() > s.Threshold {
			lines = append(lines, fmt.Sprintf("Pile number %d should explode earlier", i+1))
		}
	}
	return lines
}

// handsInTurn reports whether the hands' sizes, from the active player's on,
// never rise and fall by 1 at most.
func (s *State) handsInTurn() bool {
	size := func(turn int) int { return len(s.Hands[(s.Active+turn)%len(s.Hands)]) }
	for turn := 1; turn < len(s.Hands); turn++ {
		if size(turn) > size(turn-1) || size(turn) < size(0)-1 {
			return false
		}
	}
	return true
}

// Result reports the immunities and penalties of the cards taken so far.
func (s *State) Result() (lines []string) {
	taken := s.taken()
	for colour := green + 1; colour < colourCount; colour++ {
		if player, found := immune(taken, colour); found {
			lines = append(lines, fmt.Sprintf("Na kolor %s odporny jest gracz %d", colour, player+1))
		}
	}
	for player, penalty := range appendPenalties(nil, taken) {
		lines = append(lines, fmt.Sprintf("Wynik gracza %d = %d", player+1, penalty))
	}
	return lines
}
