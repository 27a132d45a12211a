package python

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"runtime"
	"sync"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/boards/source"
	"github.com/sweeplab/sweeplab/internal/store/stats"
	"github.com/sweeplab/sweeplab/internal/study/dataset"
	"github.com/sweeplab/sweeplab/solver/prob"
)

// The requests of environments. The first two are answered with arrays that have an entry
// for each: rewards as float64, seeds and games dealt as int64, open cells as int32, steps and
// first cells as uint16, if the rules want them probabilities as float32 and whether they are
// exact as bytes, states as bytes, and views.
const (
	kindReset  = 'R' // an int64 for each: a seed, or one of the two below
	kindStep   = 'S' // an int32 action for each. One whose game is over begins the next instead.
	kindResume = 'L' // an int64 for each, the origin of its seeds, and then an earlier answer to go on from
	kindFacts  = 'F' // is answered in JSON

	nextGame, sameGame = -1, -2
)

// The limits keep the environments of a process within a few gigabytes.
const (
	// MaxEnvs is the most environments in one process.
	MaxEnvs  = 1 << 16
	maxCells = 1 << 25
)

// Envs are environments that take their steps together.
type Envs struct {
	envs    []episodes
	cells   int
	workers int
	closed  []byte // the view before any move

	answer                                                                    []byte // a frame, which holds the arrays below
	rewards, seeds, dealt, opened, steps, firsts, risks, exact, states, views []byte
}

// NewEnvs returns environments that use at most so many cores, or with 0 all.
func NewEnvs(rules Rules, count, workers int) (*Envs, error) {
	size := rules.Board.Size()
	e := &Envs{cells: size.Height * size.Width, workers: cmp.Or(workers, runtime.GOMAXPROCS(0))}
	switch err := source.CheckOneSize(rules.Board); {
	case err != nil:
		return nil, err
	case count*e.cells > maxCells:
		return nil, fmt.Errorf("%d environments of board %v are too many: use at most %d", count, rules.Board, maxCells/e.cells)
	case rules.Guesses && source.IsNoGuess(rules.Board):
		return nil, fmt.Errorf("board %v never needs a guess: use another, or leave out guesses", rules.Board)
	}
	e.closed = bytes.Repeat([]byte{board.Closed & 0xff}, e.cells)
	e.envs = make([]episodes, count)
	needsEngine := rules.Guesses || rules.Probabilities
	for i := range e.envs {
		e.envs[i] = episodes{Rules: &rules, state: truncated}
		if needsEngine {
			e.envs[i].engine = new(prob.Engine)
		}
	}
	// Waking a thread costs as much as some hundred plain steps.
	share := 512
	if needsEngine || source.IsNoGuess(rules.Board) {
		share = 16
	}
	e.workers = max(1, min(e.workers, count/share))
	e.allocate(rules.Probabilities)
	return e, nil
}

func (e *Envs) allocate(probabilities bool) {
	arrays := []*[]byte{&e.rewards, &e.seeds, &e.dealt, &e.opened, &e.steps, &e.firsts, &e.risks, &e.exact, &e.states, &e.views}
	wanted := int(stats.OneIf(probabilities))
	entries := []int{8, 8, 8, 4, 2, 2, 4 * e.cells * wanted, wanted, 1, e.cells}
	total := 0
	for _, entry := range entries {
		total += entry * len(e.envs)
	}
	e.answer = append(newFrame(kindStep), make([]byte, total)...)
	rest := e.answer[headerSize:]
	for i, entry := range entries {
		*arrays[i], rest = rest[:entry*len(e.envs)], rest[entry*len(e.envs):]
	}
}

// Serve answers requests until the input ends.
func (e *Envs) Serve(link *Link) error {
	var facts struct {
		Height int      `json:"height"`
		Width  int      `json:"width"`
		States []string `json:"states"`
	}
	size := e.envs[0].Board.Size()
	facts.Height, facts.Width = size.Height, size.Width
	for state := range truncated {
		facts.States = append(facts.States, state.String())
	}
	facts.States = append(facts.States, "truncated")
	return link.serve(func(kind byte, request []byte) ([]byte, error) {
		switch {
		case kind == kindFacts:
			return jsonFrame(kindFacts, facts)
		case kind == kindResume:
			return newFrame(kindResume), e.resume(request)
		case kind == kindReset && len(request) == 8*len(e.envs):
			return e.answer, e.each(func(i int) error { return e.reset(i, int64(binary.LittleEndian.Uint64(request[8*i:]))) })
		case kind == kindStep && len(request) == 4*len(e.envs):
			return e.answer, e.each(func(i int) error { return e.step(i, cellAt(request, i, size.Width)) })
		}
		return nil, errGarbled
	})
}

// each calls do for every environment, and returns the first error.
func (e *Envs) each(do func(env int) error) error {
	return shareOut(len(e.envs), e.workers, func(_, env int) error { return do(env) })
}

// shareOut gives each of some threads a stretch of the jobs, and returns the error of the first job that fails.
func shareOut(jobs, threads int, do func(thread, job int) error) error {
	if threads == 1 {
		return doShare(jobs, 0, 1, do)
	}
	var group sync.WaitGroup
	errs := make([]error, threads)
	for thread := 1; thread < threads; thread++ {
		group.Go(func() { errs[thread] = doShare(jobs, thread, threads, do) })
	}
	errs[0] = doShare(jobs, 0, threads, do)
	group.Wait()
	return cmp.Or(errs...)
}

func doShare(jobs, thread, threads int, do func(thread, job int) error) error {
	for job, end := jobs*thread/threads, jobs*(thread+1)/threads; job < end; job++ {
		if err := do(thread, job); err != nil {
			return err
		}
	}
	return nil
}

func (e *Envs) reset(i int, seed int64) error {
	env := &e.envs[i]
	if seed == sameGame {
		return nil
	} else if seed != nextGame {
		env.origin, env.dealt = uint64(seed), 0
	}
	if err := env.begin(); err != nil {
		return err
	}
	copy(e.view(i), e.closed)
	dataset.UpdateView(e.view(i), env.game.Position(), 0)
	binary.LittleEndian.PutUint64(e.seeds[8*i:], uint64(env.seed))
	binary.LittleEndian.PutUint64(e.dealt[8*i:], env.dealt)
	e.noteFirstCell(i)
	return e.report(i, 0)
}

func (e *Envs) step(i int, cell board.Cell) error {
	env := &e.envs[i]
	if env.state != board.Playing {
		return e.reset(i, nextGame)
	}
	shown := env.game.Position().Opened()
	reward, err := env.step(cell)
	dataset.UpdateView(e.view(i), env.game.Position(), shown)
	if shown == 0 {
		e.noteFirstCell(i)
	}
	return cmp.Or(err, e.report(i, reward))
}

// noteFirstCell keeps the cell that a layout may have been dealt around.
func (e *Envs) noteFirstCell(i int) {
	if position := e.envs[i].game.Position(); position.Opened() > 0 {
		cell, _ := position.Revealed(0)
		binary.LittleEndian.PutUint16(e.firsts[2*i:], uint16(cell.Row*position.Size().Width+cell.Col))
	}
}

func (e *Envs) view(i int) []byte { return e.views[i*e.cells:][:e.cells] }

// report writes the entries that any step may change, but for the view.
func (e *Envs) report(i int, reward float64) error {
	env := &e.envs[i]
	binary.LittleEndian.PutUint64(e.rewards[8*i:], math.Float64bits(reward))
	binary.LittleEndian.PutUint16(e.steps[2*i:], uint16(env.steps))
	binary.LittleEndian.PutUint32(e.opened[4*i:], uint32(env.game.Position().Opened()))
	e.states[i] = byte(env.state)
	if !env.Probabilities {
		return nil
	}
	exact, err := env.writeRisks(e.risks[4*i*e.cells:][:4*e.cells])
	e.exact[i] = byte(stats.OneIf(exact))
	return err
}

// resume puts every environment back where it was at an answer, of this process or another.
func (e *Envs) resume(request []byte) error {
	originsSize := 8 * len(e.envs)
	if len(request) != originsSize+len(e.answer)-headerSize {
		return e.errChanged()
	}
	copy(e.answer[headerSize:], request[originsSize:])
	return e.each(func(i int) error {
		env := &e.envs[i]
		env.origin = binary.LittleEndian.Uint64(request[8*i:])
		env.dealt = binary.LittleEndian.Uint64(e.dealt[8*i:])
		env.state = board.Outcome(e.states[i])
		if env.state != board.Playing {
			return nil
		}
		return e.reopen(i)
	})
}

// reopen deals a game in progress again, and opens the cells that its view shows.
func (e *Envs) reopen(i int) error {
	env, view := &e.envs[i], e.view(i)
	if err := env.deal(int64(binary.LittleEndian.Uint64(e.seeds[8*i:]))); err != nil {
		return err
	}
	env.steps = int(binary.LittleEndian.Uint16(e.steps[2*i:]))
	position := env.game.Position()
	width := position.Size().Width
	open := func(index int) {
		cell := board.Cell{Row: index / width, Col: index % width}
		if int8(view[index]) != board.Closed && position.Number(cell) == board.Closed {
			env.state = env.game.Open(cell)
		}
	}
	open(int(binary.LittleEndian.Uint16(e.firsts[2*i:]))) // the layout may depend on it
	for index := range view {
		open(index)
	}
	if env.state != board.Playing || !bytes.Equal(view, dataset.AppendView(nil, position)) {
		return e.errChanged()
	}
	return nil
}

func (e *Envs) errChanged() error {
	return fmt.Errorf("the layouts of board %v have changed since these games began: make a new environment", e.envs[0].Board)
}
