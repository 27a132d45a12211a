package poison

import (
	"math"
)

// horizon is the work after which a playout is scored as it stands. A standard
// round needs about a quarter of it.
const horizon = 4000

// The weights of a playout's rule of thumb, beside noise from 0 to 63.
const (
	valueWeight = 128 // for a card as high as the threshold
	riskWeight  = 64
	// explosionRisk is added to an explosion's penalty, so that even a free one is a last resort.
	explosionRisk = 4
)

// table is a state reduced to what the rest of the round depends on. Copying and
// playing it allocates nothing.
type table struct {
	position
	cards     Cards // all the hands, one after another
	hands     []span
	taken     []Tally
	penalties []int
}

type position struct {
	active, threshold, pileCount int
	piles                        [MaxPiles]pile
	most                         Tally // the largest count that any player has taken
}

type span struct{ from, to int }

type pile struct {
	sum              int
	greens, coloured int16
	colour           Colour // green while there is no other
}

func (p *pile) add(card Card) {
	p.sum += int(card.Value)
	if card.Colour == Green {
		p.greens++
	} else {
		p.coloured++
		p.colour = card.Colour
	}
}

func (t *table) load(s *State) {
	t.position = position{active: s.Active, threshold: s.Threshold, pileCount: len(s.Piles)}
	for i, cards := range s.Piles {
		for _, card := range cards {
			t.piles[i].add(card)
		}
	}
	t.cards, t.hands, t.taken = t.cards[:0], t.hands[:0], s.Taken()
	for player, hand := range s.Hands {
		t.hands = append(t.hands, span{len(t.cards), len(t.cards) + len(hand)})
		t.cards = append(t.cards, hand...)
		for colour, count := range t.taken[player] {
			t.most[colour] = max(t.most[colour], count)
		}
	}
}

// guess puts the cards, in order, where the view that was loaded has one face down.
func (t *table) guess(view *State, cards Cards) {
	for player, hand := range view.Hands {
		for i, card := range hand {
			if card.FaceDown() {
				t.cards[t.hands[player].from+i], cards = cards[0], cards[1:]
			}
		}
	}
}

func (t *table) copyFrom(other *table) {
	t.position = other.position
	t.cards = append(t.cards[:0], other.cards...)
	t.hands = append(t.hands[:0], other.hands...)
	t.taken = append(t.taken[:0], other.taken...)
}

func (t *table) hand() Cards { return t.cards[t.hands[t.active].from:t.hands[t.active].to] }

// play is [poison.State.Play], except that the hand loses its order.
func (t *table) play(m Move) {
	hand, p := t.hand(), &t.piles[m.Pile]
	p.add(hand[m.Card])
	hand[m.Card] = hand[len(hand)-1]
	t.hands[t.active].to--
	if p.sum > t.threshold {
		taken := &t.taken[t.active]
		taken[Green] += p.greens
		taken[p.colour] += p.coloured
		t.most[p.colour] = max(t.most[p.colour], taken[p.colour])
		*p = pile{}
	}
	if t.active++; t.active == len(t.hands) {
		t.active = 0
	}
}

// risk is what a move seems to cost at once: 0 if it does not explode, and else
// the penalty of its cards, less those of a colour in which they take the lead.
func (t *table) risk(m Move) int {
	p := t.piles[m.Pile]
	if p.add(t.hand()[m.Card]); p.sum <= t.threshold {
		return 0
	}
	if t.taken[t.active][p.colour]+p.coloured > t.most[p.colour] {
		p.coloured = 0
	}
	return explosionRisk + int(GreenPenalty*p.greens+p.coloured)
}

// playOut lets everyone play by rule of thumb, and returns the work that took.
func (t *table) playOut(dice uint64) (work int) {
	const workPerMove = 8
	for work < horizon {
		dice = roll(dice)
		move, found := t.hunch(dice)
		if !found {
			break
		}
		work += workPerMove + len(t.hand())
		t.play(move)
	}
	return work + workPerMove + len(t.hands)
}

// roll steps Knuth's 64-bit linear congruential generator, whose high bits are good.
func roll(dice uint64) uint64 { return dice*6364136223846793005 + 1442695040888963407 }

// hunch returns a move of low risk, and by preference a high card.
func (t *table) hunch(dice uint64) (best Move, found bool) {
	home, bestScore := t.homes(), math.MinInt
	perValue := valueWeight << 20 / t.threshold // in fixed point
	for i, card := range t.hand() {
		dice = dice*0x9E3779B97F4A7C15 + 1 // not roll, or the next move's noise would repeat this one's
		appeal := int(dice>>58) + min(int(card.Value), t.threshold)*perValue>>20
		from, to := int(home[card.Colour]), int(home[card.Colour])+1
		if card.Colour == Green {
			from, to = 0, t.pileCount
		}
		for p := from; p < min(to, t.pileCount); p++ {
			move, score := Move{Card: i, Pile: p}, appeal
			if t.piles[p].sum+int(card.Value) > t.threshold {
				score -= riskWeight * t.risk(move)
			}
			if score > bestScore {
				best, bestScore, found = move, score, true
			}
		}
	}
	return best, found
}

// homes returns a pile for each ordinary colour: its own, or else the lowest free
// one, or else a number that is no pile's.
func (t *table) homes() (home [Colours]uint8) {
	free, lowest := t.pileCount, math.MaxInt
	for i, p := range t.piles[:t.pileCount] {
		if p.colour == Green && p.sum < lowest {
			free, lowest = i, p.sum
		}
	}
	for colour := range home {
		home[colour] = uint8(free)
	}
	for i, p := range t.piles[:t.pileCount] {
		home[p.colour] = uint8(i)
	}
	return home
}

// lead returns how much less the player pays than each of the others, summed.
func (t *table) lead(player int) (lead int) {
	t.penalties = Penalties(t.penalties[:0], t.taken)
	for _, penalty := range t.penalties {
		lead += penalty - t.penalties[player]
	}
	return lead
}
