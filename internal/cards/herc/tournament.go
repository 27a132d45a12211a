package herc

import (
	"cmp"
	"context"
	"fmt"
	"io"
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
	// Warn is told of each bot's first forfeit, with the place to write to.
	Warn func(log io.Writer, message string)
}

// Play plays the deals, and writes the standings.
func (t Tournament) Play(ctx context.Context, options tournament.Options, out io.Writer) error {
	names := lists.Map(t.Entrants, func(e Entrant) string { return e.Name })
	s := duelScore{
		standings: tournament.NewStandings(names, tournament.Measure{Heading: "Points a game", High: Half, Forfeit: Half, Decimals: 1}),
		points:    tournament.Square(len(names)), forfeits: make([]float64, len(names)), warn: t.Warn,
	}
	deals := &dealQueue{dealer: t.Dealer, ahead: map[int64]Deal{}}
	newReferee := func() tournament.Referee[dealResult] {
		return &duelReferee{entrants: t.Entrants, clock: t.Clock, deals: deals}
	}
	if err := tournament.Run(ctx, options, newReferee, s.record); err != nil {
		return err
	}
	report := s.report()
	report.Absent = t.Absent
	return s.standings.Write(out, options.Format, report)
}

type duelScore struct {
	standings *tournament.Standings
	points    [][]float64 // points[a][b] is what a has scored against b
	forfeits  []float64
	warn      func(io.Writer, string)
}

func (s *duelScore) record(r dealResult, log io.Writer) error {
	for a, row := range r.points {
		for b, points := range row {
			s.points[a][b] += points
			row[b] = points / gamesADuel
		}
	}
	s.standings.AddDuels(r.points)
	for _, f := range r.forfeits {
		if s.forfeits[f.entrant]++; s.forfeits[f.entrant] == 1 {
			s.warn(log, fmt.Sprintf("%s forfeits for the first time, on deal %d in seat %d against %s: %v",
				s.standings.Name(f.entrant), s.standings.Deals(), f.Seat, s.standings.Name(f.opponent), f.Cause))
		}
	}
	return nil
}

func (s *duelScore) report() tournament.Report {
	duels, points := make([]float64, len(s.points)), make([]float64, len(s.points))
	for a, row := range s.points {
		for b, scored := range row {
			if a != b {
				duels[a] += float64(cmp.Compare(scored, s.points[b][a])+1) / 2 // 0, ½ or 1
				points[a] += scored
			}
		}
	}
	return tournament.Report{
		Title: "Herc",
		Totals: []tournament.Total{
			{Heading: "Duel points", Values: duels, Ranks: true},
			{Heading: "Game points", Values: points, Ranks: true},
			{Heading: "Forfeits", Values: s.forfeits},
		},
		Notes: []string{"Every two bots play each deal from both sides. Duel points rank them, and then game points."},
	}
}

// A dealQueue lets workers take a dealer's deals by number, each once, in any order.
type dealQueue struct {
	mutex  sync.Mutex
	dealer Dealer
	dealt  int64
	ahead  map[int64]Deal // dealt and not yet taken
}

func (s *dealQueue) take(number int64) Deal {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for ; s.dealt <= number; s.dealt++ {
		s.ahead[s.dealt] = s.dealer()
	}
	defer delete(s.ahead, number)
	return s.ahead[number]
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

// A duelReferee is one worker, with players of its own.
type duelReferee struct {
	entrants []Entrant
	clock    time.Duration
	deals    *dealQueue
	// players has two for each entrant in turn, since partners share nothing.
	players []Player
}

func (r *duelReferee) Play(ctx context.Context, deal tournament.Deal) (dealResult, error) {
	for len(r.players) < 2*len(r.entrants) {
		entrant := r.entrants[len(r.players)/2]
		player, err := entrant.New(ctx)
		if err != nil {
			return dealResult{}, fmt.Errorf("bot %s: %w", entrant.Name, err)
		}
		r.players = append(r.players, player)
	}
	game := Game{Deal: r.deals.take(deal.Number), Seed: deal.Seed, Clocks: [...]time.Duration{r.clock, r.clock, r.clock, r.clock}}
	played := dealResult{points: tournament.Square(len(r.entrants))}
	for a := range r.entrants {
		for b := range r.entrants {
			if a == b {
				continue
			}
			game.Players = [...]Player{r.players[2*a], r.players[2*b], r.players[2*a+1], r.players[2*b+1]}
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
		if f := result.Forfeit; f != nil && f.Seat.Side() == side {
			r.forfeits = append(r.forfeits, duelForfeit{f, entrant, opponent})
		}
	}
}

// Close ends the players together, since each may take a second to leave.
func (r *duelReferee) Close() {
	var closing sync.WaitGroup
	for _, player := range r.players {
		closing.Go(player.Close)
	}
	closing.Wait()
}
