package builtin_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/engine/playout"
	"github.com/sweeplab/sweeplab/solver/builtin"
)

// BenchmarkGame times whole games through the harness, on one worker.
func BenchmarkGame(b *testing.B) {
	for _, strategy := range builtin.All() {
		for _, preset := range board.Presets() {
			b.Run(strategy.Name+"/preset"+preset.Name(), func(b *testing.B) {
				b.ReportAllocs()
				playout.Forget()
				summary, err := harness.Run(b.Context(), harness.Plan{
					Boards:   []board.Board{preset},
					Entrants: []harness.Entrant{{Strategy: strategy}},
					Games:    int64(b.N), Seed: 1, Clock: harness.ContestClock,
				}, harness.Options{Workers: 1})
				require.NoError(b, err)
				b.ReportMetric(100*summary.Find(harness.Key{Measure: harness.WinRate, Solver: strategy.Name}).Value, "%won")
			})
		}
	}
}
