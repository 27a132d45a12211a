package herc

import (
	"errors"
	"fmt"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/rng"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
)

// Deal is each seat's hand.
type Deal [Seats]Hand

func (d Deal) String() string { return fmt.Sprintf("%v | %v | %v | %v", d[0], d[1], d[2], d[3]) }

// Dealer gives the deals of a run, one after another.
type Dealer func() Deal

// Shuffled deals as the original referee does with the seed.
func Shuffled(seed int64) Dealer {
	random := rng.NewJava(seed)
	return func() (d Deal) {
		var deck [deckSize]Card
		for i := range deck {
			deck[i] = Card(i)
		}
		for i := deckSize - 1; i > 0; i-- {
			j := random.Below(i + 1)
			deck[i], deck[j] = deck[j], deck[i]
		}
		for i, card := range deck {
			d[i/handSize] = d[i/handSize].with(card)
		}
		return d
	}
}

// Cycle gives the deals in order, and then again. There must be one.
func Cycle(deals []Deal) Dealer {
	next := -1
	return func() Deal {
		next = (next + 1) % len(deals)
		return deals[next]
	}
}

// MaxDealFile is the size of the largest deal file, which has room for 400,000 deals.
const MaxDealFile = 64 << 20

// ParseDeals reads a deal file: a deal on each line that is not blank or a # comment.
func ParseDeals(text string) (deals []Deal, err error) {
	for number, line := range userfile.Lines(text) {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		deal, err := parseDeal(line)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		deals = append(deals, deal)
	}
	if len(deals) == 0 {
		return nil, errors.New("no deals: write one on each line, as four hands of 13 cards with | between them")
	}
	return deals, nil
}

func parseDeal(line string) (d Deal, err error) {
	if bars := strings.Count(line, "|"); bars != Seats-1 {
		return d, fmt.Errorf("a deal is four hands with 3 separators (|), and this has %d", bars)
	}
	var seen Hand
	for seat, group := range strings.Split(line, "|") {
		for word := range strings.FieldsSeq(group) {
			card, err := parseCard(word)
			if err != nil {
				return d, fmt.Errorf("seat %d: %w", seat, err)
			}
			if seen.has(card) {
				return d, fmt.Errorf("seat %d: %v is dealt twice", seat, card)
			}
			seen, d[seat] = seen.with(card), d[seat].with(card)
		}
		if d[seat].size() != handSize {
			return d, fmt.Errorf("seat %d: a hand is %d cards, and this has %d", seat, handSize, d[seat].size())
		}
	}
	return d, nil
}
