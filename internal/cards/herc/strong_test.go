package herc

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat/distuv"
)

// play returns the points of a game in which one bot has seats 0 and 2.
func play(t testing.TB, deal Deal, even, odd Chooser) Points {
	t.Helper()
	game := Game{Deal: deal}
	for seat, bot := range []Chooser{even, odd, even, odd} {
		game.Players[seat], _ = bot.entrant("").New(t.Context())
	}
	result, err := game.play(t.Context())
	require.NoError(t, err)
	require.Nil(t, result.Forfeit)
	return result.Points
}

// possible lists by brute force the hands under which every move so far was legal.
func possible(view *View) map[Deal]int {
	moves, hidden := view.history(), wholeDeck&^view.Hand
	var played, hands Deal
	for _, move := range moves {
		hidden, played[move.Seat] = hidden.without(move.Card), played[move.Seat].with(move.Card)
	}
	deals := map[Deal]int{}
	var give func(Hand)
	give = func(rest Hand) {
		if rest != 0 {
			for seat, hand := range hands {
				if hand.size()+played[seat].size() < handSize {
					hands[seat] = hand.with(rest.first())
					give(rest.without(rest.first()))
					hands[seat] = hand
				}
			}
			return
		}
		then := hands
		for i := len(moves) - 1; i >= 0; i-- {
			move := moves[i]
			then[move.Seat] = then[move.Seat].with(move.Card)
			if !then[move.Seat].answers(moves[i-i%Seats].Card.suit()).has(move.Card) {
				return
			}
		}
		deals[hands] = 0
	}
	hands[view.Seat] = view.Hand
	give(hidden)
	return deals
}

func TestDrawsAreUniformOverThePossibleDeals(t *testing.T) {
	const each = 20
	random, dealer := rand.New(rand.NewPCG(1, 2)), Shuffled(3)
	var chiSquare, freedom float64
	check := func(view *View, _ uint64) (Card, error) {
		if len(view.history()) >= 41 {
			seen, s := possible(view), newSampler(view)
			deals := len(seen)
			require.EqualValues(t, deals, s.count(0, s.needs))
			for range each * deals {
				seen[s.draw(random)]++
			}
			require.Len(t, seen, deals, "an impossible deal was drawn")
			for _, n := range seen {
				chiSquare += float64((n-each)*(n-each)) / each
			}
			freedom += float64(deals - 1)
		}
		return view.Legal().at(random.IntN(view.Legal().size())), nil
	}
	for range 10 {
		play(t, dealer(), check, check)
	}
	require.Greater(t, freedom, 1000.0)
	assert.Less(t, chiSquare, distuv.ChiSquared{K: freedom}.Quantile(0.999))
}

func TestAllDealsArePossibleAtTheStart(t *testing.T) {
	s := newSampler(&View{Hand: Shuffled(1)()[0]})
	assert.EqualValues(t, uint64(84_478_098_072_866_400), s.count(0, s.needs), "39!/13!³")
}

func TestPlayoutsFollowTheRefereesRules(t *testing.T) {
	dealer := Shuffled(4)
	for range 200 {
		p := playout{hands: dealer()}
		follow := func(*View, uint64) (Card, error) {
			card := p.choose(0)
			p.play(card)
			return card, nil
		}
		points := play(t, p.hands, follow, follow)
		assert.Equal(t, p.captured[0]-halfDeck, points[0]-points[1])
	}
}

func TestItBeatsFirstWithTheSameCards(t *testing.T) {
	dealer, bot, wins := Shuffled(5), strong(30), 0
	for range 20 {
		deal := dealer()
		a, b := play(t, deal, bot, first), play(t, deal, first, bot)
		if a[0]+b[1] > a[1]+b[0] {
			wins++
		}
	}
	assert.GreaterOrEqual(t, wins, 15, "an equal bot would reach this once in fifty")
}

// BenchmarkGame times a game with the bot in all four seats.
func BenchmarkGame(b *testing.B) {
	dealer, bot := Shuffled(1), strong(strongPlayouts.Default)
	for b.Loop() {
		play(b, dealer(), bot, bot)
	}
}
