package poker

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// The oracle applies the rules to cards as text, and shares no code with the package.

var oracleCategories = []string{
	"High card", "Pair", "Two pair", "Three of a kind", "Straight", "Flush", "Full house", "Four of a kind", "Straight flush",
}

// strength is a category, then the faces that break its ties.
type strength [6]int

func (s strength) compare(other strength) int { return slices.Compare(s[:], other[:]) }

func oracleFive(cards []string) strength {
	var copies [15]int
	var faces [5]int
	suited := true
	for i, c := range cards {
		faces[i] = 2 + strings.IndexByte("23456789TJQKA", c[0])
		copies[faces[i]]++
		suited = suited && c[1] == cards[0][1]
	}
	slices.SortFunc(faces[:], func(a, b int) int { return cmp.Or(copies[b]-copies[a], b-a) })
	if faces == [5]int{14, 5, 4, 3, 2} {
		faces, copies[1] = [5]int{5, 4, 3, 2, 1}, 1
	}
	most := copies[faces[0]]
	inARow := most == 1 && faces[0]-faces[4] == 4
	fourthPaired := copies[faces[3]] == 2
	holds := []bool{true, most == 2, most == 2 && fourthPaired, most == 3, inARow, suited, most == 3 && fourthPaired, most == 4, inARow && suited}
	var s strength
	for category, ok := range holds {
		if ok {
			s[0] = category
		}
	}
	copy(s[1:], faces[:])
	return s
}

// oracleSeven tries all 21 ways to leave two cards out.
func oracleSeven(cards []string) (best strength) {
	picked := make([]string, 0, 5)
	for i := range cards {
		for j := range i {
			picked = append(append(append(picked[:0], cards[:j]...), cards[j+1:i]...), cards[i+1:]...)
			if s := oracleFive(picked); s.compare(best) > 0 {
				best = s
			}
		}
	}
	return best
}

func oracleVerdict(hands []strength) string {
	best := slices.MaxFunc(hands, strength.compare)
	winner := slices.Index(hands, best)
	if slices.Contains(hands[winner+1:], best) {
		return "Draw"
	}
	return fmt.Sprint("Player ", winner+1)
}
