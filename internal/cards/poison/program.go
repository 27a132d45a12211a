package poison

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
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

func newProgram(command string, clock time.Duration) (program, error) {
	args, err := process.SplitCommand(command)
	if err == nil {
		_, err = process.Find(args[0], "")
	}
	return program{args, cmp.Or(clock, math.MaxInt64)}, err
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
		return Move{}, fmt.Errorf("%w: %w", ErrReferee, err)
	}
	return move, fault
}

var errTimeout = errors.New("timeout")

func (p program) playTurn(ctx context.Context, view *State) (Move, error) {
	dir, err := os.MkdirTemp("", "cardlab-poison-")
	if err != nil {
		return Move{}, fmt.Errorf("%w: %w", ErrReferee, err)
	}
	defer func() { _ = os.RemoveAll(dir) }() // what a bot has made undeletable is no reason to stop
	path := filepath.Join(dir, "state.txt")
	if err := os.WriteFile(path, []byte(view.String()), 0o666); err != nil {
		return Move{}, fmt.Errorf("%w: %w", ErrReferee, err)
	}
	if err := p.run(ctx, view.Active, path); err != nil {
		return Move{}, err
	}
	next, err := readAnswer(path)
	if err != nil {
		return Move{}, fmt.Errorf("bad state file: %w", err)
	}
	move, err := view.MoveTo(next)
	if err != nil {
		return Move{}, fmt.Errorf("illegal move: %w", err)
	}
	return move, nil
}

func (p program) run(ctx context.Context, player int, path string) error {
	child, err := process.Start(ctx, process.Config{Args: slices.Concat(p.args, []string{strconv.Itoa(player + 1), path})})
	if err != nil {
		return fmt.Errorf("%w: %w", ErrReferee, err)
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
		return fmt.Errorf("%w: the bot of player %d cannot start: %w", ErrReferee, player+1, err)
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
	defer func() { _ = file.Close() }() // it was only read
	text, err := userfile.ReadText(file, MaxText)
	if err != nil {
		return nil, err
	}
	return ParseState(text)
}
