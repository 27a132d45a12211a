package replay_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/replay"
	"github.com/sweeplab/sweeplab/solver"
)

// script gives the same answer at every turn.
type script []board.Cell

func (script) Begin(solver.Game) error { return nil }
func (script) End(solver.Result) error { return nil }

func (s script) Choose(solver.Turn) (solver.Answer, error) { return solver.Answer{Cells: s}, nil }

func TestRisksThatCannotBeCountedAreCalledUnknown(t *testing.T) {
	b, err := board.Parse("24x24_200", board.Start{Rule: board.None})
	require.NoError(t, err)
	layout := b.Deal(1)
	var lattice script // its clues all depend on each other
	for cell := range layout.Size().Cells() {
		if cell.Row%2 == 1 && cell.Col%2 == 1 && !layout.Mine(cell) {
			lattice = append(lattice, cell)
		}
	}
	strategy := solver.Strategy{Name: "lattice", New: func(context.Context, solver.Settings) (solver.Solver, error) { return lattice, nil }}
	g, err := replay.Play(t.Context(), harness.Match{Entrant: harness.Entrant{Strategy: strategy}, Layout: layout, Start: b.Start()}, 1)
	require.NoError(t, err)

	last := g.Guesses()[len(g.Guesses())-1]
	assert.Equal(t, replay.Forced, g.Moves[0].Kind)
	assert.Equal(t, replay.Uncounted, g.Moves[last].Kind)
	assert.Nil(t, g.Odds(last))
	assert.Equal(t, "?", g.Guess(last).Risk)
	assert.Contains(t, g.Caption(last), "too tangled")
}
