package tournament

import (
	"math"
	"slices"
	"strconv"

	"github.com/sweeplab/sweeplab/internal/store/stats"
)

// Measure describes the figure that entrants are ranked by. More is better.
type Measure struct {
	// Heading names the figure, as in "Points a game".
	Heading string
	// Low and High bound one entrant's figure on one deal. They widen the
	// intervals of small samples. Leave both 0 for no bounds.
	Low, High float64
	// Forfeit is the margin by which a forfeit loses a game. Set it if regular
	// deals stay far from the bounds, so that only forfeits come near them.
	Forfeit float64
	// Decimals is how many to show.
	Decimals int
}

// Standings gathers the entrants' figures, one deal at a time. A tournament uses
// either Add or AddDuels throughout.
type Standings struct {
	names    []string
	measure  Measure
	figures  []stats.Sample
	gaps     [][]stats.Sample // gaps[a][b] is a's lead over b
	duels    bool
	forfeits []float64
}

// NewStandings returns empty standings. Entrants are known by their index in
// names, and those of one name are numbered: "random", "random (2)".
func NewStandings(names []string, measure Measure) *Standings {
	if measure.Low == measure.High {
		measure.Low, measure.High = math.Inf(-1), math.Inf(1)
	}
	s := &Standings{measure: measure, figures: make([]stats.Sample, len(names)), forfeits: make([]float64, len(names))}
	for _, name := range names {
		unique := name
		for n := 2; slices.Contains(s.names, unique); n++ {
			unique = name + " (" + strconv.Itoa(n) + ")"
		}
		s.names = append(s.names, unique)
		s.gaps = append(s.gaps, make([]stats.Sample, len(names)))
	}
	return s
}

// Name returns what the tables call an entrant.
func (s *Standings) Name(entrant int) string { return s.names[entrant] }

// Add takes each entrant's figure for one deal: its mean over the deal's games.
// Two entrants are compared by the difference of their figures.
func (s *Standings) Add(figures []float64) {
	for a := range s.names {
		s.figures[a].Add(figures[a])
		for b := range s.names {
			s.gaps[a][b].Add(figures[a] - figures[b])
		}
	}
}

// AddDuels takes one deal of a round robin, in which against[a][b] is a's mean
// over its games with b. An entrant's figure is its mean over all opponents, and
// two entrants are compared by their own games alone.
func (s *Standings) AddDuels(against [][]float64) {
	s.duels = true
	for a := range s.names {
		var sum float64
		for b := range s.names {
			if a != b {
				sum += against[a][b]
				s.gaps[a][b].Add(against[a][b] - against[b][a])
			}
		}
		s.figures[a].Add(sum / float64(len(s.names)-1))
	}
}

// AddForfeit reports whether this is the entrant's first, which deserves a warning.
func (s *Standings) AddForfeit(entrant int) bool {
	s.forfeits[entrant]++
	return s.forfeits[entrant] == 1
}

// Forfeits returns the column of those that were added.
func (s *Standings) Forfeits() Total { return Total{Heading: "Forfeits", Values: s.forfeits} }

// Deals returns how many deals were added.
func (s *Standings) Deals() int64 { return s.figures[0].N }

// Mean returns an entrant's mean figure.
func (s *Standings) Mean(entrant int) stats.Interval {
	return s.interval(s.figures[entrant].Mean(s.measure.Low, s.measure.High))
}

// Lead returns the mean paired difference between a and b.
func (s *Standings) Lead(a, b int) stats.Interval {
	span := s.measure.High - s.measure.Low
	return s.interval(s.gaps[a][b].Mean(-span, span))
}

// unseenForfeits is the largest share of forfeited games that an interval allows
// for beyond those in its sample. Without a limit, ten deals would allow for a bot
// that forfeits most of its games, and could decide nothing.
const unseenForfeits = 1.0 / 7

func (s *Standings) interval(mean stats.Mean) stats.Interval {
	if s.measure.Forfeit > 0 {
		const errorsToALimit = 2
		mean = mean.AllowingAtMost(unseenForfeits * s.measure.Forfeit / errorsToALimit)
	}
	return mean.Interval()
}

// Square returns a figure of 0 for every two of so many entrants, as AddDuels takes them.
func Square(entrants int) [][]float64 {
	rows := make([][]float64, entrants)
	for i := range rows {
		rows[i] = make([]float64, entrants)
	}
	return rows
}
