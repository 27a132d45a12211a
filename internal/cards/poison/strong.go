package poison

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/sweeplab/sweeplab/internal/cards/tournament"
)

// strongWork is the number of cards that the strong bot's playouts look at for one move.
var strongWork = tournament.Budget{Key: "work", Default: 30_000, Most: 20_000_000}

// maxCandidates bounds the work on huge decks, since each is played out at least once.
const maxCandidates = 48

// strong plays each move out to the end of the round many times, and drops the
// worse half of the moves until one is left (sequential halving: Karnin, Koren
// and Somekh, 2013). All moves meet the same guesses at the hidden cards and the
// same dice, so that luck mostly cancels between them.
type strong struct {
	work   int
	random *rand.Rand

	start, playout table
	moves          []Move
	candidates     []candidate
	unseen         Cards
}

type candidate struct {
	move   Move
	margin int // summed over the playouts
}

func (b *strong) Choose(_ context.Context, view *State) (Move, error) {
	b.start.load(view)
	b.unseen = append(b.unseen[:0], view.Unseen...)
	candidates := b.distinctMoves(view)
	work := 0
	for len(candidates) > 1 {
		halvingsLeft := bits.Len(uint(len(candidates) - 1))
		goal := work + (b.work-work)/halvingsLeft
		work += b.try(view, candidates)
		for work < goal {
			work += b.try(view, candidates)
		}
		slices.SortStableFunc(candidates, func(x, y candidate) int { return cmp.Compare(y.margin, x.margin) })
		candidates = candidates[:(len(candidates)+1)/2]
	}
	return candidates[0].move, nil
}

// distinctMoves leaves out a move that puts an equal card on an equal pile.
func (b *strong) distinctMoves(view *State) []candidate {
	hand, piles := view.Hands[view.Active], b.start.piles[:]
	b.moves, b.candidates = view.appendMoves(b.moves[:0]), b.candidates[:0]
	for _, move := range b.moves {
		if !slices.Contains(hand[:move.Card], hand[move.Card]) && !slices.Contains(piles[:move.Pile], piles[move.Pile]) {
			b.candidates = append(b.candidates, candidate{move: move})
		}
	}
	if len(b.candidates) == 0 { // only mixed piles look equal and take different cards
		return []candidate{{move: b.moves[0]}}
	}
	if all := b.candidates; len(all) > maxCandidates {
		b.random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
		slices.SortStableFunc(all, func(x, y candidate) int { return b.start.risk(x.move) - b.start.risk(y.move) })
		return all[:maxCandidates]
	}
	return b.candidates
}

// try plays each candidate out once, and returns the work that took.
func (b *strong) try(view *State, candidates []candidate) (work int) {
	if len(b.unseen) > 0 {
		b.random.Shuffle(len(b.unseen), func(i, j int) { b.unseen[i], b.unseen[j] = b.unseen[j], b.unseen[i] })
		b.start.guess(view, b.unseen)
	}
	dice := b.random.Uint64()
	for i := range candidates {
		b.playout.copyFrom(&b.start)
		b.playout.play(candidates[i].move)
		work += b.playout.playOut(dice)
		candidates[i].margin += b.playout.margin(view.Active)
	}
	return work
}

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
	piles                        [maxPiles]pile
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
	if card.Colour == green {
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
	t.cards, t.hands, t.taken = t.cards[:0], t.hands[:0], s.taken()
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
			if card.faceDown() {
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

// play is [State.Play], except that the hand loses its order.
func (t *table) play(m Move) {
	hand, p := t.hand(), &t.piles[m.Pile]
	p.add(hand[m.Card])
	hand[m.Card] = hand[len(hand)-1]
	t.hands[t.active].to--
	if p.sum > t.threshold {
		taken := &t.taken[t.active]
		taken[green] += p.greens
		taken[p.colour] += p.coloured
		t.most[p.colour] = max(t.most[p.colour], taken[p.colour])
		*p = pile{}
	}
	t.active++
	if t.active == len(t.hands) {
		t.active = 0
	}
}

// risk is what a move seems to cost at once: 0 if it does not explode, and else
// the penalty of its cards, less those of a colour in which they take the lead.
func (t *table) risk(m Move) int {
	p := t.piles[m.Pile]
	p.add(t.hand()[m.Card])
	if p.sum <= t.threshold {
		return 0
	}
	if t.taken[t.active][p.colour]+p.coloured > t.most[p.colour] {
		p.coloured = 0
	}
	return explosionRisk + int(greenPenalty*p.greens+p.coloured)
}

// playOut lets everyone play by rule of thumb, and returns the work that took.
func (t *table) playOut(dice uint64) (work int) {
	const workPerMove = 8
	for work < horizon {
		dice = roll(dice)
		move, found := t.ruleOfThumb(dice)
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

// ruleOfThumb returns a move of low risk, and by preference a high card.
func (t *table) ruleOfThumb(dice uint64) (best Move, found bool) {
	home, bestScore := t.homes(), math.MinInt
	perValue := valueWeight << 20 / t.threshold // in fixed point
	for i, card := range t.hand() {
		dice = dice*0x9E3779B97F4A7C15 + 1 // not roll, or the next move's noise would repeat this one's
		appeal := int(dice>>58) + min(int(card.Value), t.threshold)*perValue>>20
		from, to := int(home[card.Colour]), int(home[card.Colour])+1
		if card.Colour == green {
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
func (t *table) homes() (home [colourCount]uint8) {
	free, lowest := t.pileCount, math.MaxInt
	for i, p := range t.piles[:t.pileCount] {
		if p.colour == green && p.sum < lowest {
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

// margin returns how much less the player pays than each of the others, summed.
func (t *table) margin(player int) (sum int) {
	t.penalties = appendPenalties(t.penalties[:0], t.taken)
	for _, penalty := range t.penalties {
		sum += penalty - t.penalties[player]
	}
	return sum
}
