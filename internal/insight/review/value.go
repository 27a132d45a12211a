package review

import (
	"cmp"
	"context"
	"errors"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/base/rng"
	"github.com/sweeplab/sweeplab/internal/engine/frontier"
	"github.com/sweeplab/sweeplab/internal/engine/grid"
	"github.com/sweeplab/sweeplab/internal/engine/guess"
	"github.com/sweeplab/sweeplab/internal/engine/odds"
	"github.com/sweeplab/sweeplab/internal/engine/playout"
	"github.com/sweeplab/sweeplab/internal/insight/analysis"
	"github.com/sweeplab/sweeplab/internal/store/stats"
	"github.com/sweeplab/sweeplab/solver/prob"
)

// A sample is some layouts. Their number is fixed, since to stop by the work that they took would bias the mean.
type sample struct {
	stream  uint64 // which keeps it apart from the others
	layouts int
}

var (
	// summed is for every decision. It is too small to pick the costliest by, which quick games on screened do.
	summed, screened = sample{1, 4}, sample{2, 100}
	// listed values those again, since the largest of many estimates is too large.
	listed = sample{3, 100}
)

// missedLayouts is the number that a game's missed deductions share, since a weak player makes dozens.
const missedLayouts = 16

// summedFor returns the sample for a decision in a game with so many missed deductions.
func summedFor(kind Kind, missed int) sample {
	if !kind.MissedDeduction() || missed == 0 {
		return summed
	}
	return sample{summed.stream, min(max(missedLayouts/missed, 1), summed.layouts)}
}

// With so few layouts, or ten times as many that are easy, the reference plays perfectly. A proof then gives its very value.
const perfectLayouts = 30

// valueRoughly sets the regret without bias, and what it is suspected to be.
func (r *reviewer) valueRoughly(ctx context.Context, d *Decision, on sample) error {
	c, err := r.newComparison(d)
	if err != nil {
		return err
	}
	if c.prove(ctx, perfectLayouts) {
		d.suspected = d.Regret.Value
		return context.Cause(ctx)
	}
	err = c.play(ctx, r.quick, screened)
	d.suspected = d.Regret.Value
	if err == nil && d.Chord == nil {
		err = c.play(ctx, r.faithful, on)
	}
	return cmp.Or(context.Cause(ctx), err)
}

func (r *reviewer) valueClosely(ctx context.Context, d Decision) (Decision, error) {
	c, err := r.newComparison(&d)
	if err == nil && !c.prove(ctx, analysis.DefaultProve) {
		err = c.play(ctx, r.faithful, listed)
	}
	if errors.Is(err, frontier.ErrTooWide) { // with no regret it is not listed
		return Decision{}, context.Cause(ctx)
	}
	return d, cmp.Or(err, context.Cause(ctx))
}

// A comparison sets the values and the regret of a decision.
type comparison struct {
	*Decision
	objective guess.Objective
	// sides has one position, or two if the choices are first cells that each take the guarantee with them.
	sides []side
}

// A side is a position, and the choices that are made in it: the reference's first.
type side struct {
	position board.Position
	table    *odds.Table
	clicks   [][]board.Cell
}

func (s side) indices(cells []board.Cell) []grid.Index {
	return lists.Map(cells, s.table.State().Index)
}

func (r *reviewer) newComparison(d *Decision) (*comparison, error) {
	c, start := &comparison{Decision: d, objective: r.Objective}, d.transcript.Start
	reference, chosen := []board.Cell{d.Reference.Cell}, []board.Cell{d.Chosen.Cell}
	if d.Chord != nil {
		chosen = d.Chord
	}
	switch d.Kind {
	case Forfeit:
		c.sides = []side{{position: d.position(start), clicks: [][]board.Cell{reference}}}
	case FirstCell:
		c.sides = []side{
			{position: d.position(board.Start{Rule: start.Rule, Cell: d.Reference.Cell}), clicks: [][]board.Cell{reference}},
			{position: d.position(start), clicks: [][]board.Cell{chosen}},
		}
	default:
		c.sides = []side{{position: d.position(start), clicks: [][]board.Cell{reference, chosen}}}
	}
	for n := range c.sides {
		known, err := prob.Analyze(c.sides[n].position)
		if err != nil {
			return nil, err
		}
		c.sides[n].table = (*odds.Ref)(known).Table()
		if err := c.sides[n].table.Tidy(); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// lost returns the value of a game that ends here.
func (c *comparison) lost() float64 {
	return playout.WorthIfLost(c.objective, c.sides[0].table.State())
}

// prove reports whether the positions were small enough.
func (c *comparison) prove(ctx context.Context, layouts int) bool {
	var values []float64
	for _, s := range c.sides {
		a, err := analysis.New(s.position, nil)
		if err != nil {
			return false
		}
		proved := a.ProveClicks(ctx, analysis.Question{Objective: c.objective, Prove: layouts}, s.clicks...)
		if proved == nil {
			return false
		}
		values = append(values, proved...)
	}
	values = append(values, c.lost()) // for a forfeit
	c.Reference.Value, c.Chosen.Value, c.Layouts = values[0], values[1], 0
	regret := values[0] - values[1]
	c.Regret = stats.Interval{Value: regret, Low: regret, High: regret}
	return true
}

// play has a player go on from both choices.
func (c *comparison) play(ctx context.Context, player *playout.Player, on sample) error {
	var regrets stats.Sample
	c.Reference.Value, c.Chosen.Value, c.Layouts = 0, 0, on.layouts
	for layout := 0; layout < on.layouts && ctx.Err() == nil; layout++ {
		seed, worths := rng.Hash(uint64(c.Seed), uint64(c.Board), uint64(c.Move), on.stream, uint64(layout)), [2]float64{1: c.lost()}
		for n, s := range c.sides {
			if !s.table.Exact() {
				return frontier.ErrTooWide
			}
			if _, err := player.PlayClicks(s.table, lists.Map(s.clicks, s.indices), seed, worths[n:]); err != nil {
				return err
			}
		}
		regrets.Add(worths[0] - worths[1])
		c.Reference.Value += worths[0] / float64(on.layouts)
		c.Chosen.Value += worths[1] / float64(on.layouts)
	}
	c.Regret = regrets.Mean(c.lost()-1, 1-c.lost()).Interval()
	return nil
}
