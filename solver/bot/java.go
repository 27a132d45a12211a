package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/sweeplab/sweeplab/internal/base/limit"
	"github.com/sweeplab/sweeplab/internal/base/process"
	"github.com/sweeplab/sweeplab/internal/base/userfile"
	"github.com/sweeplab/sweeplab/internal/bots/jdk"
	"github.com/sweeplab/sweeplab/solver"
)

// javaRevision is raised when a change to skupno or the bridge changes an entry's moves.
const javaRevision = 2

// Java returns the strategy of a contest entry: a class, named with its
// package, that implements skupno.Stroj. The path is a folder of sources or of
// compiled classes, or a ZIP of one; by default it is the working folder.
//
// The files are read now, and compiled for the first solver, which needs a JDK
// on the PATH. Each game gets the entry's classes anew, with fresh static state.
func Java(class, path string, options Options) (solver.Strategy, error) {
	name := strings.TrimSuffix("java:"+class+"@"+path, "@")
	switch {
	case class == "":
		return solver.Strategy{}, errors.New("java: has no class: write one after it, as in java:s12345678.Stroj_Nakljucko")
	case !utf8.ValidString(name):
		return solver.Strategy{}, fmt.Errorf("%.200q is not UTF-8, so a run cannot record it: rename its files", name)
	}
	location := userfile.Resolve(cmp.Or(path, "."), options.Dir)
	program, err := jdk.Load(location, class)
	if err != nil {
		if location == "." {
			location = "the current folder"
		}
		return solver.Strategy{}, fmt.Errorf("%s: %w", location, err)
	}
	fingerprint := func(solver.Settings) (map[string]string, error) {
		return map[string]string{class: program.Fingerprint()}, nil
	}
	pool := &jvmPool{name: name, program: program, options: options, logs: newLogStore(options), slow: options.warnOfWait(name)}
	return solver.Strategy{
		Name: name, Summary: "a contest entry in Java", Revision: javaRevision,
		Program: &solver.Program{Dir: options.Dir, Fingerprint: fingerprint},
		New: func(ctx context.Context, _ solver.Settings) (solver.Solver, error) {
			if err := pool.join(ctx); err != nil {
				return nil, err
			}
			return &javaPlayer{ctx: ctx, pool: pool}, nil
		},
	}, nil
}

// A javaPlayer borrows a JVM for each game.
type javaPlayer struct {
	ctx  context.Context
	pool *jvmPool
	jvm  *jvm // nil between games
	// threw says that the latest game ended in an exception, which its JVM survived.
	threw bool
}

func (p *javaPlayer) Begin(game solver.Game) (err error) {
	p.threw = false
	if p.jvm, err = p.pool.borrow(p.ctx); err != nil {
		return process.BlameMachine(fmt.Errorf("its JVM did not start: %w", err)) // none of the entry's code has run
	}
	c := p.jvm.conn
	c.told, c.line = 0, appendGame(c.line[:0], game)
	_, err = p.ask(c.patience, "ok")
	return err
}

func (p *javaPlayer) Choose(turn solver.Turn) (solver.Answer, error) {
	c := p.jvm.conn
	c.told, c.line = turn.Position.Opened(), appendTurn(c.line[:0], turn.Position, c.told, turn.Left)
	// A late move opens nothing, but the entry that makes it gets its konecIgre.
	answer, err := p.ask(min(turn.Left, solver.NoClock-limit.Late)+limit.Late, "open")
	if err != nil {
		return solver.Answer{}, err
	}
	var ok bool
	if c.cells, ok = parseOpen(c.cells[:0], answer); !ok {
		return solver.Answer{}, c.reject(answer, `"open R C"`)
	}
	return solver.Answer{Cells: c.cells}, nil
}

func (p *javaPlayer) End(result solver.Result) error {
	c := p.jvm.conn
	c.line = appendEnd(c.line[:0], result)
	_, err := p.ask(c.patience, "ok")
	if err == nil {
		p.giveBack()
	}
	return err
}

// ask sends the connection's line. The bridge answers with the word that is
// due, or says what the entry threw and whether the JVM can go on.
func (p *javaPlayer) ask(within time.Duration, due string) ([]byte, error) {
	c := p.jvm.conn
	answer, err := c.ask(within)
	if err != nil {
		return nil, err
	}
	switch word, reason, _ := strings.Cut(string(answer), " "); word {
	case due:
		return answer, nil
	case "threw":
		p.threw = true
		p.giveBack()
		return nil, errors.New(reason)
	case "broke":
		return nil, errors.New(reason)
	}
	return nil, c.reject(answer, fmt.Sprintf("%q (print to System.out, not to its file descriptor)", due))
}

func (p *javaPlayer) giveBack() {
	p.pool.giveBack(p.jvm)
	p.jvm = nil
}

// Close leaves the JVMs a moment after an exception, for the solver that takes this one's place.
func (p *javaPlayer) Close() error {
	if p.jvm != nil {
		p.jvm.close()
	}
	p.pool.leave(p.threw)
	return nil
}
