package replay

import (
	"context"
	"io"
	"slices"
	"sync"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/solver"
)

// Recorder keeps a solver's answers in one game. They are looked at afterwards,
// which costs the solver no time. The zero value is ready.
type Recorder struct {
	mutex   sync.Mutex // an abandoned solver may still answer
	answers [][]board.Cell
}

// Watch returns the entrant with its answers going to the recorder.
func (r *Recorder) Watch(entrant harness.Entrant) harness.Entrant {
	newSolver := entrant.Strategy.New
	entrant.Strategy.New = func(ctx context.Context, settings solver.Settings) (solver.Solver, error) {
		s, err := newSolver(ctx, settings)
		if s == nil || err != nil {
			return nil, err
		}
		return recorded{s, r}, nil
	}
	return entrant
}

// Answers returns the answers so far. The last may have come too late to be
// played: the game's record says how many moves count.
func (r *Recorder) Answers() [][]board.Cell {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return slices.Clone(r.answers)
}

type recorded struct {
	solver.Solver
	recorder *Recorder
}

func (s recorded) Choose(turn solver.Turn) (solver.Answer, error) {
	answer, err := s.Solver.Choose(turn)
	s.recorder.mutex.Lock()
	defer s.recorder.mutex.Unlock()
	s.recorder.answers = append(s.recorder.answers, slices.Clone(answer.Cells))
	return answer, err
}

func (s recorded) Close() error {
	if closer, ok := s.Solver.(io.Closer); ok {
		return closer.Close()
	}
	return nil
}
