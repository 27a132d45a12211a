package bots

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/sweeplab/sweeplab/internal/cards/poison"
)

// A strategy picks one of the legal moves, which come by card and then by pile.
type strategy func(s *poison.State, moves []poison.Move, random *rand.Rand) poison.Move

type strategyBot struct {
	pick   strategy
	random *rand.Rand
	moves  []poison.Move
}

func (pick strategy) seat(random *rand.Rand) poison.Bot {
	return &strategyBot{pick: pick, random: random}
}

func (b *strategyBot) Choose(_ context.Context, view *poison.State) (poison.Move, error) {
	b.moves = view.Moves(b.moves[:0])
	return b.pick(view, b.moves, b.random), nil
}

// least returns the first move with the lowest key, and among those the lowest tiebreak.
func least(moves []poison.Move, rank func(poison.Move) (key, tiebreak int)) poison.Move {
	best := moves[0]
	bestKey, bestTiebreak := rank(best)
	for _, move := range moves[1:] {
		if key, tiebreak := rank(move); key < bestKey || key == bestKey && tiebreak < bestTiebreak {
			best, bestKey, bestTiebreak = move, key, tiebreak
		}
	}
	return best
}

func first(_ *poison.State, moves []poison.Move, _ *rand.Rand) poison.Move { return moves[0] }

func uniform(_ *poison.State, moves []poison.Move, random *rand.Rand) poison.Move {
	return moves[random.IntN(len(moves))]
}

func lowest(s *poison.State, moves []poison.Move, _ *rand.Rand) poison.Move {
	return least(moves, func(m poison.Move) (int, int) { return int(s.Card(m).Value), s.Piles[m.Pile].Sum() })
}

func dump(s *poison.State, moves []poison.Move, _ *rand.Rand) poison.Move {
	if move := lowest(s, moves, nil); !s.Explodes(move) {
		return move
	}
	return highestOnEmptiest(s, moves)
}

func optimal(s *poison.State, moves []poison.Move, _ *rand.Rand) poison.Move {
	if move := highestSafe(s, moves); !s.Explodes(move) {
		return move
	}
	return highestOnEmptiest(s, moves)
}

func collect(s *poison.State, moves []poison.Move, _ *rand.Rand) poison.Move {
	if move := highestSafe(s, moves); !s.Explodes(move) {
		return move
	}
	deck := s.Decks[s.Active].Tally()
	return least(moves, func(m poison.Move) (int, int) {
		taken := s.Piles[m.Pile].Tally()
		taken[s.Card(m).Colour]++
		taken.Add(&deck)
		return -int(slices.Max(taken[poison.Green+1:])), 0
	})
}

// highestSafe returns a move that explodes only if all do.
func highestSafe(s *poison.State, moves []poison.Move) poison.Move {
	return least(moves, func(m poison.Move) (int, int) {
		if s.Explodes(m) {
			return 0, 0
		}
		return -int(s.Card(m).Value), 0
	})
}

func highestOnEmptiest(s *poison.State, moves []poison.Move) poison.Move {
	return least(moves, func(m poison.Move) (int, int) { return -int(s.Card(m).Value), len(s.Piles[m.Pile]) })
}
