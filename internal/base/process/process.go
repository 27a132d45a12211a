// Package process runs other programs as players: it supervises them, keeps their
// clock fair, and masks what their commands would give away.
//
//	process.go     a child that answers each line on its input with a line on its output
//	errors.go      why it did not, and whether that is its own doing
//	drain.go       its standard error
//	group_*.go     ending it with all that it started
//	command.go     a command's words, placeholders and files
//	mask.go        a command as it may be published
//	fairclock.go   playing a game again alone, with a meter of what a busy machine costs it
//	proc_*.go      what Linux tells about processes
//
// [Process.Ask] writes and reads on the caller's goroutine, so a question costs
// little more than its two system calls. Whatever the child does, Ask returns
// by its limit, memory stays bounded, and the child ends with all that it started.
package process

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sweeplab/sweeplab/internal/base/awake"
)

// MaxLine is the length of the longest answer, in bytes.
const MaxLine = 1 << 20

const (
	// exitTime is what a child gets to leave by itself once its input is closed.
	exitTime = time.Second
	// moment is how long to wait for what may be about to happen anyway: the exit
	// of a child whose context has ended, or the last words of one that is gone.
	moment = 100 * time.Millisecond
)

// Config says what to start.
type Config struct {
	// Args are the program and its arguments. No shell reads them.
	Args []string
	// Dir is the child's working folder, and where a relative program is found.
	Dir string
	// Env holds variables, as NAME=VALUE, that the child gets on top of ours.
	Env []string
	// Stderr, if set, gets all of the child's standard error, from another goroutine.
	Stderr io.Writer
	// Transcript, if set, gets each question after "> " and each answer after "< ".
	Transcript io.Writer
}

// Process is a running child. One goroutine at a time may use it.
type Process struct {
	ctx        context.Context
	release    func() bool // stops watching the context
	cmd        *exec.Cmd
	group      *group
	in, out    *os.File
	answers    *bufio.Scanner
	unread     int // bytes that had arrived behind the last answer
	alarm      awake.Alarm
	askedAt    atomic.Int64
	stopped    bool // by a signal, when the alarm rang
	stderr     *drain
	transcript io.Writer
	note       []byte
	exited     chan struct{}
	stopOnce   sync.Once
}

// Start starts a child, which ends with the context at the latest.
func Start(ctx context.Context, config Config) (*Process, error) {
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	path, err := Find(config.Args[0], config.Dir)
	if err != nil {
		return nil, BlameMachine(err)
	}
	p := &Process{ctx: ctx, cmd: exec.Command(path, config.Args[1:]...), transcript: config.Transcript, exited: make(chan struct{})}
	p.cmd.Dir = config.Dir
	p.cmd.Env = append(p.cmd.Environ(), config.Env...)
	if err := p.startWithPipes(config.Stderr); err != nil {
		return nil, BlameMachine(err)
	}
	p.answers = bufio.NewScanner(p.out)
	p.answers.Buffer(nil, MaxLine+len("\r\n"))
	p.answers.Split(p.splitLine)
	p.alarm.Ring = func() {
		p.stopped = p.isAlive() && isStopped(p.cmd.Process.Pid)
		p.closePipes()
	}
	p.askedAt.Store(int64(awake.Now()))
	living.Store(p, nil)
	go p.await()
	p.release = context.AfterFunc(ctx, func() { p.stop(moment) })
	return p, nil
}

// startWithPipes uses pipes of its own, since Wait would close exec's with an answer unread.
func (p *Process) startWithPipes(log io.Writer) error {
	childIn, in, errIn := os.Pipe()
	out, childOut, errOut := os.Pipe()
	stderr, childErr, errErr := os.Pipe()
	defer closeAll(childIn, childOut, childErr)
	err := errors.Join(errIn, errOut, errErr)
	if err == nil {
		p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = childIn, childOut, childErr
		p.group, err = startGroup(p.cmd)
	}
	if err != nil {
		closeAll(in, out, stderr)
		return explainStart(err)
	}
	p.in, p.out, p.stderr = in, out, startDrain(stderr, log)
	return nil
}

func closeAll(files ...*os.File) {
	for _, file := range files {
		_ = file.Close() // a pipe has nothing to flush
	}
}

// await ends the group with the child, since a survivor would hold the output open.
func (p *Process) await() {
	_ = p.cmd.Wait() // the status is in ProcessState
	living.Delete(p)
	p.group.kill()
	close(p.exited)
	// One that left the group may hold the output still. The alarm holds no buffer.
	out := p.out
	(&awake.Alarm{Ring: func() { closeAll(out) }}).Set(exitTime)
}

// closePipes ends a read or write that is in progress, and all later ones.
func (p *Process) closePipes() { closeAll(p.in, p.out) }

// splitLine is bufio.ScanLines, except that a line without its end is none.
func (p *Process) splitLine(data []byte, _ bool) (int, []byte, error) {
	line, rest, found := bytes.Cut(data, []byte("\n"))
	if !found {
		return 0, nil, nil
	}
	p.unread = len(rest)
	return len(line) + 1, bytes.TrimSuffix(line, []byte("\r")), nil
}

// Ask sends a line, which must end in a newline, and returns the next line
// without its end. That lasts until the next call. After an error the child is gone.
func (p *Process) Ask(line []byte, limit time.Duration) ([]byte, error) {
	p.record("> ", line[:len(line)-1])
	p.askedAt.Store(int64(awake.Now()))
	p.alarm.Set(limit)
	// Whether a write to a dying child fails is a race. What the read finds is not.
	_, _ = p.in.Write(line)
	answered := p.answers.Scan()
	switch late := p.alarm.Clear(); {
	case late:
		p.Kill()
		if p.stopped {
			return nil, errStopped
		}
		return nil, ErrTimeout
	case !answered:
		defer p.Kill()
		return nil, p.whySilent(min(exitTime, limit) / 2)
	}
	p.record("< ", p.answers.Bytes())
	return p.answers.Bytes(), nil
}

// whySilent waits a little for the exit that should follow the end of the output.
func (p *Process) whySilent(wait time.Duration) error {
	switch {
	case p.ctx.Err() != nil:
		return context.Cause(p.ctx)
	case errors.Is(p.answers.Err(), bufio.ErrTooLong):
		return ErrOverlong
	case p.exitsWithin(wait):
		return p.whyExited(wait / 2)
	}
	return &ExitError{}
}

// whyExited gives a signal that ended the child a little time to reach this
// program too, as it does when a whole job is ended.
func (p *Process) whyExited(wait time.Duration) error {
	exit := &ExitError{p.cmd.ProcessState}
	if errors.Is(exit, ErrSignalled) && awake.Within(wait, p.ctx.Done()) {
		return context.Cause(p.ctx)
	}
	return exit
}

func (p *Process) record(mark string, line []byte) {
	if p.transcript != nil {
		p.note = append(append(append(p.note[:0], mark...), line...), '\n')
		_, _ = p.transcript.Write(p.note) // a full disk is not the child's fault
	}
}

// SaidMore reports whether output that nobody asked for came with the last answer.
func (p *Process) SaidMore() bool { return p.unread > 0 }

// Stderr returns the last lines of the child's standard error, joined into one.
// It is complete once the child is gone.
func (p *Process) Stderr() string { return p.stderr.lastLines() }

// Close closes the child's input, gives it a second to exit, and then kills it.
func (p *Process) Close() {
	p.stop(exitTime)
	p.release()
}

// Kill ends the child at once.
func (p *Process) Kill() {
	p.stop(0)
	p.release()
}

func (p *Process) stop(grace time.Duration) {
	p.stopOnce.Do(func() {
		var others []*os.Process
		if p.isAlive() {
			others = descendants(p.cmd.Process.Pid)
		}
		if grace > 0 {
			closeAll(p.in)
			p.exitsWithin(grace)
		}
		_ = p.cmd.Process.Kill() // it may be gone already
		for _, other := range others {
			_ = other.Kill()
			_ = other.Release()
		}
		p.closePipes()
		<-p.exited
		p.alarm.Stop()
		p.stderr.finish()
	})
}

// isAlive reports whether the child's number is still its own, so that what it has started can be traced.
func (p *Process) isAlive() bool {
	select {
	case <-p.exited:
		return false
	default:
		return true
	}
}

func (p *Process) exitsWithin(limit time.Duration) bool { return awake.Within(limit, p.exited) }

// Shutdown is what a child did with its last line and the end of its input.
type Shutdown struct {
	// Output is what it printed from then on, up to MaxLine bytes.
	Output string
	// Held says that it printed nothing while its input was open.
	Held bool
	// Exited says that it left by itself.
	Exited bool
}

// ShutDown sends a last line, closes the child's input after a pause, and listens
// until the child exits or the limit has passed too. Then the child is gone.
func (p *Process) ShutDown(line []byte, pause, limit time.Duration) Shutdown {
	defer p.Kill()
	p.alarm.Set(pause + limit)
	_, _ = p.in.Write(line) // as in Ask
	var closed atomic.Bool
	defer time.AfterFunc(pause, func() { closed.Store(true); closeAll(p.in) }).Stop()

	output := bufio.NewReader(io.LimitReader(p.out, MaxLine))
	_, _ = output.Peek(1) // the read below meets the same end
	held := closed.Load()
	text, _ := io.ReadAll(output)
	return Shutdown{Output: string(text), Held: held, Exited: !p.alarm.Clear() && p.exitsWithin(limit)}
}

// Wait is for a child that is asked nothing: it closes the input, ignores the
// output, and fails unless the child exits with status 0 within the limit. Its
// errors are those of [Process.Ask]. Then the child is gone.
func (p *Process) Wait(limit time.Duration) error {
	defer p.Kill()
	closeAll(p.in)
	go func() { _, _ = io.Copy(io.Discard, p.out) }() // Kill ends it
	switch exited := p.exitsWithin(limit); {
	case p.ctx.Err() != nil:
		return context.Cause(p.ctx)
	case !exited:
		return ErrTimeout
	case !p.cmd.ProcessState.Success():
		return p.whyExited(exitTime / 4)
	}
	return nil
}
