package poison

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/sweeplab/sweeplab/internal/base/awake"
	"github.com/sweeplab/sweeplab/internal/base/process"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/cards/tournament"
)

// A program is an outside bot. It keeps nothing between turns: each has a new
// process, and a state file in a new folder.
type program struct {
	args  []string
	clock time.Duration
}

func (p program) Choose(ctx context.Context, view *State) (move Move, fault error) {
	err := tournament.Replay(ctx, func(*process.ContentionMeter) tournament.Attempt {
		began := awake.Now()
		move, fault = p.playTurn(ctx, view)
		if errors.Is(fault, errTimeout) {
			return tournament.Attempt{Fault: fault, Spare: -1}
		}
		return tournament.Attempt{Fault: fault, Spare: max(0, p.clock-max(0, awake.Now()-began))}
	})
	if err != nil {
		return Move{}, blameMachine(err)
	}
	return move, fault
}

var errTimeout = errors.New("timeout")

// blameMachine marks an error that is not the player's fault, such as a full disk.
func blameMachine(err error) error {
	return process.BlameMachine(fmt.Errorf("the referee cannot go on: %w", err))
}

func (p program) playTurn(ctx context.Context, view *State) (Move, error) {
	dir, err := os.MkdirTemp("", "cardlab-poison-")
	if err != nil {
		return Move{}, blameMachine(err)
	}
	defer func() { _ = os.RemoveAll(dir) }() // what a bot has made undeletable is no reason to stop
	path := filepath.Join(dir, "state.txt")
	if err := os.WriteFile(path, []byte(view.String()), 0o666); err != nil {
		return Move{}, blameMachine(err)
	}
	if err := p.run(ctx, view.Active, path); err != nil {
		return Move{}, err
	}
	next, err := readAnswer(path)
	if err != nil {
		return Move{}, fmt.Errorf("bad state file: %w", err)
	}
	move, err := view.moveTo(next)
	if err != nil {
		return Move{}, fmt.Errorf("illegal move: %w", err)
	}
	return move, nil
}

func (p program) run(ctx context.Context, player int, path string) error {
	child, err := process.Start(ctx, process.Config{Args: slices.Concat(p.args, []string{strconv.Itoa(player + 1), path})})
	if err != nil {
		return blameMachine(err)
	}
	err = child.Wait(p.clock)
	switch {
	case err == nil:
		return nil
	case errors.Is(err, process.ErrTimeout):
		return fmt.Errorf("%w: still running after %v", errTimeout, p.clock)
	case child.Stderr() != "":
		err = fmt.Errorf("%w: %s", err, child.Stderr())
	}
	if neverStarted(err) {
		return blameMachine(fmt.Errorf("the bot of player %d cannot start: %w", player+1, err))
	}
	return fmt.Errorf("crash: %w", err)
}

// neverStarted recognises the statuses with which a shell, env or the loader says that it could not run a program.
func neverStarted(err error) bool {
	const notExecutable, notFound = 126, 127
	exit, ok := errors.AsType[*process.ExitError](err)
	return ok && (exit.State.ExitCode() == notExecutable || exit.State.ExitCode() == notFound)
}

func readAnswer(path string) (*State, error) {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() { // opening a pipe would hang the referee
		return nil, errors.New("it is gone, or no longer a plain file")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, errors.Unwrap(err) // without the path, which differs from run to run
	}
	defer file.Close()
	text, err := userfile.ReadText(file, MaxText)
	if err != nil {
		return nil, err
	}
	return ParseState(text)
}

// moveTo returns the legal move that leads to the next state, or says why none
// does. The cards of a hand may have changed their order.
func (s *State) moveTo(next *State) (Move, error) {
	if len(next.Hands) != len(s.Hands) || len(next.Piles) != len(s.Piles) {
		return Move{}, errors.New("the number of players or piles has changed")
	}
	card, found := s.playedCard(next.Hands[s.Active])
	if !found {
		return Move{}, fmt.Errorf("player %d's hand is not the old one less one card", s.Active+1)
	}
	move := Move{card, s.playedPile(next, card)}
	if !s.legal(move) {
		return Move{}, fmt.Errorf("%s may not go on pile %d", s.card(move), move.Pile+1)
	}
	after := s.Clone()
	after.Play(move)
	want, got := after.comparableLines(), next.comparableLines()
	for i, line := range want {
		if i >= len(got) || got[i] != line {
			return Move{}, fmt.Errorf("%s on pile %d should have left %.80q", s.card(move), move.Pile+1, line)
		}
	}
	return move, nil
}

// playedCard returns the index of the card that the active hand has lost.
func (s *State) playedCard(rest Cards) (int, bool) {
	hand := s.Hands[s.Active]
	if len(rest) != len(hand)-1 {
		return 0, false
	}
	// If the order was kept, it tells which of several equal cards went.
	if i := firstDifference(hand, rest); slices.Equal(hand[i+1:], rest[i:]) {
		return i, true
	}
	sorted, rest := hand.sorted(), rest.sorted()
	i := firstDifference(sorted, rest)
	return slices.Index(hand, sorted[i]), slices.Equal(sorted[i+1:], rest[i:])
}

func firstDifference(longer, shorter Cards) (i int) {
	for i < len(shorter) && longer[i] == shorter[i] {
		i++
	}
	return i
}

// playedPile returns the pile that has changed. If none has, the card should have
// exploded alone, and any empty pile that takes it leads to the same state.
func (s *State) playedPile(next *State, card int) int {
	likeliest := 0
	for i, pile := range s.Piles {
		if !slices.Equal(pile, next.Piles[i]) {
			return i
		}
		if s.legal(Move{card, i}) && (len(pile) == 0 || !s.legal(Move{card, likeliest})) {
			likeliest = i
		}
	}
	return likeliest
}

// comparableLines returns the state file with all that has no order sorted.
func (s *State) comparableLines() []string {
	s = s.Clone()
	for player, hand := range s.Hands {
		s.Hands[player] = hand.sorted()
	}
	s.Unseen = s.Unseen.sorted()
	return s.lines()
}

func (cards Cards) sorted() Cards { return slices.SortedFunc(slices.Values(cards), compareCards) }
