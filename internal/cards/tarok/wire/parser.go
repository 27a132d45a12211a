package wire

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/sweeplab/sweeplab/internal/cards/tarok"
)

// list spells cards as their count, then each card.
func list(cards []tarok.Card) string {
	return strings.TrimSpace(strconv.Itoa(len(cards)) + " " + tarok.Spell(cards))
}

// parser takes a line apart. It reads on after a mistake, and finish reports
// the first one.
type parser struct {
	line  string
	words []string
	err   error
}

func parse(line string) *parser { return &parser{line: line, words: strings.Fields(line)} }

func (p *parser) fail(err error) {
	if p.err == nil {
		p.err = err
	}
}

func (p *parser) word(what string) string {
	if len(p.words) == 0 {
		p.fail(fmt.Errorf("%s is missing", what))
		return ""
	}
	word := p.words[0]
	p.words = p.words[1:]
	return word
}

func (p *parser) expect(keyword string) {
	if p.word(keyword) != keyword {
		p.fail(fmt.Errorf("want %s", keyword))
	}
}

func (p *parser) number(what string, low, high int) int {
	word := p.word(what)
	n, err := strconv.Atoi(word)
	if err != nil || n < low || n > high {
		p.fail(fmt.Errorf("%.20q is not %s from %d to %d", word, what, low, high))
		return 0
	}
	return n
}

func (p *parser) seat() int { return p.number("a seat", 0, tarok.Seats-1) }

func (p *parser) card() tarok.Card {
	card, err := tarok.ParseCard(p.word("a card"))
	p.fail(err)
	return card
}

func (p *parser) bid() tarok.Bid {
	bid, err := tarok.ParseBid(p.word("a bid"))
	p.fail(err)
	return bid
}

// cards reads a list of low to high cards.
func (p *parser) cards(low, high int) []tarok.Card {
	cards := make([]tarok.Card, p.number("a count of cards", low, high))
	for i := range cards {
		cards[i] = p.card()
	}
	return cards
}

func (p *parser) distinct(cards []tarok.Card) {
	if tarok.SetOf(cards).Len() != len(cards) {
		p.fail(errors.New("a card is repeated"))
	}
}

func (p *parser) finish() error {
	if len(p.words) > 0 {
		p.fail(fmt.Errorf("%.20q is a word too many", p.words[0]))
	}
	if p.err != nil {
		return fmt.Errorf("sent %.80q: %w", p.line, p.err)
	}
	return nil
}
