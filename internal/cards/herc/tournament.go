package herc

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/cards/tournament"
)

// gamesADuel is the number of games that two bots play on one deal.
const gamesADuel = 2

// Tournament is a round robin of two or more bots. On each deal, every two play
// as A B A B and as B A B A, and more points over all deals take their duel.
type Tournament struct {
	Entrants []Entrant
	// Absent are listed beneath the standings.
	Absent []tournament.Absentee
	Dealer Dealer
	// Clock is a seat's time for one game, or 0 for no limit.
	Clock time.Duration
}

// Play plays the deals, and writes the standings.
func (t Tournament) Play(ctx context.Context, options tournament.Options, out io.Writer) error {
	names := lists.Map(t.Entrants, func(e Entrant) string { return e.Name })
	d := &duels{
		Tournament: t, ahead: map[int64]Deal{}, points: tournament.Square(len(names)),
		standings: tournament.NewStandings(names, tournament.Measure{Heading: "Points a game", High: halfDeck, Forfeit: halfDeck, Decimals: 1}),
	}
	// Players last from deal to deal, and are killed only if the run stops during one.
	alive, kill := context.WithCancel(ctx)
	defer kill()
	play := func(ctx context.Context, job tournament.Deal) (dealResult, error) {
		defer context.AfterFunc(ctx, kill)()
		return d.playDeal(ctx, alive, job)
	}
	err := tournament.Run(ctx, options, play, d.record)
	var closing sync.WaitGroup // together, since each player may take a second to leave
	for _, player := range slices.Concat(d.idle...) {
		closing.Go(player.Close)
	}
	closing.Wait()
	if err != nil {
		return err
	}
	return d.standings.Write(out, options.Format, d.report())
}

// duels is a tournament in progress.
type duels struct {
	Tournament
	standings *tournament.Standings
	points    [][]float64 // points[a][b] is what a has scored against b

	mutex sync.Mutex
	dealt int64
	ahead map[int64]Deal // dealt and not yet taken
	// idle are the line-ups that play no deal now. Each has two
	// players for each entrant in turn, since partners share nothing.
	idle [][]Player
}

// take returns a deal by its number, in any order, and a line-up if one is idle.
func (d *duels) take(number int64) (deal Deal, players []Player) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	for ; d.dealt <= number; d.dealt++ {
		d.ahead[d.dealt] = d.Dealer()
	}
	deal = d.ahead[number]
	delete(d.ahead, number)
	if len(d.idle) > 0 {
		players, d.idle = d.idle[0], d.idle[1:]
	}
	return deal, players
}

// A dealResult is all the games of one deal.
type dealResult struct {
	points   [][]float64 // points[a][b] is what a scored against b, once for each game
	forfeits []duelForfeit
}

type duelForfeit struct {
	*Forfeit
	entrant, opponent int
}

func (d *duels) playDeal(ctx, alive context.Context, job tournament.Deal) (dealResult, error) {
	deal, players := d.take(job.Number)
	defer func() {
		d.mutex.Lock()
		defer d.mutex.Unlock()
		d.idle = append(d.idle, players)
	}()
	for len(players) < 2*len(d.Entrants) {
		player, err := d.Entrants[len(players)/2].seat(alive)
		if err != nil {
			return dealResult{}, err
		}
		players = append(players, player)
	}
	game := Game{Deal: deal, Seed: job.Seed, Clocks: [...]time.Duration{d.Clock, d.Clock, d.Clock, d.Clock}}
	played := dealResult{points: tournament.Square(len(d.Entrants))}
	for a := range d.Entrants {
		for b := range d.Entrants {
			if a == b {
				continue
			}
			game.Players = [...]Player{players[2*a], players[2*b], players[2*a+1], players[2*b+1]}
			result, err := game.playWithReplays(ctx)
			if err != nil {
				return dealResult{}, err
			}
			played.add([...]int{a, b}, result)
		}
	}
	return played, nil
}

func (r *dealResult) add(sides [2]int, result Result) {
	for side, entrant := range sides {
		opponent := sides[1-side]
		r.points[entrant][opponent] += float64(result.Points[side])
		if f := result.Forfeit; f != nil && f.Seat.side() == side {
			r.forfeits = append(r.forfeits, duelForfeit{f, entrant, opponent})
		}
	}
}

func (d *duels) record(r dealResult, warn func(string)) error {
	for a, row := range r.points {
		for b, points := range row {
			d.points[a][b] += points
			row[b] = points / gamesADuel
		}
	}
	d.standings.AddDuels(r.points)
	for _, f := range r.forfeits {
		if d.standings.AddForfeit(f.entrant) {
			warn(fmt.Sprintf("%s forfeits for the first time, on deal %d in seat %d against %s: %v",
				d.standings.Name(f.entrant), d.standings.Deals(), f.Seat, d.standings.Name(f.opponent), f.Cause))
		}
	}
	return nil
}

func (d *duels) report() tournament.Report {
	won, points := make([]float64, len(d.points)), make([]float64, len(d.points))
	for a, row := range d.points {
		for b, scored := range row {
			if a != b {
				won[a] += float64(cmp.Compare(scored, d.points[b][a])+1) / 2 // 0, ½ or 1
				points[a] += scored
			}
		}
	}
	return tournament.Report{
		Title: "Herc",
		Totals: []tournament.Total{
			{Heading: "Duel points", Values: won, Ranks: true},
			{Heading: "Game points", Values: points, Ranks: true},
			d.standings.Forfeits(),
		},
		Notes:  []string{"Every two bots play each deal from both sides. Duel points rank them, and then game points."},
		Absent: d.Absent,
	}
}
