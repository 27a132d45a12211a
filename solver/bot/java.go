package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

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
	p.jvm, err = p.pool.borrow(p.ctx)
	if err != nil {
		return process.BlameMachine(fmt.Errorf("its JVM did not start: %w", err)) // none of the entry's code has run
	}
	return p.survive(p.jvm.conn.begin(game))
}

func (p *javaPlayer) Choose(turn solver.Turn) (solver.Answer, error) {
	cells, err := p.jvm.conn.turn(turn.Position, turn.Left)
	return solver.Answer{Cells: cells}, p.survive(err)
}

func (p *javaPlayer) End(result solver.Result) error {
	err := p.jvm.conn.end(result)
	if err == nil {
		p.giveBack()
	}
	return p.survive(err)
}

// survive returns the error, and gives the JVM back if that was only an exception.
func (p *javaPlayer) survive(err error) error {
	_, p.threw = errors.AsType[exception](err)
	if p.threw {
		p.giveBack()
	}
	return err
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

// linger is how long a JVM that nobody needs waits for another game.
const linger = 2 * time.Second

// A jvm is a process of the bridge. It belongs to no solver, so it has a context of its own.
type jvm struct {
	conn   *connection
	log    *log
	cancel context.CancelFunc
	unbind func() bool // frees it from its borrower's context
	expiry *time.Timer // while it is idle
}

func (j *jvm) close() {
	j.unbind()
	if j.conn != nil {
		j.conn.close()
	}
	j.cancel()
	j.log.close()
}

// A jvmPool shares an entry's JVMs among the workers. An entry then has as many
// as play it at once, which in a large contest is about one.
type jvmPool struct {
	name    string
	program jdk.Program
	options Options
	logs    *logStore
	slow    func()

	mutex   sync.Mutex
	build   jdk.Build // without a command until the entry is built
	solvers int
	idle    []*jvm // the latest to play is last
}

// join counts a new solver. The first builds the entry, while the others wait.
func (p *jvmPool) join(ctx context.Context) error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.build.Command == nil {
		bridge, err := jdk.MinesweeperBridge(ctx)
		if err != nil {
			return err
		}
		p.build, err = bridge.Build(ctx, p.program)
		if err != nil {
			return err
		}
	}
	p.solvers++
	return nil
}

// leave closes the JVMs with the last solver, unless they may linger for its successor.
func (p *jvmPool) leave(successor bool) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.solvers--
	if p.solvers > 0 || successor {
		return
	}
	for _, j := range p.idle {
		j.expiry.Stop()
		j.close()
	}
	p.idle = nil
}

// borrow returns a JVM that ends with the context unless it is given back.
func (p *jvmPool) borrow(ctx context.Context) (*jvm, error) {
	if j := p.takeIdle(); j != nil {
		j.unbind = context.AfterFunc(ctx, j.cancel)
		return j, nil
	}
	log, err := p.logs.open(p.name)
	if err != nil {
		return nil, err
	}
	own, cancel := context.WithCancel(context.WithoutCancel(ctx))
	j := &jvm{log: log, cancel: cancel, unbind: context.AfterFunc(ctx, cancel)}
	j.conn, err = connect(own, p.build.Command, p.options, log, p.slow, p.build.Env...)
	if err != nil {
		j.close()
		return nil, err
	}
	j.conn.bridged = true
	return j, nil
}

func (p *jvmPool) takeIdle() *jvm {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if len(p.idle) == 0 {
		return nil
	}
	j := p.idle[len(p.idle)-1]
	p.idle = p.idle[:len(p.idle)-1]
	j.expiry.Stop()
	return j
}

func (p *jvmPool) giveBack(j *jvm) {
	if !j.unbind() { // its borrower's context has ended it
		j.close()
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	j.expiry = time.AfterFunc(linger, func() { p.expire(j) })
	p.idle = append(p.idle, j)
}

// expire closes an idle JVM, unless it is the next to play and has solvers to play for.
func (p *jvmPool) expire(j *jvm) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	switch i := slices.Index(p.idle, j); {
	case i < 0:
	case i == len(p.idle)-1 && p.solvers > 0:
		j.expiry.Reset(linger)
	default:
		p.idle = slices.Delete(p.idle, i, i+1)
		j.close()
	}
}
