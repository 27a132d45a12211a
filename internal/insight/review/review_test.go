package review

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/board/boardfile"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
	"github.com/sweeplab/sweeplab/internal/testkit/replaytest"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/bot"
	"github.com/sweeplab/sweeplab/solver/builtin"
)

func request(t *testing.T, solver, name, rule string, objective guess.Objective, games int64) Request {
	start, err := board.ParseStart(rule)
	require.NoError(t, err)
	b, err := board.Parse(name, start)
	require.NoError(t, err)
	e, err := experiment.Catalogue(builtin.All()).Entrant(solver, bot.Options{})
	require.NoError(t, err)
	return Request{Plan: harness.Plan{Boards: []board.Board{b}, Entrants: []harness.Entrant{e}, Games: games, Seed: 1}, Objective: objective}
}

func run(t *testing.T, r Request, workers int) *Review {
	found, err := Run(t.Context(), r, replaytest.Games(r.Plan), harness.Options{Workers: workers})
	require.NoError(t, err)
	return found
}

// wayward begins in the centre, and gives up in one game of four once half the board is open.
type wayward struct {
	solver.Solver
	quits bool
}

func (w *wayward) Begin(game solver.Game) error {
	w.quits = game.Random%4 == 0
	return w.Solver.Begin(game)
}

func (w *wayward) Choose(turn solver.Turn) (solver.Answer, error) {
	switch size := turn.Position.Size(); {
	case turn.Position.Opened() == 0:
		return solver.Answer{Cells: []board.Cell{size.Centre()}}, nil
	case w.quits && 2*turn.Position.Opened() > size.SafeCells():
		return solver.Answer{}, nil
	}
	return w.Solver.Choose(turn)
}

func TestRegretIsTheDifferenceFromTheReference(t *testing.T) {
	const all = 400
	games := programtest.Size[int64](100, all)
	odd := request(t, "prob", "4x4_3", "safe", guess.Win, games)
	honest := odd.Plan.Entrants[0].Strategy
	odd.Plan.Entrants[0].Strategy.New = func(ctx context.Context, settings solver.Settings) (solver.Solver, error) {
		s, err := honest.New(ctx, settings)
		return &wayward{Solver: s}, err
	}
	for name, c := range map[string]struct {
		Request
		kinds []Kind
	}{
		"random":  {request(t, "random", "5x6_5", "contest", guess.Score, all), []Kind{CertainMine, SafeMissed, Riskier}},
		"simple":  {request(t, "simple", "5x5_5", "opening@0,0", guess.Win, games), []Kind{SafeMissed, Riskier, SameRisk}},
		"wayward": {odd, []Kind{Forfeit, FirstCell}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := run(t, c.Request, 0)
			plan := c.Plan
			plan.Games, plan.Seed, plan.Audit, plan.Baseline = plan.Games*15/4, 1_000_001, true, plan.Entrants[0].Name()
			plan.Entrants = append(plan.Entrants, request(t, "reference=search:objective="+string(c.Objective), "1", "contest", c.Objective, 1).Plan.Entrants[0])
			summary, err := harness.Run(t.Context(), plan, harness.Options{})
			require.NoError(t, err)
			key := harness.Key{Measure: harness.Score.Adjusted(), Solver: "reference", Against: plan.Baseline, Board: harness.AllBoards}
			if c.Objective == guess.Win {
				key.Measure = harness.WinRate.Adjusted()
			}
			gap, regret := summary.Find(key), r.Total.Regret
			reach := 1.5 * math.Hypot(gap.High-gap.Value, regret.High-regret.Value) // three standard errors
			assert.InDelta(t, gap.Value, regret.Value, reach)
			assert.Less(t, reach, gap.Value/3*math.Sqrt(all/float64(c.Plan.Games)), "or agreement would say little")

			for _, split := range [][]Part{r.ByKind[:], r.ByStage[:], {r.ByBoard[0].Part}} {
				sum := 0.0
				for _, part := range split {
					sum += part.Regret.Value
				}
				assert.InDelta(t, regret.Value, sum, 1e-9)
			}
			for _, kind := range []Kind{CertainMine, SafeMissed} {
				var sum Part
				for _, part := range r.ByReasoning[kind] {
					sum.Decisions += part.Decisions
					sum.Regret.Value += part.Regret.Value
				}
				assert.Equal(t, r.ByKind[kind].Decisions, sum.Decisions)
				assert.InDelta(t, r.ByKind[kind].Regret.Value, sum.Regret.Value, 1e-9)
			}
			for _, kind := range c.kinds {
				assert.Positive(t, r.ByKind[kind].Decisions, kind)
			}
		})
	}
}

func TestTheReferenceHasNoRegret(t *testing.T) {
	for _, objective := range []guess.Objective{guess.Score, guess.Win} {
		r := run(t, request(t, "search:objective="+string(objective), "16x30_99", "safe", objective, 10), 0)
		assert.Zero(t, r.Total.Decisions)
	}
}

func TestASafestGuessIsNeverTooRiskyAndWorkersChangeNothing(t *testing.T) {
	asked := request(t, "prob", programtest.Size("4x4_3", "6x6_7"), "safe", guess.Score, 20)
	asked.Listed = 2
	one, three := run(t, asked, 1), run(t, asked, 3)
	assert.Positive(t, one.Total.Decisions)
	assert.Equal(t, one.Total.Decisions, one.ByKind[SameRisk].Decisions+one.ByKind[Safer].Decisions)
	assert.Equal(t, one.Total, three.Total)
	require.Len(t, one.Costliest, 2)
	assert.Equal(t, one.Costliest, three.Costliest)
	assert.GreaterOrEqual(t, one.Costliest[0].Regret.Value, one.Costliest[1].Regret.Value)
}

func TestEachKindIsTrueOfItsDecisions(t *testing.T) {
	var seen [Kinds]int
	for _, c := range [][2]string{{"random", "safe"}, {"random", "safe@0,0"}, {"simple", "none"}, {"prob", "safe@0,0"}} {
		asked := request(t, c[0], "3x4_4", c[1], guess.Win, 60)
		r, err := newReviewer(asked)
		require.NoError(t, err)
		var decisions []Decision
		require.NoError(t, replaytest.Games(asked.Plan)(t.Context(), func(records []harness.Record) error {
			for _, record := range records {
				g, err := r.findDecisions(t.Context(), record)
				require.NoError(t, err)
				decisions = append(decisions, g.decisions...)
			}
			return nil
		}))
		for _, d := range decisions {
			seen[d.Kind]++
			position := d.position(d.transcript.Start)
			layouts := boardtest.Layouts(position)
			chosen, reference := boardtest.Share(layouts, position.Size(), d.Chosen.Cell), boardtest.Share(layouts, position.Size(), d.Reference.Cell)
			assert.True(t, map[Kind]bool{
				CertainMine: chosen == 1,
				SafeMissed:  reference == 0 && 0 < chosen && chosen < 1,
				Riskier:     0 < reference && reference < chosen && chosen < 1,
				SameRisk:    0 < chosen && chosen == reference,
				Safer:       0 < chosen && chosen < reference,
				FirstCell:   d.Move == 1 && chosen == 0 && c[1] == "safe",
			}[d.Kind], "%v: risks of %v and %v in\n%v", d.Kind, chosen, reference, position)

			safe, mines := leastByBruteForce(position)
			if easiest := slices.Min(safe); easiest < Reasonings && d.Kind != FirstCell {
				assert.Equal(t, easiest, safe[indexOf(position, d.Reference.Cell)])
			}
			switch d.Kind {
			case CertainMine:
				assert.Equal(t, mines[indexOf(position, d.Chosen.Cell)], d.Reasoning)
			case SafeMissed:
				assert.Equal(t, slices.Min(safe), d.Reasoning)
			default:
			}
		}
	}
	assert.NotContains(t, seen[:Forfeit], 0, "every kind is tried")
}

func TestListedDecisionsDifferCostSomethingAndAreSavedWithBothMoves(t *testing.T) {
	asked := request(t, "random", "3x4_2", "safe", guess.Win, 40)
	asked.Listed = 100
	r, dir := run(t, asked, 0), t.TempDir()
	require.Greater(t, len(r.Costliest), 10)
	require.NoError(t, r.SavePositions(dir))
	saved := map[string]bool{}
	for n, d := range r.Costliest {
		assert.Greater(t, d.Reference.Value, d.Chosen.Value)
		name := fmt.Sprintf("%02d-seed%d-move%d.mine", n+1, d.Seed, d.Move)
		text, err := os.ReadFile(filepath.Join(dir, name))
		require.NoError(t, err)
		assert.Contains(t, string(text), fmt.Sprintf("\nMove made: %v, ", d.Chosen.Cell))
		assert.Contains(t, string(text), fmt.Sprintf("\nBetter move: %v, ", d.Reference.Cell))
		assert.False(t, saved[string(text)], "listed twice:\n%s", text)
		saved[string(text)] = true
		for _, as := range []string{name, "pasted"} {
			marked, err := boardfile.ReadPosition(bytes.NewReader(text), as, boardfile.PositionOptions{})
			require.NoError(t, err)
			assert.Equal(t, d.transcript.After(d.Move-1).String(), marked.Position.String())
		}
	}
}

func TestManyMissedDeductionsShareTheirLayouts(t *testing.T) {
	for missed, layouts := range map[int]int{1: 4, 4: 4, 8: 2, 50: 1} {
		assert.Equal(t, layouts, summedFor(SafeMissed, missed).layouts)
		assert.Equal(t, summed, summedFor(Riskier, missed))
	}
}

func TestOneGameSaysNothingOfAPlayersRegret(t *testing.T) {
	regret := run(t, request(t, "random", "4x5_4", "safe@0,0", guess.Win, 1), 0).Total.Regret
	assert.Positive(t, regret.Value)
	assert.Equal(t, [2]float64{-1, max(1, regret.Value)}, [2]float64{regret.Low, regret.High})
}

func TestAChordIsListedAtThePriceThatBruteForceGives(t *testing.T) {
	random, listed := rand.New(rand.NewPCG(4, 5)), 0
	for seed := int64(1); listed < 80; seed++ {
		objective := []guess.Objective{guess.Win, guess.Score}[seed%2]
		r := request(t, "prob", "3x4_3", "safe@0,0", objective, 1)
		r.Listed = 10
		b := r.Plan.Boards[0]
		transcript := board.Transcript{Layout: boardtest.Deal(b, seed), Start: b.Start(), Answers: [][]board.Cell{{{}}}, Outcome: board.Mine}
		position := transcript.After(1)
		chord := slices.DeleteFunc(slices.Collect(b.Size().Cells()), func(c board.Cell) bool { return position.Number(c) != board.Closed })
		random.Shuffle(len(chord), func(i, j int) { chord[i], chord[j] = chord[j], chord[i] })
		chord = chord[:3]
		transcript.Answers = append(transcript.Answers, chord)
		found, err := Run(t.Context(), r, func(_ context.Context, take func([]harness.Record) error) error {
			return take([]harness.Record{{Seed: seed, Transcript: &transcript}})
		}, harness.Options{Workers: 1})
		require.NoError(t, err)
		require.LessOrEqual(t, len(found.Costliest), 1, "its cells are not listed apart")
		if len(found.Costliest) == 0 {
			continue
		}
		d, score, unit := found.Costliest[0], objective == guess.Score, 1.0
		if score {
			unit = float64(b.Size().SafeCells())
		}
		reference := boardtest.Losses(position, score)[b.Size().Index(d.Reference.Cell)]
		require.Equal(t, chord, d.Chord)
		require.InDelta(t, (boardtest.ChordLoss(position, chord, score)-reference)/unit, d.Regret.Value, 1e-9)
		listed++
	}
}
