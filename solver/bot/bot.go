// Package bot plays solvers that are programs of their own, in any language.
// They speak the line protocol of docs/solvers/protocol.md on their standard input and
// output. Each worker has one process, which plays many games.
//
// A bot that exits, hangs or answers nonsense loses that game and is started
// again. One that cannot start stops the run. It runs with the rights of this process.
//
// protocol.go talks to one process. exec.go plays any program through it, and java.go a
// contest entry. logs.go keeps their output.
package bot

import (
	"fmt"
	"io"
	"sync"
	"time"
)

// DefaultPatience is the limit for an answer that is not on the game's clock.
const DefaultPatience = 15 * time.Second

// Options says how to run a bot. The zero value is ready for use.
type Options struct {
	// Dir is the bot's working folder, from which relative paths start. By
	// default it is the current one.
	Dir string
	// Patience limits each answer that is not on the game's clock, the first
	// one included. By default it is [DefaultPatience].
	Patience time.Duration
	// Stderr and Transcript, if set, get the bot's standard error, up to a cap,
	// and the lines of the protocol: "> " before the referee's and "< " before the
	// bot's. A strategy's processes share them, one write at a time.
	Stderr, Transcript io.Writer
	// Logs, if set, is a folder that gets both instead, in files for each worker.
	Logs string
	// Warn, if set, is told once if a log is cut short, once if a process had to be
	// replaced between games, and once if a move without a clock takes long. None changes a result.
	Warn func(string)
}

// warnOfWait returns a function that says, once, whom a game without a clock is waiting for.
func (o Options) warnOfWait(name string) func() {
	warn := o.warnOnce()
	return func() {
		warn(fmt.Sprintf("waiting for %s, which has not moved for %v, and no clock will end that: "+
			"a move must end in a newline, and be flushed", name, longWait))
	}
}

// warnOnce returns a function that passes the first of its messages on.
func (o Options) warnOnce() func(string) {
	var once sync.Once
	return func(message string) {
		if o.Warn != nil {
			once.Do(func() { o.Warn(message) })
		}
	}
}
