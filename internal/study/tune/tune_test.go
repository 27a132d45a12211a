package tune_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/study/tune"
	"github.com/sweeplab/sweeplab/solver"
)

const bestAim, bestNotch = 3, 7

// archer opens the start cell, which wins on a board that is one opening. But
// the further its settings are from the best, the likelier it is to miss the board.
var archer = solver.Strategy{
	Name: "archer", Revision: 1,
	Params: []solver.Param{solver.Float("aim", "", 0.5, 0, 4), solver.Int("notch", "", 2, 0, 9), solver.Bool("hat", "", false)},
	New: func(_ context.Context, s solver.Settings) (solver.Solver, error) {
		return &shot{miss: math.Abs(s.Float("aim")-bestAim)/4 + math.Abs(s.Float("notch")-bestNotch)/20}, nil
	},
}

type shot struct {
	miss float64
	cell board.Cell
}

func (s *shot) Begin(game solver.Game) error {
	s.cell = board.Cell{}
	// With the settings in the seed, shared boards do not cancel the noise.
	if rand.New(rand.NewPCG(uint64(game.Random), math.Float64bits(s.miss))).Float64() < s.miss {
		s.cell.Row = -1
	}
	return nil
}

func (s *shot) Choose(solver.Turn) (solver.Answer, error) {
	return solver.Answer{Cells: []board.Cell{s.cell}}, nil
}

func (*shot) End(solver.Result) error { return nil }

func boards(t *testing.T, rule string, names ...string) (all []board.Board) {
	t.Helper()
	start, err := board.ParseStart(rule)
	require.NoError(t, err)
	for _, name := range names {
		b, err := board.Parse(name, start)
		require.NoError(t, err)
		all = append(all, b)
	}
	return all
}

func space(t *testing.T, params ...string) tune.Space {
	t.Helper()
	s, err := tune.NewSpace(harness.Entrant{Strategy: archer}, tune.Request{Params: params})
	require.NoError(t, err)
	return s
}

func archery(t *testing.T, games int64, generations int) tune.Tuning {
	t.Helper()
	plan := harness.Plan{Boards: boards(t, "opening@0,0", "1x3_1"), Games: games, Seed: 1, Measure: harness.Score}
	return tune.Tuning{Space: space(t, "aim", "notch"), Plan: plan, Generations: generations}
}

func options(t *testing.T, dir string, run harness.Options) tune.Options {
	return tune.Options{Dir: dir, Play: func(plan harness.Plan) (*harness.Summary, error) { return harness.Run(t.Context(), plan, run) }}
}

func TestFindsTheKnownBest(t *testing.T) {
	for _, c := range []struct {
		measure harness.Measure
		audit   bool
	}{{harness.Score, false}, {harness.Score, true}, {harness.WinRate, false}, {harness.WinRate, true}} {
		tuning := archery(t, 200, 24)
		tuning.Plan.Measure, tuning.Plan.Audit = c.measure, c.audit
		fitted, err := tuning.Fit(options(t, "", harness.Options{}))
		require.NoError(t, err)
		aim, err := strconv.ParseFloat(fitted["aim"], 64)
		require.NoError(t, err)
		assert.InDelta(t, bestAim, aim, 0.15)
		assert.Equal(t, strconv.Itoa(bestNotch), fitted["notch"])

		summary, err := harness.Run(t.Context(), validation(t, tuning, fitted, 2000), harness.Options{})
		require.NoError(t, err)
		assert.Equal(t, c.measure, summary.Measure.Plain())
		gain := summary.Lead("tuned", summary.Baseline)
		truth := 2.5/4 + 5.0/20 - math.Abs(aim-bestAim)/4
		assert.InDelta(t, truth, gain.Value, gain.High-gain.Low)
		assert.Less(t, gain.High-gain.Low, 0.05)
	}
}

func TestWithoutParamsEveryFloatIsFitted(t *testing.T) {
	tuning, dir := archery(t, 1, 1), t.TempDir()
	tuning.Space = space(t)
	fitted, err := tuning.Fit(options(t, dir, harness.Options{}))
	require.NoError(t, err)
	assert.Len(t, fitted, 1)
	assert.Contains(t, journal(t, dir), `"range of aim": "0..4"`)
}

func TestWinGainAgreesWithTheTables(t *testing.T) {
	for _, audit := range []bool{false, true} {
		tuning := archery(t, 1, 1)
		tuning.Plan.Measure, tuning.Plan.Audit, tuning.Plan.Boards = harness.WinRate, audit, boards(t, "none", "1x2_1", "1x4_1")
		summary, err := harness.Run(t.Context(), validation(t, tuning, tune.Values{"aim": "3"}, 500), harness.Options{})
		require.NoError(t, err)
		want := 0.0
		for b := range summary.Boards {
			want += summary.Find(harness.Key{Measure: summary.Measure, Solver: "tuned", Against: summary.Baseline, Board: b}).Value / 2
		}
		gain := summary.Lead("tuned", summary.Baseline)
		assert.InDelta(t, want, gain.Value, 1e-9)
		assert.Positive(t, gain.Low)
	}
}

func TestNoSeedIsPlayedTwice(t *testing.T) {
	tuning := archery(t, 5, 4)
	tuning.Plan.Boards = boards(t, "contest", "1", "4", "9x9_11")
	seeds := make(map[int64]bool)
	run := harness.Options{Watch: func(records []harness.Record) error {
		for _, r := range records {
			seeds[r.Seed] = true
		}
		return nil
	}}
	fitted, err := tuning.Fit(options(t, "", run))
	require.NoError(t, err)
	require.Len(t, seeds, 3*4*5, "candidates share boards, and generations do not")
	_, err = harness.Run(t.Context(), validation(t, tuning, fitted, 30), run)
	require.NoError(t, err)
	assert.Len(t, seeds, 3*(4*5+30))
}

func journal(t *testing.T, dir string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(dir, "tune.json"))
	require.NoError(t, err)
	return string(text)
}

func TestResumedEqualsUnbroken(t *testing.T) {
	tuning, whole, broken := archery(t, 20, 5), t.TempDir(), t.TempDir()
	want, err := tuning.Fit(options(t, whole, harness.Options{Workers: 1}))
	require.NoError(t, err)

	errCut := errors.New("cut off")
	for attempt := 1; attempt <= tuning.Generations; attempt++ {
		require.NoError(t, os.WriteFile(filepath.Join(broken, ".tune.json.XYZ.tmp"), []byte(`{"torn`), 0o666))
		plays := 0
		got, err := tuning.Fit(tune.Options{Dir: broken, SameSolver: true, Play: func(plan harness.Plan) (*harness.Summary, error) {
			if plays++; plays > 1 {
				return nil, errCut
			}
			return harness.Run(t.Context(), plan, harness.Options{Workers: 3})
		}})
		if attempt < tuning.Generations {
			require.ErrorIs(t, err, errCut)
			continue
		}
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
	assert.Equal(t, journal(t, whole), journal(t, broken))
}

func TestAnotherSetUpIsRefusedByName(t *testing.T) {
	dir := t.TempDir()
	_, err := archery(t, 2, 2).Fit(options(t, dir, harness.Options{}))
	require.NoError(t, err)
	before := journal(t, dir)
	for want, change := range map[string]func(*tune.Tuning){
		"2 for its games, not 3":               func(t *tune.Tuning) { t.Plan.Games = 3 },
		"2 for its generations, not 3":         func(t *tune.Tuning) { t.Generations = 3 },
		"1 for its seed, not 2":                func(t *tune.Tuning) { t.Plan.Seed = 2 },
		"0 for its clock, not 1":               func(t *tune.Tuning) { t.Plan.Clock = 1e9 },
		"false for its audit, not true":        func(t *tune.Tuning) { t.Plan.Audit = true },
		"score for its metric, not wins":       func(t *tune.Tuning) { t.Plan.Measure = harness.WinRate },
		"for its boards, not 1 contest":        func(u *tune.Tuning) { u.Plan.Boards = boards(t, "contest", "1") },
		"0..4 for its range of aim, not 0..3":  func(u *tune.Tuning) { u.Space = space(t, "aim=0..3", "notch") },
		"for its range of notch, not nothing:": func(u *tune.Tuning) { u.Space = space(t, "aim") },
	} {
		tuning := archery(t, 2, 2)
		change(&tuning)
		_, err := tuning.Fit(options(t, dir, harness.Options{}))
		assert.ErrorContains(t, err, want)
	}
	assert.Equal(t, before, journal(t, dir))
}

func TestStoredFiles(t *testing.T) {
	tuning, dir := archery(t, 2, 2), t.TempDir()
	want, err := tuning.Fit(options(t, dir, harness.Options{}))
	require.NoError(t, err)
	good := journal(t, dir)
	resume := func(text string) (tune.Values, error) {
		require.NoError(t, os.WriteFile(filepath.Join(dir, "tune.json"), []byte(text), 0o666))
		defer func() { assert.Equal(t, text, journal(t, dir)) }()
		return tuning.Fit(tune.Options{SameSolver: true, Dir: dir})
	}
	got, err := resume("\ufeff" + strings.ReplaceAll(good, "\n", "\r\n"))
	require.NoError(t, err)
	assert.Equal(t, want, got)
	for want, text := range map[string]string{
		"is damaged":      good[:len(good)/2],
		"names no format": "{}",
		"has format 2":    `{"format": 2, "setup": []}`,
		"revision 7, not 1: to play, choose another folder": strings.Replace(good, `revision": "1"`, `revision": "7"`, 1),
		"generation 1 does not follow":                      strings.Replace(good, `"aim": "`, `"aim": "1`, 1),
	} {
		_, err := resume(text)
		assert.ErrorContains(t, err, want)
	}
}

func TestOneTuningAtATime(t *testing.T) {
	tuning, first := archery(t, 1, 1), options(t, t.TempDir(), harness.Options{})
	var second error
	first.Watch = func(tune.Progress) { _, second = tuning.Fit(tune.Options{Dir: first.Dir}) }
	_, err := tuning.Fit(first)
	require.NoError(t, err)
	assert.ErrorContains(t, second, "another tuning is writing")
}

func validation(t *testing.T, tuning tune.Tuning, fitted tune.Values, games int64) harness.Plan {
	t.Helper()
	plan, err := tuning.Validation(fitted, games)
	require.NoError(t, err)
	return plan
}
