package poison

// GreenPenalty is the cost of a green card. Any other costs 1, or 0 with immunity.
const GreenPenalty = 2

// Taken counts each player's deck.
func (s *State) Taken() []Tally {
	taken := make([]Tally, len(s.Decks))
	for player, deck := range s.Decks {
		taken[player] = deck.Tally()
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

// Penalties appends what each player pays for the cards taken.
func Penalties(penalties []int, taken []Tally) []int {
	first := len(penalties)
	for i := range taken {
		penalty := GreenPenalty * int(taken[i][Green])
		for _, count := range taken[i][Green+1:] {
			penalty += int(count)
		}
		penalties = append(penalties, penalty)
	}
	for colour := Green + 1; colour < Colours; colour++ {
		if player, found := immune(taken, colour); found {
			penalties[first+player] -= int(taken[player][colour])
		}
	}
	return penalties
}
