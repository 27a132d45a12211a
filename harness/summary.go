package harness

import (
	"slices"
	"strings"

	"github.com/sweeplab/sweeplab/board"
	"github.com/sweeplab/sweeplab/internal/store/ranking"
)

// Summary is a list of figures, ranked once. Every table and plot selects from it.
// Its labels, commands and settings are masked as by [Entrant.Name].
type Summary struct {
	Title  string
	Boards []board.Board
	// BoardLabels has what the user called each board.
	BoardLabels []string
	// MaxScore is the score of a round in which every game is won: 15 in the contest.
	MaxScore float64
	// Measure ranks: see [Plan.Leading]. It has luck taken out if that lessens
	// the error of every entrant on every board, or if a Test was to use such figures.
	Measure Measure
	// Standings are ranked, best first.
	Standings []Standing
	// Baseline is the label that the others are compared with. If it is empty,
	// each is compared with the next in the ranking.
	Baseline string
	// Figures has those of each entrant, and then the differences of each pair, one way
	// round. Of more than 32 entrants, only the pairs with the baseline are there.
	Figures []Figure
	// Test is set if a sequential test could stop the games. It then decides every difference.
	Test *Test
	// Sources says where the games came from.
	Sources []Provenance

	index map[Key]int
}

// Standing is an entrant, and its place in the ranking.
type Standing struct {
	Label string
	// Entrant is its index in the plan.
	Entrant int
	// Strategy, Revision and Settings are empty for games played elsewhere.
	Strategy string
	Revision int
	Settings map[string]string
	// Assisted says whether the referee did the entrant's deducing. It is nil for
	// games played elsewhere, and for runs of version 0.1.0.
	Assisted *bool
	// Rank is shared with those just above if the tests tell the entrant from none of
	// them. It is 0 for one without games on every board, which has no Score either.
	Rank int
	// Verdicts has that of its lead over each entrant that the ranking tested it against, by label.
	Verdicts map[string]Verdict
	// Score is the mean score of a round.
	Score Estimate
	// Reached[b][i] counts the games on board b that opened at least i/(len(Reached[b])−1) of the safe cells.
	Reached [][]int64
}

// A Measure is what a figure measures.
type Measure string

// The measures. Rates and shares run from 0 to 1. Only the first four have figures
// for all boards together, and only the first three have differences.
const (
	Score     Measure = "score"     // of a round; on one board it is Opened
	Opened    Measure = "opened"    // the share of safe cells open at the end; on all boards it is Score
	WinRate   Measure = "win_rate"  // on all boards, the mean of theirs
	Seconds   Measure = "seconds"   // on the solver's clock, for a game or a round
	Forfeits  Measure = "forfeits"  // the number of games lost to anything but a mine
	Clocked   Measure = "clocked"   // the number that the clock touched
	Estimated Measure = "estimated" // the number with a position too tangled to count

	// These need an audit of every game.
	Guesses         Measure = "guesses"          // in a game
	NeedlessGuesses Measure = "needless_guesses" // in a game
	CertainMines    Measure = "certain_mines"    // the share of games lost on one
	WonWithoutGuess Measure = "won_without_guess"
)

const adjustedPrefix = "adjusted_"

// Adjusted returns Score, Opened or WinRate with luck taken out. Such figures need an audit,
// and uniformly drawn layouts. They are unbiased, so a small sample can put one out of range.
func (m Measure) Adjusted() Measure { return adjustedPrefix + m.Plain() }

// Plain undoes Adjusted.
func (m Measure) Plain() Measure { return Measure(strings.TrimPrefix(string(m), adjustedPrefix)) }

// On returns the measure that stands for m on a board, or on AllBoards.
func (m Measure) On(board int) Measure {
	from, to := Score, Opened
	if board == AllBoards {
		from, to = to, from
	}
	switch m {
	case from:
		return to
	case adjustedPrefix + from:
		return adjustedPrefix + to
	}
	return m
}

// AllBoards is the board of a figure for a round, which is one game on each.
const AllBoards = -1

// Key says what a figure is of.
type Key struct {
	Measure Measure
	// Against is empty, unless the figure is Solver's minus its own, on the games that both played.
	Solver, Against string
	// Board is an index into Summary.Boards, or AllBoards.
	Board int
}

// Estimate is a measured value and its 95% interval.
type Estimate struct{ Value, Low, High float64 }

// Figure is one number of a summary.
type Figure struct {
	Key
	// A difference that a sequential test decides has that test's interval.
	Estimate
	// Games counts the games or the pairs of games; for all boards, on the one with the fewest.
	Games int64
	// Noisier marks a figure without luck whose error is no smaller than that of the plain one.
	Noisier bool

	// Verdict and the rest are those of a difference.
	Verdict Verdict
	// P is the two-sided p-value of no difference, and Holm the same, corrected for all the
	// differences of its measure on single boards, or on all. A pair with the baseline is
	// corrected among those pairs alone. Both are NaN under a sequential test.
	P, Holm float64
	// Needed is how many games a board a fresh run of the two would take to show
	// a difference of this size four times in five. It is 0 if that is unknown.
	Needed int64
}

// Decide gives a difference its corrected p-value, and the verdict that follows from it.
func (f *Figure) Decide(holm float64) { f.Holm, f.Verdict = holm, Verdict(ranking.ByP(f.Value, holm)) }

// Find returns a figure, or nil if there are no games for it. It finds a difference either way round.
func (s *Summary) Find(key Key) *Figure {
	key.Measure = key.Measure.On(key.Board)
	if i, found := s.index[key]; found {
		return new(s.Figures[i])
	}
	i, found := s.index[Key{key.Measure, key.Against, key.Solver, key.Board}]
	if !found || key.Solver == "" {
		return nil
	}
	f := s.Figures[i]
	f.Key, f.Estimate = key, Estimate{0 - f.Value, 0 - f.High, 0 - f.Low}
	f.Verdict = Verdict(ranking.Verdict(f.Verdict).Reversed())
	return &f
}

// Lead returns one entrant's figure of the ranking minus another's, or nil.
func (s *Summary) Lead(solver, against string) *Figure {
	return s.Find(Key{s.Measure, solver, against, AllBoards})
}

// TiedWith reports whether the tests of the ranking cannot tell the entrant from another.
func (s *Standing) TiedWith(label string) bool { return ranking.Verdict(s.Verdicts[label]).IsTie() }

// Standing returns that of a label, or nil.
func (s *Summary) Standing(label string) *Standing {
	if i := slices.IndexFunc(s.Standings, func(of Standing) bool { return of.Label == label }); i >= 0 {
		return &s.Standings[i]
	}
	return nil
}

// Provenance describes where some of a summary's games came from: a run, or a
// file of games played elsewhere.
type Provenance struct {
	// Path names the input in a report, and so is never absolute. It is empty for a run without a folder.
	Path string
	// Dir is a run's folder as it was given, to read it by. It is not for publishing.
	Dir string
	// Rows is the number of games read, and Repeated how many of those were left
	// out because they had been counted already.
	Rows, Repeated int64
	// Run is nil for games played elsewhere.
	Run *RunInfo
}

// RunInfo is what a reader needs to repeat a run.
type RunInfo struct {
	// Plan is as in [Stored].
	Plan
	// Command is Options.Command, and Version that of the sweeplab which played last.
	Command, Version, Machine string
	// Digest is empty if the run is unfinished.
	Digest string
	// StoppedByTest says that Compare ended the run at its verdict.
	StoppedByTest bool
}
