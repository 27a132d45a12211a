package harness_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/builtin"
)

// startingAt lets a solver think about the first move, and then opens a cell of its own choice.
type startingAt struct {
	solver.Solver
	first board.Cell
}

func (s startingAt) Choose(turn solver.Turn) (solver.Answer, error) {
	answer, err := s.Solver.Choose(turn)
	if turn.Position.Opened() == 0 {
		answer.Cells = []board.Cell{s.first}
	}
	return answer, err
}

func transcribed(t *testing.T, b board.Board, strategies ...solver.Strategy) (played []harness.Record) {
	t.Helper()
	_, err := harness.Run(t.Context(), auditedPlan([]board.Board{b}, 100, strategies...), harness.Options{
		Transcribe: true,
		Watch: func(records []harness.Record) error {
			for _, r := range records {
				r.Time = 0
				played = append(played, r)
			}
			return nil
		},
	})
	require.NoError(t, err)
	return played
}

func TestSolversPlayAnyFirstCellAsTheRecommendedOne(t *testing.T) {
	strategies := []solver.Strategy{builtin.Simple(), builtin.CSP(), builtin.Prob(), builtin.PSEQ()}
	for rule, fixed := range map[string]string{"safe": "safe@0,0", "opening": "opening@2,2"} {
		assert.Equal(t, transcribed(t, boardtest.Board(t, "8x8_12", fixed), strategies...), transcribed(t, boardtest.Board(t, "8x8_12", rule), strategies...))
	}
}

func TestAnotherFirstCellIsAsSafeAndNoGuess(t *testing.T) {
	strategy := builtin.Prob()
	strategy.New = func(ctx context.Context, settings solver.Settings) (solver.Solver, error) {
		s, err := builtin.Prob().New(ctx, settings)
		return startingAt{s, board.Cell{Row: 7, Col: 4}}, err
	}
	for _, rule := range []string{"safe", "opening"} {
		b := boardtest.Board(t, "8x8_14", rule)
		played := transcribed(t, b, strategy)
		require.Equal(t, transcribed(t, boardtest.Board(t, "8x8_14", rule+"@7,4"), strategy), played)

		run := played[0]
		alone, err := harness.Play(t.Context(), harness.Match{
			Entrant: harness.Entrant{Strategy: strategy}, Layout: boardtest.Deal(b, run.Seed), Start: b.Start(), Seed: run.Seed, Transcribe: true,
		})
		require.NoError(t, err)
		assert.Equal(t, run.Transcript, alone.Transcript)
	}
}

func TestLayoutsFromASourceKeepToTheRecommendedCell(t *testing.T) {
	b, err := harness.ParseBoard("noguess:expert", board.Start{Rule: board.Opening, Any: true})
	require.NoError(t, err)
	assert.Equal(t, "noguess:16x30_99 opening@3,3", b.String())
}
