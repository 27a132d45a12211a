package cli

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/cards/herc"
)

// hercNarrator prints what everyone at the table sees, and warns of the cause
// of each forfeit, for which the log has no place.
type hercNarrator struct {
	out, stderr io.Writer
	// open shows every hand before each game.
	open bool

	game     int64
	entrants [herc.Seats]herc.Entrant
	err      error // the first failure to write
}

func (n *hercNarrator) say(format string, args ...any) {
	if n.err == nil {
		_, n.err = fmt.Fprintf(n.out, format+"\n", args...)
	}
}

func (n *hercNarrator) Dealt(number int64, entrants [herc.Seats]herc.Entrant, game herc.Game) {
	n.game, n.entrants = number, entrants
	if number > 1 {
		n.say("")
	}
	n.say("Game %d", number)
	for seat, entrant := range entrants {
		name := userfile.Printable(entrant.Name)
		if n.open {
			n.say("Seat %d: %v  %s", seat, game.Deal[seat], name)
		} else {
			n.say("Seat %d: %s", seat, name)
		}
	}
}

func (n *hercNarrator) Played(turn herc.Turn) {
	if trick := turn.Completed; trick != nil {
		n.say("%s  seat %d takes %d", spellTrick(trick), trick.Best().Seat, trick.Value())
	}
}

func (n *hercNarrator) Ended(result herc.Result, totals herc.Points) error {
	if f := result.Forfeit; f != nil {
		n.say("Seat %d forfeits: %v", f.Seat, f.Offence)
	}
	n.say("Points: %v\nTotals: %v", result.Points, totals)
	if f := result.Forfeit; f != nil && n.err == nil {
		warn(n.stderr, fmt.Sprintf("%s forfeits game %d in seat %d: %v", n.entrants[f.Seat].Name, n.game, f.Seat, f.Cause))
	}
	return n.err
}

func spellTrick(trick herc.Trick) []byte {
	var text []byte
	for _, move := range trick {
		text = fmt.Appendf(text, "[%d] %v  ", move.Seat, move.Card)
	}
	return bytes.TrimSpace(text)
}

// newHercPerson returns the entrant who types cards. One serves all the seats that people take.
// A line that is no legal card gets a complaint, and the question again.
func newHercPerson(ctx context.Context, in io.Reader, out io.Writer, complain func(string)) herc.Entrant {
	p := &person{ctx: ctx, lines: bufio.NewScanner(userfile.NewTextReader(in)), out: out, complain: complain}
	return herc.Chooser(p.choose).Person()
}

type person struct {
	ctx      context.Context
	lines    *bufio.Scanner
	number   int // of the latest line
	out      io.Writer
	complain func(string)
}

func (p *person) choose(view *herc.View, _ uint64) (herc.Card, error) {
	question := fmt.Sprintf("Seat %d, you hold %v\nYour lead?\n", view.Seat, view.Hand)
	if trick := view.Trick(); len(trick) > 0 {
		question = fmt.Sprintf("Seat %d, you hold %v\nOn the table: %s\nYour card, one of %v?\n", view.Seat, view.Hand, spellTrick(trick), view.Legal())
	}
	for {
		_, _ = io.WriteString(p.out, question) // the narrator reports a broken output
		line, err := p.read()
		if err != nil {
			return 0, err
		}
		card, err := view.ParseLegal(line)
		if err == nil {
			return card, nil
		}
		p.complain(fmt.Sprintf("line %d: %v", p.number, err))
	}
}

// read returns the next line that is not blank.
func (p *person) read() (string, error) {
	for {
		if err := await(p.ctx, p.scan); err != nil {
			return "", err
		}
		if line := strings.TrimSpace(p.lines.Text()); line != "" {
			return line, nil
		}
	}
}

func (p *person) scan() error {
	p.number++
	if p.lines.Scan() {
		return nil
	}
	if err := p.lines.Err(); err != nil {
		return fmt.Errorf("%w: line %d: %w", herc.ErrLeft, p.number, err)
	}
	return herc.ErrLeft
}
