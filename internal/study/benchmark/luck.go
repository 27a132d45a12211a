package benchmark

import (
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/store/stats"
)

// PlausibleLuck is in standard errors. A whole benchmark makes 26 tests, so
// a solver that sees no more than a player is flagged less than once in a thousand times.
const PlausibleLuck = 4.0

// luck sums up what the audit found. Its mean is 0 for any solver that does not know the layouts.
type luck struct {
	boards [][2]stats.Sample // in the share opened, and in the win
	all    [2]stats.Sample
}

func newLuck(plan harness.Plan) *luck {
	return &luck{boards: make([][2]stats.Sample, len(plan.Boards))}
}

func (l *luck) add(records []harness.Record) {
	for i := range records {
		r := &records[i]
		for n, luck := range [...]float64{r.Audit.OpenedLuck, r.Audit.WinLuck} {
			l.boards[r.Board][n].Add(luck)
			l.all[n].Add(luck)
		}
	}
}

// largest returns the most luck on any board, or on all together, in standard errors.
func (l *luck) largest() (most float64) {
	for _, samples := range append(l.boards, l.all) {
		for _, sample := range samples {
			mean := sample.Mean(-1, 1)
			most = max(most, mean.Value/mean.StandardError())
		}
	}
	return most
}
