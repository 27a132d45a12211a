package herc

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func cards(t *testing.T, text string) (list []Card, hand Hand) {
	t.Helper()
	for word := range strings.FieldsSeq(text) {
		card, err := parseCard(word)
		require.NoError(t, err)
		list, hand = append(list, card), hand.with(card)
	}
	return list, hand
}

func TestTheDeck(t *testing.T) {
	total := 0
	for card := range wholeDeck.all() {
		parsed, _ := cards(t, card.String())
		assert.Equal(t, []Card{card}, parsed)
		assert.EqualValues(t, 13*int(card.suit())+14-card.value(), card)
		total += card.value()
	}
	assert.Equal(t, 416, total)
	assert.Equal(t, "sA r2", fmt.Sprint(Card(0), Card(51)))
}

func TestTheRulesExample(t *testing.T) {
	var game position
	for seat, text := range []string{"r5 aT a2", "r7 r2 aA", "s6 a8 pK", "rJ r6 p4"} {
		_, game.hands[seat] = cards(t, text)
	}
	moves, _ := cards(t, "r5 r2 s6 r6  a8 p4 aT aA  r7 pK rJ a2")
	var choices, tricks []string
	for _, card := range moves {
		view := game.view(game.turn)
		choices = append(choices, view.Legal().String())
		if trick := game.play(card); trick != nil {
			tricks = append(tricks, fmt.Sprint(trick.Best().Seat, trick.Value()))
		}
	}
	assert.Equal(t, []string{"aT a2 r5", "r7 r2", "s6", "rJ r6", "pK a8", "p4 rJ", "aT a2", "aA", "r7", "pK", "rJ", "a2"}, choices)
	assert.Equal(t, []string{"2 19", "1 36", "3 33"}, tricks)
}

func TestOnlyTheLeadingSideScores(t *testing.T) {
	for captured, want := range map[[2]int]Points{{208, 208}: {}, {209, 207}: {1, 0, 1, 0}, {0, 416}: {0, 208, 0, 208}} {
		assert.Equal(t, want, (&position{captured: captured}).points())
	}
}

func TestDealsAreTheOriginalReferees(t *testing.T) {
	want, err := os.ReadFile("testdata/herc-deals.txt")
	require.NoError(t, err)
	header, _, _ := strings.Cut(string(want), "\n")
	got := header + "\n"
	var dealer Dealer
	for _, line := range strings.Split(strings.TrimSpace(string(want)), "\n")[1:] {
		var seed, game int64
		_, err := fmt.Sscan(line, &seed, &game)
		require.NoError(t, err)
		if game == 1 {
			dealer = Shuffled(seed)
		}
		got += fmt.Sprintln(seed, game, dealer())
	}
	assert.Equal(t, string(want), got)
}

const firstDeal = "s5 s3 pJ p3 p2 aA aQ aJ a8 a7 rA rK r9 | s9 s8 pA pQ p4 aT a5 a4 rQ rJ r8 r5 r4 | sQ sJ s7 s6 p9 p7 p5 aK a2 rT r7 r3 r2 | sA sK sT s4 s2 pK pT p8 p6 a9 a6 a3 r6"

func TestDealFilesAsPeopleSaveThem(t *testing.T) {
	for name, text := range map[string]string{
		"no last newline": firstDeal,
		"any order":       strings.Replace(firstDeal, "s5 s3 pJ", "pJ s5 s3", 1),
		"Windows":         "# one deal\r\n\r\n" + firstDeal + " \r\n",
		"old Mac":         "# one deal\r" + firstDeal + "\r",
		"tabs":            strings.ReplaceAll(firstDeal, " ", "\t"),
	} {
		deals, err := ParseDeals(text)
		require.NoError(t, err, name)
		assert.Equal(t, []Deal{Shuffled(1)()}, deals, name)
	}
}

func TestBadDealFilesNameThePlaceAndTheCause(t *testing.T) {
	edit := func(from, to string) string { return "# first\n" + strings.Replace(firstDeal, from, to, 1) }
	for text, want := range map[string]string{
		edit("s9", "s1"):     `line 2: seat 1: "s1" is no card`,
		edit("s9", "s5"):     "line 2: seat 1: s5 is dealt twice",
		edit(" r6", ""):      "line 2: seat 3: a hand is 13 cards, and this has 12",
		edit("r9 |", "r9"):   "line 2: a deal is four hands with 3 separators (|), and this has 2",
		edit("r6", "r6 |"):   "and this has 4",
		edit("r6", "r6 end"): `line 2: seat 3: "end" is no card`,
		edit("| s9", "s9 |"): "line 2: seat 0: a hand is 13 cards, and this has 14",
		"# nothing\n\n":      "no deals",
	} {
		_, err := ParseDeals(text)
		assert.ErrorContains(t, err, want)
	}
}

func FuzzParseDeals(f *testing.F) {
	f.Add("# a deal\n" + firstDeal)
	f.Fuzz(func(t *testing.T, text string) {
		deals, _ := ParseDeals(text)
		for _, d := range deals {
			assert.Equal(t, wholeDeck, d[0]|d[1]|d[2]|d[3])
			again, err := parseDeal(d.String())
			require.NoError(t, err)
			assert.Equal(t, d, again)
		}
	})
}
