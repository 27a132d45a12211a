package harness

import (
	"cmp"
	"math"
	"slices"

	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/store/stats"
	"github.com/sweeplab/sweeplab/internal/store/tally"
)

// level is the corrected p-value below which a difference counts as real.
const level = 0.05

var measureOf = [tally.Metrics]Measure{Opened, WinRate, Opened.Adjusted(), WinRate.Adjusted()}

// summaryOf turns the sums into figures and ranks them, with no secret or absolute path among their names.
func summaryOf(t *tally.Tally, sources ...Provenance) *Summary {
	plan := t.Plan.Masked()
	s := &Summary{
		Title: plan.Title, Boards: plan.Boards, BoardLabels: plan.BoardLabels(), MaxScore: tally.NewWeights(plan.Boards).MaxScore(),
		Measure: planOf(plan).Leading(), Sources: sources,
	}
	if t.Baseline >= 0 {
		s.Baseline = plan.Solvers[t.Baseline].Label
	}
	if plan.Test != nil {
		s.Test = &Test{Wins: s.Measure == WinRate, Margin: plan.Test.Margin, Alpha: plan.Test.Alpha}
	}
	for i, who := range plan.Solvers {
		standing := Standing{Label: who.Label, Entrant: i, Strategy: who.Name, Revision: who.Revision, Settings: who.Settings, Assisted: who.Assisted}
		standing.Verdicts = make(map[string]Verdict)
		s.addEntrant(standing, &t.Solvers[i])
	}
	s.chooseAdjustment()
	for m := range tally.Metrics {
		s.addDifferences(t, m, []int{AllBoards})
		s.addDifferences(t, m, lists.Indices(s.Boards))
	}
	s.index = make(map[Key]int, len(s.Figures))
	for i := range s.Figures {
		s.index[s.Figures[i].Key] = i
	}
	for _, p := range t.Pairs {
		one, other := &s.Standings[p.Solver], &s.Standings[p.Against]
		if lead := s.Lead(one.Label, other.Label); lead != nil {
			one.Verdicts[other.Label], other.Verdicts[one.Label] = lead.Verdict, s.Lead(other.Label, one.Label).Verdict
		}
	}
	s.rank()
	return s
}

// meanOf estimates a metric on a board or on all, if the series has it.
func meanOf(series *tally.Series, m tally.Metric, board int) (mean stats.Mean, known bool) {
	if board == AllBoards {
		return series.Total(m), series.HasTotal(m)
	}
	return series.Mean(board, m), series.Has(board, m)
}

func figureOf(series *tally.Series, m tally.Metric, key Key, mean stats.Mean) Figure {
	key.Measure = measureOf[m].On(key.Board)
	f := Figure{Key: key, Estimate: Estimate(mean.Interval()), Games: mean.Count()}
	if m != m.Plain() {
		plain, _ := meanOf(series, m.Plain(), key.Board)
		f.Noisier = mean.StandardError() >= plain.StandardError()
	}
	return f
}

func (s *Summary) addEntrant(standing Standing, sums *tally.Solver) {
	for b := AllBoards; b < len(s.Boards); b++ {
		for m := range tally.Metrics {
			mean, known := meanOf(&sums.Series, m, b)
			if !known {
				continue
			}
			f := figureOf(&sums.Series, m, Key{Solver: standing.Label, Board: b}, mean)
			if m == tally.Won && (b != AllBoards || len(s.Boards) == 1) { // Wilson's interval is the better one
				f.Estimate = Estimate(stats.Rate(sums.Counts[max(b, 0)].Wins, f.Games))
			}
			if f.Measure == Score {
				standing.Score, standing.Rank = f.Estimate, 1
			}
			s.Figures = append(s.Figures, f)
		}
		if b != AllBoards {
			s.addCounts(&standing, b, &sums.Counts[b])
		}
	}
	if seconds, known := sums.Seconds(); known {
		s.Figures = append(s.Figures, Figure{Key: Key{Seconds, standing.Label, "", AllBoards}, Estimate: Estimate(seconds.Interval()), Games: seconds.Count()})
	}
	s.Standings = append(s.Standings, standing)
}

// addCounts adds the figures that are not compared between entrants.
func (s *Summary) addCounts(standing *Standing, board int, c *tally.Counts) {
	standing.Reached = append(standing.Reached, c.Reached())
	add := func(m Measure, known bool, value stats.Interval) {
		if known && c.Games > 0 {
			s.Figures = append(s.Figures, Figure{Key: Key{m, standing.Label, "", board}, Estimate: Estimate(value), Games: c.Games})
		}
	}
	add(Seconds, c.Seconds.N > 0, c.Seconds.Mean(0, math.Inf(1)).Interval())
	// Games played elsewhere may not tell a forfeit from a mine.
	add(Forfeits, standing.Strategy != "" || c.Forfeits > 0, stats.Exactly(c.Forfeits))
	add(Clocked, true, stats.Exactly(c.Clocked))
	add(Estimated, true, stats.Exactly(c.Estimated))
	if c.Guesses.N == c.Games {
		add(Guesses, true, c.Guesses.MeanCount().Interval())
		add(NeedlessGuesses, true, c.Needless.MeanCount().Interval())
		add(CertainMines, true, stats.Rate(c.CertainMines, c.Games))
		add(WonWithoutGuess, c.Unguessed.Of == c.Games, stats.Rate(c.Unguessed.Wins, c.Games))
	}
}

// chooseAdjustment decides for the whole summary, so that no table sets an adjusted figure beside a plain one.
// Every board counts: a solver may be weak on one alone, and its adjusted rate there is mostly noise.
// A sequential test of two fixed its figures before the first game, so their errors do not count.
func (s *Summary) chooseAdjustment() {
	plain, adjusted, fixed := 0, 0, s.Test != nil && len(s.Standings) == 2
	for _, f := range s.Figures {
		if f.Measure == s.Measure.On(f.Board) {
			plain++
		} else if f.Measure == s.Measure.Adjusted().On(f.Board) && (!f.Noisier || fixed) {
			adjusted++
		}
	}
	if adjusted == plain && plain > 0 {
		s.Measure = s.Measure.Adjusted()
	}
}

// addDifferences adds those of every pair in a metric on some boards, which are corrected together.
func (s *Summary) addDifferences(t *tally.Tally, m tally.Metric, boards []int) {
	var all, withBaseline []difference
	for i := range t.Pairs {
		p := &t.Pairs[i]
		for _, b := range boards {
			mean, known := meanOf(&p.Series, m, b)
			if !known {
				continue
			}
			key := Key{Solver: s.Standings[p.Solver].Label, Against: s.Standings[p.Against].Label, Board: b}
			d := difference{new(figureOf(&p.Series, m, key, mean)), mean, mean.P()}
			all = append(all, d)
			if p.Against == t.Baseline {
				withBaseline = append(withBaseline, d)
			}
		}
	}
	s.decide(all)
	s.decide(withBaseline)
	for _, d := range all {
		s.Figures = append(s.Figures, *d.Figure)
	}
}

type difference struct {
	*Figure
	mean stats.Mean
	p    float64
}

func (s *Summary) decide(family []difference) {
	for i, holm := range stats.Holm(lists.Map(family, func(d difference) float64 { return d.p })) {
		d := family[i]
		if s.Test != nil {
			s.decideSequentially(d, len(family))
			continue
		}
		d.P, d.Needed = d.p, d.mean.Needed()
		d.Decide(holm)
	}
}

// Decide gives a difference its corrected p-value, and the verdict that follows from it.
func (f *Figure) Decide(holm float64) {
	f.Holm, f.Verdict = holm, Undecided
	if holm < level && f.Value > 0 {
		f.Verdict = Better
	} else if holm < level {
		f.Verdict = Worse
	}
}

// decideSequentially shares the test's error rate among so many differences. Its margin is that of the ranking's measure alone.
func (s *Summary) decideSequentially(d difference, among int) {
	test := Test{Alpha: s.Test.Alpha / float64(among)}
	switch {
	case d.Measure == s.Measure && (d.Board == AllBoards || len(s.Boards) == 1):
		test.Margin = s.Test.Margin
	case d.Measure == s.Measure.On(d.Board) && len(s.Boards) == 1:
		test.Margin = s.Test.Margin / s.MaxScore
	}
	d.Estimate, d.Verdict = Estimate(d.mean.Sequential(s.Test.Alpha)), test.verdict(d.mean)
	d.P, d.Holm, d.Needed = math.NaN(), math.NaN(), 0
}

// rank orders the standings, and claims no more than the games show. Not being told apart is
// not transitive: a may tie with b, and b with c, while a beats c. So, from the top down, an
// entrant shares the rank of those just above it only if it ties with them all.
func (s *Summary) rank() {
	strength := lists.Map(s.Standings, func(of Standing) float64 {
		f := s.Find(Key{s.Measure, of.Label, "", AllBoards})
		if f == nil {
			return math.Inf(-1)
		}
		return f.Value
	})
	slices.SortStableFunc(s.Standings, func(a, b Standing) int {
		return cmp.Or(cmp.Compare(strength[b.Entrant], strength[a.Entrant]), cmp.Compare(b.Score.Value, a.Score.Value))
	})
	first := 0 // of the present rank
	for i := 0; i < len(s.Standings) && s.Standings[i].Rank > 0; i++ {
		if slices.ContainsFunc(s.Standings[first:i], func(above Standing) bool { return !above.TiedWith(s.Standings[i].Label) }) {
			first = i
		}
		s.Standings[i].Rank = first + 1
	}
}
