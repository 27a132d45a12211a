package poison

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/internal/base/process"
)

const example = `active player = 1
players number = 2
explosion threshold = 8
1 player hand cards: 4 green 1 blue 1 red
1 player deck cards:
2 player hand cards: 4 green 5 blue 5 red
2 player deck cards:
1 pile cards:
2 pile cards:
`

func parse(t *testing.T, text string) *State {
	t.Helper()
	s, err := ParseState(text)
	require.NoError(t, err)
	return s
}

// edited returns the example with replacements.
func edited(oldNew ...string) string { return strings.NewReplacer(oldNew...).Replace(example) }

func reference(t *testing.T, round int, part string) string {
	t.Helper()
	text, err := os.ReadFile(fmt.Sprintf("testdata/poison-%d.%s", round, part))
	require.NoError(t, err)
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func playOutSimply(t *testing.T, s *State) {
	t.Helper()
	for !s.Over() {
		s.Play(s.appendMoves(nil)[0])
		require.Empty(t, s.faults())
	}
}

func TestReferenceRounds(t *testing.T) {
	for round := 1; round <= 5; round++ {
		s := parse(t, reference(t, round, "start"))
		assert.Equal(t, reference(t, round, "start"), s.String())
		playOutSimply(t, s)
		assert.Equal(t, reference(t, round, "end"), s.String())
		assert.Equal(t, reference(t, round, "score"), strings.Join(s.Result(), "\n")+"\n")
	}
	rules, err := ParseRules("3 3 8 4 14\n1 1 1 2 2 2 4 4 5 5 5 7 7 7\n")
	require.NoError(t, err)
	assert.Equal(t, Standard(3), rules)
	assert.Equal(t, reference(t, 1, "start"), rules.Deal(rules.Deck(), 0).String())
}

func TestWorkedExample(t *testing.T) {
	s := parse(t, example)
	playOutSimply(t, s)
	assert.Equal(t, "[4 green 4 green 1 blue ] [5 blue 1 red 5 red]", fmt.Sprint(s.Decks, s.Piles))
	assert.Equal(t, "5 blue", s.Piles[0].String())
	assert.Equal(t, []string{"Na kolor blue odporny jest gracz 1", "Wynik gracza 1 = 4", "Wynik gracza 2 = 0"}, s.Result())
}

func TestReports(t *testing.T) {
	type state = State
	const (
		ok        = "Current state of the game is ok"
		wrongHand = "The number of players cards on hand is wrong"
	)
	onlyGreens := edited(" 1 blue 1 red", "", " 5 blue 5 red", "")
	hands := func(active int, sizes ...int) string {
		text := fmt.Sprintf("active player = %d\nplayers number = %d\n", active, len(sizes))
		for i, size := range sizes {
			text += fmt.Sprintf("%d player hand cards:%s\n%[1]d player deck cards:\n", i+1, strings.Repeat(" 1 red", size))
		}
		return text
	}
	for _, c := range []struct {
		report     func(*state) []string
		text, want string
	}{
		{(*state).Greens, example, "Found 2 green cards, all with 4 value"},
		{(*state).Greens, edited("4 green", ""), "Green cards does not exist"},
		{(*state).Greens, edited("2 pile cards:", "2 pile cards: 3 green"), "Different green cards values occurred"},
		{(*state).Sizes, example, "The number cards of all colors is equal: 2"},
		{(*state).Sizes, onlyGreens, "The number cards of all colors is equal: 0"},
		{(*state).Sizes, edited("1 player deck cards:", "1 player deck cards: 1 black"),
			"At least two colors with a different number of cards were found:|blue cards are 2|red cards are 2|black cards are 1"},
		{(*state).Values, edited("1 blue", "10 blue", "1 red", "10 red"), "The values of cards of all colors are identical:|5 10"},
		{(*state).Values, onlyGreens, "The values of cards of all colors are identical:|"},
		{(*state).Values, edited("1 blue", "7 blue"),
			"The values of cards of all colors are not identical:|blue cards values: 5 7|red cards values: 1 5"},
		{(*state).Validity, edited("1 pile cards:", "1 pile cards: 4 green 4 red"), ok},
		{(*state).Validity, edited(" 1 red", "", "1 pile cards:", "1 pile cards: 9 red", "2 pile cards:", "2 pile cards: 5 red 4 blue"),
			wrongHand + "|Two different colors were found on the 2 pile|Pile number 1 should explode earlier|Pile number 2 should explode earlier"},
		{(*state).Validity, hands(3, 2, 1, 2), ok},
		{(*state).Validity, hands(1, 2, 1, 2), wrongHand},
		{(*state).Validity, hands(1, 3, 2, 1), wrongHand},
		{(*state).Result, edited("deck cards:", "deck cards: 1 red 4 green"), "Wynik gracza 1 = 3|Wynik gracza 2 = 3"},
	} {
		assert.Equal(t, c.want, strings.Join(c.report(parse(t, c.text)), "|"), c.text)
	}
}

func TestLegalMoves(t *testing.T) {
	for piles, want := range map[string]string{
		"1 pile cards: 4 green\n2 pile cards:":        "[{0 0} {0 1} {1 0} {1 1} {2 0} {2 1}]",
		"1 pile cards:\n2 pile cards: 4 green 1 blue": "[{0 0} {0 1} {1 1} {2 0}]",
		"1 pile cards: 1 white\n2 pile cards: 1 red":  "[{0 0} {0 1} {2 1}]",
	} {
		assert.Equal(t, want, fmt.Sprint(parse(t, edited("1 pile cards:\n2 pile cards:", piles)).appendMoves(nil)), piles)
	}
}

func TestStateAsPeopleSaveIt(t *testing.T) {
	backwards := strings.Split(example, "\n")
	slices.Reverse(backwards)
	for _, text := range []string{
		edited("\n", " \r\n\r\n", " ", " \t "), edited("\n", "\r"), edited(" = ", "=", ": ", ":"), strings.ToUpper(example), strings.Join(backwards, "\n"),
	} {
		assert.Equal(t, example, parse(t, text).String())
	}
	bare := parse(t, edited("explosion threshold = 8\n", "", "1 pile cards:\n2 pile cards:\n", ""))
	assert.Equal(t, 13, bare.Threshold)
	assert.ErrorContains(t, bare.CanMove(), "no piles")
}

func TestMalformedStates(t *testing.T) {
	for want, text := range map[string]string{
		"the state is empty":                           " \n",
		`line 1: "hello" is no line of a state`:        "hello\n" + example,
		`line 10: "2 pile cards" is already on line 9`: example + "2 pile cards:",
		`line 10: "4 pile cards" is out of place`:      example + "4 pile cards:",
		`line 14: "7 pile cards" is out of place`:      example + "3 pile cards:\n4 pile cards:\n5 pile cards:\n6 pile cards:\n7 pile cards:",
		"the players are 1 to 2":                       example + "3 player hand cards:",
		`"3 player hand cards" is missing`:             edited("number = 2", "number = 3"),
		"line 2: the players number must be":           edited("number = 2", "number = 99999999999999999999"),
		"line 1: the active player must be":            edited("player = 1", "player = 3"),
		"line 3: the explosion threshold must be":      edited("= 8", "= 0"),
		`line 4: card 2: "pink" is none of`:            edited("1 blue", "1 pink"),
		"line 4: card 3: the value 1 has no colour":    edited("1 red", "1"),
		"line 6: card 2: its value must be":            edited("5 blue", "-5 blue"),
		"line 8: card 1: its value must be":            edited("1 pile cards:", "1 pile cards: ?"),
		"the hands hide 1 card,":                       edited("5 blue", "?"),
		"line 6: the state has more than the limit":    edited("5 blue", strings.Repeat("5 blue ", MaxCards)),
	} {
		_, err := ParseState(text)
		assert.ErrorContains(t, err, want)
	}
}

func TestMalformedRules(t *testing.T) {
	for text, want := range map[string]string{
		"":                    "ends before the number of players",
		"1 1 1 1 1 1":         "line 1: the number of players",
		"2 7 1 1 1 1":         "line 1: the number of piles",
		"2 1 1 1 2000000000":  "line 1: the number of cards of a colour",
		"2 1 1 1 2\n1 0":      "line 2: card value 2 of 2",
		"2 1 1 1 2\n1":        "ends before card value 2 of 2",
		"2 1 1 1 1\n1\n5":     `line 3: "5" follows the last`,
		"3 1 1 1 1 1":         "2 to 2 players, not 3",
		"2 6 995 1 1 1000000": "the deck has 1001 cards",
	} {
		_, err := ParseRules(text)
		assert.ErrorContains(t, err, want)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(example)
	f.Add(edited("5 blue", "?") + "unseen cards: 5 blue")
	f.Add("2 2 1 4 2 1 5")
	f.Fuzz(func(t *testing.T, text string) {
		if rules, err := ParseRules(text); err == nil {
			text = rules.Deal(rules.Deck(), 0).String()
			parse(t, text)
		}
		s, err := ParseState(text)
		if err != nil {
			return
		}
		require.Equal(t, s.String(), parse(t, s.String()).String())
		require.NotEmpty(t, slices.Concat(s.Counts(), s.Greens(), s.Sizes(), s.Values(), s.Validity(), s.Result()))
		if dealt := parse(t, example); len(s.Hands) == 2 {
			if move, err := dealt.moveTo(s); err == nil {
				require.Contains(t, dealt.appendMoves(nil), move)
			}
		}
	})
}

func TestEveryMoveIsRecognisedFromItsState(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for threshold := 1; threshold <= 13; threshold += 3 { // at the lowest, cards explode alone
		rules := Standard(4)
		rules.Threshold, rules.Values = threshold, []int{1, 2, 2, 5, 7}
		for s := rules.Deal(rules.Shuffled(uint64(threshold), 0), 0); !s.Over(); {
			moves := s.appendMoves(nil)
			for _, move := range moves {
				next, again := s.Clone(), s.Clone()
				next.Play(move)
				found, err := s.moveTo(next)
				require.NoError(t, err)
				again.Play(found)
				require.Equal(t, next.String(), again.String())
				slices.Reverse(next.Hands[s.Active])
				found, err = s.moveTo(next)
				require.NoError(t, err)
				require.Equal(t, s.card(move), s.card(found))
			}
			s.Play(moves[random.IntN(len(moves))])
		}
	}
}

func TestCheatsAreNoMoves(t *testing.T) {
	before := edited("1 pile cards:", "1 pile cards: 8 blue")
	s := parse(t, before)
	honest := strings.NewReplacer("player = 1", "player = 2", " 1 red", "", "2 pile cards:", "2 pile cards: 1 red").Replace(before)
	_, err := s.moveTo(parse(t, honest))
	require.NoError(t, err)
	for want, change := range map[string][]string{
		"not the old one less one card":   {"4 green 1 blue", "4 green 2 blue"},
		"players or piles has changed":    {"1 pile", "3 pile cards:\n1 pile"},
		"1 red may not go on pile 1":      {"8 blue", "8 blue 1 red", "cards: 1 red", "cards:"},
		`left "active player = 2"`:        {"player = 2", "player = 1"},
		`left "explosion threshold = 8"`:  {"= 8", "= 9"},
		`left "2 player hand cards: 4 gr`: {"5 red", "7 red"},
		`left "2 player deck cards:"`:     {"2 player deck cards:", "2 player deck cards: 4 green"},
		`left "2 pile cards: 1 red"`:      {"cards: 1 red", "cards:"},
		`left "1 player deck cards: 8 bl`: {"4 green 1 blue", "4 green 1 red", "8 blue", "8 blue 1 blue", "cards: 1 red", "cards:"},
		`left "2 player hand cards: 4 g`:  {"5 red", "?\nunseen cards: 5 red"},
	} {
		_, err := s.moveTo(parse(t, strings.NewReplacer(change...).Replace(honest)))
		assert.ErrorContains(t, err, want)
	}
}

type botFunc func(view *State) (Move, error)

func (f botFunc) Choose(_ context.Context, view *State) (Move, error) { return f(view) }

func gameOf(rules Rules, bot botFunc) Game {
	entrant := Entrant{New: func(*rand.Rand) Bot { return bot }}
	return Game{Rules: rules, Seed: 5, Seats: slices.Repeat([]Entrant{entrant}, rules.Players)}
}

func TestWholeGames(t *testing.T) {
	for _, players := range []int{2, 3, 7, 20, 50} {
		rules := Standard(players)
		rules.Hidden = true
		deck := slices.SortedFunc(slices.Values(rules.Deck()), compareCards)
		game := gameOf(rules, func(view *State) (Move, error) {
			others := slices.Concat(slices.Delete(slices.Clone(view.Hands), view.Active, view.Active+1)...)
			require.False(t, slices.ContainsFunc(others, func(card Card) bool { return card != Card{} }))
			require.True(t, slices.IsSortedFunc(view.Unseen, compareCards))
			require.Len(t, view.Unseen, len(others))
			require.Empty(t, view.faults())
			move := view.appendMoves(nil)[0]
			clear(view.Hands[view.Active]) // the referee has its own
			return move, nil
		})
		var turns []Turn
		totals, deals := make([]int, players), map[string]bool{}
		game.OnTurn = func(turn Turn) { turns = append(turns, turn) }
		game.OnRound = func(round int, end *State) {
			assert.Len(t, turns, len(deck))
			assert.Equal(t, round%players, turns[0].Player)
			left := slices.Concat(slices.Concat(end.Decks, end.Piles)...)
			assert.Equal(t, deck, slices.SortedFunc(slices.Values(left), compareCards))
			for player, penalty := range appendPenalties(nil, end.taken()) {
				totals[player] += penalty
			}
			deals[fmt.Sprint(turns[0].Card, turns[1].Card, turns[2].Card)], turns = true, nil
		}
		outcome, err := game.Play(t.Context())
		require.NoError(t, err)
		assert.Equal(t, Outcome{Totals: totals}, outcome)
		assert.Len(t, deals, 3, "each round is shuffled anew")
	}
	assert.Equal(t, []int{0, 2}, Outcome{Totals: []int{3, 4, 3}}.Winners())
}

func TestForfeits(t *testing.T) {
	play := func(move Move, err error) (Outcome, error) {
		return gameOf(Standard(3), func(view *State) (Move, error) {
			if view.Active == 1 {
				return move, err
			}
			return view.appendMoves(nil)[0], nil
		}).Play(t.Context())
	}
	for move, cause := range map[Move]error{{Card: -1}: nil, {Card: 17}: nil, {Pile: -1}: nil, {Pile: 3}: nil, {}: errors.New("crash")} {
		outcome, err := play(move, cause)
		require.NoError(t, err)
		require.NotNil(t, outcome.Forfeit, move)
		assert.Equal(t, []int{0, 2}, outcome.Winners())
	}
	_, err := play(Move{}, process.ErrMachine)
	assert.ErrorIs(t, err, process.ErrMachine)
}
