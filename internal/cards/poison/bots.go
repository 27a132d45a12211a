package poison

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/sweeplab/sweeplab/internal/base/process"
	"github.com/sweeplab/sweeplab/internal/cards/tournament"
)

var strategies = []struct {
	name string
	pick strategy
}{
	{"simple", first}, {"random", uniform}, {"lowest", lowest}, {"dump", dump}, {"optimal", optimal}, {"collect", collect},
}

// BuiltinNames returns the names of the built-in bots.
func BuiltinNames() (names []string) {
	for _, s := range strategies {
		names = append(names, s.name)
	}
	return append(names, "strong")
}

// ParseBot returns a built-in bot, or the program in exec:COMMAND, which gets the
// clock for each turn. Zero is no clock.
func ParseBot(text string, clock time.Duration) (Entrant, error) {
	command, found := strings.CutPrefix(text, "exec:")
	if !found {
		return ParseBuiltin(text)
	}
	args, err := tournament.ParseCommand(command)
	return Entrant{Name: process.Mask(text), New: func(*rand.Rand) Bot { return program{args, cmp.Or(clock, math.MaxInt64)} }}, err
}

// ParseBuiltin returns the bot with one of the [BuiltinNames], or strong:work=N.
func ParseBuiltin(text string) (Entrant, error) {
	for _, s := range strategies {
		if s.name == text {
			return Entrant{Name: text, New: s.pick.seat}, nil
		}
	}
	if name, _, _ := strings.Cut(text, ":"); name != "strong" {
		return Entrant{}, fmt.Errorf("unknown bot %.60q: the built-in ones are %s", text, strings.Join(BuiltinNames(), ", "))
	}
	work, err := strongWork.Parse(text)
	if err != nil {
		return Entrant{}, fmt.Errorf("bot %.60q: %w", text, err)
	}
	return Entrant{Name: text, New: func(random *rand.Rand) Bot { return &strong{work: work, random: random} }}, nil
}

// A strategy picks one of the legal moves, which come by card and then by pile.
type strategy func(s *State, moves []Move, random *rand.Rand) Move

type strategyBot struct {
	pick   strategy
	random *rand.Rand
	moves  []Move
}

func (pick strategy) seat(random *rand.Rand) Bot {
	return &strategyBot{pick: pick, random: random}
}

func (b *strategyBot) Choose(_ context.Context, view *State) (Move, error) {
	b.moves = view.appendMoves(b.moves[:0])
	return b.pick(view, b.moves, b.random), nil
}

// least returns the first move with the lowest key, and among those the lowest tiebreak.
func least(moves []Move, rank func(Move) (key, tiebreak int)) Move {
	best := moves[0]
	bestKey, bestTiebreak := rank(best)
	for _, move := range moves[1:] {
		if key, tiebreak := rank(move); key < bestKey || key == bestKey && tiebreak < bestTiebreak {
			best, bestKey, bestTiebreak = move, key, tiebreak
		}
	}
	return best
}

func first(_ *State, moves []Move, _ *rand.Rand) Move { return moves[0] }

func uniform(_ *State, moves []Move, random *rand.Rand) Move {
	return moves[random.IntN(len(moves))]
}

func lowest(s *State, moves []Move, _ *rand.Rand) Move {
	return least(moves, func(m Move) (int, int) { return int(s.card(m).Value), s.Piles[m.Pile].sum() })
}

func dump(s *State, moves []Move, _ *rand.Rand) Move {
	if move := lowest(s, moves, nil); !s.explodes(move) {
		return move
	}
	return highestOnEmptiest(s, moves)
}

func optimal(s *State, moves []Move, _ *rand.Rand) Move {
	if move := highestSafe(s, moves); !s.explodes(move) {
		return move
	}
	return highestOnEmptiest(s, moves)
}

func collect(s *State, moves []Move, _ *rand.Rand) Move {
	if move := highestSafe(s, moves); !s.explodes(move) {
		return move
	}
	deck := s.Decks[s.Active].tally()
	return least(moves, func(m Move) (int, int) {
		taken := s.Piles[m.Pile].tally()
		taken[s.card(m).Colour]++
		taken.add(&deck)
		return -int(slices.Max(taken[green+1:])), 0
	})
}

// highestSafe returns a move that explodes only if all do.
func highestSafe(s *State, moves []Move) Move {
	return least(moves, func(m Move) (int, int) {
		if s.explodes(m) {
			return 0, 0
		}
		return -int(s.card(m).Value), 0
	})
}

func highestOnEmptiest(s *State, moves []Move) Move {
	return least(moves, func(m Move) (int, int) { return -int(s.card(m).Value), len(s.Piles[m.Pile]) })
}
