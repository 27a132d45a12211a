package process

import (
	"errors"
	"fmt"
	"os"
	"syscall"
)

// The errors of Ask, beside an [ExitError] and the context's cause.
var (
	ErrTimeout  = errors.New("no answer in time")
	ErrOverlong = fmt.Errorf("the answer is longer than %d MiB", MaxLine>>20)
)

// ExitError says that the child's output ended before its answer did.
type ExitError struct {
	// State is nil if the child closed its output and kept running.
	State *os.ProcessState
}

func (e *ExitError) Error() string {
	if e.State == nil {
		return "it closed its output"
	}
	return fmt.Sprintf("it ended (%v)", e.State)
}

// Failures that need not be the child's doing. The errors above may match them too.
var (
	// ErrMachine marks a child that could not be started, or be given a fair game. It has lost nothing.
	ErrMachine = errors.New("it could not be started")
	// ErrSignalled marks a child that was stopped or ended by a signal which people,
	// job schedulers and the kernel's out-of-memory killer send.
	ErrSignalled = errors.New("it got a signal")

	errStopped = marked{fmt.Errorf("%w, for a signal had stopped it", ErrTimeout), ErrSignalled}
)

// A marked error also matches its mark, which is no part of its text.
type marked struct {
	error
	mark error
}

func (m marked) Unwrap() []error { return []error{m.error, m.mark} }

// BlameMachine makes an error match [ErrMachine].
func BlameMachine(err error) error { return marked{err, ErrMachine} }

// Is matches [ErrSignalled].
func (e *ExitError) Is(target error) bool {
	if target != ErrSignalled || e.State == nil {
		return false
	}
	const shellOffset = 128 // shells and the JVM exit with this plus the signal's number
	signal := syscall.Signal(e.State.ExitCode() - shellOffset)
	if status, ok := e.State.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		signal = status.Signal()
	}
	return signal == syscall.SIGTERM || signal == syscall.SIGKILL || signal == syscall.SIGINT || signal == syscall.SIGHUP
}
