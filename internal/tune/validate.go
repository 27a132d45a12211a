package tune

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/stats"
)

// The entrants of a validation.
const (
	tunedEntrant = iota
	startEntrant
)

// Validation returns the run of the fitted values, its first entrant, against
// the starting ones. Its seeds follow the last generation's; if those are used
// up, its Seed is 0.
func (t Tuning) Validation(fitted Values, games int64) harness.Plan {
	label := func(role string) string { return strings.TrimSpace(t.Space.start.Label + " " + role) }
	plan := t.plan(t.Plan.Seed, t.Space.entrant(label("tuned"), fitted), t.Space.entrant(label("start"), nil))
	for n := 0; n < t.Generations && plan.Seed != 0; n++ {
		plan.Seed = plan.NextSeed()
	}
	plan.Games, plan.Baseline = games, plan.Entrants[startEntrant].Label
	plan.Title = cmp.Or(plan.Title, "The tuned settings against the starting ones")
	return plan
}

// Validate runs the plan that Validation returned. The gain is the paired
// difference in the tuning's metric.
func (t Tuning) Validate(ctx context.Context, plan harness.Plan, options harness.Options) (summary *harness.Summary, gain harness.Estimate, err error) {
	wins, watch := winGain{boards: len(plan.Boards)}, options.Watch
	options.Watch = func(records []harness.Record) error {
		wins.add(records)
		if watch == nil {
			return nil
		}
		return watch(records)
	}
	switch summary, err = harness.Run(ctx, plan, options); {
	case err != nil:
		return nil, gain, err
	case t.Wins:
		return summary, harness.Estimate(wins.rounds.Mean(-1, 1).Interval()), nil
	case plan.Audit:
		return summary, summary.Comparisons[0].AdjustedScore.Estimate, nil
	}
	return summary, summary.Comparisons[0].Score.Estimate, nil
}

// ValidationDir returns the run folder inside a tuning's folder, if it has one.
func ValidationDir(dir string) string {
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, "validation")
}

// winGain pairs the wins over all boards, which a summary does only board by board.
type winGain struct {
	boards int
	round  float64 // the difference so far in the present round
	rounds stats.Sample
}

func (g *winGain) add(records []harness.Record) {
	for i := range records {
		r := &records[i]
		won := -r.Audit.WinLuck
		if r.Outcome == board.Win {
			won++
		}
		if r.Entrant == tunedEntrant {
			g.round += won
			continue
		}
		if g.round -= won; r.Board == g.boards-1 {
			g.rounds.Add(g.round / float64(g.boards))
			g.round = 0
		}
	}
}
