// Package tally sums up games: for each solver, and paired between solvers.
//
//   - tally.go does that in constant memory, and sums.go stores the result as a condensed run.
//   - join.go sums up several runs and files, and arrange.go decides which of their boards and solvers are one.
//   - foreign.go reads games that were played elsewhere, and published.go other people's rates, both with csvfile.go.
//   - cells.go works out results and audits from stored moves.
package tally

import (
	"math"
	"slices"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/base/lists"
	"github.com/sweeplab/sweeplab/internal/store/runfolder"
	"github.com/sweeplab/sweeplab/internal/store/stats"
)

const (
	// reachSteps is the resolution at which a tally counts how far games get.
	reachSteps = 50
	// With more solvers than this, all pairs are too many: the first is the baseline.
	maxUnanchored = 32
)

// known says which of a row's optional columns hold data.
type known struct{ time, audit bool }

// Tally sums up games. They must come round by round, and within a round board by board.
// Between two rounds, its JSON is the sums of a condensed run.
type Tally struct {
	Plan     *runfolder.Plan `json:"-"`
	Baseline int             `json:"-"` // a solver, or −1
	Solvers  []Solver        `json:"solvers"`
	Pairs    []Pair          `json:"pairs"`
}

// Solver sums up one solver's games.
type Solver struct {
	Series
	Counts []Counts `json:"counts"` // by board
	latest scores   // on the board in progress
}

// Counts holds what is not compared between solvers.
type Counts struct {
	Games        int64        `json:"games"`
	Wins         int64        `json:"wins"`
	Forfeits     int64        `json:"forfeits"`
	Clocked      int64        `json:"clocked"`
	Estimated    int64        `json:"estimated"`
	CertainMines int64        `json:"certain_mines"`
	Seconds      stats.Sample `json:"seconds"`
	Guesses      stats.Sample `json:"guesses"`
	Needless     stats.Sample `json:"needless"`
	// Ended counts the games by how far they got.
	Ended [reachSteps + 1]int64 `json:"ended"`
	// Unguessed counts the wins without a guess, of the audited games. Sums of release 0.2.0 have none.
	Unguessed winsOf `json:"won_without_guess,omitzero"`
}

type winsOf struct {
	Wins int64 `json:"wins"`
	Of   int64 `json:"of"`
}

// Reached counts the games that got at least as far as each step.
func (c *Counts) Reached() []int64 {
	reached, going := make([]int64, len(c.Ended)), c.Games
	for step, ended := range c.Ended {
		reached[step] = going
		going -= ended
	}
	return reached
}

// Seconds estimates the time for a round, if every board has times.
func (s *Solver) Seconds() (total stats.Mean, timed bool) {
	means := lists.Map(s.Counts, func(c Counts) stats.Mean { return c.Seconds.Mean(0, math.Inf(1)) })
	total = stats.WeightedSum(means, slices.Repeat([]float64{1}, len(means)), stats.Sample{})
	return total, total.Count() > 0
}

// Pair sums up one solver's figures minus another's.
type Pair struct {
	Solver  int `json:"solver"`
	Against int `json:"against"`
	Series
}

// New returns an empty tally.
func New(plan *runfolder.Plan) *Tally {
	t := &Tally{Plan: plan, Baseline: plan.Index(plan.Baseline)}
	if t.Baseline < 0 && len(plan.Solvers) > maxUnanchored {
		t.Baseline = 0
	}
	w := NewWeights(plan.Boards)
	for i := range plan.Solvers {
		t.Solvers = append(t.Solvers, Solver{Series: newSeries(w, 0), Counts: make([]Counts, len(plan.Boards))})
		for against := range plan.Solvers {
			if against == t.Baseline && against != i || against < i && i != t.Baseline && len(plan.Solvers) <= maxUnanchored {
				t.Pairs = append(t.Pairs, Pair{i, against, newSeries(w, -1)})
			}
		}
	}
	return t
}

// Add takes the next rows of the plan.
func (t *Tally) Add(rows []runfolder.Row) {
	for i := range rows {
		r := &rows[i]
		t.addGame(r, known{time: true, audit: t.Plan.Audit != 0})
		if r.Solver == len(t.Solvers)-1 {
			t.endBoard(r.Board, r.Board == len(t.Plan.Boards)-1)
		}
	}
}

func (t *Tally) addGame(r *runfolder.Row, has known) {
	s, on := &t.Solvers[r.Solver], &t.Plan.Boards[r.Board]
	safeCells, won := on.SizeOf(r.Game).SafeCells(), stats.OneIf(r.Outcome == board.Win)
	share, win := float64(r.Opened)/float64(safeCells), float64(won)
	s.latest = scores{[Metrics]float64{share, win, share - r.Audit.OpenedLuck, win - r.Audit.WinLuck}, plainMetrics}
	if has.audit && on.Uniform() {
		s.latest.count = Metrics
	}
	s.add(r.Board, &s.latest)

	c := &s.Counts[r.Board]
	c.Games, c.Wins = c.Games+1, c.Wins+won
	c.Forfeits += stats.OneIf(r.Outcome.Forfeit())
	c.Clocked += stats.OneIf(r.Clocked)
	c.Estimated += stats.OneIf(r.Estimated)
	c.Ended[uint32(r.Opened*reachSteps)/uint32(safeCells)]++
	if has.time {
		c.Seconds.Add(float64(r.Time) / 1e9)
	}
	if has.audit {
		c.Guesses.Add(float64(r.Audit.Guesses))
		c.Needless.Add(float64(r.Audit.Needless))
		c.CertainMines += stats.OneIf(r.Audit.CertainMine)
		c.Unguessed.Wins += won * stats.OneIf(r.Audit.Guesses == 0)
		c.Unguessed.Of++
	}
}

// endBoard pairs the games that have been added since the last call, all on one layout.
func (t *Tally) endBoard(b int, lastOfRound bool) {
	for i := range t.Pairs {
		p := &t.Pairs[i]
		difference := t.Solvers[p.Solver].latest.minus(&t.Solvers[p.Against].latest)
		p.add(b, &difference)
		if lastOfRound {
			p.endRound()
		}
	}
	for i := range t.Solvers {
		t.Solvers[i].latest.count = 0
		if lastOfRound {
			t.Solvers[i].endRound()
		}
	}
}

// A Metric is a figure of one game.
type Metric int

// The metrics. The adjusted ones have luck taken out.
const (
	ShareOpened Metric = iota
	Won
	AdjustedShare
	AdjustedWin
	Metrics // their number

	plainMetrics = AdjustedShare
)

// Adjusted returns a plain metric with luck taken out.
func (m Metric) Adjusted() Metric { return m + plainMetrics }

// Plain undoes Adjusted.
func (m Metric) Plain() Metric { return m % plainMetrics }

// scores holds the first count metrics of a game. A game that was not played has none.
type scores struct {
	values [Metrics]float64
	count  Metric
}

func (f *scores) minus(other *scores) scores {
	difference := scores{count: min(f.count, other.count)}
	for m := range difference.count {
		difference.values[m] = f.values[m] - other.values[m]
	}
	return difference
}

// Weights holds each board's part in a round's total of each metric: the score,
// and the win rate averaged over the boards.
type Weights [Metrics][]float64

// NewWeights weighs the boards as they weigh themselves.
func NewWeights(boards []board.Board) *Weights {
	var score, even []float64
	for _, b := range boards {
		score, even = append(score, float64(b.Weight())), append(even, 1/float64(len(boards)))
	}
	return &Weights{score, even, score, even}
}

// MaxScore returns the score of a round in which every game is won.
func (w *Weights) MaxScore() (sum float64) {
	for _, weight := range w[ShareOpened] {
		sum += weight
	}
	return sum
}

// A Series sums up the figures of one solver, or the differences between two,
// by board and by round.
type Series struct {
	weights *Weights
	lowest  float64                 // of a figure's mean: 0, or −1 for a difference
	Boards  [][Metrics]stats.Sample `json:"boards"`
	Rounds  [Metrics]stats.Sample   `json:"rounds"`

	round  [Metrics]float64 // the totals of the round in progress
	played [Metrics]int     // and its number of boards
}

func newSeries(w *Weights, lowest float64) Series {
	return Series{weights: w, lowest: lowest, Boards: make([][Metrics]stats.Sample, len(w[0]))}
}

func (s *Series) add(b int, f *scores) {
	for m := range f.count {
		s.Boards[b][m].Add(f.values[m])
		s.round[m] += float64(s.weights[m][b] * f.values[m])
		s.played[m]++
	}
}

func (s *Series) endRound() {
	for m := range Metrics {
		if s.played[m] == len(s.Boards) {
			s.Rounds[m].Add(s.round[m])
		}
	}
	s.round, s.played = [Metrics]float64{}, [Metrics]int{}
}

// Mean estimates the metric on one board. It is known if the board has games, and all of them have the metric.
func (s *Series) Mean(b int, m Metric) (mean stats.Mean, isKnown bool) {
	sample := s.Boards[b][m]
	return sample.Mean(s.lowest, 1), sample.N > 0 && sample.N == s.Boards[b][ShareOpened].N
}

// Total estimates the metric's mean total for a round. It is known if it is on every board.
func (s *Series) Total(m Metric) (total stats.Mean, isKnown bool) {
	means := make([]stats.Mean, len(s.Boards))
	for b := range means {
		means[b], isKnown = s.Mean(b, m)
		if !isKnown {
			return stats.Mean{}, false
		}
	}
	return stats.WeightedSum(means, s.weights[m], s.Rounds[m]), true
}
