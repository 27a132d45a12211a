package herc

import (
	"math/rand/v2"

	"gonum.org/v1/gonum/stat/combin"
)

const others = Seats - 1

// A split is how many cards each of the other seats has, in playing order.
type split [others]int

// A sampler draws uniformly from the deals that agree with a view.
//
// Play reveals only that a seat lacks a suit, so the deals can be counted suit
// by suit, and drawn with those counts as weights. No draw is ever rejected.
type sampler struct {
	seat  Seat
	hand  Hand
	needs split
	// hidden are the cards that the seat has not seen.
	hidden [Suits]Hand
	void   [others][Suits]bool
	// options[s][a][b] are the ways to share out suit s, when the first two seats
	// still need a and b cards. They are listed when first needed.
	options [Suits][HandSize + 1][HandSize + 1][]option
}

type option struct {
	share split
	// upTo counts the deals of this and the later suits, under this option and
	// those before it. It is at most 39!/13!³, below 2⁵⁷.
	upTo uint64
}

func newSampler(view *View) *sampler {
	s := &sampler{seat: view.Seat, hand: view.Hand, needs: split{HandSize, HandSize, HandSize}}
	hidden, moves := Deck&^view.Hand, view.Moves()
	for i, move := range moves {
		hidden = hidden.Without(move.Card)
		if move.Seat == view.Seat {
			continue
		}
		other := (move.Seat + others - view.Seat) % Seats
		s.needs[other]--
		if led, suit := moves[i-i%Seats].Card.Suit(), move.Card.Suit(); suit != led {
			s.void[other][led] = true
			s.void[other][Trumps] = s.void[other][Trumps] || suit != Trumps
		}
	}
	for suit := range Suit(Suits) {
		s.hidden[suit] = hidden & suit.Cards()
	}
	return s
}

// count returns the number of ways to deal this suit and the later ones.
func (s *sampler) count(suit int, needs split) uint64 {
	if suit == Suits {
		return 1
	}
	options := &s.options[suit][needs[0]][needs[1]]
	if *options == nil {
		*options = s.list(suit, needs)
	}
	return (*options)[len(*options)-1].upTo
}

// list starts with an option of no weight, so that the list is never empty.
func (s *sampler) list(suit int, needs split) []option {
	room := needs
	for other := range room {
		if s.void[other][suit] {
			room[other] = 0
		}
	}
	n := s.hidden[suit].Len()
	options, total := make([]option, 1, 2), uint64(0)
	for a := max(0, n-room[1]-room[2]); a <= min(n, room[0]); a++ {
		for b := max(0, n-a-room[2]); b <= min(n-a, room[1]); b++ {
			share := split{a, b, n - a - b}
			total += choose[n][a] * choose[n-a][b] * s.count(suit+1, needs.less(share))
			options = append(options, option{share, total})
		}
	}
	return options
}

var choose = func() (table [HandSize + 1][HandSize + 1]uint64) {
	for n := range table {
		for k := range n + 1 {
			table[n][k] = uint64(combin.Binomial(n, k))
		}
	}
	return table
}()

func (s split) less(t split) split { return split{s[0] - t[0], s[1] - t[1], s[2] - t[2]} }

// draw returns what each seat may hold now.
func (s *sampler) draw(random *rand.Rand) (deal Deal) {
	deal[s.seat] = s.hand
	needs := s.needs
	for suit, cards := range s.hidden {
		pick := random.Uint64N(s.count(suit, needs))
		options := s.options[suit][needs[0]][needs[1]]
		for options[0].upTo <= pick {
			options = options[1:]
		}
		share := options[0].share
		needs = needs.less(share)
		for ; cards != 0; cards &= cards - 1 {
			other := 0
			for place := random.IntN(cards.Len()); place >= share[other]; other++ {
				place -= share[other]
			}
			share[other]--
			seat := (int(s.seat) + 1 + other) % Seats
			deal[seat] = deal[seat].With(cards.First())
		}
	}
	return deal
}
