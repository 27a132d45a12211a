package duel

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/sweeplab/sweeplab/internal/cards/herc"
	"github.com/sweeplab/sweeplab/internal/cards/tournament"
)

// A shoe lets workers take a dealer's deals by number, each once, in any order.
type shoe struct {
	mutex  sync.Mutex
	dealer herc.Dealer
	dealt  int64
	ahead  map[int64]herc.Deal // dealt and not yet taken
}

func (s *shoe) take(number int64) herc.Deal {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for ; s.dealt <= number; s.dealt++ {
		s.ahead[s.dealt] = s.dealer()
	}
	defer delete(s.ahead, number)
	return s.ahead[number]
}

// A round is all the games of one deal.
type round struct {
	points   [][]float64 // points[a][b] is what a scored against b, once for each game
	forfeits []forfeit
}

type forfeit struct {
	*herc.Forfeit
	entrant, opponent int
}

// A referee is one worker, with players of its own.
type referee struct {
	entrants []herc.Entrant
	clock    time.Duration
	deals    *shoe
	// players has two for each entrant in turn, since partners share nothing.
	players []herc.Player
}

func (r *referee) Play(ctx context.Context, deal tournament.Deal) (round, error) {
	for len(r.players) < 2*len(r.entrants) {
		entrant := r.entrants[len(r.players)/2]
		player, err := entrant.New(ctx)
		if err != nil {
			return round{}, fmt.Errorf("bot %s: %w", entrant.Name, err)
		}
		r.players = append(r.players, player)
	}
	game := herc.Game{Deal: r.deals.take(deal.Number), Seed: deal.Seed, Clocks: [...]time.Duration{r.clock, r.clock, r.clock, r.clock}}
	played := round{points: square(len(r.entrants))}
	for a := range r.entrants {
		for b := range r.entrants {
			if a == b {
				continue
			}
			game.Players = [...]herc.Player{r.players[2*a], r.players[2*b], r.players[2*a+1], r.players[2*b+1]}
			result, err := game.Play(ctx)
			if err != nil {
				return round{}, err
			}
			played.add([...]int{a, b}, result)
		}
	}
	return played, nil
}

func (r *round) add(sides [2]int, result herc.Result) {
	for side, entrant := range sides {
		opponent := sides[1-side]
		r.points[entrant][opponent] += float64(result.Points[side])
		if f := result.Forfeit; f != nil && f.Seat.Side() == side {
			r.forfeits = append(r.forfeits, forfeit{f, entrant, opponent})
		}
	}
}

// Close ends the players together, since each may take a second to leave.
func (r *referee) Close() {
	var closing sync.WaitGroup
	for _, player := range r.players {
		closing.Go(player.Close)
	}
	closing.Wait()
}
