package herc

import (
	"cmp"
	"math/bits"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/sweeplab/sweeplab/internal/cards/tournament"
)

// strongPlayouts is the budget for a move. A game costs a seat some milliseconds by default, and a few seconds at most.
var strongPlayouts = tournament.Budget{Key: "playouts", Default: 200, Most: 100_000}

type candidate struct {
	card     Card
	captured int
}

// strong returns the bot that plays about so many games out for each move.
//
// For each move it draws deals that agree with all that its seat has seen,
// plays every legal card in each of them, and finishes the game by rules of
// thumb with the hands open. It takes the card that captures the most value.
// That is the right aim whatever the score, since one side's points less the
// other's are always the value that it captured, less 208.
//
// The budget goes by sequential halving (Karnin, Koren and Somekh, 2013): each
// stage gets an equal part, and the worse half of the cards drops out after it.
// All cards of a stage meet the same deals, so luck cancels between them.
func strong(playouts int) Chooser {
	return func(view *View, seed uint64) (Card, error) {
		legal := view.Legal()
		if legal.size() == 1 {
			return legal.first(), nil
		}
		var candidates []candidate
		for card := range legal.all() {
			candidates = append(candidates, candidate{card: card})
		}
		random := rand.New(rand.NewPCG(seed, uint64(len(view.history()))))
		deals, now := newSampler(view), playoutFrom(view)
		stages := bits.Len(uint(len(candidates) - 1))
		for range stages {
			for range max(1, playouts/stages/len(candidates)) {
				now.hands = deals.draw(random)
				luck := random.Uint64()
				for i, c := range candidates {
					candidates[i].captured += now.playOut(c.card, luck)
				}
			}
			slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.captured, a.captured) })
			candidates = candidates[:(len(candidates)+1)/2]
		}
		return candidates[0].card, nil
	}
}

// A playout is a game with its hands open.
type playout struct {
	hands Deal
	turn  Seat
	// The trick in progress: its number of cards, their value, the suit led and the best move.
	cards, value int
	led          Suit
	best         Move
	captured     [2]int
}

// playoutFrom leaves the hands to be filled in.
func playoutFrom(view *View) playout {
	p := playout{turn: view.Seat}
	if trick := view.Trick(); len(trick) > 0 {
		p.cards, p.value, p.led, p.best = len(trick), trick.Value(), trick[0].Card.suit(), trick.Best()
	}
	return p
}

// playOut plays the card and the rest of the game, and returns what the card's
// side captures from here on. Luck varies the leads.
func (p playout) playOut(card Card, luck uint64) int {
	side := p.turn.side()
	p.play(card)
	for ; p.hands[p.turn] != 0; luck >>= 1 {
		p.play(p.choose(luck))
	}
	return p.captured[side]
}

func (p *playout) choose(luck uint64) Card {
	if p.cards == 0 {
		return p.lead(Suit(luck % suitCount))
	}
	return p.follow()
}

func (p *playout) play(card Card) {
	p.hands[p.turn] = p.hands[p.turn].without(card)
	if p.cards == 0 {
		p.led, p.value = card.suit(), 0
	}
	if p.cards == 0 || card.beats(p.best.Card) {
		p.best = Move{Seat: p.turn, Card: card}
	}
	p.value += card.value()
	p.turn = p.turn.next()
	p.cards++
	if p.cards == Seats {
		p.cards, p.turn = 0, p.best.Seat
		p.captured[p.turn.side()] += p.value
	}
}

// nothing is the threat of a seat that cannot take the trick.
const nothing = Card(deckSize)

// threat returns a seat's best answer to a lead. Among the cards that can take
// a trick, the trumps and the suit led, a lower index is always the stronger.
func (p *playout) threat(seat Seat, led Suit) Card {
	cards := p.hands[seat] & led.cards()
	if cards == 0 {
		cards = p.hands[seat] & trumpSuit.cards()
	}
	return cards.with(nothing).first()
}

func above(card Card) Hand { return 1<<card - 1 }

// follow takes the trick as cheaply as it can, unless the partner will.
func (p *playout) follow() Card {
	legal := p.hands[p.turn].answers(p.led)
	if legal&(p.led.cards()|trumpSuit.cards()) == 0 {
		return p.discard()
	}
	theirs, partners := nothing, nothing
	if p.best.Seat == p.turn.partner() {
		partners = p.best.Card
	} else {
		theirs = p.best.Card
	}
	if p.cards < 3 {
		theirs = min(theirs, p.threat(p.turn.next(), p.led))
	}
	if p.cards == 1 {
		partners = p.threat(p.turn.partner(), p.led)
	}
	if partners < theirs {
		return p.give(legal)
	}
	if winners := legal & above(theirs); winners != 0 {
		return winners.last()
	}
	return legal.last()
}

// give adds to the partner's trick the best card that would take none itself. It spares trumps.
func (p *playout) give(legal Hand) Card {
	suit := legal.first().suit()
	if losers := legal &^ above(p.opposition(suit)); losers != 0 && suit != trumpSuit {
		return losers.first()
	}
	return legal.last()
}

// opposition returns the other side's best answer to a lead.
func (p *playout) opposition(led Suit) Card {
	return min(p.threat(p.turn.next(), led), p.threat(p.turn.next().partner(), led))
}

func (p *playout) discard() Card {
	hand := p.hands[p.turn]
	cheapest := hand.last()
	for suit := range Suit(suitCount) {
		if cards := hand & suit.cards(); cards != 0 && cards.last().value() < cheapest.value() {
			cheapest = cards.last()
		}
	}
	return cheapest
}

// The kinds of lead, from the worst.
const (
	losesTrump = iota + 1
	loses
	winsWithTrump
	drawsTwoTrumps
	wins
)

// lead picks the most promising suit, and among equals the first from the given one on.
func (p *playout) lead(from Suit) (choice Card) {
	best := 0
	for i := range Suit(suitCount) {
		if suit := (from + i) % suitCount; p.hands[p.turn]&suit.cards() != 0 {
			card, kind := p.leadIn(suit)
			if kind == wins {
				return card
			}
			if kind > best {
				choice, best = card, kind
			}
		}
	}
	return choice
}

// leadIn returns the cheapest card of the suit that wins, or else the lowest.
func (p *playout) leadIn(suit Suit) (card Card, kind int) {
	cards := p.hands[p.turn] & suit.cards()
	left, right := p.threat(p.turn.next(), suit), p.threat(p.turn.next().partner(), suit)
	theirs := min(left, right)
	ours := min(cards.first(), p.threat(p.turn.partner(), suit)) < theirs
	card = cmp.Or(cards&above(theirs), cards).last()
	switch {
	case suit == trumpSuit && ours:
		return card, winsWithTrump
	case suit == trumpSuit:
		return card, losesTrump
	case ours:
		return card, wins
	case trumpSuit.cards().has(max(left, right)):
		return card, drawsTwoTrumps
	}
	return card, loses
}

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
	hidden [suitCount]Hand
	void   [others][suitCount]bool
	// options[s][a][b] are the ways to share out suit s, when the first two seats
	// still need a and b cards. They are listed when first needed.
	options [suitCount][handSize + 1][handSize + 1][]option
}

type option struct {
	share split
	// upTo counts the deals of this and the later suits, under this option and
	// those before it. It is at most 39!/13!³, below 2⁵⁷.
	upTo uint64
}

func newSampler(view *View) *sampler {
	s := &sampler{seat: view.Seat, hand: view.Hand, needs: split{handSize, handSize, handSize}}
	hidden, moves := wholeDeck&^view.Hand, view.history()
	for i, move := range moves {
		hidden = hidden.without(move.Card)
		if move.Seat == view.Seat {
			continue
		}
		other := (move.Seat + others - view.Seat) % Seats
		s.needs[other]--
		if led, suit := moves[i-i%Seats].Card.suit(), move.Card.suit(); suit != led {
			s.void[other][led] = true
			s.void[other][trumpSuit] = s.void[other][trumpSuit] || suit != trumpSuit
		}
	}
	for suit := range Suit(suitCount) {
		s.hidden[suit] = hidden & suit.cards()
	}
	return s
}

// count returns the number of ways to deal this suit and the later ones.
func (s *sampler) count(suit int, needs split) uint64 {
	if suit == suitCount {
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
	n := s.hidden[suit].size()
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

var choose = func() (table [handSize + 1][handSize + 1]uint64) {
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
			for place := random.IntN(cards.size()); place >= share[other]; other++ {
				place -= share[other]
			}
			share[other]--
			seat := (int(s.seat) + 1 + other) % Seats
			deal[seat] = deal[seat].with(cards.first())
		}
	}
	return deal
}
