package poison

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/sweeplab/sweeplab/internal/base/process"
	"github.com/sweeplab/sweeplab/internal/base/rng"
)

// The unrelated generators that come from one game's seed.
const (
	shuffleStream = iota
	seatStream
)

// Bot plays one seat of one game.
type Bot interface {
	// Choose returns a move of the active player, who has one. The view is a
	// copy without the cards that the seat may not see, and lasts for the call.
	// An error forfeits the game, unless it is [process.ErrMachine].
	Choose(ctx context.Context, view *State) (Move, error)
}

// Entrant is a bot that can be seated any number of times.
type Entrant struct {
	Name string
	// New returns a bot whose only source of chance is random.
	New func(random *rand.Rand) Bot
}

// Turn is a move that was made.
type Turn struct {
	Player, Pile int
	Card         Card
	// Taken is the size of the pile if it exploded, or else 0.
	Taken int
}

// Game is a game about to be played.
type Game struct {
	// Rules must pass their check.
	Rules Rules
	// Seats has an entrant for each player.
	Seats []Entrant
	// Seed fixes the deals and the bots' chances.
	Seed uint64
	// OnTurn, if set, hears of each move.
	OnTurn func(Turn)
	// OnRound, if set, gets the last state of each round, counted from 0.
	OnRound func(round int, end *State)
}

// Forfeit is a game that a player lost by an illegal move, a crash or a timeout.
type Forfeit struct {
	Player, Round int
	Cause         error
}

// Outcome is how a game ended.
type Outcome struct {
	// Totals are the penalties of the rounds that were finished.
	Totals []int
	// Forfeit is nil after a whole game.
	Forfeit *Forfeit
}

// Winners returns the players with the lowest total or, after a forfeit, all but the offender.
func (o Outcome) Winners() (players []int) {
	lowest := slices.Min(o.Totals)
	for player, total := range o.Totals {
		if o.Forfeit == nil && total == lowest || o.Forfeit != nil && player != o.Forfeit.Player {
			players = append(players, player)
		}
	}
	return players
}

// Play referees the game. A forfeit is an outcome, not an error.
func (g Game) Play(ctx context.Context) (Outcome, error) {
	bots := make([]Bot, len(g.Seats))
	for seat, entrant := range g.Seats {
		bots[seat] = entrant.New(rand.New(rand.NewPCG(rng.Hash(g.Seed, seatStream, uint64(seat)), 0)))
	}
	outcome, view := Outcome{Totals: make([]int, len(bots))}, new(State)
	for round := range g.Rules.Rounds {
		s := g.Rules.Deal(g.Rules.Shuffled(g.Seed, round), round%len(bots))
		for len(s.Hands[s.Active]) > 0 {
			err := g.playTurn(ctx, s, view, bots[s.Active])
			switch {
			case ctx.Err() != nil:
				return Outcome{}, context.Cause(ctx)
			case errors.Is(err, process.ErrMachine):
				return Outcome{}, err
			case err != nil:
				outcome.Forfeit = &Forfeit{s.Active, round, err}
				return outcome, nil
			}
		}
		for player, penalty := range appendPenalties(nil, s.taken()) {
			outcome.Totals[player] += penalty
		}
		if g.OnRound != nil {
			g.OnRound(round, s)
		}
	}
	return outcome, nil
}

func (g Game) playTurn(ctx context.Context, s, view *State, bot Bot) error {
	s.copyTo(view)
	if g.Rules.Hidden {
		view.hide()
	}
	move, err := bot.Choose(ctx, view)
	if err != nil {
		return err
	}
	if !s.legal(move) {
		return fmt.Errorf("illegal move: card %d on pile %d", move.Card+1, move.Pile+1)
	}
	turn := Turn{Player: s.Active, Pile: move.Pile, Card: s.card(move)}
	turn.Taken = s.Play(move)
	if g.OnTurn != nil {
		g.OnTurn(turn)
	}
	return nil
}
