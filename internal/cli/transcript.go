package cli

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/solver"
)

// transcript keeps a solver's answers in one game. They are printed afterwards,
// so that a slow terminal costs the solver no time.
type transcript struct {
	mutex   sync.Mutex // an abandoned solver may still answer
	answers [][]board.Cell
}

// of returns the entrant with its answers going into the transcript.
func (t *transcript) of(entrant harness.Entrant) harness.Entrant {
	newSolver := entrant.Strategy.New
	entrant.Strategy.New = func(ctx context.Context, settings solver.Settings) (solver.Solver, error) {
		s, err := newSolver(ctx, settings)
		if s == nil || err != nil {
			return nil, err
		}
		return transcribed{s, t}, nil
	}
	return entrant
}

// replay returns a line for each turn, and the last position. It stops after the
// moves that the referee counted, which leaves out an answer that came too late.
func (t *transcript) replay(d deal, moves int) (string, board.Position) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	var game board.Game
	var turns strings.Builder
	game.Reset(d.layout, d.board.Start())
	for i, cells := range t.answers {
		if game.Moves() == moves {
			break
		}
		var shown []board.Cell
		if game.OpenWatched(cells, func(c board.Cell) { shown = append(shown, c) }).Forfeit() {
			shown = cells // the illegal cell is never watched
		}
		fmt.Fprintf(&turns, "Turn %d: %s\n", i+1, strings.Trim(fmt.Sprint(shown), "[]"))
	}
	return turns.String(), game.Position()
}

type transcribed struct {
	solver.Solver
	transcript *transcript
}

func (s transcribed) Choose(turn solver.Turn) (solver.Answer, error) {
	answer, err := s.Solver.Choose(turn)
	s.transcript.mutex.Lock()
	defer s.transcript.mutex.Unlock()
	s.transcript.answers = append(s.transcript.answers, slices.Clone(answer.Cells))
	return answer, err
}

func (s transcribed) Close() error {
	if closer, ok := s.Solver.(io.Closer); ok {
		return closer.Close()
	}
	return nil
}
