package poker

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/userfile"
)

// The numbers of players that a showdown may have.
const (
	MinPlayers = 2
	MaxPlayers = 8
)

const bufferSize = 64 << 10

// Judge names the winners of showdowns.
type Judge struct {
	Players int
	// Explain asks for each player's best five cards before each verdict.
	Explain bool
}

// Run answers the showdowns in the input until it ends, or until its first fault.
// Every answer is written before Run returns or waits for input, so a program
// may ask one showdown at a time. Memory does not depend on the input.
func (j Judge) Run(in io.Reader, out io.Writer) error {
	if j.Players < MinPlayers || j.Players > MaxPlayers {
		return fmt.Errorf("cannot judge %d players: use %d to %d", j.Players, MinPlayers, MaxPlayers)
	}
	answers := bufio.NewWriterSize(out, bufferSize)
	text := userfile.NewTextReader(bufio.NewReaderSize(flushFirst{in, answers}, bufferSize))
	showdowns := reader{in: bufio.NewReader(text), players: j.Players}
	e := sharedEvaluator()
	var answer []byte
	for {
		s, err := showdowns.next()
		if errors.Is(err, io.EOF) {
			return answers.Flush()
		}
		if err != nil {
			return cmp.Or(answers.Flush(), err)
		}
		answer = j.appendAnswer(answer[:0], e, s)
		if _, err := answers.Write(answer); err != nil {
			return err
		}
	}
}

// flushFirst is an input that sends the pending answers before it is read.
type flushFirst struct {
	in      io.Reader
	answers *bufio.Writer
}

func (f flushFirst) Read(p []byte) (int, error) {
	if err := f.answers.Flush(); err != nil {
		return 0, err
	}
	return f.in.Read(p)
}

func (j Judge) appendAnswer(text []byte, e *evaluator, s showdown) []byte {
	board := handOf(s.board())
	var best value
	winner, shared := 0, false
	for player := range s.players() {
		h := board | handOf(s.hole(player))
		v := e.value(h)
		if v > best {
			best, winner, shared = v, player, false
		} else if v == best {
			shared = true
		}
		if j.Explain {
			text = appendExplanation(text, player, h, v)
		}
	}
	if shared {
		return append(text, "Draw\n"...)
	}
	return append(appendPlayer(text, winner), '\n')
}

func appendPlayer(text []byte, player int) []byte {
	return strconv.AppendInt(append(text, "Player "...), int64(player+1), 10)
}

func appendExplanation(text []byte, player int, h hand, v value) []byte {
	text = append(appendPlayer(text, player), ": "...)
	text = append(text, v.category().String()...)
	for _, c := range v.combination(h) {
		text = c.appendTo(append(text, ' '))
	}
	return append(text, '\n')
}

const (
	holeCards  = 2
	boardCards = 5
	// maxWord is how much of a bad word is read, and quoted.
	maxWord = 16
)

// showdown is the cards of one instance: each player's two, then the board.
type showdown []card

func (s showdown) players() int           { return (len(s) - boardCards) / holeCards }
func (s showdown) hole(player int) []card { return s[player*holeCards:][:holeCards] }
func (s showdown) board() []card          { return s[len(s)-boardCards:] }

// reader reads showdowns a byte at a time, so no input makes it grow.
type reader struct {
	in      *bufio.Reader
	players int
	line    int64 // the number of the line being read
	cards   showdown
	word    []byte
}

// line is the cards on one line of the input.
type line struct {
	// cards has one more than any line should, if the rest of the line was left unread.
	cards []card
	// unended says that the input ended before a newline, and empty that it did so at once.
	unended, empty bool
	// strayReturn says that a carriage return stood before a card.
	strayReturn bool
}

// next returns a showdown that lasts until the next call, or io.EOF between showdowns.
func (r *reader) next() (showdown, error) {
	r.cards = r.cards[:0]
	var dealt hand
	for seat := 0; seat <= r.players; {
		l, err := r.readLine()
		if err != nil {
			return nil, err
		}
		if seat == 0 && len(l.cards) == 0 {
			if l.empty {
				return nil, io.EOF
			}
			if !l.unended {
				continue
			}
			return nil, r.fault(noFinalNewline)
		}
		if err := r.checkShape(l, seat); err != nil {
			return nil, err
		}
		for _, c := range l.cards {
			if dealt&c.hand() != 0 {
				holder := min(slices.Index(r.cards, c)/holeCards, r.players)
				return nil, r.fault("repeated card %s: %s has it already", c, r.owner(holder))
			}
			dealt |= c.hand()
		}
		seat++
	}
	return r.cards, nil
}

const noFinalNewline = "missing final newline: end the last line with one"

// checkShape checks that a line is whole, with the right number of cards for a
// seat. The seat after the last player's is the board.
func (r *reader) checkShape(l line, seat int) error {
	got, want := len(l.cards), holeCards
	if seat == r.players {
		want = boardCards
	}
	switch {
	case got == want && !l.unended:
		return nil
	case got == want && seat == r.players:
		return r.fault(noFinalNewline)
	case l.unended && got <= want:
		if got == want {
			seat++
		}
		return r.fault("unexpected end of input inside a showdown: %s lacks cards", r.owner(seat))
	}
	count, hint := fmt.Sprint(got), ""
	if got > boardCards {
		count = fmt.Sprint("more than ", boardCards)
	}
	switch {
	case got == 0:
		hint = "; a blank line may stand only between showdowns"
	case got > want && l.strayReturn:
		hint = "; a carriage return alone does not end a line"
	case seat > 1 && (got == holeCards || got == boardCards):
		hint = fmt.Sprintf("; if there are not %d players, give their number", r.players)
	}
	return r.fault("wrong number of cards: %s needs %d, and the line has %s%s", r.owner(seat), want, count, hint)
}

func (r *reader) owner(seat int) string {
	if seat == r.players {
		return "the board"
	}
	return fmt.Sprint("player ", seat+1)
}

// readLine adds a line's cards to r.cards.
func (r *reader) readLine() (line, error) {
	r.line++
	l, start, returned := line{empty: true}, len(r.cards), false
	for {
		b, err := r.in.ReadByte()
		if err != nil {
			if !errors.Is(err, io.EOF) {
				return l, err
			}
			b, l.unended = '\n', true
		}
		l.empty = l.empty && l.unended
		if b != ' ' && (b < '\t' || b > '\r') { // as C's isspace
			r.word = append(r.word, b)
			if len(r.word) > maxWord {
				return l, r.badWord()
			}
			continue
		}
		if len(r.word) > 0 {
			c, ok := parseCard(r.word)
			if !ok {
				return l, r.badWord()
			}
			r.cards, r.word, l.strayReturn = append(r.cards, c), r.word[:0], returned
		}
		returned = returned || b == '\r'
		if b == '\n' || len(r.cards)-start > boardCards {
			l.cards = r.cards[start:]
			return l, nil
		}
	}
}

func (r *reader) badWord() error {
	shown := string(r.word)
	if len(shown) > maxWord {
		shown = strings.ToValidUTF8(shown[:maxWord], "") + "…"
	}
	if len(r.word) >= 4 {
		_, first := parseCard(r.word[:2])
		_, second := parseCard(r.word[2:4])
		if first && second {
			return r.fault("no whitespace between cards in %q", shown)
		}
	}
	return r.fault("malformed card %q: write a rank from %s, then a suit from %s", shown, rankLetters, suitLetters)
}

func (r *reader) fault(format string, args ...any) error {
	return fmt.Errorf("line %d: %s", r.line, fmt.Sprintf(format, args...))
}
