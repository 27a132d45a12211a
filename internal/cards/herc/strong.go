package herc

import (
	"cmp"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// defaultPlayouts is the budget for a move. It costs a seat some milliseconds a game.
const defaultPlayouts = 200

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
		if legal.Len() == 1 {
			return legal.First(), nil
		}
		var candidates []candidate
		for card := range legal.All() {
			candidates = append(candidates, candidate{card: card})
		}
		random := rand.New(rand.NewPCG(seed, uint64(len(view.Moves()))))
		deals, now := newSampler(view), positionOf(view)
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

// A testPosition is a game with its hands open.
type testPosition struct {
	hands Deal
	turn  Seat
	// The trick in progress: its number of cards, their value, the suit led and the best move.
	cards, value int
	led          Suit
	best         Move
	captured     [2]int
}

// positionOf leaves the hands to be filled in.
func positionOf(view *View) testPosition {
	p := testPosition{turn: view.Seat}
	if trick := view.Trick(); len(trick) > 0 {
		p.cards, p.value, p.led, p.best = len(trick), trick.Value(), trick[0].Card.Suit(), trick.Best()
	}
	return p
}

// playOut plays the card and the rest of the game, and returns what the card's
// side captures from here on. Luck varies the leads.
func (p testPosition) playOut(card Card, luck uint64) int {
	side := p.turn.Side()
	for p.play(card); p.hands[p.turn] != 0; p.play(card) {
		card, luck = p.choose(luck), luck>>1
	}
	return p.captured[side]
}

func (p *testPosition) choose(luck uint64) Card {
	if p.cards == 0 {
		return p.lead(Suit(luck % Suits))
	}
	return p.follow()
}

func (p *testPosition) play(card Card) {
	p.hands[p.turn] = p.hands[p.turn].Without(card)
	if p.cards == 0 {
		p.led, p.value = card.Suit(), 0
	}
	if p.cards == 0 || card.Beats(p.best.Card) {
		p.best = Move{Seat: p.turn, Card: card}
	}
	p.value += card.Value()
	p.turn = p.turn.Next()
	if p.cards++; p.cards == Seats {
		p.cards, p.turn = 0, p.best.Seat
		p.captured[p.turn.Side()] += p.value
	}
}

// nothing is the threat of a seat that cannot take the trick.
const nothing = Card(DeckSize)

// threat returns a seat's best answer to a lead. Among the cards that can take
// a trick, the trumps and the suit led, a lower index is always the stronger.
func (p *testPosition) threat(seat Seat, led Suit) Card {
	cards := p.hands[seat] & led.Cards()
	if cards == 0 {
		cards = p.hands[seat] & Trumps.Cards()
	}
	return cards.With(nothing).First()
}

// above returns the cards of lower index.
func above(card Card) Hand { return 1<<card - 1 }

// follow takes the trick as cheaply as it can, unless the partner will.
func (p *testPosition) follow() Card {
	legal := p.hands[p.turn].Answers(p.led)
	if legal&(p.led.Cards()|Trumps.Cards()) == 0 {
		return p.discard()
	}
	theirs, partners := nothing, nothing
	if p.best.Seat == p.turn.Partner() {
		partners = p.best.Card
	} else {
		theirs = p.best.Card
	}
	if p.cards < 3 {
		theirs = min(theirs, p.threat(p.turn.Next(), p.led))
	}
	if p.cards == 1 {
		partners = p.threat(p.turn.Partner(), p.led)
	}
	if partners < theirs {
		return p.give(legal)
	}
	if winners := legal & above(theirs); winners != 0 {
		return winners.Last()
	}
	return legal.Last()
}

// give adds to the partner's trick the best card that would take none itself. It spares trumps.
func (p *testPosition) give(legal Hand) Card {
	suit := legal.First().Suit()
	if losers := legal &^ above(p.opposition(suit)); losers != 0 && suit != Trumps {
		return losers.First()
	}
	return legal.Last()
}

// opposition returns the other side's best answer to a lead.
func (p *testPosition) opposition(led Suit) Card {
	return min(p.threat(p.turn.Next(), led), p.threat(p.turn.Next().Partner(), led))
}

// discard throws the card of least value.
func (p *testPosition) discard() Card {
	hand := p.hands[p.turn]
	cheapest := hand.Last()
	for suit := range Suit(Suits) {
		if cards := hand & suit.Cards(); cards != 0 && cards.Last().Value() < cheapest.Value() {
			cheapest = cards.Last()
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
func (p *testPosition) lead(from Suit) (choice Card) {
	best := 0
	for i := range Suit(Suits) {
		if suit := (from + i) % Suits; p.hands[p.turn]&suit.Cards() != 0 {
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
func (p *testPosition) leadIn(suit Suit) (card Card, kind int) {
	cards := p.hands[p.turn] & suit.Cards()
	left, right := p.threat(p.turn.Next(), suit), p.threat(p.turn.Next().Partner(), suit)
	theirs := min(left, right)
	ours := min(cards.First(), p.threat(p.turn.Partner(), suit)) < theirs
	card = cmp.Or(cards&above(theirs), cards).Last()
	switch {
	case suit == Trumps && ours:
		return card, winsWithTrump
	case suit == Trumps:
		return card, losesTrump
	case ours:
		return card, wins
	case Trumps.Cards().Has(max(left, right)):
		return card, drawsTwoTrumps
	}
	return card, loses
}
