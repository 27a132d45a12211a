//go:build tools

package bot

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
	"github.com/sweeplab/sweeplab/solver"
)

// BenchmarkJava plays the random engine on preset 1 with one worker, and reports
// how many times as fast that is as starting a JVM for each game.
func BenchmarkJava(b *testing.B) {
	programtest.NeedJDK(b)
	shared, err := Java("s12345678.Stroj_Nakljucko", "testdata", Options{})
	require.NoError(b, err)
	wasteful := shared
	wasteful.New = func(ctx context.Context, settings solver.Settings) (solver.Solver, error) {
		s, err := shared.New(ctx, settings)
		if err != nil {
			return nil, err
		}
		return jvmPerGame{s.(*javaPlayer)}, nil
	}
	rate := func(strategy solver.Strategy, games int) float64 {
		plan := harness.Plan{Boards: board.Presets()[:1], Entrants: []harness.Entrant{{Strategy: strategy}}, Games: int64(games), Seed: 1}
		began := time.Now()
		summary, err := harness.Run(b.Context(), plan, harness.Options{Workers: 1})
		require.NoError(b, err)
		require.Zero(b, summary.Find(harness.Key{Measure: harness.Forfeits, Solver: summary.Standings[0].Label}).Value)
		return float64(games) / time.Since(began).Seconds()
	}
	rate(shared, 1) // compiles
	slow := rate(wasteful, 20)

	const games = 2000 // of one run, which pays for starting its JVM
	fast := 0.0
	for b.Loop() {
		fast += rate(shared, games)
	}
	fast /= float64(b.N)
	b.ReportMetric(fast, "games/s")
	b.ReportMetric(slow, "new-JVM-games/s")
	b.ReportMetric(fast/slow, "times-as-fast")
}

type jvmPerGame struct{ *javaPlayer }

func (p jvmPerGame) End(result solver.Result) error {
	err := p.javaPlayer.End(result)
	if j := p.pool.takeIdle(); j != nil {
		j.close()
	}
	return err
}
