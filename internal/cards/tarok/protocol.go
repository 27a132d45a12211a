package tarok

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/sweeplab/sweeplab/internal/base/awake"
)

// The words of the protocol, which are Slovene.
const (
	login    = "AVE"
	welcome  = "PRIJAVA USPESNA"
	askBid   = "ZACNI"
	sayBid   = "PREDLAGAM"
	askSwap  = "ZALOZI"
	saySwap  = "LEZIM"
	start    = "IGRAJ"
	askCard  = "VRZI"
	sayCard  = "VRZEM"
	summary  = "POVZETEK"
	noted    = "MHM"
	gameOver = "KONEC_IGRE"
	goodbye  = "ADIJO"
)

const (
	// maxLine is the most bytes in a line, with its end.
	maxLine = 4096
	// sendTime ends the wait for an end that has stopped reading.
	sendTime = 10 * time.Second
)

var (
	errTimeout = errors.New("ran out of time")
	// errAbsent is the error of a client that never got the game, and so has not forfeited it.
	errAbsent  = errors.New("cannot play on")
	errGone    = errors.New("disconnected")
	errTooLong = fmt.Errorf("sent a line of more than %d bytes", maxLine)
)

// link is one end of a connection.
type link struct {
	net.Conn
	in *bufio.Reader
}

func newLink(conn net.Conn) link { return link{conn, bufio.NewReaderSize(conn, maxLine)} }

// limit fails the reads or writes that are left after so much time awake, until lift is called.
func limit(setDeadline func(time.Time) error, wait time.Duration) (lift func()) {
	// On a closed connection they fail anyway.
	alarm := &awake.Alarm{Ring: func() { _ = setDeadline(time.Unix(1, 0)) }}
	alarm.Set(wait)
	return func() {
		alarm.Stop()
		if alarm.Clear() {
			_ = setDeadline(time.Time{})
		}
	}
}

func (l link) send(parts ...string) error {
	defer limit(l.SetWriteDeadline, sendTime)()
	_, err := io.WriteString(l, strings.Join(parts, " ")+"\n")
	return explain(err)
}

func (l link) receive() (string, error) {
	line, err := l.in.ReadSlice('\n')
	return strings.TrimSpace(string(line)), explain(err)
}

// explain says what the other end did, in the same words on every system.
func explain(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, os.ErrDeadlineExceeded):
		return errTimeout
	case errors.Is(err, bufio.ErrBufferFull):
		return errTooLong
	}
	return errGone
}

// list spells cards as their count, then each card.
func list(cards []Card) string {
	return strings.TrimSpace(strconv.Itoa(len(cards)) + " " + spell(cards))
}

// parser takes a line apart. It reads on after a mistake, and finish reports
// the first one.
type parser struct {
	line  string
	words []string
	err   error
	// missing says why there is no line to take apart.
	missing error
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

func (p *parser) seat() int { return p.number("a seat", 0, Seats-1) }

func (p *parser) card() Card {
	card, err := parseCard(p.word("a card"))
	p.fail(err)
	return card
}

func (p *parser) bid() Bid {
	bid, err := parseBid(p.word("a bid"))
	p.fail(err)
	return bid
}

func (p *parser) cards(low, high int) []Card {
	cards := make([]Card, p.number("a count of cards", low, high))
	for i := range cards {
		cards[i] = p.card()
	}
	return cards
}

func (p *parser) distinct(cards []Card) {
	if setOf(cards).size() != len(cards) {
		p.fail(errors.New("a card is repeated"))
	}
}

func (p *parser) finish() error {
	if p.missing != nil {
		return p.missing
	}
	if len(p.words) > 0 {
		p.fail(fmt.Errorf("%.20q is a word too many", p.words[0]))
	}
	if p.err != nil {
		return fmt.Errorf("sent %.80q: %w", p.line, p.err)
	}
	return nil
}
