package tarok

import (
	"bytes"
	"fmt"
	"io"

	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/cards/tournament"
)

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
	games     int64
	tallies   []tally
	atDeal    []tally // the tallies when the current deal began
	standings *tournament.Standings
}

func newScoreboard(e Event) *scoreboard {
	names := lists.Map(e.Entrants, func(e Entrant) string { return e.Name })
	measure := tournament.Measure{Heading: "Score a game", Low: ForfeitScore, High: -ForfeitScore, Forfeit: -ForfeitScore, Decimals: 1}
	return &scoreboard{Event: e, tallies: make([]tally, len(names)), atDeal: make([]tally, len(names)), standings: tournament.NewStandings(names, measure)}
}

func (b *scoreboard) enter(game played) error {
	b.games++
	b.count(game)
	if b.games%int64(len(b.Seatings)) == 0 {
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
	scores := game.Scores()
	for seat, entrant := range game.seating {
		t := &b.tallies[entrant]
		t.games++
		t.total += int64(scores[seat])
		switch fault := game.Forfeit; {
		case fault != nil && fault.Seat == seat:
			if t.forfeits++; t.forfeits == 1 {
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

// warn reports the first forfeits that it has not reported before.
func (b *scoreboard) warn(log io.Writer) {
	for entrant := range b.tallies {
		if t := &b.tallies[entrant]; b.Warn != nil && t.forfeits > 0 && !t.warned {
			t.warned = true
			b.Warn(log, b.firstForfeit(entrant))
		}
	}
}

func (b *scoreboard) firstForfeit(entrant int) string {
	return fmt.Sprintf("%s first forfeited in %s", b.standings.Name(entrant), b.tallies[entrant].firstFault)
}

// tallyHeadings name the figures of a tally.
var tallyHeadings = [...]string{"Total", "Games", "Declared", "Made", "Forfeits"}

func (t tally) figures() [len(tallyHeadings)]int64 {
	return [...]int64{t.total, t.games, t.declared, t.made, t.forfeits}
}

func (b *scoreboard) report(seed int64) tournament.Report {
	report := tournament.Report{Title: "Tarok", Notes: []string{fmt.Sprintf("Games: %d. Seed: %d.", b.games, seed)}}
	if report.Unranked = len(b.Seatings) == 1; report.Unranked {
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
