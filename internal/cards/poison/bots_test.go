package poison

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func builtin(t testing.TB, name string) Entrant {
	t.Helper()
	entrant, err := ParseBuiltin(name)
	require.NoError(t, err)
	return entrant
}

// duel returns a state in which player 1 is to move.
func duel(t *testing.T, hand, deck string, piles ...string) *State {
	t.Helper()
	text := fmt.Sprintf("active player = 1\nplayers number = 2\n1 player hand cards: %s\n1 player deck cards: %s\n"+
		"2 player hand cards:\n2 player deck cards:\n", hand, deck)
	for i, pile := range piles {
		text += fmt.Sprintf("%d pile cards: %s\n", i+1, pile)
	}
	s, err := ParseState(text)
	require.NoError(t, err)
	return s
}

func choice(t *testing.T, name string, s *State, seed uint64) string {
	t.Helper()
	move, err := builtin(t, name).New(rand.New(rand.NewPCG(seed, 0))).Choose(t.Context(), s)
	require.NoError(t, err)
	return fmt.Sprint(s.card(move), " on ", move.Pile+1)
}

func TestSimpleStrategies(t *testing.T) {
	roomy := duel(t, "7 blue 2 blue 2 red 5 red 5 violet", "", "7 blue", "1 red 1 red", "")
	tight := duel(t, "4 green 1 blue 7 red", "", "6 blue 7 blue", "2 red 2 red 2 red", "7 violet")
	full := duel(t, "2 blue 7 red 7 violet 4 green", "4 green 4 green 4 green 4 green 1 blue 1 blue", "7 blue 5 blue", "4 red 4 red 4 red", "7 violet 5 violet")
	for name, want := range map[string][3]string{
		"simple":  {"7 blue on 1", "4 green on 1", "2 blue on 1"},
		"lowest":  {"2 red on 2", "1 blue on 1", "2 blue on 1"},
		"dump":    {"2 red on 2", "7 red on 2", "7 violet on 3"},
		"optimal": {"5 red on 2", "7 red on 2", "7 violet on 3"},
		"collect": {"5 red on 2", "7 red on 2", "2 blue on 1"},
	} {
		assert.Equal(t, want, [3]string{choice(t, name, roomy, 0), choice(t, name, tight, 0), choice(t, name, full, 0)}, name)
	}
	counts := map[string]int{}
	for seed := range uint64(1000) {
		counts[choice(t, "random", tight, seed)]++
	}
	assert.Len(t, counts, 5)
	for move, count := range counts {
		assert.InDelta(t, 200, count, 50, move)
	}
}

// leadAfter returns, by brute force, how much less than the other player the mover pays after perfect play.
func leadAfter(s *State, move Move) int {
	next := s.Clone()
	if next.Play(move); !next.Over() {
		return -bestLead(next)
	}
	penalties := appendPenalties(nil, next.taken())
	return penalties[1-s.Active] - penalties[s.Active]
}

func bestLead(s *State) int {
	best := math.MinInt
	for _, move := range s.appendMoves(nil) {
		best = max(best, leadAfter(s, move))
	}
	return best
}

func TestStrongIsNearerToPerfectEndgamesThanOptimal(t *testing.T) {
	random, rules := rand.New(rand.NewPCG(1, 1)), Standard(2)
	lost := map[string]int{}
	for seed := range uint64(100) {
		s := rules.Deal(rules.Shuffled(seed, 0), 0)
		for len(s.Hands[s.Active]) > 2 {
			s.Play(uniform(s, s.appendMoves(nil), random))
		}
		for _, name := range []string{"strong", "optimal"} {
			move, err := builtin(t, name).New(random).Choose(t.Context(), s.Clone())
			require.NoError(t, err)
			lost[name] += bestLead(s) - leadAfter(s, move)
		}
	}
	assert.Less(t, 2*lost["strong"], lost["optimal"])
}

func TestPlayoutsFollowTheRules(t *testing.T) {
	for players := 2; players <= 20; players++ {
		rules := Standard(players)
		rules.Piles, rules.Threshold = 1+players%maxPiles, 3+players
		s := rules.Deal(rules.Shuffled(1, players), 0)
		var quick table
		quick.load(s)
		for dice := uint64(players); !s.Over(); dice = roll(dice) {
			move, found := quick.ruleOfThumb(dice)
			require.True(t, found)
			same := Move{Card: slices.Index(s.Hands[s.Active], quick.hand()[move.Card]), Pile: move.Pile}
			require.True(t, slices.Contains(s.appendMoves(nil), same))
			quick.play(move)
			s.Play(same)
			require.True(t, slices.Equal(s.taken(), quick.taken))
		}
	}
}

func TestStrongBeatsEverySimpleBot(t *testing.T) {
	wins, games := 0, 0
	for i, s := range strategies {
		for seat := range 2 {
			game := Game{Rules: Standard(2), Seed: uint64(i), Seats: slices.Repeat([]Entrant{builtin(t, s.name)}, 2)}
			game.Seats[seat] = builtin(t, "strong:work=10000")
			outcome, err := game.Play(t.Context())
			require.NoError(t, err)
			if games++; slices.Equal(outcome.Winners(), []int{seat}) {
				wins++
			}
		}
	}
	assert.GreaterOrEqual(t, wins, games-1)
}

func TestEveryBotFinishesOddGames(t *testing.T) {
	many := make([]int, 20)
	for i := range many {
		many[i] = 1 + i*i*2500
	}
	for _, rules := range []Rules{
		{Players: 7, Piles: 1, Greens: 6, GreenValue: 9, Values: []int{1}, Threshold: 1},
		{Players: 2, Piles: 6, Greens: 1, GreenValue: maxValue, Values: many, Threshold: maxValue},
		{Players: 20, Piles: 4, Greens: 30, GreenValue: 1, Values: many, Threshold: MaxThreshold, Hidden: true},
	} {
		rules.Rounds = 1
		names := BuiltinNames()
		names[len(strategies)] += ":work=1"
		game := Game{Rules: rules}
		for seat := range rules.Players {
			game.Seats = append(game.Seats, builtin(t, names[(seat+len(strategies))%len(names)]))
		}
		outcome, err := game.Play(t.Context())
		require.NoError(t, err)
		assert.Nil(t, outcome.Forfeit)
	}
}

func BenchmarkStrongAgainstOptimal(b *testing.B) {
	game := Game{Rules: Standard(2), Seats: []Entrant{builtin(b, "strong"), builtin(b, "optimal")}}
	for ; b.Loop(); game.Seed++ {
		_, err := game.Play(b.Context())
		require.NoError(b, err)
	}
}
