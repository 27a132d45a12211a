package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/sweeplab/sweeplab/internal/store/ranking"
	"github.com/sweeplab/sweeplab/internal/store/stats"

	"github.com/sweeplab/sweeplab/internal/store/runfolder"

	"github.com/sweeplab/sweeplab/internal/base/limit"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/store/tally"
)

// Options are the settings of a run that do not change its games.
type Options struct {
	// Workers is the number of games played at once; by default, one for each core.
	Workers int
	// Dir is the run folder to write, if any. If it holds a run already, the plan
	// must be the same, or have more games or further entrants: then only the
	// missing games are played. Title and Baseline may differ.
	Dir string
	// SameSolver vouches that each entrant plays as it did in the run that Dir holds.
	// Otherwise some stored games of all but sweeplab's own strategies are played again
	// first, which one that is random on purpose or watches the clock does not pass.
	SameSolver bool
	// Command is how the run was asked for. The run folder keeps it for readers.
	Command string
	// Watch, if set, is shown every record in the plan's order, one call at a
	// time. The slice is reused afterwards. An error stops the run.
	Watch func([]Record) error
	// Moves, if set, says whether the games' moves are kept, as [Record.Cells]. By default a folder keeps
	// those of all but sweeplab's own strategies. One that has none gains them only with a new entrant.
	Moves *bool
	// Transcribe gives a [Transcript] to the record of each game that is played now.
	Transcribe bool
	// Warn, if set, is told what is amiss but does not stop the run.
	Warn func(string)
}

func checkWorkers(workers int) error {
	if workers < 0 || workers > limit.Workers {
		return fmt.Errorf("cannot use %d workers: use 1 to %d", workers, limit.Workers)
	}
	return nil
}

// Run plays the plan's games and sums them up. A forfeited game is a result,
// not an error.
func Run(ctx context.Context, plan Plan, options Options) (*Summary, error) {
	return run(ctx, plan, options, func(r *recorder) error { return r.playMissing(ctx, r.add) })
}

// run has the folder give the games that it holds, and play the rest.
func run(ctx context.Context, plan Plan, options Options, play func(*recorder) error) (*Summary, error) {
	if err := cmp.Or(plan.Check(), checkWorkers(options.Workers)); err != nil {
		return nil, err
	}
	identified, err := plan.identified()
	if err != nil {
		return nil, err
	}
	folder, err := runfolder.Create(identified, runfolder.Options{Dir: options.Dir, Command: options.Command, Moves: options.Moves, Warn: options.Warn})
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	r := newRecorder(folder, plan.Entrants, options)
	for _, earlier := range folder.Earlier() {
		if err := spotCheck(ctx, earlier, r.games.entrants, options); err != nil {
			return nil, err
		}
	}
	if err := r.resume(ctx); err != nil {
		return nil, err
	}
	if err := play(r); err != nil {
		return nil, folder.Stop(ctx, err)
	}
	if err := folder.Finish(); err != nil {
		return nil, err
	}
	return summaryOf(r.tally, provenance(folder.Manifest, options.Dir, folder.Rows())), nil
}

// A recorder passes a run's records to its folder, its tally and whoever watches.
type recorder struct {
	games  *games
	folder *runfolder.Writer
	tally  *tally.Tally
	watch  func([]Record) error // may be nil
	rows   []runfolder.Row
}

func newRecorder(folder *runfolder.Writer, entrants []Entrant, options Options) *recorder {
	plan := &folder.Manifest.Plan
	g := newGames(plan, labelledAs(plan, entrants), options.Workers)
	g.audit, g.transcribe = plan.Audit != 0, options.Transcribe
	g.keepsMoves = lists.Map(plan.Solvers, folder.KeepsMoves)
	g.schedule = func(n int64) Record {
		at := plan.Place(n)
		record := unplayed(at)
		record.Stored = folder.CanCopy(at)
		return record
	}
	r := &recorder{games: g, folder: folder, tally: tally.New(plan), watch: options.Watch}
	if options.Dir != "" {
		g.hold = r.hold
	}
	return r
}

// labelledAs returns the entrants with the labels of the plan's solvers, which they stand for.
func labelledAs(plan *runfolder.Plan, entrants []Entrant) []Entrant {
	entrants = slices.Clone(entrants)
	for i, s := range plan.Solvers {
		entrants[i].Label = s.Label
	}
	return entrants
}

func (r *recorder) resume(ctx context.Context) error {
	watch := asRecords(r.watch)
	return r.folder.Resume(ctx, func(rows []runfolder.Row) error {
		r.tally.Add(rows)
		return watch(rows)
	})
}

func (r *recorder) playMissing(ctx context.Context, deliver func([]Record) error) error {
	return r.games.play(ctx, r.folder.Rows(), r.games.plan.Rows(), deliver)
}

// add takes the next records, and fills in those that were skipped as stored.
func (r *recorder) add(records []Record) error {
	r.rows = rowsOf(records, r.rows)
	for i := range records {
		if !records[i].Stored {
			continue
		}
		if err := r.folder.Copy(&r.rows[i]); err != nil {
			return err
		}
		records[i] = recordOf(&r.rows[i])
	}
	if err := r.folder.Append(r.rows); err != nil {
		return err
	}
	r.tally.Add(r.rows)
	if r.watch == nil {
		return nil
	}
	return r.watch(records)
}

// hold takes records that are finished before their turn, but for those that were skipped as stored.
func (r *recorder) hold(first int64, records []Record) error {
	for len(records) > 0 {
		played := slices.IndexFunc(records, func(record Record) bool { return record.Stored })
		if played < 0 {
			played = len(records)
		}
		r.rows = rowsOf(records[:played], r.rows)
		if err := r.folder.Hold(first, r.rows); err != nil {
			return err
		}
		next := min(played+1, len(records))
		first, records = first+int64(next), records[next:]
	}
	return nil
}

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
