package herc

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"sync"
	"time"

	"github.com/sweeplab/sweeplab/internal/base/awake"
	"github.com/sweeplab/sweeplab/internal/base/process"
)

const (
	// patience is the limit of each line that is off the clock.
	patience = 15 * time.Second
	// longest is the most time that a turn line offers, which fits an int anywhere.
	longest = math.MaxInt32 * time.Millisecond
)

// A program is a player in a process of its own. A crash ends the process,
// and the next game gets a new one. So does a missed limit, unless a Java entry returns after all.
type program struct {
	config process.Config
	// bridged says that it is the Java bridge, which makes an instance of the
	// entry when it is told to: at first, and in a tournament before every game.
	bridged, tournament bool
	// name is the bot's, and endFailed is told what went wrong after a game.
	name      string
	endFailed func(error)

	ctx      context.Context
	child    *process.Process // nil before the start, and after a fault
	instance bool             // the bridge has one
	hung     bool             // it has failed to return, and is not waited for again
	told     int              // moves of this game that it has been sent
}

func (p program) entrant(options Options) Entrant {
	p.name, p.tournament, p.config.Stderr = options.name, options.Tournament, options.Stderr
	var once sync.Once
	p.endFailed = func(cause error) {
		if options.Warn != nil {
			once.Do(func() {
				options.Warn(fmt.Sprintf("%s is started anew after a game, whose result stands: %v", p.name, cause))
			})
		}
	}
	return Entrant{New: func(ctx context.Context) (Player, error) {
		player := p
		player.ctx = ctx
		if p.tournament {
			return &player, nil // Prepare starts it, within a game that can be played again
		}
		return &player, player.start()
	}}
}

func (p *program) start() (err error) {
	p.child, err = process.Start(p.ctx, p.config)
	if err != nil {
		return err
	}
	p.instance = false
	_, err = p.ask("herc 1", patience, "ready NAME")
	return err
}

func (p *program) Prepare() error {
	if p.child == nil {
		if err := p.start(); err != nil {
			return process.BlameMachine(fmt.Errorf("bot %s cannot start: %w", p.name, err)) // it has not got the game
		}
	}
	if !p.bridged || p.instance && !p.tournament {
		return nil
	}
	p.instance = true
	_, err := p.ask("new", patience, "ok")
	return err
}

func (p *program) Begin(start Start, left time.Duration) error {
	p.told = 0
	_, err := p.askOnClock(fmt.Sprintf("game %d %d %d %s", start.Seat, start.Leader, start.Random, list(start.Hand)), left, "ok")
	return err
}

func (p *program) Choose(view View, left time.Duration) (Card, error) {
	line := fmt.Sprintf("turn %d %s%s", min(left, longest).Milliseconds(), list(view.Legal()), p.news(&view))
	words, err := p.askOnClock(line, left, "play CARD")
	if err != nil {
		return 0, err
	} else if p.bridged && words[1] == "null" {
		return 0, errors.New("izberiPotezo returned null")
	}
	card, err := parseCard(words[1])
	if err != nil {
		return 0, p.fail(err)
	}
	return card, nil
}

func (p *program) End(view View, points Points) {
	if p.child == nil {
		return
	}
	line := fmt.Sprintf("end %d %d %d %d%s", points[0], points[1], points[2], points[3], p.news(&view))
	if _, err := p.ask(line, patience, "ok"); err != nil && p.ctx.Err() == nil {
		p.endFailed(err)
	}
}

func (p *program) Close() {
	if p.child != nil {
		p.child.Close()
	}
}

func list(cards Hand) string { return strings.Join(cards.names(), ",") }

// news lists the moves that the program has not been sent.
func (p *program) news(view *View) (words []byte) {
	for _, move := range view.history()[p.told:] {
		words = fmt.Appendf(words, " %d %v", move.Seat, move.Card)
	}
	p.told = len(view.history())
	return words
}

// askOnClock lets a Java entry overrun, as the original referee does: it loses
// the game, but hears the result and keeps its instance.
func (p *program) askOnClock(line string, left time.Duration, form string) ([]string, error) {
	if !p.bridged || p.hung {
		return p.ask(line, left, form)
	}
	deadline := awake.After(left)
	words, err := p.ask(line, min(left, longest)+patience, form)
	p.hung = errors.Is(err, errTimeout)
	if !p.hung && awake.Now() > deadline {
		return nil, errTimeout // which is judged before whatever came late
	}
	return words, err
}

// ask returns the words of an answer that has the form's first word, and as many.
func (p *program) ask(line string, limit time.Duration, form string) ([]string, error) {
	asked, _, _ := strings.Cut(line, " ")
	answer, err := p.child.Ask([]byte(line+"\n"), min(limit, longest))
	words, due := strings.Fields(string(answer)), strings.Fields(form)
	switch {
	case errors.Is(err, process.ErrTimeout) && !errors.Is(err, process.ErrSignalled):
		err = fmt.Errorf("%w: no answer to %q within %v", errTimeout, asked, limit.Round(time.Millisecond))
	case err != nil:
		err = fmt.Errorf("no answer to %q: %w", asked, err)
	case len(words) > 0 && words[0] == "fail":
		p.child.Kill()
		p.child = nil
		return nil, fmt.Errorf("it failed at %q: %.500s", asked, strings.Join(words[1:], " "))
	case len(words) != len(due) || words[0] != due[0]:
		err = fmt.Errorf("it answered %q with %.80q, not %q", asked, answer, form)
	default:
		return words, nil
	}
	return nil, p.fail(err)
}

func (p *program) fail(cause error) error {
	cause = p.child.Abandon(cause)
	p.child = nil
	return cause
}
