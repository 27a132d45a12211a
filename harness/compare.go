package harness

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/sweeplab/sweeplab/internal/store/ranking"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
	"github.com/sweeplab/sweeplab/internal/store/stats"
	"github.com/sweeplab/sweeplab/internal/store/tally"
)

// Test is a sequential test of a plan's first entrant against its second.
type Test struct {
	// Wins compares the win rate, averaged over the boards, in place of the score.
	Wins bool
	// Margin is the difference within which the two count as equal, in points of
	// score or as a share of games. With zero they never do.
	Margin float64
	// Alpha bounds the chance of a wrong verdict; by default 0.05.
	Alpha float64
}

// Verdict is what a test found about the first of two entrants. Only a [Test] finds them Equal.
type Verdict string

// The verdicts. A difference that is real but within the margin may come out as either.
const (
	Better    = Verdict(ranking.Better)
	Worse     = Verdict(ranking.Worse)
	Equal     = Verdict(ranking.Equal)     // within the margin
	Undecided = Verdict(ranking.Undecided) // after all the plan's games
)

// Finding is the result of Compare.
type Finding struct {
	Verdict Verdict
	// Games is the number played by each entrant on each board.
	Games int64
	// Difference is the first entrant's figure minus the second's, luck-adjusted
	// if the plan is. Its interval is at the level 1−Alpha, and holds although
	// the test chose when to stop.
	Difference Estimate
	Summary    *Summary
}

// Compare plays a plan of two entrants until the test has a verdict, or the plan's games
// are used up. It leaves a run of the games it needed, whose summaries have that verdict.
func Compare(ctx context.Context, plan Plan, test Test, options Options) (*Finding, error) {
	if len(plan.Entrants) != 2 || plan.Shard != (Shard{}) {
		return nil, errors.New("a comparison needs exactly two solvers, and no shard")
	}
	test.Alpha = cmp.Or(test.Alpha, ranking.Level)
	plan.Baseline, plan.test = plan.Entrants[1].fullLabel(), &runfolder.Test{Margin: test.Margin, Alpha: test.Alpha}
	metric := tally.ShareOpened
	plan.Measure = Score
	if test.Wins {
		plan.Measure, metric = WinRate, tally.Won
	}
	if plan.Adjusted() {
		metric = metric.Adjusted()
	}
	enough := func(t *tally.Tally) bool {
		difference, _ := t.Pairs[0].Total(metric)
		return ranking.Sequential(difference, test.Margin, test.Alpha) != ranking.Undecided
	}
	summary, err := run(ctx, plan, options, func(r *recorder) error { return r.playUntil(ctx, enough) })
	if err != nil {
		return nil, err
	}
	first := slices.IndexFunc(summary.Standings, func(s Standing) bool { return s.Entrant == 0 })
	lead := summary.Lead(summary.Standings[first].Label, summary.Baseline)
	return &Finding{Verdict: lead.Verdict, Games: lead.Games, Difference: lead.Estimate, Summary: summary}, nil
}

// playUntil stops the run once enough, which is asked after the rounds that [stats.NextLook] names, says so.
func (r *recorder) playUntil(ctx context.Context, enough func(*tally.Tally) bool) error {
	errEnough, m := errors.New("enough games"), r.folder.Manifest
	perRound := m.Plan.RowsPerRound()
	nextLook := func(rounds int64) int64 { return perRound * min(m.Plan.Games, stats.NextLook(rounds)) }
	lookAt := nextLook(r.folder.StoredRounds())
	deliver := func(records []Record) error {
		for {
			if r.folder.Rows() == lookAt {
				if enough(r.tally) {
					return errEnough
				}
				lookAt = nextLook(lookAt/perRound + 1)
			}
			if len(records) == 0 {
				return nil
			}
			n := min(int64(len(records)), lookAt-r.folder.Rows())
			if err := r.add(records[:n]); err != nil {
				return err
			}
			records = records[n:]
		}
	}
	err := deliver(nil) // the stored games may be enough
	if err == nil {
		err = r.playMissing(ctx, deliver)
	}
	if errors.Is(err, errEnough) {
		m.Plan.Games, m.Stopped = r.folder.Rows()/perRound, true
		return nil
	}
	return err
}
