package tarok

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// fakeBot takes the first group and plays its first legal card, unless told otherwise.
type fakeBot struct {
	bid      Bid
	exchange *Exchange
	play     func(hand []Card) (Card, error)

	contract Contract
	ended    string
}

func (p *fakeBot) Bid(hand []Card) (Bid, error) { clear(hand); return p.bid, nil }
func (p *fakeBot) Start(c Contract) error       { p.contract = c; return nil }
func (p *fakeBot) Watch(trick Trick) error      { clear(trick.Cards); return nil }
func (p *fakeBot) End(reason string)            { p.ended = reason; panic("too late to matter") }

func (p *fakeBot) Exchange(hand []Card, groups [][]Card) (Exchange, error) {
	if p.exchange != nil {
		return *p.exchange, nil
	}
	return Exchange{groups[0], (^allKings).filter(hand)[:len(groups[0])]}, nil
}

func (p *fakeBot) Play(hand []Card, table Trick) (Card, error) {
	if p.play != nil {
		return p.play(hand)
	}
	defer clear(hand)
	return table.legal(setOf(hand)).filter(hand)[0], nil
}

// playStacked plays a deal in which seat 3 holds the top trumps and takes every trick.
func playStacked(t *testing.T, bids [Seats]string, prepare func(p *[Seats]fakeBot)) (*gameRecord, *[Seats]fakeBot) {
	t.Helper()
	deal := shuffledDeck(cardsOf(t, `
		K7 K8 K9 K10 K11 K12 K13 K14 T1 T2 T3 T4
		S7 S8 S9 S10 S11 S12 S13 S14 T5 T6 T7 T8
		R13 R12 R11 R10 R9 R8 R7 R14 T9 T10 P7 P8
		T11 T12 T13 T14 T15 T16 T17 T18 T19 T20 T21 T22
		P9 P10 P11 P12 P13 P14`))
	var fakeBots [Seats]fakeBot
	var bots [Seats]Bot
	for seat := range Seats {
		fakeBots[seat].bid, bots[seat] = bid(t, bids[seat]), &fakeBots[seat]
	}
	if prepare != nil {
		prepare(&fakeBots)
	}
	return playGame(deal, bots), &fakeBots
}

// The fakeBots scribble on all that they are given, which must change nothing.
func TestSidesAndScores(t *testing.T) {
	for _, c := range []struct {
		bids    [Seats]string
		outcome string
		scores  [Seats]int
	}{
		// The untaken P12 P13 P14 are worth 30.
		{[Seats]string{"N3K", "N3K", "N3K", "S3K"}, "seat 3 wins S3K alone, 180 points to 30", [Seats]int{0, 0, 0, 195}},
		// The untaken P11 P12 P13 P14 are worth 34.
		{[Seats]string{"N3K", "N3K", "N3K", "N2S"}, "seat 3 wins N2S with seat 1, 176 points to 34", [Seats]int{0, 131, 0, 131}},
		{[Seats]string{"N3K", "N3K", "N3K", "N2P"}, "seat 3 wins N2P alone, 176 points to 34", [Seats]int{0, 0, 0, 131}},
		// A tie goes to the lower seat, which keeps only its discards: R13 and R12.
		{[Seats]string{"N3K", "N3K", "N2K", "N2K"}, "seat 2 loses N2K with seat 0, 17 points to 193", [Seats]int{-148, 0, -148, 0}},
		{[Seats]string{"N3K", "N3S", "N3S", "N3S"}, "seat 0 loses N3K alone, 3 points to 207", [Seats]int{-132, 0, 0, 0}},
	} {
		game, fakeBots := playStacked(t, c.bids, nil)
		assert.Equal(t, c.outcome, game.outcome())
		assert.Equal(t, c.scores, game.scores())
		require.Len(t, game.Tricks, handSize)
		assert.Equal(t, []int{0, 3}, []int{game.Tricks[0].Leader, game.Tricks[1].Leader})
		take, talon := game.bid().Take, cardsOf(t, "P9 P10 P11 P12 P13 P14")
		for seat, p := range fakeBots {
			assert.Equal(t, Contract{seat, game.Declarer, game.bid(), talon[take:], talon[:take]}, p.contract)
			assert.Equal(t, c.outcome, p.ended)
		}
	}
}

func TestForfeits(t *testing.T) {
	swaps := func(taken, discarded string) func(*fakeBot) {
		return func(p *fakeBot) { p.exchange = &Exchange{cardsOf(t, taken), cardsOf(t, discarded)} }
	}
	plays := func(play func([]Card) (Card, error)) func(*fakeBot) { return func(p *fakeBot) { p.play = play } }
	for cause, misbehave := range map[string]func(*fakeBot){
		"bid N2X, which is no contract":                     func(p *fakeBot) { p.bid.Called = noSuit },
		"took [P10 P11], which is not a group of the talon": swaps("P10 P11", "S7 S8"),
		"took [P9 P10 P9], which is not":                    swaps("P9 P10 P9", "S7 S8"),
		"discarded [S7], and not 2 different cards":         swaps("P9 P10", "S7"),
		"discarded [S7 S7], and not 2 different cards":      swaps("P9 P10", "S7 S7"),
		"discarded P11, which it does not hold":             swaps("P9 P10", "S7 P11"),
		"discarded a king":                                  swaps("P13 P14", "S7 P14"),
		"played T22, which it does not hold":                plays(func([]Card) (Card, error) { return t22, nil }),
		"played S9, and had to play one of T5 T6 T7 T8":     plays(func(hand []Card) (Card, error) { return hand[0], nil }),
		"gave up":       plays(func([]Card) (Card, error) { return 0, errors.New("gave up") }),
		"crashed: oops": plays(func([]Card) (Card, error) { panic("oops") }),
	} {
		game, fakeBots := playStacked(t, [Seats]string{"N3K", "N2K", "N3K", "N3K"}, func(p *[Seats]fakeBot) { misbehave(&p[1]) })
		assert.Contains(t, fakeBots[0].ended, "seat 1 forfeits: "+cause)
		assert.Equal(t, [Seats]int{0, -285, 0, 0}, game.scores())
		assert.Equal(t, len(game.Bids) < Seats, fakeBots[3].ended == "", "only a bot that began hears the end")
	}
}

func TestTrumpsAndTakenCardsMayBeDiscarded(t *testing.T) {
	game, _ := playStacked(t, [Seats]string{"N2S", "N3K", "N3K", "N3K"}, func(p *[Seats]fakeBot) {
		p[0].exchange = &Exchange{cardsOf(t, "P14 P13"), cardsOf(t, "T1 P13")}
	})
	assert.Equal(t, "seat 0 loses N2S with seat 1, 23 points to 187", game.outcome())
}
