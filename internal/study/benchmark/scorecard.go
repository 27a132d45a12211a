package benchmark

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/sweeplab/sweeplab/harness"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/store/moves"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
	"github.com/sweeplab/sweeplab/internal/store/stats"
)

// A Scorecard sets a solver beside the reference entries.
type Scorecard struct {
	Request
	// References have labels that differ from the solver's.
	References []Entry
	Results    []Result
}

// Result is the scorecard's part for one track.
type Result struct {
	Track Track
	// Summary has the solver, as its baseline, and the references.
	Summary *harness.Summary
	Own     *harness.Standing
	Digest  string
	Figures []Figure
	// Luck is the most that the audit found, in standard errors.
	Luck float64
}

// Flagged reports whether the solver had more luck than is plausible.
func (r Result) Flagged() bool { return r.Luck > PlausibleLuck }

// A Figure is what a track is ranked by: the score, or the win rate on one board.
type Figure struct {
	Name string
	*harness.Figure
	// Gaps holds the solver's lead over each reference, the strongest first.
	Gaps []*harness.Figure
}

// Runner plays the plan of a track as harness.Run does, perhaps with a show of progress.
type Runner func(harness.Plan, harness.Options) (*harness.Summary, error)

// Play runs the tracks, each in a folder within that of the options, if they have one. A shard has no scorecard.
func Play(ctx context.Context, request Request, options harness.Options, run Runner) (*Scorecard, error) {
	entries, err := Entries()
	if err := cmp.Or(request.Check(), err); err != nil {
		return nil, err
	}
	for i, e := range entries {
		if runfolder.Appearance(e.Label) == runfolder.Appearance(request.Entrant.Name()) {
			entries[i].Label += " (reference)"
		}
	}
	card, dir := &Scorecard{Request: request, References: entries}, options.Dir
	if dir == "" {
		dir, err = os.MkdirTemp("", "sweeplab-bench-")
		if err != nil {
			return nil, err
		}
		defer func() { _ = os.RemoveAll(dir) }()
	} else if runfolder.HasRun(dir) {
		return nil, fmt.Errorf("%s is one run: give the folder that has the tracks' folders, or a new one", dir)
	}
	// Every track that is there is checked first, or the solver could be refused with some of its games stored.
	for _, t := range TracksIn(dir) {
		if err := checkTrack(ctx, t.Folder(dir), request.Entrant, options); err != nil {
			return nil, err
		}
	}
	options.SameSolver = true // as was just checked
	for _, t := range request.Tracks {
		plan, own := request.Plan(t), options
		luck := moves.NewLuck(len(plan.Boards))
		own.Dir, own.Watch = t.Folder(dir), func(records []harness.Record) error {
			addLuck(luck, records)
			if options.Watch == nil {
				return nil
			}
			return options.Watch(records)
		}
		if _, err := run(plan, own); err != nil {
			return nil, err
		} else if request.Shard.Count > 1 {
			continue
		}
		result, err := card.compare(ctx, t, own.Dir)
		if err != nil {
			return nil, err
		}
		result.Luck = luck.Largest()
		if options.Dir == "" {
			result.Summary.Sources[0].Path = ""
		}
		card.Results = append(card.Results, result)
	}
	return card, nil
}

func checkTrack(ctx context.Context, dir string, entrant harness.Entrant, options harness.Options) error {
	stored, err := harness.Open(dir)
	if err != nil {
		return err
	}
	return stored.SpotCheck(ctx, []harness.Entrant{entrant}, options)
}

func (c *Scorecard) compare(ctx context.Context, t Track, dir string) (Result, error) {
	games, label := c.Games(), c.Entrant.Name()
	if c.FreshSeed != 0 { // with nothing to pair, more games only help
		games = Games
	}
	summary, err := summarize(ctx, t, games, c.References, label, harness.Input{Path: dir})
	if err != nil {
		return Result{}, err
	}
	r := Result{Track: t, Summary: summary, Own: summary.Standing(label), Digest: summary.Sources[0].Run.Digest}
	var unpaired []*harness.Figure
	names, first := levels, 0
	if t == Contest {
		names, first = []string{"score"}, harness.AllBoards
	}
	for n, name := range names {
		b := first + n
		f := Figure{Name: name, Figure: summary.Find(harness.Key{Measure: summary.Measure, Solver: label, Board: b})}
		for _, other := range summary.Standings {
			theirs := summary.Find(harness.Key{Measure: summary.Measure, Solver: other.Label, Board: b})
			if other.Label == label || theirs == nil {
				continue
			}
			gap := summary.Find(harness.Key{Measure: summary.Measure, Solver: label, Against: other.Label, Board: b})
			if gap == nil {
				gap = unpairedGap(f.Figure, theirs)
				unpaired = append(unpaired, gap)
			}
			f.Gaps = append(f.Gaps, gap)
		}
		slices.SortStableFunc(f.Gaps, func(a, b *harness.Figure) int { return cmp.Compare(a.Value, b.Value) })
		r.Figures = append(r.Figures, f)
	}
	for n, corrected := range stats.Holm(lists.Map(unpaired, func(d *harness.Figure) float64 { return d.P })) {
		unpaired[n].Decide(corrected)
	}
	return r, nil
}

// unpairedGap returns a minus b for independent estimates, by Newcombe's way of combining their intervals (1998).
func unpairedGap(a, b *harness.Figure) *harness.Figure {
	gap, below, above := a.Value-b.Value, math.Hypot(a.Value-a.Low, b.High-b.Value), math.Hypot(a.High-a.Value, b.Value-b.Low)
	d := &harness.Figure{Key: a.Key, Estimate: harness.Estimate{Value: gap, Low: gap - below, High: gap + above}, Games: min(a.Games, b.Games), P: 1}
	d.Against = b.Solver
	towardsZero := below
	if gap < 0 {
		towardsZero = above
	}
	if gap != 0 {
		d.P = 2 * distuv.UnitNormal.CDF(distuv.UnitNormal.Quantile(0.025)*math.Abs(gap)/towardsZero)
	}
	return d
}

// PlausibleLuck is in standard errors. A whole benchmark makes 26 tests, so
// a solver that sees no more than a player is flagged less than once in a thousand times.
const PlausibleLuck = 4.0

func addLuck(luck *moves.Luck, records []harness.Record) {
	for i := range records {
		luck.Add(records[i].Board, runfolder.Audit(records[i].Audit))
	}
}
