package herc

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"time"

	"github.com/sweeplab/sweeplab/internal/base/process"
	"github.com/sweeplab/sweeplab/internal/base/rng"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
)

// Run is a series of games at one table, as the original referee plays them.
type Run struct {
	Entrants [Seats]Entrant
	Dealer   Dealer
	Games    int64
	// Leader opens the first game. The lead moves on one seat for each later one.
	Leader Seat
	// Clock is a bot's time for one game, or 0 for no limit.
	Clock time.Duration
	// Seed is the source of the bots' own seeds.
	Seed uint64
	// Meter is that of every [Game].
	Meter *process.ContentionMeter
}

// Observer follows a run. Its error ends the run.
type Observer interface {
	// Dealt announces a game. They count from 1.
	Dealt(number int64, entrants [Seats]Entrant, game Game)
	Played(Turn)
	Ended(result Result, totals Points) error
}

// Play seats one player for each entrant, and keeps them for all games.
func (r Run) Play(ctx context.Context, observers ...Observer) error {
	game := Game{Leader: r.Leader, Meter: r.Meter, Watch: func(turn Turn) {
		for _, o := range observers {
			o.Played(turn)
		}
	}}
	for seat, entrant := range r.Entrants {
		player, err := entrant.seat(ctx)
		if err != nil {
			return err
		}
		defer player.Close()
		game.Players[seat] = player
		if !entrant.Person {
			game.Clocks[seat] = r.Clock
		}
	}
	var totals Points
	for i := range r.Games {
		game.Deal, game.Seed = r.Dealer(), rng.Hash(r.Seed, uint64(i))
		for _, o := range observers {
			o.Dealt(i+1, r.Entrants, game)
		}
		result, err := game.play(ctx)
		if err != nil {
			return err
		}
		for seat, points := range result.Points {
			totals[seat] += points
		}
		for _, o := range observers {
			if err := o.Ended(result, totals); err != nil {
				return err
			}
		}
		game.Leader = game.Leader.next()
	}
	return nil
}

// Log writes games in the original referee's words. Each game is one write at
// its end, so a run that is stopped leaves whole games only.
type Log struct {
	Out   io.Writer
	block []byte
}

func (l *Log) line(format string, args ...any) {
	l.block = append(fmt.Appendf(l.block, format, args...), '\n')
}

// Dealt starts a game's block.
func (l *Log) Dealt(number int64, entrants [Seats]Entrant, game Game) {
	l.block = l.block[:0]
	l.line("<<<\n# Partija %d", number)
	for seat, e := range entrants {
		l.line("# Igralec [%d]: %s", seat, userfile.Printable(cmp.Or(e.LogName, e.Name))) // a command may hold line breaks
	}
	l.line("# Razporeditev: %v", game.Deal)
}

// Played adds a move.
func (l *Log) Played(turn Turn) {
	const localTime = "2006-01-02T15:04:05.000000000"
	l.line("- [%d] %v %s %s", turn.Seat, turn.Card, turn.Asked.Format(localTime), turn.Answered.Format(localTime))
	if trick := turn.Completed; trick != nil {
		l.line("= [%d] pobral %d", trick.Best().Seat, trick.Value())
	}
}

// Ended writes the block.
func (l *Log) Ended(result Result, totals Points) error {
	l.line("# Izid: %s", outcome(result.Forfeit))
	l.line("# Dobljene točke: %v\n# Skupne točke: %v\n>>>\n", result.Points, totals)
	_, err := l.Out.Write(l.block)
	return err
}

func outcome(f *Forfeit) string {
	switch {
	case f == nil:
		return "regularen"
	case f.Offence == Timeout:
		return fmt.Sprintf("igralec [%d] je prekoračil časovno omejitev", f.Seat)
	case f.Offence == Crash:
		return fmt.Sprintf("igralec [%d] je odigral neveljavno potezo (null)", f.Seat)
	}
	return fmt.Sprintf("igralec [%d] je odigral neveljavno potezo (%v)", f.Seat, f.Card)
}

func (p Points) String() string { return fmt.Sprintf("[%d, %d, %d, %d]", p[0], p[1], p[2], p[3]) }
