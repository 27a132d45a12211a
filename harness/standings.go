package harness

import (
	"cmp"
	"math"
	"slices"

	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/run/manifest"
	"github.com/sweeplab/sweeplab/internal/run/stats"
	"github.com/sweeplab/sweeplab/internal/run/tally"
)

// summaryOf turns the sums into estimates, ranked and compared, with no secret or absolute path among their names.
func summaryOf(t *tally.Tally, sources ...Provenance) *Summary {
	masked := *t
	masked.Plan = t.Plan.Masked()
	t = &masked
	s := &Summary{Title: t.Plan.Title, Boards: t.Plan.Boards, MaxScore: tally.NewWeights(t.Plan.Boards).MaxScore(), Sources: sources}
	standings, ranking := make([]Standing, len(t.Solvers)), lists.Indices(t.Solvers)
	for i := range t.Solvers {
		standings[i] = standingOf(t.Plan.Solvers[i], &t.Solvers[i])
		if own := t.Solvers[i].Weights.MaxScore(); own != s.MaxScore && standings[i].Scored {
			standings[i].OutOf = own
		}
	}
	addLeads(t, standings)
	share := func(of *Standing) float64 { return of.Score.Value / cmp.Or(of.OutOf, s.MaxScore) }
	slices.SortStableFunc(ranking, func(a, b int) int {
		first, second := &standings[a], &standings[b]
		return cmp.Or(cmp.Compare(stats.OneIf(second.Scored), stats.OneIf(first.Scored)),
			cmp.Compare(share(second), share(first)), cmp.Compare(second.Score.Value, first.Score.Value))
	})
	s.Standings = lists.Map(ranking, func(i int) Standing { return standings[i] })
	if t.Baseline >= 0 {
		s.Baseline = t.Plan.Solvers[t.Baseline].Label
	}
	s.Comparisons = comparisonsOf(t, standings, ranking)
	return s
}

func estimate(m stats.Mean) Estimate { return Estimate(m.Interval()) }

func nonNegativeMean(s stats.Sample) stats.Mean { return s.Mean(0, math.Inf(1)) }

func standingOf(who manifest.Solver, e *tally.Solver) Standing {
	s := Standing{Label: who.Label, Strategy: who.Name, Revision: who.Revision, Settings: who.Settings, Assisted: who.Assisted}
	var seconds []stats.Mean
	for b := range e.Counts {
		s.Boards = append(s.Boards, boardResult(e, b))
		if s.Boards[b].Seconds != nil {
			seconds = append(seconds, nonNegativeMean(e.Counts[b].Seconds))
		}
	}
	if s.Scored = e.HasTotal(tally.ShareOpened); s.Scored {
		s.Score, s.Overall = estimate(e.Total(tally.ShareOpened)), Overall{WinRate: estimate(e.Total(tally.Won)), Leads: make(map[string]Lead)}
		if len(s.Boards) == 1 {
			s.Overall.WinRate = s.Boards[0].WinRate // Wilson's interval is the better one
		}
	}
	if e.HasTotal(tally.AdjustedShare) {
		s.AdjustedScore, s.Overall.AdjustedWinRate = new(estimate(e.Total(tally.AdjustedShare))), new(estimate(e.Total(tally.AdjustedWin)))
	}
	if len(seconds) == len(e.Counts) {
		s.Seconds = new(estimate(stats.WeightedSum(seconds, slices.Repeat([]float64{1}, len(seconds)), stats.Sample{})))
	}
	return s
}

func boardResult(e *tally.Solver, b int) BoardResult {
	c, games := &e.Counts[b], e.Counts[b].Games
	if games == 0 {
		return BoardResult{}
	}
	r := BoardResult{
		Games: games, Forfeits: c.Forfeits, Clocked: c.Clocked, Estimated: c.Estimated,
		WinRate: Estimate(stats.Rate(c.Wins, games)),
		Opened:  estimate(e.Mean(b, tally.ShareOpened)),
	}
	going := games
	for _, ended := range c.Ended {
		r.Reached = append(r.Reached, Estimate(stats.Rate(going, games)))
		going -= ended
	}
	if c.Seconds.N > 0 {
		r.Seconds = new(estimate(nonNegativeMean(c.Seconds)))
	}
	if c.Guesses.N == games {
		r.Audit = &AuditResult{
			Guesses: estimate(c.Guesses.MeanCount()), Needless: estimate(c.Needless.MeanCount()),
			CertainMines: Estimate(stats.Rate(c.CertainMines, games)),
		}
	}
	if e.Has(b, tally.AdjustedShare) {
		r.Audit.WinRate, r.Audit.Opened = new(estimate(e.Mean(b, tally.AdjustedWin))), new(estimate(e.Mean(b, tally.AdjustedShare)))
	}
	return r
}

// addLeads completes standings that are in the order of the entrants.
func addLeads(t *tally.Tally, standings []Standing) {
	for _, flipped := range []bool{false, true} {
		for i, lead := range leadsOf(t, flipped) {
			a, b := &standings[t.Pairs[i].Solver], &standings[t.Pairs[i].Against]
			if flipped {
				a, b = b, a
			}
			if a.Scored && b.Scored {
				a.Overall.Leads[b.Label] = lead
			}
		}
	}
}

// leadsOf tests the totals of every pair.
func leadsOf(t *tally.Tally, flipped bool) []Lead {
	var all, withBaseline [tally.Metrics][]*Difference
	leads := make([]Lead, len(t.Pairs))
	for i := range t.Pairs {
		p := &t.Pairs[i]
		test := func(m tally.Metric) *Difference {
			if !p.HasTotal(m) || !slices.Equal(p.Weights[m], t.Solvers[p.Against].Weights[m]) {
				return nil
			}
			d := newDifference(p.Total(m), flipped)
			if all[m] = append(all[m], d); p.Against == t.Baseline {
				withBaseline[m] = append(withBaseline[m], d)
			}
			return d
		}
		leads[i] = Lead{test(tally.ShareOpened), test(tally.AdjustedShare), test(tally.Won), test(tally.AdjustedWin)}
	}
	for m := range tally.Metrics {
		correctTogether(all[m])
		correctTogether(withBaseline[m])
	}
	return leads
}

// comparisonsOf returns the pairs that the ranking calls for: their leads, and a test on each board.
func comparisonsOf(t *tally.Tally, standings []Standing, ranking []int) []Comparison {
	var families [tally.Metrics][]*Difference
	onBoards := func(p *tally.Pair, flipped bool) (boards []BoardComparison) {
		test := func(b int, m tally.Metric) *Difference {
			if !p.Has(b, m) {
				return nil
			}
			d := newDifference(p.Mean(b, m), flipped)
			families[m] = append(families[m], d)
			return d
		}
		for b := range t.Plan.Boards {
			boards = append(boards, BoardComparison{WinRate: test(b, tally.Won), AdjustedWinRate: test(b, tally.AdjustedWin)})
		}
		return boards
	}
	comparisons, shown := []Comparison{}, make([]bool, len(t.Pairs))
	for rank, entrant := range ranking {
		against := t.Baseline
		if against < 0 && rank+1 < len(ranking) {
			against = ranking[rank+1]
		}
		if i := t.Pair(entrant, against); i >= 0 {
			s, other := &standings[entrant], standings[against].Label
			shown[i], comparisons = true, append(comparisons, Comparison{
				Label: s.Label, Against: other, Score: s.Overall.Leads[other].Score, AdjustedScore: s.Overall.Leads[other].AdjustedScore,
				Boards: onBoards(&t.Pairs[i], t.Pairs[i].Solver != entrant),
			})
		}
	}
	for i := range t.Pairs {
		if t.Baseline < 0 && !shown[i] {
			onBoards(&t.Pairs[i], false) // these only count towards Holm's correction
		}
	}
	for _, family := range families {
		correctTogether(family)
	}
	return comparisons
}

func newDifference(mean stats.Mean, flipped bool) *Difference {
	if flipped {
		mean = mean.Negated()
	}
	return &Difference{Estimate: estimate(mean), Games: mean.Count(), P: mean.P(), Needed: mean.Needed()}
}

func correctTogether(family []*Difference) {
	ps := lists.Map(family, func(d *Difference) float64 { return d.P })
	for i, corrected := range stats.Holm(ps) {
		family[i].Holm = corrected
	}
}
