// Package event plays a series of Tarok games, and keeps its scores and logs.
package tarok

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strconv"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/sweeplab/sweeplab/internal/base/rng"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/cards/tournament"
	"github.com/sweeplab/sweeplab/internal/view/table"
)

// MaxEntrants bounds the games of one deal, which are 11,880 for so many.
const MaxEntrants = 12

// Seating has the entrant in each seat.
type Seating [Seats]int

// OneTable seats four entrants in their order, so that a deal is one game.
func OneTable() []Seating { return []Seating{{0, 1, 2, 3}} }

// AllSeatings seats every four of the entrants in all 24 ways, as a tournament does.
func AllSeatings(entrants int) []Seating {
	var seatings []Seating
	for _, seats := range combin.Permutations(entrants, Seats) {
		seatings = append(seatings, Seating(seats))
	}
	return seatings
}

// Event plays each of its deals once in each of its seatings.
type Event struct {
	Entrants []Entrant
	Seatings []Seating
	Logs     Logs
	// Warn, if set, is told of each entrant's first forfeit once its deal is over, with the place to write to.
	Warn func(log io.Writer, message string)
}

// Logs each get one write after every game, unless they are nil.
type Logs struct{ CSV, Trace, Statistics io.Writer }

// played is a game with its place in the event.
type played struct {
	*Game
	deal    int64
	seating Seating
}

// Run plays the event and writes the standings. With one worker, each game is
// logged before the next begins, and no entrant plays two games at once.
func (e Event) Run(ctx context.Context, options tournament.Options, out io.Writer) error {
	scoreboard := newScoreboard(e)
	referee := tournament.Func[[]played](func(ctx context.Context, deal tournament.Deal) ([]played, error) {
		var pending []played
		cards := NewDeal(deal.Seed)
		for i, seating := range e.Seatings {
			var bots [Seats]Bot
			for seat, entrant := range seating {
				bots[seat] = e.Entrants[entrant].New(rng.Hash(deal.Seed, uint64(i), uint64(seat)))
			}
			game := played{Play(cards, bots), deal.Number, seating}
			if ctx.Err() != nil { // clients that were cut off with the run have not forfeited
				return nil, context.Cause(ctx)
			}
			if f := game.Forfeit; f != nil && errors.Is(f.Cause, ErrAbsent) {
				return nil, fmt.Errorf("%s %w", scoreboard.standings.Name(seating[f.Seat]), f.Cause)
			}
			if options.Workers != 1 {
				pending = append(pending, game)
			} else if err := scoreboard.enter(game); err != nil {
				return nil, err
			}
		}
		return pending, nil
	})
	record := func(pending []played, log io.Writer) error {
		for _, game := range pending {
			if err := scoreboard.enter(game); err != nil {
				return err
			}
		}
		scoreboard.warn(log)
		return nil
	}
	if err := tournament.Run(ctx, options, referee.Shared, record); err != nil {
		return err
	}
	return scoreboard.standings.Write(out, options.Format, scoreboard.report(options.Seed))
}

func itoa(n int64) string { return strconv.FormatInt(n, 10) }

// bid is empty if the game ended before the seat had bid.
func (p played) bid(seat int) string {
	if seat >= len(p.Bids) {
		return ""
	}
	return p.Bids[seat].String()
}

// role is empty for the bystanders of a forfeit.
func (p played) role(seat int) string {
	switch {
	case p.Forfeit != nil && p.Forfeit.Seat == seat:
		return "forfeit"
	case p.Forfeit != nil:
		return ""
	case seat == p.Declarer:
		return "declarer"
	case seat == p.Partner():
		return "partner"
	}
	return "defender"
}

func (b *scoreboard) writeCSV(text *bytes.Buffer, game played) error {
	var rows [][]string
	if b.games == 1 {
		rows = append(rows, []string{"game", "deal", "seat", "bot", "bid", "role", "score", "total"})
	}
	for seat, score := range game.Scores() {
		entrant := game.seating[seat]
		rows = append(rows, []string{
			itoa(b.games), itoa(game.deal + 1), strconv.Itoa(seat), userfile.ForSpreadsheet(b.standings.Name(entrant)),
			game.bid(seat), game.role(seat), strconv.Itoa(score), itoa(b.tallies[entrant].total),
		})
	}
	return csv.NewWriter(text).WriteAll(rows)
}

func (b *scoreboard) writeTrace(text *bytes.Buffer, game played) error {
	fmt.Fprintf(text, "game %d, deal %d\n", b.games, game.deal+1)
	for seat, entrant := range game.seating {
		fmt.Fprintf(text, "seat %d: %s (%s)\n", seat, Spell(game.Deal.Hand(seat)), b.standings.Name(entrant))
	}
	fmt.Fprintf(text, "talon: %s\n", Spell(game.Deal.Talon()))
	for seat, bid := range game.Bids {
		fmt.Fprintf(text, "seat %d bids %v\n", seat, bid)
	}
	if e := game.Exchange; e.Taken != nil {
		fmt.Fprintf(text, "seat %d takes %s, discards %s\n", game.Declarer, Spell(e.Taken), Spell(e.Discarded))
	}
	for _, trick := range game.Tricks {
		if len(trick.Cards) == Seats {
			fmt.Fprintf(text, "seat %d leads: %s, seat %d wins %d\n", trick.Leader, Spell(trick.Cards), trick.Winner(), trick.Points())
		} else if len(trick.Cards) > 0 {
			fmt.Fprintf(text, "seat %d leads: %s\n", trick.Leader, Spell(trick.Cards))
		}
	}
	scores := game.Scores()
	fmt.Fprintf(text, "%s\nscores: %d %d %d %d\n\n", game.Outcome(), scores[0], scores[1], scores[2], scores[3])
	return nil
}

func (b *scoreboard) writeStatistics(text *bytes.Buffer, game played) error {
	statistics := table.Table{
		Title:    fmt.Sprintf("Game %d: %s", b.games, game.Outcome()),
		Columns:  []table.Column{table.Numbers("Seat"), table.Words("Bot"), table.Words("Bid"), table.Numbers("Score")},
		Sections: make([]table.Section, 1),
	}
	for _, heading := range tallyHeadings {
		statistics.Columns = append(statistics.Columns, table.Numbers(heading))
	}
	for seat, score := range game.Scores() {
		entrant := game.seating[seat]
		row := table.Row{strconv.Itoa(seat), b.standings.Name(entrant), game.bid(seat), strconv.Itoa(score)}
		for _, figure := range b.tallies[entrant].figures() {
			row = append(row, itoa(figure))
		}
		statistics.Sections[0] = append(statistics.Sections[0], row)
	}
	if err := table.WriteText(text, statistics); err != nil {
		return err
	}
	return text.WriteByte('\n')
}
