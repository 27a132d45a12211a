package poker

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"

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
