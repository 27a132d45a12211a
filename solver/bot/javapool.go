package bot

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/sweeplab/sweeplab/internal/bots/jdk"
)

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
		if p.build, err = bridge.Build(ctx, p.program); err != nil {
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
	if p.solvers--; p.solvers > 0 || successor {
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
	if j.conn, err = connect(own, p.build.Command, p.options, log, p.slow, p.build.Env...); err != nil {
		j.close()
		return nil, err
	}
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
