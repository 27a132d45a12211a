package tarok

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func named(t testing.TB, name string, seed uint64) Bot {
	t.Helper()
	entrant, err := ParseBot(name)
	require.NoError(t, err)
	return entrant.New(seed)
}

func TestDumbPlaysAsTheContestSays(t *testing.T) {
	bot, hand := named(t, "dumb", 0), cardsOf(t, "K14 T9 S14 P8 P7 R9 T3")
	bid, _ := bot.Bid(hand)
	assert.Equal(t, "N3K", bid.String())
	exchange, _ := bot.Exchange(hand, [][]Card{cardsOf(t, "T20 T21 T22"), cardsOf(t, "S7 S8 S9")})
	assert.Equal(t, Exchange{Taken: cardsOf(t, "S7 S8 S9"), Discarded: cardsOf(t, "T9 P8 P7")}, exchange)
	card, _ := bot.Play(hand, Trick{Cards: cardsOf(t, "P14")})
	assert.Equal(t, "P8", card.String())
}

func TestUnknownBots(t *testing.T) {
	for _, text := range []string{"", "Dumb", "dumb:samples=1", "strong:", "strong:5", "strong:samples=0", "strong:samples=100001", "strong:samples=1e3"} {
		_, err := ParseBot(text)
		assert.ErrorContains(t, err, "samples=N", text)
	}
}

func TestStrongBidsByItsHand(t *testing.T) {
	for hand, want := range map[string]string{
		"T22 T21 T20 T19 T18 T17 T16 T15 T14 K14 S14 R14": "S1",
		"K7 K8 K9 S7 S8 S9 R7 R8 R9 P7 P8 P9":             "N3",
	} {
		bid, err := named(t, "strong", 1).Bid(cardsOf(t, hand))
		require.NoError(t, err)
		assert.Equal(t, want, bid.String()[:2])
	}
}

func TestStrongTakesTheGoodGroupAndBanksItsQueens(t *testing.T) {
	bot := &strong{rng: rand.New(rand.NewPCG(1, 0)), samples: 200, bid: Bid{Take: 2, Called: clubs}}
	exchange, err := bot.Exchange(cardsOf(t, "T5 T9 T12 T15 T18 K13 S13 R7 R8 P7 P8 P14"),
		[][]Card{cardsOf(t, "K7 S7"), cardsOf(t, "T21 T22"), cardsOf(t, "R9 P9")})
	require.NoError(t, err)
	assert.Equal(t, Exchange{Taken: cardsOf(t, "T21 T22"), Discarded: cardsOf(t, "K13 S13")}, exchange)
}

// recorder plays at random, and keeps a strong bot's guess at each of its turns.
type recorder struct {
	Bot
	t       *testing.T
	known   knowledge
	guesses []world
	tables  []Trick
}

func (w *recorder) Exchange(hand []Card, groups [][]Card) (Exchange, error) {
	exchange, err := w.Bot.Exchange(hand, groups)
	w.known.discarded = setOf(exchange.Discarded)
	return exchange, err
}
func (w *recorder) Start(c Contract) error  { w.known.Contract = c; return nil }
func (w *recorder) Watch(trick Trick) error { w.known.see(trick); return nil }

func (w *recorder) Play(hand []Card, table Trick) (Card, error) {
	w.known.see(table)
	dealer, err := newDealer(&w.known, setOf(hand), table)
	require.NoError(w.t, err)
	w.guesses, w.tables = append(w.guesses, dealer.deal(rand.New(rand.NewPCG(uint64(hand[0]), 0)))), append(w.tables, table)
	return w.Bot.Play(hand, table)
}

// Giving a guessed hand back the cards that it played must make every past move legal.
func TestGuessesAgreeWithTheGameSoFar(t *testing.T) {
	for seed := range uint64(80) {
		var bots [Seats]Bot
		for seat := range bots {
			bots[seat] = named(t, "random", 4*seed+uint64(seat))
		}
		w := &recorder{Bot: bots[seed%4], t: t}
		bots[seed%4] = w
		game := playGame(newDeal(seed), bots)
		require.Nil(t, game.Forfeit)

		for turn, guess := range w.guesses {
			past, hands := slices.Concat(game.Tricks[:turn], w.tables[turn:turn+1]), guess.hands
			for n := turn; n >= 0; n-- {
				for i, c := range past[n].Cards {
					hand := &hands[past[n].seat(i)]
					*hand |= c.set()
					require.True(t, Trick{Cards: past[n].Cards[:i]}.legal(*hand).has(c))
				}
			}
			discarded, taken := wholeDeck&^setOf(w.known.Untaken), setOf(w.known.Taken)
			for seat, hand := range hands {
				require.Equal(t, handSize, hand.size())
				require.True(t, seat == game.Declarer || hand&taken == 0)
				discarded &^= hand
			}
			require.Equal(t, game.bid().Take, discarded.size())
			require.Zero(t, discarded&allKings)
		}
	}
}

func TestPlayoutsCountAsTheRefereeDoes(t *testing.T) {
	for seed := range uint64(100) {
		bot := named(t, "random", seed)
		game := playGame(newDeal(seed), [Seats]Bot{bot, bot, bot, bot})
		w := world{points: setOf(game.Exchange.Discarded).points()}
		for seat := range w.hands {
			w.hands[seat] = setOf(game.Deal.hand(seat))
		}
		w.hands[game.Declarer] = setOf(game.Exchange.apply(game.Deal.hand(game.Declarer)))
		w.formSides(game.Declarer, game.bid())
		for _, trick := range game.Tricks {
			for i, c := range trick.Cards {
				require.Equal(t, trick.seat(i), w.turn)
				if i > 0 {
					require.True(t, Trick{Cards: trick.Cards[:i]}.legal(w.hands[w.turn]).has(w.follow()))
				}
				w.play(c)
			}
		}
		require.Equal(t, game.points(), w.finish())
	}
}

func TestStrongRefusesAnImpossibleGame(t *testing.T) {
	bot := named(t, "strong", 1)
	require.NoError(t, bot.Start(Contract{Bid: contracts[0], Untaken: cardsOf(t, "K7 K8 K9"), Taken: cardsOf(t, "S7 S8 S9")}))
	require.NoError(t, bot.Watch(Trick{Cards: cardsOf(t, "T1 P7 P8 P9")}), "nobody else has a trump")
	_, err := bot.Play(cardsOf(t, "R7 R8 R9 R10 R11 R12 R13 R14 K10 K11 K12"), Trick{})
	assert.ErrorIs(t, err, errImpossible)
}

func againstDumb(t testing.TB, seed uint64) (lead int) {
	seat := seed % Seats
	bots := [Seats]Bot{dumb{}, dumb{}, dumb{}, dumb{}}
	lead = -playGame(newDeal(seed), bots).scores()[seat]
	bots[seat] = named(t, "strong", seed)
	game := playGame(newDeal(seed), bots)
	require.Nil(t, game.Forfeit)
	return lead + game.scores()[seat]
}

func TestStrongOutscoresDumbWithTheSameCards(t *testing.T) {
	const games = 100
	lead := 0
	for seed := range uint64(games) {
		lead += againstDumb(t, seed)
	}
	assert.Greater(t, lead, 30*games)
}

func BenchmarkStrongGame(b *testing.B) {
	for seed := uint64(0); b.Loop(); seed++ {
		againstDumb(b, seed)
	}
}
