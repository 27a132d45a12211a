package benchmark

import (
	"context"
	"encoding/csv"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/store/stats"
	"github.com/sweeplab/sweeplab/internal/study/experiment"
	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
	"github.com/sweeplab/sweeplab/solver"
	"github.com/sweeplab/sweeplab/solver/bot"
	"github.com/sweeplab/sweeplab/solver/builtin"
)

func entrant(t *testing.T, text string) harness.Entrant {
	e, err := experiment.Catalogue(builtin.All()).Entrant(text, bot.Options{})
	require.NoError(t, err)
	return e
}

func play(t *testing.T, request Request, dir string) *Scorecard {
	card, err := Play(t.Context(), request, harness.Options{Dir: dir}, func(plan harness.Plan, options harness.Options) (*harness.Summary, error) {
		return harness.Run(t.Context(), plan, options)
	})
	require.NoError(t, err)
	return card
}

func TestVersionOneNeverChanges(t *testing.T) {
	var plans []string
	for _, track := range Tracks() {
		plan := Request{}.Plan(track)
		plans = append(plans, fmt.Sprint(plan.Boards, plan.Games, plan.Seed, plan.Clock, plan.Audit))
	}
	assert.Equal(t, []string{
		"[1 2 3 4] 10000 1 5s true",
		"[9x9_10 safe 16x16_40 safe 16x30_99 safe] 10000 1 0s true",
		"[9x9_10 opening 16x16_40 opening 16x30_99 opening] 10000 1 0s true",
	}, plans)
}

func TestOurEntriesAreThoseOfTodaysStrategies(t *testing.T) {
	games := programtest.Size[int64](1, 25)
	entries, err := Entries()
	require.NoError(t, err)
	var ours []string
	for _, e := range entries {
		if e.Strategy == "" {
			continue
		}
		ours = append(ours, e.Label)
		now := entrant(t, e.Label)
		settings, err := now.Strategy.Configure(now.Settings)
		require.NoError(t, err)
		require.Equal(t, now.Strategy.Revision, e.Revision, "bench %s again, and enter it", e.Label)
		assert.Equal(t, fmt.Sprint(settings.Values()), fmt.Sprint(e.Settings))
		for _, track := range Tracks() {
			plan := Request{Entrant: now}.Plan(track)
			plan.Games, plan.Clock = games, 0
			input, err := e.input(track, games)
			require.NoError(t, err)
			rows, err := csv.NewReader(strings.NewReader(input.Text)).ReadAll()
			require.NoError(t, err)
			_, err = harness.Run(t.Context(), plan, harness.Options{Watch: func(records []harness.Record) error {
				for _, r := range records {
					b := plan.Boards[r.Board]
					assert.Equal(t, fmt.Sprintln(r.Seed, b.Start(), b.Name(), r.Outcome, r.Opened), strings.Join(rows[1+int64(r.Board)*games+r.Game][:5], " ")+"\n")
				}
				return nil
			}})
			require.NoError(t, err)
		}
	}
	assert.ElementsMatch(t, append(experiment.Catalogue(builtin.All()).Names(), "search:objective=win"), ours)
}

func TestTheEntriesFitSixMegabytes(t *testing.T) {
	var size int64
	require.NoError(t, fs.WalkDir(entryFiles, ".", func(_ string, file fs.DirEntry, err error) error {
		if info, _ := file.Info(); err == nil {
			size += info.Size()
		}
		return err
	}))
	assert.Less(t, size, int64(6_000_000))
}

func gapTo(f Figure, reference string) *harness.Figure {
	return f.Gaps[slices.IndexFunc(f.Gaps, func(gap *harness.Figure) bool { return gap.Against == reference })]
}

func TestAWholeTrackEqualsItsEntryAndCanBeEntered(t *testing.T) {
	dir, folder := t.TempDir(), t.TempDir()
	request := Request{Entrant: entrant(t, "simple"), Tracks: []Track{Modern}, Quick: true}
	play(t, request, dir)
	require.ErrorContains(t, Enter(t.Context(), dir, folder, "a test"), "not the whole modern track")

	request.Quick = false
	result := play(t, request, dir).Results[0]
	for _, f := range result.Figures {
		same, better, worse := gapTo(f, "simple (reference)"), gapTo(f, "prob"), gapTo(f, "random")
		assert.Equal(t, []float64{0, Games}, []float64{same.Value, float64(same.Games)})
		assert.True(t, better.High < 0 && worse.Low > 0)
	}
	require.NoError(t, Enter(t.Context(), dir, folder, "a test"))
	var made, stored Entry
	require.NoError(t, readEntry(os.DirFS(folder), entryFile, &made))
	require.NoError(t, readEntry(entryFiles, "entries/simple/"+entryFile, &stored))
	assert.Equal(t, stored.Runs[Modern].Digest, made.Runs[Modern].Digest)
	assert.FileExists(t, filepath.Join(folder, "modern.csv.gz"))
}

// peeker plays as prob does, but in one game of so many it looks its guesses up.
type peeker struct {
	solver.Solver
	layouts map[solver.Game]board.Layout
	layout  board.Layout
	peeks   bool
}

func (p *peeker) Begin(game solver.Game) error {
	p.layout, p.peeks = p.layouts[game]
	return p.Solver.Begin(game)
}

func (p *peeker) Choose(turn solver.Turn) (solver.Answer, error) {
	answer, err := p.Solver.Choose(turn)
	if err == nil && p.peeks && p.layout.Mine(answer.Cells[0]) {
		for cell := range turn.Position.Size().Cells() {
			if turn.Position.Number(cell) == board.Closed && !p.layout.Mine(cell) {
				answer.Cells = []board.Cell{cell}
			}
		}
	}
	return answer, err
}

// memoriser learns the layouts that it is shown at the end of its games.
type memoriser struct {
	solver.Solver
	layouts map[solver.Game]board.Layout
	game    solver.Game
}

func (m *memoriser) Begin(game solver.Game) error { m.game = game; return m.Solver.Begin(game) }

func (m *memoriser) End(result solver.Result) error {
	if m.game.Random%3 == 0 {
		m.layouts[m.game] = result.Layout
	}
	return m.Solver.End(result)
}

func TestOnlyASolverThatKnowsTheLayoutsIsFlagged(t *testing.T) {
	layouts := make(map[solver.Game]board.Layout)
	wrapped := func(wrap func(solver.Solver) solver.Solver) harness.Entrant {
		honest := entrant(t, "prob").Strategy
		return harness.Entrant{Strategy: solver.Strategy{Name: "peeker", Revision: 1, New: func(ctx context.Context, settings solver.Settings) (solver.Solver, error) {
			s, err := honest.New(ctx, settings)
			return wrap(s), err
		}}}
	}
	request := Request{Tracks: Tracks(), Quick: true}
	request.Entrant = wrapped(func(s solver.Solver) solver.Solver { return &memoriser{Solver: s, layouts: layouts} })
	for _, track := range Tracks() {
		_, err := harness.Run(t.Context(), request.Plan(track), harness.Options{Workers: 1})
		require.NoError(t, err)
	}
	request.Entrant = wrapped(func(s solver.Solver) solver.Solver { return &peeker{Solver: s, layouts: layouts} })
	for _, r := range play(t, request, "").Results {
		assert.True(t, r.Flagged(), "%s: %g", r.Track, r.Luck)
	}

	request.FreshSeed, request.Tracks = 40_001, []Track{Modern}
	fresh := play(t, request, "").Results[0]
	assert.False(t, fresh.Flagged(), "on fresh boards it knows nothing")
	assert.Greater(t, gapTo(fresh.Figures[2], "prob").Holm, 0.05)
	assert.Less(t, gapTo(fresh.Figures[2], "simple").Holm, 0.05)

	honest := []string{"simple", "random", "csp", "pseq"}
	for _, name := range honest[:programtest.Size(1, len(honest))] {
		for _, r := range play(t, Request{Entrant: entrant(t, name), Tracks: Tracks(), Quick: true}, "").Results {
			assert.False(t, r.Flagged(), "%s on %s: %g", name, r.Track, r.Luck)
		}
	}
}

// Newcombe's first example, for 56 of 70 against 48 of 80.
func TestUnpairedGap(t *testing.T) {
	gap := unpairedGap(&harness.Figure{Estimate: harness.Estimate(stats.Rate(56, 70))}, &harness.Figure{Estimate: harness.Estimate(stats.Rate(48, 80))})
	assert.InDeltaSlice(t, []float64{0.2, 0.0524, 0.3339}, []float64{gap.Value, gap.Low, gap.High}, 0.00005)
	assert.Less(t, gap.P, 0.05)
}
