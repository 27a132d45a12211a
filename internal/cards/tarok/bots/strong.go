package bots

import (
	"math/rand/v2"
	"slices"

	"github.com/sweeplab/sweeplab/internal/cards/tarok"
)

// strong makes every decision the same way: it deals the cards that it cannot
// see a number of times, plays each choice out in each of those worlds, and
// takes the choice with the best total. Its sums are whole numbers, so it plays
// alike on every processor.
type strong struct {
	rng     *rand.Rand
	samples int
	bid     tarok.Bid
	known   knowledge
}

func (s *strong) Start(contract tarok.Contract) error {
	s.known.Contract = contract
	return nil
}

func (s *strong) Watch(trick tarok.Trick) error {
	s.known.see(trick)
	return nil
}

func (*strong) End(string) {}

func (s *strong) Play(hand []tarok.Card, table tarok.Trick) (tarok.Card, error) {
	s.known.see(table)
	held := tarok.SetOf(hand)
	choices := slices.Collect(table.Legal(held).All())
	if len(choices) == 1 {
		return choices[0], nil
	}
	dealer, err := newDealer(&s.known, held, table)
	if err != nil {
		return 0, err
	}
	totals := make([]int, len(choices))
	for range s.samples {
		dealt := dealer.deal(s.rng)
		for i, card := range choices {
			w := dealt
			w.play(card)
			// A defender scores nothing, but gains on its rivals by what they lose.
			if score := s.known.Bid.Score(w.finish()); w.declaring[s.known.Seat] {
				totals[i] += score
			} else {
				totals[i] -= score
			}
		}
	}
	return choices[argmax(totals)], nil
}

func argmax(totals []int) int { return slices.Index(totals, slices.Max(totals)) }
