package harness_test

import (
	"context"
	"crypto/sha256"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/testkit/boardtest"
	"github.com/sweeplab/sweeplab/solver"
)

// gambler opens cells at random, seeded as solvers should be.
type gambler struct {
	reader
	random *rand.Rand
}

func (g *gambler) Begin(game solver.Game) error {
	g.random = rand.New(rand.NewPCG(uint64(game.Random), 0))
	return nil
}

func (g *gambler) Choose(turn solver.Turn) (solver.Answer, error) {
	size := turn.Position.Size()
	return solver.Answer{Cells: []board.Cell{{Row: g.random.IntN(size.Height), Col: g.random.IntN(size.Width)}}}, nil
}

var gambling = harness.Entrant{Strategy: solver.Strategy{
	Name: "gambler",
	New:  func(context.Context, solver.Settings) (solver.Solver, error) { return new(gambler), nil },
}}

func readFile(t *testing.T, dir, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(dir, name))
	require.NoError(t, err)
	return string(text)
}

func readRows(t *testing.T, dir string) [][]string {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(readFile(t, dir, "games.csv"))).ReadAll()
	require.NoError(t, err)
	require.Equal(t, []string{"solver", "board", "start", "seed", "outcome", "opened", "moves", "micros"}, rows[0][:8])
	return rows[1:]
}

func readDigest(t *testing.T, dir string) string {
	t.Helper()
	var manifest struct {
		Digest string `json:"digest"`
	}
	require.NoError(t, json.Unmarshal([]byte(readFile(t, dir, "run.json")), &manifest))
	return manifest.Digest
}

func TestRecordsComeByGameThenBoardThenEntrantEachOnItsSeedsLayout(t *testing.T) {
	plan := planOf(300, steady("a"), steady("b"), steady("c"))
	records, err := run(t.Context(), plan, harness.Options{Workers: 5})
	require.NoError(t, err)
	var want []harness.Record
	var game board.Game
	for n := range plan.Games {
		for i, b := range plan.Boards {
			r := harness.Record{Game: n, Board: i, Seed: 1 + 4*n + int64(i)}
			for game.Reset(boardtest.Deal(b, r.Seed), b.Start()); r.Outcome == board.Playing; {
				answer, _ := reader{}.Choose(solver.Turn{Position: game.Position()})
				r.Outcome = game.Open(answer.Cells...)
			}
			r.Opened, r.Moves = game.Position().Opened(), game.Moves()
			for r.Entrant = range plan.Entrants {
				want = append(want, r)
			}
		}
	}
	assert.Equal(t, want, records)
}

func TestWorkersChangeNeitherRowsNorDigest(t *testing.T) {
	plan := planOf(300, gambling, steady("reader"))
	plan.Boards = append(plan.Boards, parse(t, "5x5_3", board.Start{Rule: board.Safe}))
	var digests []string
	for _, workers := range []int{1, 5} {
		dir := t.TempDir()
		records, err := run(t.Context(), plan, harness.Options{Workers: workers, Dir: dir})
		require.NoError(t, err)
		rows, hash := readRows(t, dir), sha256.New()
		require.Len(t, rows, 300*3*2)
		for i, r := range records {
			b := plan.Boards[r.Board]
			require.Equal(t, fmt.Sprintln(plan.Entrants[r.Entrant].Name(), b.Name(), b.Start(), r.Seed, r.Outcome, r.Opened, r.Moves),
				strings.Join(rows[i][:7], " ")+"\n")
			require.NoError(t, csv.NewWriter(hash).WriteAll([][]string{rows[i][:7]}))
		}
		assert.Equal(t, fmt.Sprintf("sha256:%x", hash.Sum(nil)), readDigest(t, dir))
		digests = append(digests, readDigest(t, dir))
	}
	assert.Equal(t, digests[0], digests[1])
}

func TestTheScoreIsTheWeightedShareOpenedInARound(t *testing.T) {
	quitter := &stubFactory{choose: func(turn solver.Turn) (solver.Answer, error) {
		return solver.Answer{Cells: []board.Cell{turn.Position.Start().Cell, {Row: -1}}}, nil
	}}
	// Preset 3 has 381 safe cells, and this start opens one or more of them.
	// The small board has one, so its first move wins.
	corner := board.Start{Rule: board.Safe}
	plan := planOf(2, gambling, quitter.entrant("quitter"))
	plan.Boards = []board.Board{parse(t, "3", corner), parse(t, "2x2_3", corner)}
	opened := 0
	for n := range plan.Games {
		var game board.Game
		game.Reset(boardtest.Deal(plan.Boards[0], plan.Boards[0].Seed(1, n)), corner)
		game.Open(corner.Cell)
		opened += game.Position().Opened()
	}
	summary, err := harness.Run(t.Context(), plan, harness.Options{})
	require.NoError(t, err)

	best, share := summary.Standings[0], float64(opened)/2/381
	assert.Equal(t, "quitter", best.Label)
	assert.InDelta(t, 4+1, summary.MaxScore, 0)
	assert.InDelta(t, 4*share+1, best.Score.Value, 1e-12)
	assert.Less(t, best.Score.Low, best.Score.Value)
	assert.Greater(t, best.Score.High, best.Score.Value)
	for i, want := range [][]float64{{2, 2, 0, share}, {2, 0, 1, 1}} {
		of := func(m harness.Measure) *harness.Figure { return figure(summary, 0, m, i) }
		assert.InDeltaSlice(t, want, []float64{float64(of(harness.WinRate).Games), of(harness.Forfeits).Value, of(harness.WinRate).Value, of(harness.Opened).Value}, 1e-12)
	}
}

func TestLabelsStayTextInTheRunFolder(t *testing.T) {
	dir := t.TempDir()
	_, err := run(t.Context(), planOf(1, steady(`a:x=1,y="2"`), steady("=1+1"), steady(" čšž")), harness.Options{Dir: dir})
	require.NoError(t, err)
	rows := readRows(t, dir)
	assert.Equal(t, []string{`a:x=1,y="2"`, "'=1+1", " čšž"}, []string{rows[0][0], rows[1][0], rows[2][0]})
}

func TestAnotherRunsFolderIsNeverOverwritten(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "run")
	_, err := run(t.Context(), planOf(2, gambling), harness.Options{Dir: dir})
	require.NoError(t, err)
	for _, name := range []string{"run.json", "games.csv"} {
		lone := t.TempDir()
		text := readFile(t, dir, name)
		require.NoError(t, os.WriteFile(filepath.Join(lone, name), []byte(text), 0o600))
		for _, taken := range []string{dir, lone} {
			_, err = run(t.Context(), planOf(3, steady("other")), harness.Options{Dir: taken})
			require.ErrorContains(t, err, taken)
			assert.Equal(t, text, readFile(t, taken, name))
		}
	}
}

func TestAStoppedRunKeepsItsFirstRowsUnsealedAndClosesItsSolvers(t *testing.T) {
	enough := errors.New("enough")
	for _, byContext := range []bool{false, true} {
		ctx, cancel := context.WithCancelCause(t.Context())
		defer cancel(nil)
		stubs, dir, watched := new(stubFactory), t.TempDir(), 0
		_, err := harness.Run(ctx, planOf(1e9, stubs.entrant("a")), harness.Options{Workers: 3, Dir: dir, Watch: func(records []harness.Record) error {
			if watched += len(records); watched < 100 {
				return nil
			} else if byContext {
				cancel(enough)
				return nil
			}
			return enough
		}})
		require.ErrorIs(t, err, enough)
		rows := readRows(t, dir)
		require.Len(t, rows, watched)
		for i, row := range rows {
			require.Equal(t, fmt.Sprint(1+i/2*4+i%2), row[3])
		}
		assert.Empty(t, readDigest(t, dir))
		assert.True(t, stubs.allClosed())
	}
}

func TestEachWorkerMakesOneSolverAndClosesIt(t *testing.T) {
	stubs := new(stubFactory)
	_, err := run(t.Context(), planOf(100, stubs.entrant("a")), harness.Options{Workers: 3})
	require.NoError(t, err)
	assert.LessOrEqual(t, stubs.made.Load(), int64(3))
	assert.True(t, stubs.allClosed())
}
