package tarok

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func cardsOf(t *testing.T, text string) (parsed []Card) {
	t.Helper()
	for word := range strings.FieldsSeq(text) {
		c, err := parseCard(word)
		require.NoError(t, err)
		parsed = append(parsed, c)
	}
	return parsed
}

func bid(t *testing.T, word string) Bid {
	t.Helper()
	b, err := parseBid(word)
	require.NoError(t, err)
	return b
}

// reference returns the three fields of each line of a file of answers.
func reference(t *testing.T, name string) (rows [][]string) {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name)
	require.NoError(t, err)
	for line := range strings.Lines(string(text)) {
		if fields := strings.Split(line, "|"); line[0] != '#' {
			rows = append(rows, []string{fields[0], strings.TrimSpace(fields[1]), strings.TrimSpace(fields[2])})
		}
	}
	require.NotEmpty(t, rows)
	return rows
}

func TestLegalCardsMatchTheReference(t *testing.T) {
	for _, row := range reference(t, "tarok-legal.txt") {
		hand, table := cardsOf(t, row[0]), Trick{Cards: cardsOf(t, row[1])}
		assert.Equal(t, row[2], spell(table.legal(setOf(hand)).filter(hand)), row)
	}
}

func TestTricksMatchTheReference(t *testing.T) {
	for _, row := range reference(t, "tarok-tricks.txt") {
		trick := Trick{Cards: cardsOf(t, row[0])}
		assert.Equal(t, row[1:], []string{strconv.Itoa(trick.winner()), strconv.Itoa(trick.points())}, row)
		assert.Equal(t, (trick.winner()+3)%Seats, Trick{3, trick.Cards}.winner())
	}
}

func TestTheDeck(t *testing.T) {
	assert.Equal(t, 210, wholeDeck.points())
	assert.Equal(t, "K14 S14 R14 P14", spell(slices.Collect(allKings.all())))
	assert.Equal(t, 22, trumpSuit.cards().size())
	deal := newDeal(1)
	assert.Equal(t, wholeDeck, setOf(deal[:]))
	assert.NotEqual(t, deal, newDeal(2))
}

func TestMalformedCardsAndBids(t *testing.T) {
	for _, word := range []string{"", "T", "T0", "T23", "K6", "K15", "k7", "X7", "T01", "T+1"} {
		_, err := parseCard(word)
		assert.ErrorContains(t, err, "is not a card", word)
	}
	for _, word := range []string{"", "N3", "N3X", "N0K", "S4X", "S1T", "n3k", "X3K", "N3KK"} {
		_, err := parseBid(word)
		assert.ErrorContains(t, err, "is not a bid", word)
	}
}

func TestScores(t *testing.T) {
	assert.Equal(t, 75, bid(t, "N2S").score(120))
	assert.Equal(t, -30, bid(t, "N3K").score(105))
	assert.Equal(t, -195, bid(t, "S1X").score(90))
	assert.Equal(t, forfeitScore, bid(t, "S1X").score(0))
	for i, word := range []string{"N3P", "N2R", "N1S", "S3K", "S2X", "S1X"} {
		assert.Equal(t, 30*(i+1)+1, bid(t, word).score(106), word)
		assert.Equal(t, word, bid(t, word).String())
	}
}
