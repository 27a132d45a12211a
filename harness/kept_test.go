package harness_test

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/solver"
)

// Helpers for the tests of run folders.

// gamblers returns entrants whose games all differ, so that a row in another's place shows.
func gamblers(labels ...string) []harness.Entrant {
	var entrants []harness.Entrant
	for _, label := range labels {
		entrants = append(entrants, harness.Entrant{Label: label, Strategy: solver.Strategy{
			Name: "gambler", Revision: 1, Params: []solver.Param{solver.Int("mood", "changes nothing", 0, 0, 9)},
			New: func(context.Context, solver.Settings) (solver.Solver, error) {
				return &namedGambler{salt: uint32(label[0])}, nil
			},
		}})
	}
	return entrants
}

type namedGambler struct {
	gambler
	salt uint32
}

func (g *namedGambler) Begin(game solver.Game) error {
	game.Random ^= g.salt
	return g.gambler.Begin(game)
}

func gamble(games int64, labels ...string) harness.Plan { return planOf(games, gamblers(labels...)...) }

// playInto runs the plan in the folder, and counts the games that its solvers began.
func playInto(t *testing.T, dir string, plan harness.Plan) int64 {
	t.Helper()
	var begun counter
	plan.Entrants = slices.Clone(plan.Entrants)
	for i := range plan.Entrants {
		plan.Entrants[i].Strategy = begun.watching(plan.Entrants[i].Strategy)
	}
	records, err := run(t.Context(), plan, harness.Options{Dir: dir, Workers: 3, SameSolver: true})
	require.NoError(t, err)
	require.Len(t, records, int(plan.Rows()))
	return begun.Load()
}

type counter struct{ atomic.Int64 }

func (c *counter) watching(strategy solver.Strategy) solver.Strategy {
	uncounted := strategy.New
	strategy.New = func(ctx context.Context, settings solver.Settings) (solver.Solver, error) {
		s, err := uncounted(ctx, settings)
		return counted{s, c}, err
	}
	return strategy
}

type counted struct {
	solver.Solver
	games *counter
}

func (c counted) Begin(game solver.Game) error {
	c.games.Add(1)
	return c.Solver.Begin(game)
}

func finished(t *testing.T, plan harness.Plan) string {
	t.Helper()
	dir := t.TempDir()
	playInto(t, dir, plan)
	return dir
}

// interrupt stops the plan's run soon after it has so many rows, and returns how many it has.
func interrupt(t *testing.T, dir string, plan harness.Plan, rows int64) (kept int64) {
	t.Helper()
	stop := errors.New("interrupted")
	ctx, cancel := context.WithCancelCause(t.Context())
	defer cancel(nil)
	_, err := harness.Run(ctx, plan, harness.Options{Dir: dir, Workers: 1, Watch: func(records []harness.Record) error {
		if kept += int64(len(records)); kept >= rows {
			cancel(stop)
		}
		return nil
	}})
	require.ErrorIs(t, err, stop)
	return kept
}

// assertSameRun compares a folder with that of an unbroken run, but for the times.
func assertSameRun(t *testing.T, unbroken, dir string) {
	t.Helper()
	timeless := func(dir string) (rows []string) {
		for _, row := range readRows(t, dir) {
			rows = append(rows, strings.Join(slices.Delete(row, 7, 8), ","))
		}
		return rows
	}
	require.Equal(t, timeless(unbroken), timeless(dir))
	assert.Equal(t, readFile(t, unbroken, "run.json"), readFile(t, dir, "run.json"))
	assert.NoDirExists(t, filepath.Join(dir, "extending"))
}

// contents returns every file under the folder, by its path.
func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := make(map[string]string)
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && entry.Name() != ".lock" {
			files[path] = readFile(t, dir, path)
		}
		return err
	}))
	return files
}

func copyOf(t *testing.T, dir string) string {
	t.Helper()
	twin := t.TempDir()
	require.NoError(t, os.CopyFS(twin, os.DirFS(dir)))
	return twin
}

func rewrite(t *testing.T, dir, name string, change func(string) string) {
	t.Helper()
	text := readFile(t, dir, name)
	require.NotEqual(t, text, change(text), "the change should change something")
	require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(change(text)), 0o666))
}

func replacing(old, with string) func(string) string {
	return func(text string) string { return strings.Replace(text, old, with, 1) }
}

// setField changes a field of a games.csv without quotes. Lines count from 1.
func setField(line, column int, value string) func(string) string {
	return func(text string) string {
		lines := strings.Split(text, "\n")
		fields := strings.Split(lines[line-1], ",")
		fields[column] = value
		lines[line-1] = strings.Join(fields, ",")
		return strings.Join(lines, "\n")
	}
}

// assertRefused checks that the plan cannot go into the folder, and leaves it as it was.
func assertRefused(t *testing.T, dir string, plan harness.Plan, message string) {
	t.Helper()
	before := contents(t, dir)
	_, err := harness.Run(t.Context(), plan, harness.Options{Dir: dir})
	require.ErrorContains(t, err, message)
	assert.Equal(t, before, contents(t, dir))
}

func readBack(t *testing.T, dir string) (records []harness.Record, err error) {
	t.Helper()
	stored, err := harness.Open(dir)
	if err == nil {
		err = stored.Read(t.Context(), func(batch []harness.Record) error { records = append(records, batch...); return nil })
	}
	return records, err
}
