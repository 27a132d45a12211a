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

	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/base/rng"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/cards/tournament"
	"github.com/sweeplab/sweeplab/internal/view/table"
)

// MaxEntrants bounds the games of one deal, which are 11,880 for so many.
const MaxEntrants = 12

// A seating has the entrant in each seat.
type seating [Seats]int

// allSeatings seats every four of the entrants in all 24 ways.
func allSeatings(entrants int) []seating {
	return lists.Map(combin.Permutations(entrants, Seats), func(seats []int) seating { return seating(seats) })
}

// Event plays each of its deals once in every seating, as a tournament. Dumb fills empty seats.
type Event struct {
	Entrants []Entrant
	// OneTable keeps up to four entrants in their seats instead, so that a deal is one game.
	OneTable bool
	Logs     Logs
}

// Logs each get one write after every game, unless they are nil.
type Logs struct{ CSV, Trace, Statistics io.Writer }

// played is a game with its place in the event.
type played struct {
	*gameRecord
	deal    int64
	seating seating
}

// Play plays the event and writes the standings. With one worker, each game is
// logged before the next begins, and no entrant plays two games at once.
func (e Event) Play(ctx context.Context, options tournament.Options, out io.Writer) error {
	for len(e.Entrants) < Seats {
		e.Entrants = append(e.Entrants, dumbEntrant)
	}
	seatings := []seating{{0, 1, 2, 3}}
	if !e.OneTable {
		seatings = allSeatings(len(e.Entrants))
	}
	scoreboard := newScoreboard(e, len(seatings))
	playDeal := func(ctx context.Context, deal tournament.Deal) ([]played, error) {
		var pending []played
		cards := newDeal(deal.Seed)
		for i, seating := range seatings {
			var bots [Seats]Bot
			for seat, entrant := range seating {
				bots[seat] = e.Entrants[entrant].New(rng.Hash(deal.Seed, uint64(i), uint64(seat)))
			}
			game := played{playGame(cards, bots), deal.Number, seating}
			if ctx.Err() != nil { // clients that were cut off with the run have not forfeited
				return nil, context.Cause(ctx)
			}
			if f := game.Forfeit; f != nil && errors.Is(f.Cause, errAbsent) {
				return nil, fmt.Errorf("%s %w", scoreboard.standings.Name(seating[f.Seat]), f.Cause)
			}
			if options.Workers != 1 {
				pending = append(pending, game)
			} else if err := scoreboard.enter(game); err != nil {
				return nil, err
			}
		}
		return pending, nil
	}
	record := func(pending []played, warn func(string)) error {
		for _, game := range pending {
			if err := scoreboard.enter(game); err != nil {
				return err
			}
		}
		scoreboard.warnOfForfeits(warn)
		return nil
	}
	if err := tournament.Run(ctx, options, playDeal, record); err != nil {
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
	case seat == p.partner():
		return "partner"
	}
	return "defender"
}

func (b *scoreboard) writeCSV(text *bytes.Buffer, game played) error {
	var rows [][]string
	if b.games == 1 {
		rows = append(rows, []string{"game", "deal", "seat", "bot", "bid", "role", "score", "total"})
	}
	for seat, score := range game.scores() {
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
		fmt.Fprintf(text, "seat %d: %s (%s)\n", seat, spell(game.Deal.hand(seat)), b.standings.Name(entrant))
	}
	fmt.Fprintf(text, "talon: %s\n", spell(game.Deal.talon()))
	for seat, bid := range game.Bids {
		fmt.Fprintf(text, "seat %d bids %v\n", seat, bid)
	}
	if e := game.Exchange; e.Taken != nil {
		fmt.Fprintf(text, "seat %d takes %s, discards %s\n", game.Declarer, spell(e.Taken), spell(e.Discarded))
	}
	for _, trick := range game.Tricks {
		if len(trick.Cards) == Seats {
			fmt.Fprintf(text, "seat %d leads: %s, seat %d wins %d\n", trick.Leader, spell(trick.Cards), trick.winner(), trick.points())
		} else if len(trick.Cards) > 0 {
			fmt.Fprintf(text, "seat %d leads: %s\n", trick.Leader, spell(trick.Cards))
		}
	}
	scores := game.scores()
	fmt.Fprintf(text, "%s\nscores: %d %d %d %d\n\n", game.outcome(), scores[0], scores[1], scores[2], scores[3])
	return nil
}

func (b *scoreboard) writeStatistics(text *bytes.Buffer, game played) error {
	statistics := table.Table{
		Title:    fmt.Sprintf("Game %d: %s", b.games, game.outcome()),
		Columns:  []table.Column{table.Numbers("Seat"), table.Words("Bot"), table.Words("Bid"), table.Numbers("Score")},
		Sections: make([]table.Section, 1),
	}
	for _, heading := range tallyHeadings {
		statistics.Columns = append(statistics.Columns, table.Numbers(heading))
	}
	for seat, score := range game.scores() {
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

// tally is an entrant's running statistics.
type tally struct {
	games, total, declared, made, forfeits int64
	// firstFault is the cause of the first forfeit, with its game.
	firstFault string
	warned     bool
}

// scoreboard takes the games in order.
type scoreboard struct {
	Event
	games, gamesADeal int64
	tallies           []tally
	atDeal            []tally // the tallies when the current deal began
	standings         *tournament.Standings
}

func newScoreboard(e Event, gamesADeal int) *scoreboard {
	names := lists.Map(e.Entrants, func(e Entrant) string { return e.Name })
	measure := tournament.Measure{Heading: "Score a game", Low: forfeitScore, High: -forfeitScore, Forfeit: -forfeitScore, Decimals: 1}
	return &scoreboard{Event: e, gamesADeal: int64(gamesADeal), tallies: make([]tally, len(names)), atDeal: make([]tally, len(names)), standings: tournament.NewStandings(names, measure)}
}

func (b *scoreboard) enter(game played) error {
	b.games++
	b.count(game)
	if b.games%b.gamesADeal == 0 {
		b.closeDeal()
	}
	for _, log := range []struct {
		to    io.Writer
		write func(*bytes.Buffer, played) error
	}{{b.Logs.CSV, b.writeCSV}, {b.Logs.Trace, b.writeTrace}, {b.Logs.Statistics, b.writeStatistics}} {
		if log.to == nil {
			continue
		}
		// One write for a game leaves the log whole if the run is killed.
		var text bytes.Buffer
		if err := log.write(&text, game); err != nil {
			return err
		}
		if _, err := text.WriteTo(log.to); err != nil {
			return err
		}
	}
	return nil
}

func (b *scoreboard) count(game played) {
	scores := game.scores()
	for seat, entrant := range game.seating {
		t := &b.tallies[entrant]
		t.games++
		t.total += int64(scores[seat])
		switch fault := game.Forfeit; {
		case fault != nil && fault.Seat == seat:
			t.forfeits++
			if t.forfeits == 1 {
				t.firstFault = fmt.Sprintf("game %d: %v", b.games, fault.Cause)
			}
		case fault == nil && game.Declarer == seat:
			t.declared++
			if scores[seat] > 0 {
				t.made++
			}
		}
	}
}

func (b *scoreboard) closeDeal() {
	means := make([]float64, len(b.tallies))
	for i, now := range b.tallies {
		means[i] = float64(now.total-b.atDeal[i].total) / float64(now.games-b.atDeal[i].games)
	}
	b.standings.Add(means)
	copy(b.atDeal, b.tallies)
}

// warnOfForfeits reports the first forfeits that it has not reported before.
func (b *scoreboard) warnOfForfeits(warn func(string)) {
	for entrant := range b.tallies {
		if t := &b.tallies[entrant]; t.forfeits > 0 && !t.warned {
			t.warned = true
			warn(b.firstForfeit(entrant))
		}
	}
}

func (b *scoreboard) firstForfeit(entrant int) string {
	return fmt.Sprintf("%s first forfeited in %s", b.standings.Name(entrant), b.tallies[entrant].firstFault)
}

var tallyHeadings = [...]string{"Total", "Games", "Declared", "Made", "Forfeits"}

func (t tally) figures() [len(tallyHeadings)]int64 {
	return [...]int64{t.total, t.games, t.declared, t.made, t.forfeits}
}

func (b *scoreboard) report(seed int64) tournament.Report {
	report := tournament.Report{Title: "Tarok", Unranked: b.OneTable, Notes: []string{fmt.Sprintf("Games: %d. Seed: %d.", b.games, seed)}}
	if b.OneTable {
		report.Notes = append(report.Notes, "The seats never changed, so totals do not show who is better. For that, play a tournament: cardlab tarok tournament.")
	}
	for column, heading := range tallyHeadings {
		total := tournament.Total{Heading: heading, Ranks: column == 0}
		for _, t := range b.tallies {
			total.Values = append(total.Values, float64(t.figures()[column]))
		}
		report.Totals = append(report.Totals, total)
	}
	for entrant, t := range b.tallies {
		if t.forfeits > 0 {
			report.Notes = append(report.Notes, b.firstForfeit(entrant)+".")
		}
	}
	return report
}
